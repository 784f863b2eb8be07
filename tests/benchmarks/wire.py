"""Just enough HTTP/1.1 over a kept-alive loopback connection, since the load shares the server's cores."""

import asyncio
import gzip
import json
import re

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_CHUNKED = b"\r\ntransfer-encoding: chunked"
_CLOSE = b"\r\nconnection: close"
_LAST_CHUNK = b"\r\n0\r\n\r\n"


class Answer:
    __slots__ = ("body", "head", "status")

    def __init__(self, head, body):
        self.head, self.body, self.status = head, body, int(head[9:12])

    def header(self, name):
        return self.head.partition(f"\r\n{name}: ".encode())[2].partition(b"\r\n")[0].decode()

    def json(self):
        return json.loads(gzip.decompress(self.body) if self.header("content-encoding") else self.body)


class Connection(asyncio.Protocol):
    def __init__(self):
        self.transport = self.awaited = None
        self.head, self.body = None, bytearray()

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        if self.awaited and not self.awaited.done():
            self.awaited.set_exception(ConnectionError("the server closed the connection"))

    def data_received(self, data):
        self.body += data
        if self.head is None:
            head, ended, body = self.body.partition(b"\r\n\r\n")
            if not ended:
                return
            self.head, self.body = bytes(head), body
        if _is_whole(self.head, self.body) and not self.awaited.done():
            self.awaited.set_result(Answer(self.head, self.body))
            if _CLOSE in self.head:
                self.transport.close()
            self.head, self.body = None, bytearray()

    def get(self, path, headers=""):
        return self._send(f"GET {path}", headers, "")

    def post(self, path, headers, body):
        return self._send(f"POST {path}", f"{headers}Content-Length: {len(body)}\r\n", body)

    def _send(self, line, headers, body):
        if self.transport.is_closing():
            raise ConnectionError("the server closed the connection")
        self.awaited = asyncio.get_running_loop().create_future()
        common = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nAccept-Language: es\r\n"
        self.transport.write(f"{line} HTTP/1.1\r\n{common}{headers}\r\n{body}".encode())
        return self.awaited


async def connect(port):
    return (await asyncio.get_running_loop().create_connection(Connection, "127.0.0.1", port))[1]


def header_lines(headers):
    return "".join(f"{name}: {value}\r\n" for name, value in headers.items())


def _is_whole(head, body):
    if length := _LENGTH.search(head):
        return len(body) >= int(length[1])
    return _CHUNKED not in head or body.endswith(_LAST_CHUNK)

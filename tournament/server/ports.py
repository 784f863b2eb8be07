"""Checks whether a port can be served on."""

import socket
from contextlib import suppress

ANSWER_SECONDS = 0.2


def is_free(host: str, port: int) -> bool:
    """Returns whether a port is free.

    The server itself would share one that is in use, and then get only some of its requests.
    """
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError):
        return False
    # Windows lets one program have a port on every address while another has it on one.
    with suppress(OSError), socket.create_connection((own_host(host), port), ANSWER_SECONDS):
        return False
    return True


def own_host(host: str) -> str:
    """Returns the address at which this computer reaches a server that listens on `host`."""
    return "127.0.0.1" if host in ("0.0.0.0", "::") else host

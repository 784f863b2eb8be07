"""Serves the scorekeeper's folder as the plainest web host would, under a path of its own."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.servers import SECURE_HALL, Site, free_port


class StaticHost:
    """`asked` has the method of each request."""

    def __init__(self, root):
        self.root, self.folder, self.port, self.asked, self.server = root, root / "bar/tanteo", free_port(), [], None
        self.url = f"http://{SECURE_HALL}:{self.port}"
        self.page = f"{self.url}/bar/tanteo/"
        Site(root / "data").run("scorekeeper", str(self.folder))
        assert (self.folder / "index.html").exists()

    def start(self):
        asked = self.asked

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):  # WebKit asks as it would a proxy
                return super().translate_path(urlsplit(path).path)

            def log_message(self, *_arguments):
                asked.append(self.command)

        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(Handler, directory=self.root))
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    __enter__ = start

    def __exit__(self, *_error):
        self.stop()

    def release_another_version(self):
        """Gives the same files another version, and returns it."""
        (old,) = (path for path in (self.folder / "files").iterdir() if not path.name.startswith("pyodide"))
        new = old.rename(old.with_name(old.name[::-1]))
        for path in [*self.folder.glob("*.html"), self.folder / "version.json"]:
            path.write_bytes(path.read_bytes().replace(old.name.encode(), new.name.encode()))
        return new.name

"""Runs the real `tanteo` command, as processes on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PYTHON = os.environ.get("TANTEO_TEST_PYTHON", sys.executable)  # .ci/lowest names one with the oldest dependencies
TANTEO = [PYTHON, "-c", "import sys; from tournament.project.cli import main; sys.exit(main())"]
HALL = "tanteo.test"  # the browser maps it to 127.0.0.1, and so treats the site as it would a hall's plain http
SECURE_HALL = "tanteo.localhost"  # a browser trusts it as it would HTTPS, with no certificate
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@cache
def _migrated_database():
    with TemporaryDirectory() as folder:
        site = Site(Path(folder, "data"))
        assert site.run("verify").returncode == 0
        return (site.folder / "tanteo.sqlite3").read_bytes()


class Site:
    def __init__(self, folder, command=TANTEO, cwd=ROOT, **environment):
        self.folder = Path(folder)
        self.command = command
        self.cwd = cwd
        self.environment = {**os.environ, "TANTEO_DATA": str(folder), "PYTHONUTF8": "1", **environment}
        self.port = free_port()
        self.process = None
        self.log_file = self.folder.with_name(f"{self.folder.name}-{self.port}.log")

    @property
    def url(self):
        """Returns the address at which a browser from `tests/browser/conftest.py` reaches the site."""
        return f"http://{HALL}:{self.port}"

    @property
    def output(self):
        return self.log_file.read_text(encoding="utf-8")

    def migrated(self):
        """Gives a site on SQLite an empty database that is migrated already, since that takes longer than starting."""
        if "DATABASE_URL" not in self.environment:
            self.folder.mkdir(mode=0o700)
            (self.folder / "tanteo.sqlite3").write_bytes(_migrated_database())
        return self

    def run(self, *arguments, timeout=120):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, cwd=self.cwd, capture_output=True, encoding="utf-8", timeout=timeout
        )

    def start(self, *arguments):
        here = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        return self.run_until_ready([*self.command, "serve", *here, *arguments])

    def run_until_ready(self, command):
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.cwd, stdout=log, stderr=log)
        for _ in range(1800):
            assert self.process.poll() is None, self.output
            try:
                if self.request("GET", "/healthz")[0] == 200:
                    return self
            except OSError:
                time.sleep(0.05)
        raise TimeoutError(self.output)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(30)

    def printed_path(self, prefix):
        """Returns the path of the first printed link that starts with the prefix."""
        return re.search(rf":{self.port}({re.escape(prefix)}\S*)", self.output)[1]

    def request(self, method, path, body=None, headers=None):
        request = urllib.request.Request(f"http://127.0.0.1:{self.port}{path}", body, headers or {}, method=method)
        try:
            with _direct.open(request, timeout=60) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, error.read()

    @cached_property
    def token(self):
        return self.run("token").stdout.strip()

    def call(self, method, path, body=None):
        """Calls the API, and returns the status and the JSON."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        status, reply = self.request(
            method, f"/api/v1{path}", None if method == "GET" else json.dumps(body or {}).encode(), headers
        )
        return status, json.loads(reply) if reply.startswith((b"{", b"[")) else reply.decode()

    def api(self, method, path, body=None):
        status, reply = self.call(method, path, body)
        assert status < 300, reply
        return reply

    def tournament(self, game="truc", pairs=4, drawn=True, **settings):
        """Makes a tournament, and returns its slug."""
        names = [f"P{number}" for number in range(1, pairs + 1)] if isinstance(pairs, int) else pairs
        entrants = [name if isinstance(name, dict) else {"name": name} for name in names]
        body = {
            "slug": f"t{uuid.uuid4().hex[:8]}",
            "name": "Campeonato",
            "game": game,
            "entrants": entrants,
            **settings,
        }
        self.api("POST", "/tournaments", body)
        if drawn:
            self.api("POST", f"/tournaments/{body['slug']}/advance")
        return body["slug"]

    def matches(self, slug, state=None):
        return [match for match in self.api("GET", f"/tournaments/{slug}/matches") if state in (None, match["state"])]

    def enter(self, match, *lines):
        for line in lines:
            match = self.api("POST", f"/matches/{match['id']}/entries", {"id": uuid.uuid4().hex, "entry": line})
        return match

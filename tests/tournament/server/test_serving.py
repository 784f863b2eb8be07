"""What only a real `tanteo serve` shows."""

import gzip
import http.client
import io
import json
import signal
import socket
import sys
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.faults.clients import Organizer
from tests.faults.processes import family_of
from tests.servers import Site

GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("serving") / "data", TANTEO_URL="http://tanteo.test", TANTEO_LANGUAGE="en")
    site.environment["TANTEO_URL"] = site.url
    yield site.migrated().start()
    site.stop()


def exchange(site, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", site.port, timeout=15)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read()


def test_half_sent_requests_hold_up_nobody(site):
    match = site.matches(site.tournament("cuarenta", 2))[0]
    with ExitStack() as stack:
        for path in ["/login/", f"/api/v1/matches/{match['id']}/entries"] * 100:
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {site.token}\r\n"
            stalled.sendall(f"{head}Content-Length: 50\r\n\r\n".encode())
        assert [exchange(site, "GET", path)[0] for path in ("/healthz", "/")] == [200, 200]
        assert site.enter(match, "caida A")["position"] == 1


def test_a_chunked_body_is_read(site):
    match = site.matches(site.tournament("cuarenta", 2))[0]
    chunks = iter([b'{"id": "1", "entry"', b': "caida A"}'])
    headers = {"Authorization": f"Bearer {site.token}", "Content-Type": "application/json"}
    status, reply = exchange(site, "POST", f"/api/v1/matches/{match['id']}/entries", chunks, headers)
    assert (status, json.loads(reply)["score"]) == (200, [2, 0])


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(site):
    status, reply = exchange(site, "POST", "/api/v1/tournaments", None, {"Content-Length": str(10**9)})
    assert (status, json.loads(reply)["code"]) == (413, "too_large")


def test_a_cookie_that_is_not_ascii_does_not_hide_the_others(site):
    cookies = f"peña=Almàssera; {Organizer(site).headers['Cookie']}".encode()
    assert exchange(site, "GET", "/account/", headers={"Cookie": cookies})[0] == 200


def test_a_file_is_compressed_unless_it_is_an_archive(site):
    files = "/tablet/files/any"
    script, archive = (exchange(site, "GET", f"{files}/{name}", headers=GZIP)[1] for name in ("main.js", "engine.zip"))
    assert gzip.decompress(script) == exchange(site, "GET", f"{files}/main.js")[1]
    assert zipfile.ZipFile(io.BytesIO(archive)).testzip() is None


def test_health_is_told_at_any_address_and_nothing_else_is(site):
    by_address = {"Host": "10.0.0.7:8000"}
    assert [exchange(site, "GET", path, headers=by_address)[0] for path in ("/healthz", "/")] == [200, 400]


@pytest.mark.parametrize("is_ignored", [False, True], ids=["in a terminal", "under nohup"])
def test_closing_the_terminal_stops_the_server(new_site, is_ignored):
    usual = signal.signal(signal.SIGHUP, signal.SIG_IGN if is_ignored else signal.SIG_DFL)
    try:
        new_site.migrated().start()
    finally:
        signal.signal(signal.SIGHUP, usual)
    family = family_of(new_site.process.pid)
    new_site.process.send_signal(signal.SIGHUP)
    if is_ignored:
        assert new_site.token
        assert (new_site.request("GET", "/healthz")[0], family_of(new_site.process.pid)) == (200, family)
    else:
        assert new_site.process.wait(30) == 0
        socket.create_server(("127.0.0.1", new_site.port)).close()
        assert "Traceback" not in new_site.output


def test_only_the_worker_loads_the_views_and_not_what_few_of_them_need(site):
    supervisor, worker = (Path(f"/proc/{each}/maps").read_text() for each in family_of(site.process.pid)[:2])
    assert ["pydantic_core" in libraries for libraries in (supervisor, worker)] == [False, True]
    assert [name for name in ("numpy", "calamine", "resvg", "psutil") if name in worker] == []


def test_a_host_may_be_given_by_name(new_site):
    new_site.migrated().start("--host", "LOCALHOST")
    assert f"http://127.0.0.1:{new_site.port}/" in new_site.output


def test_a_host_that_is_no_name_is_said_in_one_line(tmp_path):
    finished = (
        Site(tmp_path / "data", TANTEO_LANGUAGE="en").migrated().run("serve", "--host", "no..name", "--no-browser")
    )
    assert (finished.returncode, finished.stderr.splitlines()) == (
        1,
        ["There is no computer called “no..name”. Give --host an address of this one, or leave it out."],
    )


@pytest.mark.parametrize(
    ("query", "options"), [("", "-c lock_timeout=20s"), ("?options=", None), ("?options=-c%20jit=off", "-c jit=off")]
)
def test_the_database_address_can_replace_or_drop_the_start_up_options(tmp_path, query, options):
    script = "from tournament.project.settings import DATABASES as D; print(D['default']['OPTIONS'].get('options'))"
    site = Site(tmp_path / "data", [sys.executable, "-c", script], DATABASE_URL=f"postgres://127.0.0.1/tanteo{query}")
    assert site.run().stdout.strip() == str(options)

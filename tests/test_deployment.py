"""The files in docs/deploy, run for real on loopback. Only their addresses, paths and certificate are changed."""

import http.client
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.servers import ROOT, TANTEO, Site, free_port
from tournament.core import runs

FILES = ROOT / "docs/deploy"
NAME = "tanteo.example.org"
INSTALLED = "/opt/tanteo/.venv/bin/tanteo"
PASSWORD = "una clave bastante larga"


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(f"No {name}: install it")


def changed(name, changes):
    text = (FILES / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, port, upstream):
    addresses = {
        "listen 80": f"listen 127.0.0.3:{port}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8000": f":{upstream}",
        "/etc/ssl/tanteo": str(folder),
    }
    spools = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    site = changed("nginx.conf", addresses)
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log {folder}/proxy.log; {spools} {site} }}")
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]


def caddy(folder, port, upstream):
    """Returns Caddy's command. It has no admin port, no port 80 and a certificate at hand, so it calls nobody."""
    alone = f"admin off\n auto_https off\n ocsp_stapling off\n https_port {port}\n log default"
    site = f"{NAME}:{port} {{\n bind 127.0.0.1\n tls {folder}/fullchain.pem {folder}/key.pem"
    (folder / "Caddyfile").write_text(
        changed("Caddyfile", {"log default": alone, f"{NAME} {{": site, ":8000": f":{upstream}"})
    )
    return [program("caddy"), "run", "--adapter", "caddyfile", "--config", folder / "Caddyfile"]


class Visitor:
    """Checks the certificate against the site's name, as a browser does."""

    def __init__(self, port, folder, source="127.0.0.1"):
        self.port, self.source, self.cookies = port, source, {}
        self.context = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def send(self, path, body=None, **headers):
        headers |= {"Origin": f"https://{NAME}", "Host": NAME, "X-CSRFToken": self.cookies.get("csrftoken", "")}
        headers |= {"Cookie": "; ".join(map("=".join, self.cookies.items()))}
        headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        with closing(http.client.HTTPConnection(NAME)) as connection:
            plain = socket.create_connection(("127.0.0.1", self.port), 60, (self.source, 0))
            connection.sock = self.context.wrap_socket(plain, server_hostname=NAME)
            connection.request(
                "POST" if body else "GET", path, urlencode(body) if isinstance(body, dict) else body, headers
            )
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        self.cookies |= (each.partition(";")[0].split("=", 1) for each in reply.headers.get_all("Set-Cookie", ()))
        return reply


@pytest.fixture
def service(tmp_path):
    unit = (FILES / "tanteo.service").read_text()
    variables = dict(each.split("=") for each in re.search("Environment=(.*)", unit)[1].split())
    site = Site(tmp_path / "data", TANTEO_LANGUAGE="en", **variables | {"TANTEO_DATA": str(tmp_path / "data")})
    installed, *arguments = shlex.split(re.search("ExecStart=(.*)", unit)[1].replace("8000", str(site.port)))
    assert installed == INSTALLED
    yield site.migrated().run_until_ready([*TANTEO, *arguments])
    site.stop()


@pytest.fixture(params=[nginx, caddy])
def port(request, service, tmp_path):
    certificate = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1"]
    certificate += ["-subj", f"/CN={NAME}", "-addext", f"subjectAltName=DNS:{NAME}"]
    files = ["-keyout", tmp_path / "key.pem", "-out", tmp_path / "fullchain.pem"]
    subprocess.run([program("openssl"), *certificate, *files], check=True, capture_output=True)
    port = free_port()
    command = request.param(tmp_path, port, service.port)
    with (
        (tmp_path / "proxy.log").open("a") as log,
        subprocess.Popen(command, stderr=log, env={"HOME": str(tmp_path)}) as proxy,
    ):
        try:
            for _try in range(200):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                assert proxy.poll() is None, Path(log.name).read_text()
                time.sleep(0.05)
            yield port
        finally:
            proxy.terminate()


@pytest.mark.release
def test_a_league_behind_the_proxy(service, port, tmp_path):
    owner, setup = Visitor(port, tmp_path), re.search(rf"https://{NAME}(/setup/\S+)", service.output)[1]
    first = owner.send(setup)
    assert first.headers["Strict-Transport-Security"] == "max-age=31536000"
    entered = owner.send(setup, {"username": "Núria", "password1": PASSWORD, "password2": PASSWORD})
    assert (entered.status, {"Secure" in each for each in entered.headers.get_all("Set-Cookie")}) == (302, {True})

    token = {"Authorization": f"Bearer {service.token}", "Content-Type": "application/json"}
    league = '{"slug": "lliga", "name": "Lliga", "game": "truc", "entrants": [{"name": "Alòs"}, {"name": "Ñaños"}]}'
    assert owner.send("/api/v1/tournaments", league.encode(), **token).status == 201
    owner.send("/o/lliga/judges/", {"name": "Pep"})
    link = re.search(rf'"https://{NAME}(/j/[^"]+)', owner.send("/o/lliga/judges/").text)[1]
    assert Visitor(port, tmp_path).send(link).headers["Location"] == "/judge/lliga/"
    assert "--felt" in owner.send("/static/tanteo/tanteo.css").text
    assert "on the internet" in owner.send("/connect/").text

    form = '--x\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'
    upload = form.format("restore", "", 1) + form.format("file", '; filename="a.zip"', "x" * 20 * 2**20) + "--x--\r\n"
    refusal = owner.send("/backup/", upload.encode(), **{"Content-Type": "multipart/form-data; boundary=x"})
    assert "is not a backup of Tanteo" in refusal.text

    # The launcher's link is for this computer, which a visitor cannot pass for.
    launcher = runs.latest(service.folder).first_step
    stranger = Visitor(port, tmp_path, "127.0.0.2")
    assert stranger.send(launcher, **{"X-Forwarded-For": "127.0.0.1"}).status == 403
    assert owner.send(launcher).status == 302

    service.stop()
    assert (service.process.returncode, owner.send(link).status) == (0, 502)
    assert link not in (tmp_path / "proxy.log").read_text() + service.output


def test_with_an_https_address_it_listens_on_loopback_unless_told_otherwise(tmp_path):
    code = "from tournament.server.management.commands.serve import Command\n"
    code += "print(Command().create_parser('', '').parse_args([]).host)"
    for address, host in ((f"https://{NAME}", "127.0.0.1"), ("", "0.0.0.0")):
        site = Site(tmp_path, [sys.executable, "manage.py"], TANTEO_URL=address)
        site.environment.pop("DJANGO_SETTINGS_MODULE", None)
        assert site.run("shell", "--verbosity", "0", "--command", code).stdout.strip() == host


@pytest.mark.release
def test_systemd_accepts_the_unit(tmp_path):
    (tmp_path / "tanteo.service").write_text(changed("tanteo.service", {INSTALLED: sys.executable}))
    run = subprocess.run([program("systemd-analyze"), "verify", tmp_path / "tanteo.service"], capture_output=True)
    assert (run.returncode, b"tanteo.service" in run.stderr) == (0, False), run.stderr

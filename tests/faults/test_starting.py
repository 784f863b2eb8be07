"""What stops `serve` from starting is said in one line."""

import socket
import sys

import pytest

from tests.servers import Site, free_port


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "data", TANTEO_LANGUAGE="en").migrated()
    yield site
    site.stop()


def refusal(site, port):
    finished = site.run("serve", "--host", "127.0.0.1", "--port", port, "--no-browser")
    assert (finished.returncode, finished.stdout) == (1, "")
    (line,) = finished.stderr.splitlines()
    return line


def test_a_port_in_use(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert refusal(site, site.port).startswith(f"Port {site.port} of 127.0.0.1 is in use")


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    site = Site(tmp_path / "file" / "data", TANTEO_LANGUAGE="en")  # permissions would not stop root
    assert refusal(site, site.port).startswith(f"The data folder {site.folder} cannot be written to.")


def test_a_second_server_on_the_same_data(site):
    site.start()
    assert refusal(site, free_port()).startswith("Tanteo is already running on this data.")
    assert site.request("GET", "/healthz")[0] == 200


@pytest.mark.parametrize(("address", "is_clean"), [("https://tanteo.test", True), ("http://tanteo.test", False)])
def test_djangos_deployment_check_is_clean_with_an_https_address(tmp_path, address, is_clean):
    site = Site(tmp_path / "data", [sys.executable, "manage.py"], TANTEO_URL=address)
    site.environment.pop("DJANGO_SETTINGS_MODULE", None)
    checked = site.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode == 0, "security.W" not in checked.stderr) == (is_clean, is_clean), checked.stderr

"""The launcher without its window, on a real site. `.ci/wine` tries the window."""

import re
import socket
import threading
import time
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from filelock import FileLock

from tests.faults.clients import PASSWORD, Browser
from tests.servers import ROOT, Site, free_port
from tournament.server.launcher import keeper as keepers
from tournament.server.launcher import site as sites
from tournament.server.launcher.site import SiteState

pytestmark = pytest.mark.slow

OLD = ROOT / "tests/fixtures/0.1.0"


def until(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def keeper(tmp_path, monkeypatch):
    folder = tmp_path / "Dades de Núria"
    folder.mkdir()
    keeper = keepers.SiteController(sites.Site(folder))
    keeper.opened = []
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sites, "LANGUAGE", "en")
    monkeypatch.setattr(keepers.webbrowser, "open", keeper.opened.append)
    with socket.create_server(("127.0.0.1", 0)) as another_program:
        monkeypatch.setattr(sites, "PORTS", (another_program.getsockname()[1], free_port()))
        yield keeper
    keeper.stop()
    until(lambda: keeper.state is SiteState.STOPPED)


def launch(keeper):
    keeper.start()
    threading.Thread(target=keeper.keep, daemon=True).start()


def in_the_browser(keeper):
    address = urlsplit(until(lambda: keeper.opened and keeper.opened.pop()))
    site = Site(keeper.site.folder)
    site.port = address.port
    browser = Browser(site)
    return site, browser, browser.open(address.path)


def test_an_evening_with_a_restore_and_a_stop(keeper):
    launch(keeper)
    site, owner, first_step = in_the_browser(keeper)
    assert (site.port, first_step[:7]) == (sites.PORTS[1], "/setup/")
    owner.post(first_step, username="Núria", password1=PASSWORD, password2=PASSWORD)
    assert sites.Site(site.folder).answering() == keeper.site.run
    slug = site.tournament()

    (site.folder / "backups").mkdir()
    (site.folder / "backups/old.zip").write_bytes((OLD / "backup.zip").read_bytes())
    old_key = (site.folder / "secret-key").read_text()

    def restore(name):
        question = owner.post("/backup/", restore=1, kept=name).headers["Location"]
        seen = re.search(r'name="confirmed" value="(\w+)"', owner.get(question).text)[1]
        waiting = owner.post(question, confirmed=seen, form_id=seen).headers["Location"]
        until(lambda: not list(site.folder.glob("orders/*")) and keeper.site.answering())
        assert "Restored the backup of" in owner.get(waiting).text

    restore("old.zip")
    assert (site.request("GET", f"/t/{slug}/")[0], owner.open("/backup/")[:7]) == (404, "/login/")
    assert (site.folder / "secret-key").read_text() != old_key

    keeper.open("password/")
    _site, owner, forgotten = in_the_browser(keeper)
    assert owner.post(forgotten, username="Núria", password1=PASSWORD, password2=PASSWORD).status == 302
    restore(next(site.folder.glob("backups/before-restore-*")).name)
    assert (len(site.matches(slug)), keeper.state) == (3, SiteState.RUNNING)

    keeper.stop()
    until(lambda: keeper.state is SiteState.STOPPED)
    assert (keeper.site.errors(), len(list(site.folder.glob("backups/auto-*"))) > 0) == ("", True)


def test_a_backup_after_a_restore_has_the_restored_secret_key(keeper):
    launch(keeper)
    site, _owner, _first_step = in_the_browser(keeper)
    (site.folder / "old.zip").write_bytes((OLD / "backup.zip").read_bytes())
    (site.folder / "old.zip").rename(site.folder / "orders/old.zip")
    until(lambda: not list(site.folder.glob("orders/*")) and keeper.site.answering())
    keeper.stop()
    until(lambda: keeper.state is SiteState.STOPPED)
    keys = [ZipFile(each).read("secret-key") for each in (OLD / "backup.zip", max(site.folder.glob("backups/auto-*")))]
    assert keys[0].strip() == keys[1].strip()


def test_damaged_data_is_told_of_and_restored(keeper):
    (keeper.site.folder / "tanteo.sqlite3").write_bytes(b"This was a database." * 500)
    launch(keeper)
    until(lambda: keeper.state is SiteState.FAILED)
    assert keeper.reason.startswith("The database cannot be opened")
    keeper.restore(str(OLD / "backup.zip"))
    assert in_the_browser(keeper)[2] == "/"


def test_nothing_upgrades_the_data_under_an_earlier_version(keeper):
    database = keeper.site.folder / "tanteo.sqlite3"
    database.write_bytes((OLD / "tanteo.sqlite3").read_bytes())
    with FileLock(f"{database}.lock"):
        launch(keeper)
        until(lambda: keeper.state is SiteState.WAITING)
        refusal = Site(keeper.site.folder, TANTEO_LANGUAGE="en").run("verify")
        assert (refusal.returncode, refusal.stderr[:28]) == (1, "An earlier version of Tanteo")
    in_the_browser(keeper)
    assert len(list(keeper.site.folder.glob("backups/before-upgrade-*.zip"))) == 1

"""These tests follow one volunteer's evening with the Windows bundle, in order. Only `.ci/wine` runs them."""

import io
import signal
import subprocess
import time
import zipfile
from urllib.parse import urlsplit

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.pages import PASSWORD, Tablet, click, follow, judge_link_by_clicking
from tests.browser.webkit import virtual_display
from tests.servers import ROOT
from tests.test_commands import SAMPLES
from tests.windows.wine import DRIVE, FOLDER, Laptop, until

PAIRS = ["María Fernanda Guamán / José Luis Andrade", "Els Col·legues", "Los Ñaños", "Zoe d'Alòs i Marcel·lí"]
PATIENCE = {"timeout": 120_000}


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    with (tmp_path_factory.mktemp("display") / "log").open("w") as log, virtual_display("Xvfb", log) as display:
        yield Laptop(display)


@pytest.fixture
def desk(laptop, device):
    return device(locale="en-GB", storage_state=laptop.site.organizer)


def choose_password(laptop, device, password):
    """Sets the password on the page that the launcher has opened. Returns that page's heading."""
    page, address = device(locale="en-GB"), urlsplit(laptop.opened())
    assert address.netloc == "127.0.0.1:8000"
    page.goto(laptop.site.url + address.path)
    heading = page.locator("h1").inner_text()
    for field in page.locator("[type=password]").all():
        field.fill(password)
    click(page, "Save and enter")
    expect(page.get_by_role("link", name="New tournament")).to_be_visible()
    laptop.site.organizer = page.context.storage_state()
    return heading


def stop_from_the_window(laptop):
    [window] = until(laptop.windows)
    time.sleep(2)  # for it to show its buttons
    laptop.click(window, 0)
    [question] = until(lambda: set(laptop.windows()) - {window})
    laptop.picture("stop")
    laptop.press(question, "alt+y")
    until(lambda: not laptop.programs())


def test_the_zip_has_the_launcher_and_the_licences(laptop):
    top = DRIVE / FOLDER
    assert {each.name for each in top.iterdir()} == {
        "Tanteo.cmd",
        "LEEME - LLIG-ME - README.txt",
        "licences",
        "program",
    }
    for part in ("python", "openssl", "Django", "granian", "tanteo"):
        assert list((top / "licences" / part).glob("*.txt")), part


def test_opened_inside_the_zip_it_says_to_unzip(laptop):
    (DRIVE / "zipped").mkdir()
    (DRIVE / "zipped/Tanteo.cmd").write_bytes((DRIVE / FOLDER / "Tanteo.cmd").read_bytes())
    run = subprocess.run(laptop.command("cmd", "/c", "Tanteo.cmd", folder="zipped"), input=b"\n", capture_output=True)
    assert b"Extract All" in run.stdout


def test_a_hasty_double_click_opens_the_first_step_once(laptop, device):
    laptop.double_click()
    laptop.double_click()
    assert choose_password(laptop, device, PASSWORD) == "Choose your password"
    assert (laptop.data / "tanteo.sqlite3").is_file()
    until(lambda: len(laptop.programs("launcher")) == len(laptop.programs(" serve ")) == len(laptop.windows()) == 1)
    laptop.picture("running")


def test_a_second_double_click_opens_the_running_site(laptop, desk):
    [server] = laptop.programs(" serve ")
    laptop.double_click()
    desk.goto(laptop.site.url + urlsplit(laptop.opened()).path)
    expect(desk.get_by_role("link", name="New tournament")).to_be_visible()
    until(lambda: len(laptop.programs("launcher")) == 1)
    assert laptop.programs(" serve ") == [server]


def test_a_judge_scores_and_the_laptop_stays_awake(laptop, device, desk):
    site = laptop.site
    site.tournament("cuarenta", PAIRS, slug="festes", name="Festes de Sant Josep", tables=2)
    tablet = Tablet(device(locale="en-GB", engine=True))
    tablet.page.goto(judge_link_by_clicking(site, device, "festes"))
    tablet.page.locator(".picks .tile").first.click()
    tablet.sent().ready().play("A", "Caída").shows(2, 0).sent()
    assert [match["score"] for match in site.matches("festes", "live")] == [[2, 0]]
    desk.goto(f"{site.url}/connect/")
    expect(desk.locator("#awake")).to_contain_text("is keeping this computer awake", **PATIENCE)


def test_it_prints_and_draws(laptop, desk):
    for paper, words in (("stage/1/bracket", "Los Ñaños"), ("cards", "Festes de Sant Josep")):
        desk.goto(f"{laptop.site.url}/o/festes/print/{paper}/")
        assert words in " ".join(PdfReader(io.BytesIO(desk.pdf())).pages[0].extract_text().split())
    status, picture = laptop.site.request("GET", "/t/festes/share/event.png")
    assert (status, picture[1:4]) == (200, b"PNG")


def test_spreadsheets_go_in_and_out(laptop, desk):
    slug = laptop.site.tournament(pairs=0, drawn=False)
    desk.goto(f"{laptop.site.url}/o/{slug}/pairs/list/")
    desk.set_input_files("#file", SAMPLES / "inscripcions.xlsx")
    click(desk, "See the preview")
    expect(desk.locator("ol.preview strong")).to_have_text(["Els Col·legues", "40"], **PATIENCE)
    standings = load_workbook(io.BytesIO(laptop.site.request("GET", "/t/festes/standings.xlsx")[1])).active
    assert set(PAIRS) <= {cell for row in standings.values for cell in row}


def test_a_spreadsheet_cannot_take_the_laptops_memory(laptop):
    book = Workbook()
    book.active["A1"], book.active["ALL200000"] = "Sol", "Mar"  # its rectangle would take 6 GB
    book.save(DRIVE / "lejos.xlsx")
    reading, most = subprocess.Popen([*laptop.site.command, "entrants", "C:\\lejos.xlsx"]), 0
    while reading.poll() is None:
        most = max([most, *laptop.memory_of("sheet_dump")])
    assert (reading.returncode, 0 < most < 2 * 1024**3) == (1, True), most


def test_a_swiss_round_of_a_thousand_pairs(laptop):
    site = laptop.site
    slug = site.tournament(pairs=1000, stages=[{"format": "swiss", "rounds": 5}])
    winners = set()
    for match in site.matches(slug):
        winners.add(site.enter(match, "resultado 2-0")["a"])
    site.api("POST", f"/tournaments/{slug}/advance")
    second = site.matches(slug, "ready")
    assert len(second) == 500
    assert all((match["a"] in winners) == (match["b"] in winners) for match in second)


def test_a_backup_is_downloaded_and_restored(laptop, desk, tmp_path):
    site = laptop.site
    desk.goto(site.url)
    follow(desk, "Backups")
    with desk.expect_download(**PATIENCE) as download:
        click(desk, "Download a backup")
    download.value.save_as(tmp_path / "còpia.zip")
    site.enter(site.matches("festes", "live")[0], "deshacer", "resultado 2-0")
    desk.set_input_files("[name=file]", tmp_path / "còpia.zip")
    desk.get_by_role("button", name="See what would change").click(**PATIENCE)
    expect(desk.locator("main")).to_contain_text("“Festes de Sant Josep” go from 1 to 0")
    click(desk, "Yes, go ahead")
    expect(desk.locator("main")).to_contain_text("Restored the backup of", **PATIENCE)
    assert [match["score"] for match in site.matches("festes", "live")] == [[2, 0]]
    assert site.run("verify").returncode == 0


def test_it_publishes(laptop, desk):
    assert laptop.site.run("publish", "festes", "C:\\users\\Public\\Memòria USB").returncode == 0
    assert "Los Ñaños" in (DRIVE / "users/Public/Memòria USB/index.html").read_text(encoding="utf-8")
    desk.goto(f"{laptop.site.url}/o/festes/data/publish/")
    click(desk, "Make the copy")
    with desk.expect_download(**PATIENCE) as download:
        desk.get_by_role("link", name="Download the zip").click(**PATIENCE)
    assert zipfile.ZipFile(download.value.path()).read("share/event.png")[1:4] == b"PNG"


def test_the_window_resets_a_forgotten_password(laptop, device):
    laptop.click(*laptop.windows(), 2)
    assert choose_password(laptop, device, "otra clave bien larga") == "Choose a new password"


def test_a_newer_zip_takes_over_with_the_same_data(laptop):
    [window] = laptop.windows()
    laptop.unzip("Tanteo nou")
    laptop.double_click("Tanteo nou")
    [question] = until(lambda: set(laptop.windows()) - {window})
    laptop.picture("another")
    laptop.press(question, "alt+y")
    laptop.opened()
    assert not laptop.programs("Campeonato de María")
    assert len(laptop.site.matches("festes", "live")) == 1


def test_the_owner_stops_it_and_nothing_is_left_running(laptop, desk):
    desk.goto(laptop.site.url)
    follow(desk, "Stop Tanteo")
    click(desk, "Yes, go ahead")
    expect(desk.locator("h1")).to_have_text("Tanteo is stopping")
    until(lambda: not laptop.programs())
    assert (laptop.data / "errors.log").read_text() == ""
    assert list(laptop.data.glob("backups/auto-*.zip"))


def test_ctrl_c_stops_it_and_its_code_needs_no_utf_8(laptop, tmp_path):
    serve = laptop.python("-m", "tournament.project", "serve", "--host", "127.0.0.1", "--no-browser")
    with (tmp_path / "output").open("wb") as output:
        server = subprocess.Popen(serve, stdout=output)
    until(laptop.answers)
    server.send_signal(signal.SIGINT)  # Wine makes it a Ctrl+C, for the supervisor alone
    assert server.wait(20) == 0
    until(lambda: not laptop.programs())
    printed = (tmp_path / "output").read_bytes()
    assert (b"\x1b[48;5;16m  " in printed, b"??" in printed) == (True, False)


def test_the_data_of_0_1_0_is_backed_up_and_upgraded(laptop):
    laptop.put_data((ROOT / "tests/fixtures/0.1.0/tanteo.sqlite3").read_bytes())
    laptop.double_click()
    laptop.opened()
    [backup] = laptop.data.glob("backups/before-upgrade-*.zip")
    assert b"0002_moments" not in zipfile.ZipFile(backup).read("tanteo.sqlite3")
    assert laptop.site.run("verify").returncode == 0
    stop_from_the_window(laptop)


def test_damaged_data_is_restored_from_the_window(laptop):
    laptop.put_data(b"This was a database." * 500)
    (DRIVE / "night.zip").write_bytes((ROOT / "tests/fixtures/0.1.0/backup.zip").read_bytes())
    laptop.double_click()
    [window] = until(laptop.windows)
    until(lambda: (laptop.data / "errors.log").exists() and "database" in (laptop.data / "errors.log").read_text())
    until(lambda: not laptop.programs(" serve "))
    time.sleep(2)
    laptop.picture("failed")
    laptop.click(window, 1)
    [chooser] = until(lambda: laptop.windows("^Open$"))
    laptop.press(chooser, *["C", "colon", "backslash", "n", "i", "g", "h", "t", "period", "z", "i", "p", "Return"])
    [question] = until(lambda: set(laptop.windows()) - {window})
    laptop.picture("restore")
    laptop.press(question, "alt+y")
    laptop.opened()
    assert list(laptop.data.glob("backups/damaged-*/tanteo.sqlite3"))
    assert laptop.site.request("GET", "/api/v1/tournaments")[1] != b"[]"
    stop_from_the_window(laptop)

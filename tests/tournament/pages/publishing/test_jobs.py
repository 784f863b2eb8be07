"""The page and the API, with a stand-in for the command that they start."""

import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.circuits import circuit
from tests.factories import TournamentFactory, enter, summaries
from tests.forms import press
from tests.reading import text
from tournament.models import Tournament
from tournament.pages.publishing.services import jobs
from tournament.series.services.series import place_in_series

PAGE = "/o/falles/data/publish/"
WHOLE = b'{"files": 9}\n'


class Command:
    """It says what it is told to, and ends."""

    def __init__(self):
        self.started = []

    def start(self, publication, file):
        file.write_bytes(b"PK")
        echo = [sys.executable, "-c", "print(input())"]
        self.started.append((publication, subprocess.Popen(echo, stdin=subprocess.PIPE, stdout=subprocess.PIPE)))
        return self.started[-1][1]

    def end(self, line):
        publication, process = self.started[-1]
        process.stdin.write(line)
        process.stdin.flush()
        while jobs.job_of(publication.event).is_running:
            process.wait()


@pytest.fixture
def command(db, monkeypatch, settings, tmp_path):
    TournamentFactory(slug="falles")
    settings.DATA_DIR, command = tmp_path, Command()
    monkeypatch.setattr(jobs, "_start_command", command.start)
    yield command
    for _publication, process in command.started:
        process.kill()


def test_a_second_click_waits_for_the_first_and_other_copies_wait_their_turn(command, desk, api):
    for page in (desk.get(PAGE), desk.get(PAGE)):
        assert "Making the copy" in press(desk, page, "Make the copy", language="ca").text
    assert [publication.language for publication, _process in command.started] == ["ca"]
    assert desk.get(f"{PAGE}copy.zip").status_code == 404
    other = press(
        desk, desk.get(f"/series/{circuit().slug}/publish/"), "Make the copy", address="https://example.org/a"
    )
    assert ("Another copy is being made" in other.text, "https://example.org/a" in other.text) == (True, True)
    assert api("post", "/series/circuit/publish").json()["code"] == "already_publishing"
    command.end(WHOLE)
    assert desk.get(f"{PAGE}?bar")["HX-Refresh"] == "true"
    assert desk.get(f"{PAGE}copy.zip").getvalue() == b"PK"


@pytest.mark.parametrize(
    ("last_line", "told"),
    [(b'{"percent": 40}\n', "Publishing was interrupted"), (b'{"message": "The disk is full"}\n', "The disk is full")],
)
def test_half_a_zip_is_never_offered(command, desk, last_line, told):
    press(desk, desk.get(PAGE), "Make the copy")
    command.end(last_line)
    assert told in text(desk, PAGE)
    assert desk.get(f"{PAGE}copy.zip", headers={"Accept": "application/json"}).json()["code"] == "no_copy"


@pytest.mark.parametrize("address", [PAGE, "/series/circuit/publish/"])
def test_a_zip_is_said_to_be_outdated_and_the_next_keeps_its_choices(command, desk, address):
    tournament = Tournament.objects.get()
    place_in_series(tournament, circuit(), "2027", tournament.owners.get())
    press(desk, desk.get(address), "Make the copy", language="ca", address="https://example.org/2027")
    command.end(WHOLE)
    assert "changes since" not in text(desk, address)
    enter(summaries(tournament)[0], "gana A")
    assert "changes since" in text(desk, address)
    press(desk, desk.get(address), "Make a new copy")
    again = command.started[1][0]
    assert (again.language, again.address) == ("ca", "https://example.org/2027/")


def test_the_api_says_when_it_failed(command, api, monkeypatch):
    ends_at_once = [sys.executable, "-c", ""]
    monkeypatch.setattr(jobs, "_start_command", lambda *_: subprocess.Popen(ends_at_once, stdout=subprocess.PIPE))
    reply = api("post", "/tournaments/falles/publish")
    assert (reply.status_code, reply.json()["code"]) == (503, "not_published")


def test_a_zip_goes_after_an_hour(command, desk, time_machine, tmp_path):
    press(desk, desk.get(PAGE), "Make the copy")
    command.end(WHOLE)
    assert "Download the zip" in text(desk, PAGE)
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert ("Download the zip" in text(desk, PAGE), list(tmp_path.rglob("*.zip"))) == (False, [])

"""The page and the API, with a stand-in for the process that they start."""

import threading
from datetime import timedelta
from queue import Queue

import pytest
from django.utils import timezone

from tests.circuits import circuit
from tests.factories import TournamentFactory, enter, summaries
from tests.forms import press
from tests.reading import text
from tournament.core.errors import Problem
from tournament.models import Tournament
from tournament.pages.publishing.services import jobs
from tournament.processes import ProcessFailed
from tournament.series.services.series import place_in_series

PAGE = "/o/falles/data/publish/"
WHOLE = 9


class Command:
    """Stands in for the job's process. It waits to be told what to return or raise."""

    def __init__(self):
        self.started, self.outcomes = Queue(), Queue()

    def run(self, _function, publication, file, **_options):
        file.write_bytes(b"PK")
        self.started.put((publication, threading.current_thread()))
        outcome = self.outcomes.get(timeout=60)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def end(self, outcome):
        """Ends the job that is running, and returns its publication."""
        publication, thread = self.started.get(timeout=60)
        self.outcomes.put(outcome)
        thread.join()
        return publication


@pytest.fixture
def command(db, monkeypatch, settings, tmp_path):
    TournamentFactory(slug="falles")
    settings.DATA_DIR, command = tmp_path, Command()
    monkeypatch.setattr(jobs, "run_with_django", command.run)
    return command


def test_a_second_click_waits_for_the_first_and_other_copies_wait_their_turn(command, desk, api):
    for page in (desk.get(PAGE), desk.get(PAGE)):
        assert "Making the copy" in press(desk, page, "Make the copy", language="ca").text
    assert desk.get(f"{PAGE}copy.zip").status_code == 404
    other = press(
        desk, desk.get(f"/series/{circuit().slug}/publish/"), "Make the copy", address="https://example.org/a"
    )
    assert ("Another copy is being made" in other.text, "https://example.org/a" in other.text) == (True, True)
    assert api("post", "/series/circuit/publish").json()["code"] == "already_publishing"
    assert (command.end(WHOLE).language, command.started.empty()) == ("ca", True)
    assert desk.get(f"{PAGE}?bar")["HX-Refresh"] == "true"
    assert desk.get(f"{PAGE}copy.zip").getvalue() == b"PK"


@pytest.mark.parametrize(
    ("outcome", "told"),
    [(ProcessFailed(), "Publishing was interrupted"), (Problem("full", "The disk is full"), "The disk is full")],
)
def test_half_a_zip_is_never_offered(command, desk, outcome, told):
    press(desk, desk.get(PAGE), "Make the copy")
    command.end(outcome)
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
    again = command.end(WHOLE)
    assert (again.language, again.address) == ("ca", "https://example.org/2027/")


def test_the_api_says_when_it_failed(command, api):
    command.outcomes.put(ProcessFailed())
    reply = api("post", "/tournaments/falles/publish")
    assert (reply.status_code, reply.json()["code"]) == (503, "not_published")


def test_a_zip_goes_after_an_hour(command, desk, time_machine, tmp_path):
    press(desk, desk.get(PAGE), "Make the copy")
    command.end(WHOLE)
    assert "Download the zip" in text(desk, PAGE)
    time_machine.move_to(timezone.now() + timedelta(minutes=61))
    assert ("Download the zip" in text(desk, PAGE), list(tmp_path.rglob("*.zip"))) == (False, [])

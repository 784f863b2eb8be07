import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.db import IntegrityError, transaction
from django.test import Client, RequestFactory

from scoring.models import LogEntry
from scoring.transfer.exports.layout import PARTS
from scoring.transfer.services import deletion
from scoring.transfer.services.transfer import import_tournament, site_differences
from tests.factories import TournamentFactory, UserFactory, enter, summaries
from tests.fixtures.event import as_read, event_in_mid_play
from tests.forms import press
from tournament.backups.selectors import backups_folder
from tournament.backups.services.backups import place_for
from tournament.models import AuditEvent, Tournament
from tournament.project.live_cache import LiveCache
from tournament.project.replies import reply_of


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path, monkeypatch):
    """No backup can be taken inside a test's transaction: `tests/faults/test_deleting.py` takes a real one."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(deletion, "keep_backup", place_for)


def row_counts():
    return [part.model.objects.count() for part in PARTS]


def test_it_goes_whole_and_its_export_brings_it_back(desk):
    other = TournamentFactory()
    enter(summaries(other)[0], "gana A")
    without_it, tournament = row_counts(), event_in_mid_play()
    as_it_was = as_read(tournament)
    asked = desk.get("/o/falles/delete/")
    assert ("Pairs: 8." in asked.text, Tournament.objects.count()) == (True, 2)
    assert "“Truc de falles” is deleted" in press(desk, asked, "Delete it").text
    assert (row_counts(), list(site_differences()), desk.get("/t/falles/").status_code) == (without_it, [], 404)
    [export] = backups_folder().glob("before-delete-*-falles.json")
    assert as_read(import_tournament(export.read_bytes()).tournament) == as_it_was
    for model in (LogEntry, AuditEvent):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            model.objects.all().delete()


def test_one_that_was_scored_since_the_question_is_not_deleted(desk):
    tournament = TournamentFactory()
    asked = desk.get(f"/o/{tournament.slug}/delete/")
    enter(summaries(tournament)[0], "gana A")
    page = press(desk, asked, "Delete it")
    assert ("changed since you were asked" in page.text, "Matches with play: 1." in page.text) == (True, True)


def test_nothing_is_deleted_without_its_backup(desk, monkeypatch):
    def full_disk(_occasion):
        raise OSError("No space left on device")

    monkeypatch.setattr(deletion, "keep_backup", full_disk)
    tournament = TournamentFactory()
    reply = press(desk, desk.get(f"/o/{tournament.slug}/delete/"), "Delete it")
    assert (reply.status_code, Tournament.objects.count()) == (503, 1)


def test_a_guest_cannot_delete_the_site_owners_tournament(owner):
    tournament, guest, browser = TournamentFactory(), UserFactory(), Client()
    tournament.owners.add(guest)
    browser.force_login(guest, "django.contrib.auth.backends.ModelBackend")
    assert browser.post(f"/o/{tournament.slug}/delete/", {"confirmed": 1}).status_code == 403
    assert "/delete/" not in browser.get(f"/o/{tournament.slug}/settings/").text


def test_a_page_left_open_follows_the_tournament_that_takes_its_address(owner):
    tournament, now = TournamentFactory(slug="copa"), 0
    cache = LiveCache(WSGIHandler(), lambda: now)

    def poll(revision):
        request = RequestFactory().get(f"/t/copa/standings/?lang=en&rev={revision}")
        return reply_of(cache, request.environ).whole()

    seen = dict(poll(0).headers)["X-Revision"]
    deletion.delete_tournament(tournament, owner)
    TournamentFactory(slug="copa", drawn=False)
    now += 10
    assert poll(seen).status == "200 OK"

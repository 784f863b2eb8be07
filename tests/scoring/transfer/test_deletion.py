from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.core.handlers.wsgi import WSGIHandler
from django.db import IntegrityError, connection, transaction
from django.test import Client, RequestFactory
from django.utils import timezone

from scoring.models import LogEntry
from scoring.transfer.exports.layout import PARTS
from scoring.transfer.services import deletion, erasing
from scoring.transfer.services.staging import sweep_unfinished_imports
from scoring.transfer.services.transfer import import_tournament, site_differences
from tests.circuits import ZOE, circuit, edition, player
from tests.factories import TournamentFactory, UserFactory, enter, judge_client, summaries
from tests.fixtures.event import as_read, event_in_mid_play
from tests.forms import press
from tournament.backups.selectors import backups_folder
from tournament.backups.services.backups import keep_automatic_backup
from tournament.backups.services.privacy import backups_holding
from tournament.core.errors import Gone, Unavailable
from tournament.models import AuditEvent, Tournament
from tournament.server.live_cache import LiveCache
from tournament.server.replies import reply_of


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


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
    [export] = backups_folder().iterdir()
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


def test_nothing_is_deleted_without_its_export(desk, monkeypatch):
    def full_disk(_path):
        raise OSError("No space left on device")

    monkeypatch.setattr(deletion, "replacing", full_disk)
    tournament = TournamentFactory()
    reply = press(desk, desk.get(f"/o/{tournament.slug}/delete/"), "Delete it")
    assert (reply.status_code, Tournament.objects.count()) == (503, 1)


def test_its_export_is_kept_for_thirty_days(committed_db, owner):
    began = timezone.now()
    export = deletion.delete_tournament(TournamentFactory(), owner)
    erasure = SimpleNamespace(held_since=began - timedelta(days=1), created_at=began + timedelta(days=1))
    assert backups_holding([erasure]) == [export]
    for days, is_kept in ((29, True), (31, False)):
        with time_machine.travel(began + timedelta(days=days)):
            keep_automatic_backup()
        assert export.exists() is is_kept


def test_one_too_large_to_import_is_kept_in_a_backup(committed_db, owner, monkeypatch):
    monkeypatch.setattr(deletion, "MAX_EXPORT_BYTES", 100)
    deletion.delete_tournament(TournamentFactory(), owner)
    assert sorted(each.suffix for each in backups_folder().glob("deleted-*")) == [".json", ".zip"]


def test_it_goes_by_slices_that_nobody_sees_and_a_sweep_ends_what_was_cut_short(desk, owner, visitor, monkeypatch):
    without_it, tournament = row_counts(), event_in_mid_play()
    judge, match, delete_slice, seen = judge_client(tournament), summaries(tournament)[0].id, erasing._delete_slice, []

    def looking(part, ids):
        if part.name == "slots":
            raise Unavailable("database_busy", "Busy")
        delete_slice(part, ids)
        connection.check_constraints()
        pages = (desk.get("/o/falles/"), judge.get("/t/falles/"), visitor.get(f"/api/v1/matches/{match}"))
        seen.append((len(ids), {each.status_code for each in pages}, tournament.name in desk.get("/").text))

    monkeypatch.setattr(erasing, "ROWS_A_SLICE", 20)
    with monkeypatch.context() as patch:
        patch.setattr(erasing, "_delete_slice", looking)
        deletion.delete_tournament(tournament, owner)
    assert max(size for size, *_rest in seen) == 20
    assert all(rest == [{404}, False] for _size, *rest in seen)
    assert (row_counts() != without_it, list(site_differences())) == (True, [])
    sweep_unfinished_imports()
    assert row_counts() == without_it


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


def test_the_page_brings_it_back_once_and_private(desk, owner, visitor):
    tournament = event_in_mid_play()
    pairs = list(tournament.entrants.values_list("name", "phone"))
    assert "Deleted tournaments" not in desk.get("/").text
    deletion.delete_tournament(tournament, owner)
    assert 'href="/deleted/"' in desk.get("/").text
    page, old_tab = desk.get("/deleted/"), desk.get("/deleted/")
    assert "as a private tournament" in press(desk, page, "Bring it back").text
    assert "no longer among the deleted" in press(desk, old_tab, "Bring it back").text
    assert list(Tournament.objects.get().entrants.values_list("name", "phone")) == pairs
    assert (visitor.get("/t/falles/").status_code, list(backups_folder().iterdir())) == (404, [])


def test_only_its_deleter_and_the_sites_owner_reach_it_and_only_for_a_time(owner):
    guest, other, tournament = UserFactory(), UserFactory(), TournamentFactory()
    tournament.owners.set([guest])
    name = deletion.delete_tournament(tournament, guest).name
    assert [len(deletion.deleted_by(user)) for user in (guest, owner, other)] == [1, 1, 0]
    for action in (deletion.bring_back, deletion.forget):
        with pytest.raises(Gone):
            action(name, other)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert deletion.deleted_by(guest) == []


def test_it_can_be_deleted_for_good(desk, owner):
    deletion.delete_tournament(TournamentFactory(), owner)
    asked = press(desk, desk.get("/deleted/"), "Delete it for good")
    assert len(list(backups_folder().iterdir())) == 1
    assert "There are none." in press(desk, asked, "Delete it").text
    assert list(backups_folder().iterdir()) == []


def test_the_api_brings_it_back_and_tells_of_somebody_who_was_erased_meanwhile(api, owner, settings):
    settings.LANGUAGE_CODE = "en"
    series = circuit()
    gone, _kept = edition(series, slug="gone"), edition(series)
    deletion.delete_tournament(gone, owner)
    api("post", f"/series/circuit/players/{player(series, ZOE).pk}/erase?confirm=true", {})
    [listed] = api("get", "/deleted").json()
    reply = api("post", f"/deleted/{listed['export']}/restore").json()
    assert (listed["slug"], reply["slug"], reply["notices"][-1].partition(". ")[2]) == (
        "gone",
        "gone",
        "Erase them here too: 2.",
    )
    assert api("delete", f"/deleted/{listed['export']}").status_code == 404

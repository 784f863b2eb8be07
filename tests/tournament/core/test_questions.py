"""An answer holds only for the question as it was shown, and every check of staleness runs under the lock."""

from datetime import UTC, datetime

import pytest
from django.db import OperationalError
from django.urls import reverse

from scoring.sheets.services.paper_results import enter_result
from tests.factories import ORGANIZER, TournamentFactory, enter, judge_client, match_of, play_ready, summaries
from tests.forms import press
from tournament.core.consent import Consent
from tournament.core.errors import Problem, Stale
from tournament.core.services.lock import write_lock
from tournament.core.staleness import check_seen, fingerprint
from tournament.core.views.actions import check_not_declined
from tournament.entrants.services.entrants import save_details
from tournament.models import Tournament
from tournament.stages.services.adjustments import adjust

pytestmark = pytest.mark.django_db
YES, AGAIN = "Yes, go ahead", "This has changed since you were asked"
CANCELLED = "Cancelled, so nothing was saved"


def test_the_recipe_is_that_of_the_fingerprints_that_are_stored():
    assert fingerprint([("main", (3, 1, 2))]) == "48e9203430853df6"


def test_a_check_outside_the_lock_is_a_fault():
    with pytest.raises(RuntimeError):
        check_seen("a", "a", "")
    with write_lock():
        check_seen(None, "a", "")
        with pytest.raises(Stale):
            check_seen(0, 1, "")


def test_an_old_page_does_not_void_a_final_that_it_never_named(desk):
    tournament = TournamentFactory()
    play_ready(tournament)
    upper, _lower, final = summaries(tournament)
    old = desk.post(f"/o/{tournament.slug}/matches/{upper.id}/", {"result": "0-2", "form_id": "old"})
    assert old.context["items"] == ["Final: P1 – P2"]
    enter_result(match_of(tournament, "P2", "P3"), "0-2", None, ORGANIZER, again=True, consent=Consent("", [final.id]))
    enter(final, "resultado 2-0")

    again = press(desk, old, YES)

    assert (again.context["items"], AGAIN in again.text) == (["Final: P1 – P3"], True)
    assert summaries(tournament)[-1].is_done
    press(desk, again, YES)
    assert [(each.a.name, each.b.name, each.state) for each in summaries(tournament)[2:]] == [("P4", "P3", "ready")]


def test_a_program_that_sends_stamps_voids_only_what_it_was_told_of(api):
    tournament = TournamentFactory()
    play_ready(tournament)
    upper, _lower, final = summaries(tournament)
    address, undo = f"/matches/{upper.id}/entries", {"id": "x", "entry": "deshacer"}
    old = api("post", address, undo).json()["stamps"]
    enter_result(match_of(tournament, "P2", "P3"), "0-2", None, ORGANIZER, again=True, consent=Consent("", [final.id]))
    enter(final, "resultado 2-0")
    again = api("post", address, undo | {"stamps": old}).json()
    assert again["code"] == "next_match_begun"
    assert api("post", address, undo | {"stamps": again["stamps"]}).status_code == 200


def test_a_program_that_sends_stamps_moves_only_the_places_that_it_was_told_of(api):
    tournament = TournamentFactory(stages=[{"format": "groups"}])
    play_ready(tournament)
    address, change = f"/tournaments/{tournament.slug}/stages/1", {"format": "groups", "tiebreaks": ["buchholz"]}
    asked = api("put", address, change).json()
    assert api("put", address, change | {"stamps": ["another"]}).json()["code"] == "outcome_changes"
    assert api("put", address, change | {"stamps": asked["stamps"]}).status_code == 200


def test_an_old_page_does_not_change_places_that_it_never_named(desk):
    tournament = TournamentFactory(stages=[{"format": "groups"}])
    play_ready(tournament)
    stage, address = tournament.stages.get(), f"/o/{tournament.slug}/stages/1/adjustments/"
    old = press(desk, desk.get(address), "Save", entrant=1, figure="wins", sign=-1, amount=2, reason="Late")
    assert old.context["items"][0] == "Champions: P2, in place of P1"
    adjust(stage, tournament.entrants.get(number=3), "wins", 2, "Appeal", "owner")

    again = press(desk, old, YES)

    assert (AGAIN in again.text, stage.adjustments.count()) == (True, 1)
    press(desk, again, YES)
    assert stage.adjustments.count() == 2


def test_an_old_page_does_not_remove_a_pair_that_it_never_named(desk):
    tournament = TournamentFactory(drawn=False)
    old = desk.post(f"/o/{tournament.slug}/pairs/2/remove/", {"form_id": "old"})
    entrant = tournament.entrants.get(number=2)
    entrant.name = "Others"
    save_details(entrant, "owner", ["name"])

    again = press(desk, old, YES)

    assert ("Remove Others?" in again.text, tournament.entrants.count()) == (True, 4)


def test_a_form_stores_only_what_its_sender_changed(desk):
    tournament, begins = TournamentFactory(), datetime(2027, 1, 9, 20, 30, 45, tzinfo=UTC)  # no box holds seconds
    Tournament.objects.update(starts_at=begins)
    press(desk, desk.get(f"/o/{tournament.slug}/settings/event/"), "Save", venue="Casal")
    assert list(Tournament.objects.values_list("starts_at", "venue")) == [(begins, "Casal")]


def test_a_form_whose_commit_fails_does_not_say_that_it_saved(desk, monkeypatch):
    def fail(*_arguments):
        raise OperationalError("database or disk is full")

    tournament = TournamentFactory()
    page = desk.get(f"/o/{tournament.slug}/settings/")
    monkeypatch.setattr("tournament.setup.views.redirect", fail)
    answer = press(desk, page, "Save", name="Other")
    assert (answer.status_code, "Saved." in answer.text, Tournament.objects.get().name) == (503, False, "Campeonato")


def test_cancel_keeps_a_typed_result_and_stores_nothing_even_if_the_question_is_gone(desk):
    tournament = TournamentFactory()
    play_ready(tournament)
    upper, _lower, final = summaries(tournament)
    asked = press(desk, desk.get(f"/o/{tournament.slug}/matches/{upper.id}/"), "Save", result="3-24 5-24")
    cancelled = press(desk, asked, "Cancel")
    assert ('value="3-24 5-24"' in cancelled.text, CANCELLED in cancelled.text) == (True, True)
    assert press(desk, cancelled, "Save").context["title"] == "Void these matches?"
    enter(final, "deshacer")
    press(desk, asked, "Cancel")
    assert summaries(tournament)[0].games == (2, 0)


def test_cancel_keeps_a_correction_with_its_preview(desk):
    tournament = TournamentFactory()
    play_ready(tournament)
    sheet = match_of(tournament, "P1", "P4").sheets.get()
    page = press(
        desk, desk.get(reverse("correct", args=[sheet.key, 1, "amend"])), "See the new score", line="ausente A"
    )
    cancelled = press(desk, press(desk, page, "Confirm the correction"), "Cancel")
    assert ('name="line" value="ausente A"' in cancelled.text, sheet.log.count()) == (True, 1)
    press(desk, press(desk, cancelled, "Confirm the correction"), YES)
    assert summaries(tournament)[-1].a.name == "P4"


def test_cancel_keeps_a_form_that_would_change_the_places(desk):
    tournament = TournamentFactory(stages=[{"format": "groups"}])
    play_ready(tournament)
    page = desk.get(f"/o/{tournament.slug}/stages/1/adjustments/")
    asked = press(desk, page, "Save", entrant=1, figure="wins", sign=-1, amount=2, reason="Came late")
    cancelled = press(desk, asked, "Cancel")
    assert ('value="Came late"' in cancelled.text, tournament.stages.get().adjustments.count()) == (True, 0)
    press(desk, press(desk, cancelled, "Save"), YES)
    assert tournament.stages.get().adjustments.get().reason == "Came late"


def test_cancel_keeps_what_a_judge_typed():
    tournament = TournamentFactory(pairs=2)
    judge, match = judge_client(tournament), tournament.matches.get()
    asked = press(
        judge, judge.get(reverse("final_result", args=[tournament.slug, match.pk])), "Save", typed="ausente A"
    )
    assert ('value="ausente A"' in press(judge, asked, "Cancel").text, summaries(tournament)[0].has_play) == (
        True,
        False,
    )


def test_only_a_cancelled_form_is_refused():
    check_not_declined({"declined:muro": "3"})
    with pytest.raises(Problem) as refused:
        check_not_declined({"declined": "1"})
    assert refused.value.code == "declined"

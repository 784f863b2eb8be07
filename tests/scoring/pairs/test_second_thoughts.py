"""A report, a dispute or a proposal lasts as long as what it is about."""

from datetime import timedelta

from scoring.pairs.services.results import take_back
from tests.factories import enter, judge_client, match_of, summaries
from tests.forms import forms_in, press
from tests.refusals import refused
from tests.scoring.pairs.conftest import ALOS, FIRST_NIGHT, MADRID, PILAR
from tournament.matches.selectors.matches import summary_of


def ours(league):
    return summary_of(match_of(league, PILAR, ALOS))


def week(desk, league):
    return desk.get(f"/o/{league.slug}/week/")


def buttons(page):
    return [words for form in forms_in(page) for words in form.buttons]


def in_dispute(phones):
    phones[PILAR].report(ALOS, "2-0")
    phones[ALOS].press(PILAR, "Dispute it", reason="Va ser 1-2")


def propose(phones, moment):
    phones[PILAR].press(ALOS, "Propose it", starts_at=f"{moment.astimezone(MADRID):%Y-%m-%dT%H:%M}")


def test_a_dispute_goes_with_the_result_that_it_was_about(league, phones):
    in_dispute(phones)
    enter(ours(league), "deshacer")
    phones[ALOS].report(PILAR, "1-2")
    assert (ours(league).status, ours(league).dispute) == ("reported", "")


def test_sending_the_same_result_again_does_not_end_a_dispute(league, phones):
    in_dispute(phones)
    phones[PILAR].report(ALOS, "2-0")
    assert ours(league).status == "disputed"


def test_a_pair_takes_back_its_own_report_and_only_that(league, phones):
    in_dispute(phones)
    assert "Take the result back" not in buttons(phones[ALOS].open(PILAR))
    with refused("not_own_report"):
        take_back(match_of(league, PILAR, ALOS), phones[ALOS].entrant, None)
    old_page = phones[PILAR].open(ALOS)
    assert "has been taken back" in phones[PILAR].press(ALOS, "Take the result back").text
    assert (ours(league).has_play, ours(league).dispute) == (False, "")
    phones[PILAR].report(ALOS, "2-1")
    assert "has changed since" in press(phones[PILAR].client, old_page, "Take the result back").text
    assert ours(league).games == (2, 1)


def test_the_secretary_discards_a_report_after_being_asked(league, phones, desk):
    in_dispute(phones)
    asked = press(desk, week(desk, league), "Discard")
    assert ours(league).status == "disputed"
    assert "Discarded" in press(desk, asked, "Yes, go ahead").text
    assert (ours(league).has_play, ours(league).dispute) == (False, "")
    enter(ours(league), "resultado 0-2")
    assert ours(league).status == "done"


def test_a_discard_does_not_take_a_result_that_it_did_not_show(league, phones, desk):
    phones[PILAR].report(ALOS, "2-0")
    asked = press(desk, week(desk, league), "Discard")
    phones[PILAR].report(ALOS, "2-1")
    press(desk, asked, "Yes, go ahead")
    assert (ours(league).status, ours(league).games) == ("reported", (2, 1))


def test_a_program_discards_stalled_play_but_not_live_play(league, api, clock):
    enter(ours(league), "parcial 24-3")
    assert api("post", f"/matches/{ours(league).id}/discard").json()["code"] == "nothing_to_discard"
    clock.shift(timedelta(hours=4))
    assert api("post", f"/matches/{ours(league).id}/discard", {"position": 1}).json()["state"] == "ready"


def test_a_no_show_is_asked_about_first(league, phones):
    asked = phones[PILAR].press(ALOS, f"Did not turn up: {ALOS}")
    assert (ours(league).has_play, "Say that a pair did not turn up?" in asked.text) == (False, True)
    assert ("Cancelled" in press(phones[PILAR].client, asked, "Cancel").text, ours(league).has_play) == (True, False)
    press(phones[PILAR].client, asked, "Yes, go ahead")
    assert (ours(league).status, ours(league).ending) == ("reported", "walkover")


def test_a_judge_is_asked_about_a_no_show_too(league):
    judge, match = judge_client(league), summaries(league, round__number=1)[0]
    page = judge.get(f"/judge/{league.slug}/{match.id}/result/")
    asked = press(judge, page, f"Did not turn up: {match.a}")
    assert not summaries(league, has_play=True)
    press(judge, asked, "Yes, go ahead")
    assert [each.winner for each in summaries(league, has_play=True)] == ["B"]


def test_a_typed_result_is_not_dropped_by_the_button_that_confirms_another(league, phones, desk):
    phones[PILAR].report(ALOS, "2-0")
    page = press(desk, week(desk, league), "Confirm 2-0", **{f"result-{ours(league).id}": "1-2"})
    assert (ours(league).status, 'value="1-2"' in page.text, "nothing was saved" in page.text) == (
        "reported",
        True,
        True,
    )


def test_nor_by_a_pairs_button_for_another_result(league, phones):
    button = next(words for words in buttons(phones[PILAR].open(ALOS)) if words.startswith("2-0"))
    page = phones[PILAR].press(ALOS, button, typed="1-2")
    assert (ours(league).has_play, 'value="1-2"' in page.text) == (False, True)


def test_a_proposal_whose_date_has_passed_cannot_be_accepted(league, phones, clock, api):
    propose(phones, FIRST_NIGHT + timedelta(days=2))
    assert "Accept that date" in buttons(phones[ALOS].open(PILAR))
    clock.shift(timedelta(days=2))
    page = phones[ALOS].open(PILAR)
    assert ("Accept that date" in buttons(page), "that date has passed" in page.text) == (False, True)
    assert "Waiting for your answer" not in phones[ALOS].client.get(phones[ALOS].home).text
    listed = api("get", f"/tournaments/{league.slug}/week").json()
    assert {each["proposed_date"] for section in listed.values() for each in section} == {None}


def test_a_new_venue_leaves_a_proposal_and_the_date_alone(league, phones, desk):
    propose(phones, FIRST_NIGHT + timedelta(days=2))
    press(desk, desk.get(f"/o/{league.slug}/fixtures/{ours(league).id}/"), "Save", venue="La Traca")
    assert (ours(league).venue, ours(league).own_starts_at) == ("La Traca", None)
    phones[ALOS].press(PILAR, "Accept that date")
    assert (ours(league).venue, ours(league).starts_at) == ("La Traca", FIRST_NIGHT + timedelta(days=2))


def test_cancelling_a_discard_keeps_what_was_typed_for_other_matches(league, phones, desk, clock):
    enter(ours(league), "parcial 24-3")
    clock.shift(timedelta(hours=4))
    page = desk.get(f"/o/{league.slug}/week/")
    box = next(name for form in forms_in(page) for name in form.blanks if name != f"result-{ours(league).id}")
    cancelled = press(desk, press(desk, page, "Discard", **{box: "24-7 24-9"}), "Cancel")
    assert f'name="{box}" value="24-7 24-9"' in cancelled.text
    assert league.matches.filter(has_play=True).get().pk == ours(league).id

"""What was drawn from results follows them, or the organizer is asked."""

import pytest

from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import forms_in, press
from tests.journeys.checks import at_tables, check_event
from tests.journeys.finishing import consenting
from tests.journeys.steps import beats, kinds, pair, pairings, play_a_ring, podium, stage, summary_of, table_of
from tournament.core.errors import Conflict, Problem
from tournament.entrants.services import entrants
from tournament.entrants.services.withdrawals import bring_back, withdraw
from tournament.fixtures.services import schedule
from tournament.formats import round_robin
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.services import drafts, draw_edits, draws, remedies, rounds, stages, ties

pytestmark = pytest.mark.django_db

CONSOLATION = {"role": "consolation"}
SWISS = {"format": "swiss", "swiss_rounds": 3}


def groups(count, advance, **more):
    return {"format": "groups", "group_count": count, "advance": advance, **more}


def members(tournament, number):
    return sorted(seed.entrant.name for seed in stage(tournament, number).seeds.all())


def drafted(tournament, number=1):
    slots = stage(tournament, number).slots.filter(match__is_draft=True).order_by("match", "side")
    names = list(slots.values_list("entrant__name", flat=True))
    return list(zip(names[::2], names[1::2], strict=True))


def stage_page(desk, tournament, number):
    return desk.get(f"/o/{tournament.slug}/stages/{number}/")


def late(tournament, name="Los Rezagados"):
    return entrants.add_pairs(tournament, [Pair(name)], "owner")[0]


@pytest.fixture
def semifinals():
    """Returns semifinals that follow two groups, each won by its seeds: P1, P4 and P5 in one, and P2, P3 and P6 in the
    other.
    """
    tournament = TournamentFactory(pairs=6, tables=2, stages=[groups(2, 2), {}])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    assert pairings(tournament, stage__number=2, round__number=1) == [("P1", "P3"), ("P2", "P4")]
    return tournament


def test_a_tie_made_after_the_draw_is_offered_and_puts_nobody_out_meanwhile(desk, api, semifinals):
    beats(semifinals, "P5", "P1")
    [difference] = api("get", f"/tournaments/{semifinals.slug}/differences").json()
    assert (difference["kind"], difference["leaving"]) == ("tie", [])
    assert "Settle it" in desk.get(f"/o/{semifinals.slug}/").text
    assert "They play a play-off" in stage_page(desk, semifinals, 1).text
    ties.settle(stage(semifinals), "decision", [1, 5, 4], "Carta más alta", "owner")
    page = stage_page(desk, semifinals, 2)
    assert ("No longer: P4" in page.text, "Now: P5" in page.text, "No longer: P2" in page.text) == (True, True, False)
    press(desk, page, "Change just these pairs")
    assert (pairings(semifinals, stage__number=2)[:2], kinds(semifinals)) == ([("P1", "P3"), ("P2", "P5")], [])


@pytest.mark.parametrize(
    ("buttons", "expected"),
    [
        (["Change just these pairs"], [("P4", "P3"), ("P2", "P1")]),
        (["Draw again", "Yes, go ahead", "Publish the draw"], [("P4", "P3"), ("P2", "P1")]),
        (["Keep it as it is"], [("P1", "P3"), ("P2", "P4")]),
    ],
)
def test_a_groups_first_and_second_change_places(desk, api, semifinals, buttons, expected):
    beats(semifinals, "P4", "P1")
    assert "their order has changed" in desk.get(f"/o/{semifinals.slug}/").text
    assert api("get", f"/tournaments/{semifinals.slug}/stages/2").json()["qualifiers_differ"]
    page = stage_page(desk, semifinals, 2)
    for button in buttons:
        page = press(desk, page, button)
    assert (pairings(semifinals, stage__number=2)[:2], kinds(semifinals)) == (expected, [])
    check_event(semifinals)


def test_a_draw_that_was_kept_is_raised_again_by_the_next_correction(semifinals):
    beats(semifinals, "P4", "P1")
    remedies.keep(stage(semifinals, 2), "owner")
    beats(semifinals, "P6", "P3", stage__number=1)
    assert kinds(semifinals) == [(2, "qualifiers")]


def test_following_a_correction_voids_only_what_it_listed(desk, semifinals):
    play_ready(semifinals, round__number=1)
    beats(semifinals, "P5", "P4")
    asked = press(desk, stage_page(desk, semifinals, 2), "Change just these pairs")
    assert ("Semifinal: P2 – P4" in asked.text, "P1 – P3" in asked.text) == (True, False)
    press(desk, asked, "Yes, go ahead")
    assert [(summary.b.name, summary.state) for summary in summaries(semifinals, stage__number=2)[:2]] == [
        ("P3", "done"),
        ("P5", "ready"),
    ]


def test_a_reopened_group_puts_nobody_out_until_it_ends(semifinals):
    enter(match_of(semifinals, "P4", "P5"), "deshacer")
    assert kinds(semifinals) == [(2, "reopened")]
    beats(semifinals, "P4", "P5")
    assert kinds(semifinals) == []


def test_a_qualifier_that_leaves_later_gives_its_place_to_nobody():
    tournament = TournamentFactory(pairs=4, stages=[groups(1, 2), {}])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    withdraw(pair(tournament, "P2"), "owner")
    assert (kinds(tournament), podium(tournament)) == ([], ("P1", ["P2"], ["P3"]))


def test_a_draft_follows_a_correction_and_its_old_page_publishes_nothing(desk):
    tournament = TournamentFactory(pairs=6, stages=[groups(2, 2), {}])
    play_ready(tournament)
    drafts.draft(stage(tournament, 2), "owner")
    old_page = stage_page(desk, tournament, 2)
    summary = summary_of(tournament, "P4", "P5")
    desk.post(f"/o/{tournament.slug}/matches/{summary.id}/", {"result": "0-2" if summary.a.name == "P4" else "2-0"})
    assert members(tournament, 2) == ["P1", "P2", "P3", "P5"]
    assert "has changed since you saw it" in press(desk, old_page, "Publish the draw").text
    assert "the last draft was discarded" in stage_page(desk, tournament, 2).text
    assert not stage(tournament, 2).is_published


def test_a_first_draft_goes_without_a_pair_that_withdraws_and_takes_it_back():
    tournament = TournamentFactory(pairs=5, drawn=False)
    drafts.draft(stage(tournament), "owner", [1, 2, 3, 4])
    withdraw(pair(tournament, "P2"), "owner")
    assert members(tournament, 1) == ["P1", "P3", "P4"]
    bring_back(pair(tournament, "P2"), "owner")
    assert members(tournament, 1) == ["P1", "P2", "P3", "P4"]


@pytest.fixture
def swiss_draft():
    tournament = TournamentFactory(pairs=7, stages=[SWISS])
    play_ready(tournament)
    rounds.draft_next_round(stage(tournament), "owner")
    assert drafted(tournament) == [("P1", "P3"), ("P2", "P7"), ("P4", "P5"), ("P6", None)]
    return tournament


def test_a_swiss_draft_is_paired_again_after_a_withdrawal(swiss_draft):
    withdraw(pair(swiss_draft, "P4"), "owner")
    draws.advance(swiss_draft, "owner")
    assert pairings(swiss_draft, round__number=2, state="ready") == [("P1", "P3"), ("P2", "P7"), ("P5", "P6")]


def test_a_swiss_draft_is_paired_again_after_a_correction(api, swiss_draft):
    body = {"id": "mend", "action": "amend", "target": 1, "entry": "resultado 0-2"}
    api("post", f"/matches/{match_of(swiss_draft, 'P1', 'P4').pk}/corrections", body)
    assert drafted(swiss_draft) == [("P2", "P4"), ("P3", "P7"), ("P1", "P5"), ("P6", None)]


def test_a_swiss_draft_goes_while_a_match_is_open_again(swiss_draft):
    enter(match_of(swiss_draft, "P1", "P4"), "deshacer")
    assert (drafted(swiss_draft), Progress(swiss_draft).next_step.step) == ([], Step.PLAY)


def test_a_large_swiss_draft_is_left_for_the_organizer_to_pair(swiss_draft, monkeypatch):
    monkeypatch.setattr(drafts, "MAX_PAIRED_IN_PLACE", 6)
    withdraw(pair(swiss_draft, "P4"), "owner")
    assert (drafted(swiss_draft), Progress(swiss_draft).next_step.step) == ([], Step.DRAW)


@pytest.mark.parametrize(("button", "rounds"), [("Keep it as it is", 2), ("Cancel the last round", 1)])
def test_a_published_swiss_round_is_put_to_the_organizer(desk, swiss_draft, button, rounds):
    draws.advance(swiss_draft, "owner")
    beats(swiss_draft, "P4", "P1", round__number=1)
    assert "changed the wins of P1; P4" in desk.get(f"/o/{swiss_draft.slug}/").text
    page = press(desk, stage_page(desk, swiss_draft, 1), button)
    if "Yes, go ahead" in page.text:
        press(desk, page, "Yes, go ahead")
    assert (kinds(swiss_draft), summaries(swiss_draft)[-1].round) == ([], rounds)


def test_a_second_click_cancels_no_second_round(desk, swiss_draft):
    draws.advance(swiss_draft, "owner")
    asked = press(desk, stage_page(desk, swiss_draft, 1), "Cancel the last round")
    press(desk, asked, "Yes, go ahead")
    assert "Void these matches?" not in press(desk, asked, "Yes, go ahead").text
    assert len(summaries(swiss_draft, state="done")) == 3


@pytest.mark.parametrize("in_round_one", [True, False])
def test_a_late_pair_does_not_get_the_next_bye(in_round_one):
    tournament = TournamentFactory(pairs=6, stages=[SWISS], drawn=False)
    drafts.draft(stage(tournament), "owner")
    if not in_round_one:
        draws.publish(stage(tournament), "owner")
        play_ready(tournament)
        rounds.draft_next_round(stage(tournament), "owner")
    draw_edits.admit_late_pair(stage(tournament), late(tournament), "owner")
    assert drafted(tournament)[-1] == ("P6", None)


def test_swiss_rounds_left_empty_follow_the_field():
    tournament = TournamentFactory(stages=[{"format": "swiss"}])
    draws.take_back(stage(tournament), "owner")
    entrants.add_pairs(tournament, [Pair(f"P{number}") for number in range(5, 17)], "owner")
    while Progress(tournament).next_step.step is not Step.FINISHED:
        draws.advance(tournament, "owner")
        play_ready(tournament)
    assert [wins for _rank, _name, wins in table_of(tournament)[:2]] == [4, 3]
    assert stage(tournament).swiss_rounds is None


@pytest.fixture
def ring():
    """Returns a tournament in which P1, P4 and P5 are level for their group's one place."""
    tournament = TournamentFactory(pairs=6, tables=1, stages=[groups(2, 1), {}])
    play_a_ring(tournament, "P1", "P4", "P5")
    return tournament


def test_a_play_off_that_nobody_needs_or_has_begun_gives_up_its_table(ring):
    ties.settle(stage(ring), "playoff", [1, 4, 5], "", "owner")
    beats(ring, "P1", "P5", stage__number=1)
    draws.advance(ring, "owner")
    assert [(summary.a.name, summary.b.name) for summary in at_tables(ring).values()] == [("P1", "P2")]
    assert ring.events.filter(action="playoff_called_off").count() == 1


def test_one_that_has_begun_is_put_to_the_organizer(desk, ring):
    ties.settle(stage(ring), "playoff", [1, 4, 5], "", "owner")
    enter(at_tables(ring)[1], "gana A")
    beats(ring, "P1", "P5", stage__number=1)
    assert kinds(ring) == [(3, "playoff")]
    press(desk, press(desk, stage_page(desk, ring, 3), "Cancel the play-off"), "Yes, go ahead")
    assert (kinds(ring), at_tables(ring)) == ([], {})


def test_a_play_off_need_only_part_the_pairs_at_the_cut(ring):
    ties.settle(stage(ring), "playoff", [1, 4, 5], "", "owner")
    beats(ring, "P5", "P1", stage__number=3)
    beats(ring, "P5", "P4", stage__number=3)
    enter(match_of(ring, "P1", "P4", stage__number=3), "ausente ambos")
    assert table_of(ring) == [(1, "P5", 1), (2, "P1", 1), (2, "P4", 1)]
    draws.advance(ring, "owner")
    assert members(ring, 2) == ["P2", "P5"]


def test_a_tie_decision_can_be_undone_and_made_again(desk, ring):
    ties.settle(stage(ring), "decision", [4, 5, 1], "Carta más alta", "owner")
    drafts.draft(stage(ring, 2), "owner")
    press(desk, press(desk, stage_page(desk, ring, 1), "Undo this decision"), "Yes, go ahead")
    assert (Progress(ring).next_step.step, members(ring, 2)) == (Step.SETTLE_TIE, [])
    ties.settle(stage(ring), "decision", [5, 4, 1], "Era al revés", "owner")
    draws.advance(ring, "owner")
    assert members(ring, 2) == ["P2", "P5"]


def test_a_decision_between_pairs_no_longer_level_is_raised_and_not_shown(api, client, ring):
    ties.settle(stage(ring), "decision", [4, 5, 1], "Carta más alta", "owner")
    beats(ring, "P1", "P5")
    assert kinds(ring) == [(1, "decision")]
    assert "Carta más alta" not in client.get(f"/t/{ring.slug}/standings/").text
    reply = api("post", f"/tournaments/{ring.slug}/stages/1/undo-decision", {"entrants": [1, 4, 5]})
    assert reply.json()["differences"] == []


def test_a_decision_can_be_undone_after_one_of_its_pairs_has_left_the_stage(desk):
    tournament = TournamentFactory(pairs=6, stages=[groups(3, 1), groups(1, 2), {}])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    play_a_ring(tournament, "P1", "P2", "P3")
    ties.settle(stage(tournament, 2), "decision", [3, 2, 1], "Carta más alta", "owner")
    beats(tournament, "P4", "P3")
    consenting(lambda consent: remedies.follow_correction(stage(tournament, 2), "owner", consent))
    play_ready(tournament)
    assert (members(tournament, 2), kinds(tournament)) == (["P1", "P2", "P4"], [(2, "decision")])
    press(desk, press(desk, stage_page(desk, tournament, 2), "Undo this decision"), "Yes, go ahead")
    assert kinds(tournament) == []


def test_the_consolation_is_prompted_once_every_first_match_has_ended(desk):
    tournament = TournamentFactory(pairs=8, stages=[{}, CONSOLATION])
    for summary in summaries(tournament, state="ready")[:3]:
        enter(summary, "resultado 2-0")
    assert "pairs can play" not in desk.get(f"/o/{tournament.slug}/").text
    assert "or whether they go on, is not decided: 2." in stage_page(desk, tournament, 2).text
    play_ready(tournament, round__number=1)
    assert "4 pairs can play" in desk.get(f"/o/{tournament.slug}/").text


def test_a_loser_that_comes_after_an_early_consolation_draw_is_raised():
    tournament = TournamentFactory(pairs=8, stages=[{}, CONSOLATION])
    for summary in summaries(tournament, state="ready")[:2]:
        enter(summary, "resultado 2-0")
    drafts.draft(stage(tournament, 2), "owner")
    draws.publish(stage(tournament, 2), "owner")
    play_ready(tournament, stage__number=1, round__number=1)
    assert kinds(tournament) == [(2, "qualifiers")]
    remedies.redraw(stage(tournament, 2), "owner")
    assert members(tournament, 2) == ["P5", "P6", "P7", "P8"]


def test_no_qualifier_is_in_the_consolation():
    tournament = TournamentFactory(pairs=8, stages=[groups(2, 2), CONSOLATION, {}])
    beats(tournament, "P8", "P1")
    play_ready(tournament, round__number=1)
    assert Progress(tournament).proposal(stage(tournament, 2)) == []
    play_ready(tournament)
    drafts.draft(stage(tournament, 2), "owner")
    draws.advance(tournament, "owner")
    assert (members(tournament, 2), members(tournament, 3)) == (["P5", "P6", "P7"], ["P1", "P2", "P3", "P4"])


def test_a_consolation_is_taken_back_with_its_knockout(desk):
    tournament = TournamentFactory(pairs=4, tables=2, stages=[{}, CONSOLATION])
    play_ready(tournament, round__number=1)
    drafts.draft(stage(tournament, 2), "owner")
    draws.publish(stage(tournament, 2), "owner")
    asked = press(desk, stage_page(desk, tournament, 1), "Take the draw back")
    assert "“Consolation” was drawn from it" in asked.text
    press(desk, press(desk, asked, "Yes, go ahead"), "Yes, go ahead")
    assert (at_tables(tournament), stage(tournament, 2).status) == ({}, "planned")


def test_the_one_pair_of_a_repechaje_goes_through(desk):
    tournament = TournamentFactory(pairs=3, stages=[groups(1, 2), {"role": "repechaje", "advance": 1}, {}])
    play_ready(tournament)
    assert "too few pairs to be played, so these go through: P3" in desk.get(f"/o/{tournament.slug}/").text
    draws.advance(tournament, "owner")
    withdraw(pair(tournament, "P3"), "owner")
    assert (members(tournament, 3), kinds(tournament)) == (["P1", "P2", "P3"], [])


def test_a_stage_that_too_few_pairs_reach_names_its_remedy(desk):
    tournament = TournamentFactory(pairs=4, stages=[groups(1, 3), groups(2, 1), {}])
    play_ready(tournament)
    with pytest.raises(Problem) as refused:
        draws.advance(tournament, "owner")
    assert (refused.value.code, "Formato y sorteo" in refused.value.message) == ("too_many_groups", True)
    press(desk, press(desk, stage_page(desk, tournament, 2), "Remove the stage"), "Yes, go ahead")
    draws.advance(tournament, "owner")
    assert members(tournament, 2) == ["P1", "P2", "P3"]


def test_the_desk_says_when_a_knockout_has_lost_the_stage_that_it_fed(desk):
    tournament = TournamentFactory(pairs=8, stages=[{"advance": 4}, {}])
    stages.remove_stage(stage(tournament, 2), "owner")
    play_ready(tournament)
    assert "gives no single champion" in desk.get(f"/o/{tournament.slug}/").text


def test_a_late_pair_cannot_take_a_league_past_the_limit(monkeypatch):
    monkeypatch.setattr(round_robin, "MAX_MATCHES_IN_GROUPS", 9)
    tournament = TournamentFactory(stages=[{"format": "groups"}])
    with pytest.raises(Problem) as refused:
        draw_edits.admit_late_pair(stage(tournament), late(tournament), "owner")
    assert (refused.value.code, len(summaries(tournament)), len(members(tournament, 1))) == ("too_many_matches", 6, 4)


def test_a_swap_takes_no_walkover_from_its_winner():
    tournament = TournamentFactory()
    withdraw(pair(tournament, "P4"), "owner")
    with pytest.raises(Conflict) as refused:
        draw_edits.swap(stage(tournament), pair(tournament, "P1"), pair(tournament, "P3"), "owner")
    assert (refused.value.code, summary_of(tournament, "P4").winning_seat.name) == ("already_played", "P1")


def test_the_desk_goes_back_to_a_closed_round_that_the_open_one_waits_for(desk):
    tournament = TournamentFactory(stages=[{"opens_by_round": True}])
    play_ready(tournament, round__number=1)
    schedule.open_round(stage(tournament), 2, "owner")
    enter(match_of(tournament, "P1", "P4"), "deshacer")
    assert "Open round 1 of" in desk.get(f"/o/{tournament.slug}/").text


@pytest.mark.parametrize("slip", [{"reason": ""}, {"reason": "Carta más alta", "order": [5, 5, 1]}])
def test_a_refused_decision_keeps_its_order(desk, ring, slip):
    refused = press(desk, stage_page(desk, ring, 1), "Save this order", **{"order": [5, 4, 1]} | slip)
    form = next(each for each in forms_in(refused) if "Save this order" in each.buttons)
    assert form.values["order"] == [str(number) for number in slip.get("order", [5, 4, 1])]
    saved = form.send(desk, "Save this order", reason="Carta más alta", order=[5, 4, 1])
    assert "The tie is settled: 1. P5; 2. P4; 3. P1" in saved.text


def test_taking_a_pair_out_of_the_consolation_lists_its_match_in_play(desk):
    tournament = TournamentFactory(pairs=6, stages=[{}, CONSOLATION])
    play_ready(tournament, round__number=1)
    beats(tournament, "P4", "P1")
    beats(tournament, "P3", "P2")
    drafts.draft(stage(tournament, 2), "owner")
    draws.publish(stage(tournament, 2), "owner")
    enter(match_of(tournament, "P1", "P6"), "parcial 24-3")
    beats(tournament, "P1", "P4")
    asked = press(desk, stage_page(desk, tournament, 2), "Change just these pairs")
    assert ("Consolation · Semifinal: P1 – P6" in asked.text, summary_of(tournament, "P1", "P6").state) == (
        True,
        "live",
    )
    press(desk, asked, "Yes, go ahead")
    assert "out of this stage" in desk.get(f"/t/{tournament.slug}/standings/").text


def test_a_repechaje_unticked_down_to_its_places_is_not_played_until_they_think_again():
    tournament = TournamentFactory(pairs=6, stages=[groups(2, 1), {"role": "repechaje", "advance": 2}, {}])
    play_ready(tournament)
    drafts.draft(stage(tournament, 2), "owner", [5])
    assert Progress(tournament).next_step.stage.number == 3
    drafts.draft(stage(tournament, 2), "owner", [4, 6])
    draws.advance(tournament, "owner")
    assert (members(tournament, 3), kinds(tournament)) == (["P1", "P2", "P4", "P6"], [])


def test_undoing_the_only_result_of_a_play_off_that_has_lost_its_tie(ring):
    ties.settle(stage(ring), "playoff", [1, 4, 5], "", "owner")
    played = enter(at_tables(ring)[1], "resultado 2-0").summary
    beats(ring, "P1", "P5", stage__number=1)
    assert (enter(played, "deshacer").summary.state, kinds(ring)) == ("ready", [(3, "playoff")])

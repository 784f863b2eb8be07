"""What goes wrong on the night, through the services that the pages and the API call."""

from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.factories import JUDGE, TournamentFactory, better_seed, enter, judge_client, match_of, play_ready, summaries
from tests.journeys.checks import at_tables, check_event
from tests.journeys.steps import pair, pairings, stage, table_of
from tests.leagues import paste
from tests.refusals import refused
from tournament.core.consent import Consent
from tournament.core.errors import Conflict, Problem, WouldVoidPlay
from tournament.entrants.services import entrants, withdrawals
from tournament.fixtures.services import schedule
from tournament.hall.services import tables
from tournament.models import Entrant
from tournament.rosters.roster import Pair
from tournament.stages.selectors.differences import differences
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.services import drafts, draw_edits, draws, rounds, ties

pytestmark = pytest.mark.django_db

KNOCKOUT = {"format": "knockout"}
LEAGUE = {"format": "groups"}


def groups(count, advance=2, **more):
    return {"format": "groups", "group_count": count, "advance": advance, **more}


def late(tournament, name="Tarde"):
    return entrants.add_pairs(tournament, [Pair(name)], "owner")[0]


def test_six_pairs_rest_the_two_top_seeds():
    assert pairings(TournamentFactory(pairs=6), round__number=1) == [("P4", "P5"), ("P3", "P6")]


def test_thirty_seven_pairs_play_thirty_six_matches():
    tournament = TournamentFactory(pairs=37)
    assert (len(summaries(tournament)), len(summaries(tournament, round__number=1))) == (36, 5)


@pytest.mark.parametrize(("grand_final", "matches"), [("resultado 2-0", 12), ("resultado 0-2", 13)])
def test_double_elimination_of_seven(grand_final, matches):
    tournament = TournamentFactory(pairs=7, stages=[{"format": "double_elimination"}])
    play_ready(tournament, lambda summary: grand_final if summary.section == "grand_final" else better_seed(summary))
    assert [summary.state for summary in summaries(tournament)] == ["done"] * matches
    assert Progress(tournament).champion.name == "P1"


def test_a_waiting_seat_names_a_match_that_is_listed():
    listed = summaries(TournamentFactory(pairs=9, stages=[{"format": "double_elimination"}]))
    named = {seat.source_number for summary in listed for seat in summary.seats if seat.name is None}
    assert named == {summary.number for summary in listed[:-1]}


@pytest.mark.parametrize("sections", [("main", "third_place"), ("third_place", "main")])
def test_third_place_and_final_in_either_order_and_corrected(sections):
    tournament = TournamentFactory(stages=[{"third_place": True}])
    play_ready(tournament, round__number=1)
    for lines in (["resultado 2-0"], ["deshacer", "resultado 1-2"]):
        for section in sections:
            enter(summaries(tournament, round__number=2, section=section)[0], *lines)
    assert [(rank, name) for rank, name, _ in table_of(tournament)] == [(1, "P2"), (2, "P1"), (3, "P3"), (4, "P4")]


@pytest.mark.parametrize(("later", "matches"), [([LEAGUE], 4), ([], 7)])
def test_a_knockout_stops_at_its_qualifiers_only_if_a_stage_takes_them(later, matches):
    assert len(summaries(TournamentFactory(pairs=8, stages=[{"advance": 4}, *later]))) == matches


def test_the_final_can_be_longer():
    tournament = TournamentFactory(stages=[{"options": {"piedras": 18}, "final_options": {"games_to_win": 3}}])
    play_ready(tournament, round__number=1)
    rules = enter(summaries(tournament)[-1], "resultado 3-2").state.rules
    assert (rules.target, rules.games_to_win) == (18, 3)


@pytest.mark.parametrize("random_seed", range(3))
def test_four_clubmates_go_one_to_each_quarter_and_the_draw_repeats(random_seed):
    pairs = [
        Pair(f"P{number}", club=["El Pilar", "el pilar"][number % 2] if number < 4 else "") for number in range(16)
    ]
    first, second = (TournamentFactory(pairs=pairs, stages=[{"draw": "random"}], drawn=False) for _ in range(2))
    for tournament in (first, second):
        drafts.draft(stage(tournament), "owner", random_seed=random_seed)
        assert summaries(tournament) == []
        draws.publish(stage(tournament), "owner")
    order = [name for match in pairings(first, round__number=1) for name in match]
    assert sorted(order.index(f"P{number}") // 4 for number in range(4)) == [0, 1, 2, 3]
    assert pairings(first) == pairings(second)


def test_five_clubmates_of_eight_make_one_club_match_with_a_notice(desk):
    pairs = [Pair(f"P{number}", club="Pilar" if number < 5 else "") for number in range(8)]
    tournament = TournamentFactory(pairs=pairs, stages=[{"draw": "random"}], drawn=False)
    drafts.draft(stage(tournament), "owner")
    assert "1 match is between pairs of one club" in desk.get(f"/o/{tournament.slug}/stages/1/").text


@pytest.mark.parametrize("advance", [2, 4])
def test_group_mates_meet_as_late_as_possible(advance):
    tournament = TournamentFactory(pairs=16, stages=[groups(4, advance), KNOCKOUT])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    group_of = dict(stage(tournament).seeds.values_list("entrant__name", "group__number"))
    order = [group_of[name] for match in pairings(tournament, stage__number=2, round__number=1) for name in match]
    assert [sorted(order[start : start + 4]) for start in range(0, len(order), 4)] == [[1, 2, 3, 4]] * advance


def test_best_seconds_of_uneven_groups_are_compared_per_match():
    tournament = TournamentFactory(pairs=7, stages=[groups(2, 1, best_runners_up=1), KNOCKOUT])
    play_ready(tournament)
    qualification = Progress(tournament).standings(stage(tournament)).qualification()
    assert qualification.per_match
    draws.advance(tournament, "owner")
    assert [seed.entrant.name for seed in stage(tournament, 2).seeds.all()] == ["P1", "P2", "P3"]


def test_swiss_of_thirty_seven_has_no_rematch_and_six_different_byes():
    tournament = TournamentFactory(pairs=37, stages=[{"format": "swiss", "swiss_rounds": 6}])
    for number in range(2, 7):
        play_ready(tournament)
        rounds.draft_next_round(stage(tournament), "owner")
        if number == 3:
            draw_edits.give_bye(stage(tournament), pair(tournament, "P1"), "owner")
        draws.publish(stage(tournament), "owner")
    play_ready(tournament)
    byes = Progress(tournament).standings(stage(tournament)).byes
    assert (len(set(byes)), pair(tournament, "P1").pk in byes) == (6, True)
    assert len({frozenset(match) for match in pairings(tournament)}) == 6 * 18
    assert table_of(tournament)[0] == (1, "P1", 6)
    assert Progress(tournament).next_step.step is Step.FINISHED


def test_a_large_swiss_round_is_paired_in_another_process():
    tournament = TournamentFactory(pairs=104, stages=[{"format": "swiss", "swiss_rounds": 2}])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    winners = {f"P{number}" for number in range(1, 53)}
    assert [(a in winners) == (b in winners) for a, b in pairings(tournament, round__number=2)] == [True] * 52


def test_too_many_swiss_rounds_are_refused_at_set_up():
    with pytest.raises(Problem) as raised:
        TournamentFactory(pairs=4, stages=[{"format": "swiss", "swiss_rounds": 5}], drawn=False)
    assert raised.value.code == "too_many_rounds"


def test_a_cancelled_swiss_round_leaves_the_standings_as_before():
    tournament = TournamentFactory(pairs=5, stages=[{"format": "swiss", "swiss_rounds": 3}])
    play_ready(tournament)
    before = table_of(tournament)
    draws.advance(tournament, "owner")
    played = enter(summaries(tournament, state="ready")[0], "resultado 2-0")
    with refused("organizer_only"):
        enter(summaries(tournament)[0], "deshacer", scorer=JUDGE)
    with refused("next_match_begun"):
        draws.take_back(stage(tournament), "owner")
    draws.take_back(stage(tournament), "owner", Consent("owner", [played.summary.id]))
    assert table_of(tournament) == before
    assert played.sheet.log.count() == 1


def test_the_next_match_goes_to_the_table_that_finished():
    tournament = TournamentFactory(pairs=16, tables=6)
    enter(at_tables(tournament)[5], "resultado 2-0")
    assert (at_tables(tournament)[5].number, len(at_tables(tournament))) == (7, 6)
    check_event(tournament)


def test_an_undone_end_takes_its_table_back_unless_play_has_begun_there():
    tournament = TournamentFactory(pairs=8, tables=1)
    first = at_tables(tournament)[1]
    enter(first, "resultado 2-0", "deshacer")
    assert at_tables(tournament)[1].id == first.id
    enter(first, "resultado 2-0")
    second = enter(at_tables(tournament)[1], "gana A").summary
    enter(first, "deshacer")
    check_event(tournament)
    assert second.id in [summary.id for summary in at_tables(tournament).values()]


@pytest.mark.parametrize("by_withdrawal", [True, False])
def test_a_reopened_match_leaves_alone_pairs_that_have_sat_down(by_withdrawal):
    tournament = TournamentFactory(pairs=8, tables=1)
    first = at_tables(tournament)[1]
    if by_withdrawal:
        withdrawals.withdraw(pair(tournament, "P8"), "owner")
        withdrawals.bring_back(pair(tournament, "P8"), "owner")
    else:
        enter(first, "resultado 2-0")
        tournament.matches.update(called_at=datetime(2020, 1, 1, tzinfo=UTC))
        enter(first, "deshacer")
    assert at_tables(tournament)[1].a.name == "P4"


def test_a_suspension_does_not_return_with_pairs_swapped_away_and_back():
    tournament = TournamentFactory()
    enter(match_of(tournament, "P1"), "suspende luz")
    for _ in range(2):
        draw_edits.swap(stage(tournament), pair(tournament, "P3"), pair(tournament, "P4"), "owner")
    assert enter(match_of(tournament, "P1"), "gana A").summary.score == (1, 0)


def test_tables_can_be_filled_by_hand():
    tournament = TournamentFactory(pairs=8, tables=2, calls_by_itself=False)
    assert at_tables(tournament) == {}
    tables.call_to_table(match_of(tournament, "P3"), 2, "owner")
    enter(match_of(tournament, "P3"), "gana A")
    with refused("table_busy"):
        tables.call_to_table(match_of(tournament, "P1"), 2, "owner")
    assert tables.fill_tables(tournament, "owner") == 1
    assert {table: summary.a.name for table, summary in at_tables(tournament).items()} == {1: "P1", 2: "P3"}


def test_consolation_is_for_those_who_lose_their_first_played_match_and_runs_beside(client):
    tournament = TournamentFactory(pairs=37, tables=8, stages=[KNOCKOUT, {"role": "consolation"}])
    play_ready(tournament, round__number__lte=2)
    eligible = [
        Entrant.objects.get(pk=each.entrant).number for each in Progress(tournament).proposal(stage(tournament, 2))
    ]
    assert eligible == [*range(17, 28), *range(33, 38)]  # 28 to 32 won a match before they lost
    with refused("not_eligible"):
        drafts.draft(stage(tournament, 2), "owner", [17, 28])
    drafts.draft(stage(tournament, 2), "owner", eligible[:12])
    draws.publish(stage(tournament, 2), "owner")
    for table in (1, 2):
        enter(at_tables(tournament)[table], "resultado 2-0")
    assert {summary.stage.number for summary in at_tables(tournament).values()} == {1, 2}
    for page in (
        judge_client(tournament).get(f"/judge/{tournament.slug}/"),
        client.get(f"/t/{tournament.slug}/now/", HTTP_ACCEPT_LANGUAGE="en"),
    ):
        assert (
            "Consolation · Round of 16" in page.text,
            "Round of 16" in page.text.replace("Consolation · Round of 16", ""),
        ) == (True, True)
    check_event(tournament)


def test_a_league_calls_only_its_open_round_and_can_postpone():
    tournament = TournamentFactory(pairs=6, tables=6, stages=[{**LEAGUE, "opens_by_round": True}])
    assert [summary.round for summary in at_tables(tournament).values()] == [1, 1, 1]
    postponed = match_of(tournament, "P1", round__number=1)
    schedule.postpone(postponed, datetime(2027, 2, 1, tzinfo=UTC), "owner")
    for summary in at_tables(tournament).values():
        enter(summary, "resultado 2-0")
    assert (at_tables(tournament), schedule.round_to_open(stage(tournament))) == ({}, 2)
    schedule.open_round(stage(tournament), 2, "owner")
    assert [summary.round for summary in at_tables(tournament).values()] == [2, 2, 2]
    for summary in at_tables(tournament).values():
        enter(summary, "resultado 2-0")
    schedule.resume(postponed, "owner")
    assert [summary.id for summary in at_tables(tournament).values()] == [postponed.pk]


def test_a_pasted_calendar_dates_rounds_and_moves_matches():
    tournament = TournamentFactory(stages=[LEAGUE], time_zone="Europe/Madrid")
    text = "Jornada;Fecha;Lugar\nJornada 1; 15/01/2027 21:30; El Pilar; p2; P1\n\n2\t2027-01-22\t21h\tLa Traca"
    paste(tournament, text)
    moved = summaries(tournament, pk=match_of(tournament, "P1", "P2").pk)[0]
    assert (moved.round, moved.venue, moved.starts_at) == (1, "El Pilar", datetime(2027, 1, 15, 20, 30, tzinfo=UTC))
    assert [len(summaries(tournament, round__number=number)) for number in (1, 2, 3)] == [2, 2, 2]
    assert set(
        Counter((summary.round, seat.name) for summary in summaries(tournament) for seat in summary.seats).values()
    ) == {1}
    assert stage(tournament).rounds.get(number=2).starts_at == datetime(2027, 1, 22, 20, tzinfo=UTC)


@pytest.mark.parametrize(
    "line", ["1; 31/02/2027; Casal", "1; 31/12/9999 23:59", "uno; 15/01/2027", "1;;;P1", "1;;;P1;Nadie", "1;;;P1;P1"]
)
def test_a_bad_calendar_line_is_named_and_nothing_changes(line):
    tournament = TournamentFactory(stages=[LEAGUE])
    with pytest.raises(Problem, match=r"\b2: "):
        paste(tournament, f"2;;Casal\n{line}")
    assert not stage(tournament).rounds.exclude(venue="")


def test_a_corrected_winner_changes_the_seat_while_the_next_match_has_not_begun():
    tournament = TournamentFactory(tables=2)
    play_ready(tournament, round__number=1)
    enter(match_of(tournament, "P1", "P4"), "deshacer", "resultado 0-2")
    assert pairings(tournament, round__number=2) == [("P4", "P2")]
    check_event(tournament)


def test_a_deep_correction_voids_only_what_it_previewed():
    tournament = TournamentFactory(pairs=8)
    play_ready(tournament)
    with pytest.raises(WouldVoidPlay) as preview:
        enter(match_of(tournament, "P1", "P8"), "deshacer")
    assert list(preview.value.matches.values()) == ["Semifinal: P1 – P4", "Final: P1 – P2"]
    enter(
        match_of(tournament, "P1", "P8"), "deshacer", "resultado 0-2", consent=Consent("owner", preview.value.matches)
    )
    assert [summary.state for summary in summaries(tournament)] == ["done"] * 4 + ["ready", "done", "waiting"]
    assert tournament.events.filter(action="match_voided").count() == 2


def test_a_group_result_corrected_after_the_next_draw_warns_and_allows_a_redraw(desk):
    tournament = TournamentFactory(pairs=6, stages=[groups(2), KNOCKOUT])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    enter(match_of(tournament, "P1", "P4", stage__number=1), "deshacer", "resultado 2-1")
    assert differences(Progress(tournament)) == []
    match = summaries(tournament, pk=match_of(tournament, "P4", "P5").pk)[0]
    enter(match, "deshacer", "resultado 0-2" if match.a.name == "P4" else "resultado 2-0")
    assert "other pairs would qualify now" in desk.get(f"/o/{tournament.slug}/").text
    draws.take_back(stage(tournament, 2), "owner")
    draws.advance(tournament, "owner")
    assert {seed.entrant.name for seed in stage(tournament, 2).seeds.all()} == {"P1", "P2", "P3", "P5"}


def test_no_pair_qualifies_twice_through_repechajes():
    repechaje = {"role": "repechaje", "advance": 1}
    tournament = TournamentFactory(pairs=8, stages=[{"advance": 2}, repechaje, repechaje, KNOCKOUT])
    for _stage in range(2):
        play_ready(tournament)
        draws.advance(tournament, "owner")
    play_ready(tournament)
    assert [stage(tournament, number).seeds.count() for number in (2, 3)] == [6, 5]
    enter(match_of(tournament, "P2", "P3", stage__number=1), "deshacer", "resultado 0-2")
    draws.advance(tournament, "owner")
    assert [seed.entrant.name for seed in stage(tournament, 4).seeds.all()] == ["P1", "P3", "P4"]


def test_swapping_pairs_that_have_not_played_keeps_every_result():
    tournament = TournamentFactory(pairs=8, tables=4)
    enter(match_of(tournament, "P1"), "resultado 2-1")
    draw_edits.swap(stage(tournament), pair(tournament, "P5"), pair(tournament, "P7"), "owner")
    assert pairings(tournament, round__number=1) == [("P1", "P8"), ("P4", "P7"), ("P2", "P5"), ("P3", "P6")]
    assert summaries(tournament)[0].games == (2, 1)
    with refused("already_played"):
        draw_edits.swap(stage(tournament), pair(tournament, "P8"), pair(tournament, "P7"), "owner")
    check_event(tournament)


def test_a_bye_can_be_given_by_hand():
    tournament = TournamentFactory(pairs=6)
    draw_edits.give_bye(stage(tournament), pair(tournament, "P6"), "owner")
    assert pairings(tournament, round__number=1) == [("P4", "P5"), ("P3", "P2")]


def test_a_swap_cannot_make_a_swiss_rematch():
    tournament = TournamentFactory(stages=[{"format": "swiss", "swiss_rounds": 2}])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    with refused("rematch"):
        draw_edits.swap(stage(tournament), pair(tournament, "P2"), pair(tournament, "P3"), "owner")
    draw_edits.swap(stage(tournament), pair(tournament, "P2"), pair(tournament, "P4"), "owner")
    assert pairings(tournament, round__number=2) == [("P1", "P4"), ("P3", "P2")]


@pytest.mark.parametrize("format", ["knockout", "double_elimination"])
def test_a_late_pair_takes_the_bye_of_a_pair_that_has_not_played(format):
    tournament = TournamentFactory(pairs=6, stages=[{"format": format}])
    enter(match_of(tournament, "P3"), "resultado 2-0")
    enter(match_of(tournament, "P2"), "gana A")
    draw_edits.admit_late_pair(stage(tournament), late(tournament), "owner")
    assert ("P1", "Tarde") in pairings(tournament, state="ready")
    with refused("no_bye"):
        draw_edits.admit_late_pair(stage(tournament), late(tournament, "Más tarde"), "owner")
    check_event(tournament)


def test_a_late_pair_joins_the_smallest_group():
    tournament = TournamentFactory(pairs=7, tables=2, stages=[groups(2)])
    play_ready(tournament, round__number=1)
    draw_edits.admit_late_pair(stage(tournament), late(tournament), "owner")
    play_ready(tournament)
    assert set(Counter(name for match in pairings(tournament) for name in match).values()) == {3}


def test_a_late_pair_joins_the_next_swiss_round():
    tournament = TournamentFactory(pairs=5, stages=[{"format": "swiss", "swiss_rounds": 2}])
    draw_edits.admit_late_pair(stage(tournament), late(tournament), "owner")
    play_ready(tournament)
    draws.advance(tournament, "owner")
    assert sum("Tarde" in match for match in pairings(tournament, round__number=2)) == 1


def test_when_neither_pair_comes_the_next_opponent_walks_over():
    tournament = TournamentFactory()
    enter(match_of(tournament, "P1"), "ausente ambos")
    enter(match_of(tournament, "P2"), "resultado 2-0")
    final = summaries(tournament)[-1]
    assert (final.a.name, final.state, final.ending, final.games) == (None, "done", "walkover", (0, 2))
    assert Progress(tournament).champion.name == "P2"


def test_a_withdrawal_gives_walkovers_on_both_sides_and_can_be_undone():
    tournament = TournamentFactory(tables=2, stages=[{"format": "double_elimination"}])
    enter(match_of(tournament, "P4"), "gana B")
    enter(match_of(tournament, "P2"), "resultado 2-0")
    before = [(summary.a.name, summary.b.name, summary.state, summary.score) for summary in summaries(tournament)]
    withdrawals.withdraw(pair(tournament, "P4"), "owner")
    assert [
        (summary.section, summary.ending)
        for summary in summaries(tournament)
        if "P4" in (summary.a.name, summary.b.name)
    ] == [
        ("main", "walkover"),
        ("losers", "walkover"),
    ]
    with refused("withdrawn"):
        enter(match_of(tournament, "P1", "P4"), "gana A")
    withdrawals.bring_back(pair(tournament, "P4"), "owner")
    assert [
        (summary.a.name, summary.b.name, summary.state, summary.score) for summary in summaries(tournament)
    ] == before
    check_event(tournament)


def test_a_withdrawal_leaves_a_closed_stage_as_it_was():
    tournament = TournamentFactory(pairs=6, stages=[groups(2), KNOCKOUT])
    play_ready(tournament)
    draws.advance(tournament, "owner")
    before = table_of(tournament)
    withdrawals.withdraw(pair(tournament, "P1"), "owner")
    assert (table_of(tournament), differences(Progress(tournament))) == (before, [])
    play_ready(tournament)
    assert Progress(tournament).champion.name == "P2"


def test_a_substitute_changes_nothing_but_the_players():
    tournament = TournamentFactory(pairs=[Pair("P1", ("Ana", "Pep"), substitutes=("Eva",)), "P2"])
    entrants.substitute(pair(tournament, "P1"), "Pep", "Eva", "owner")
    assert (pair(tournament, "P1").players, pair(tournament, "P1").substitutes) == (["Ana", "Eva"], ["Pep"])


@pytest.fixture
def dead_tie():
    """Returns a tournament in which three pairs beat each other in a ring, for two places."""
    tournament = TournamentFactory(pairs=3, stages=[groups(1), KNOCKOUT])
    play_ready(
        tournament,
        lambda summary: "resultado 2-0" if (summary.b.number - summary.a.number) % 3 == 1 else "resultado 0-2",
    )
    with pytest.raises(Conflict) as raised:
        draws.advance(tournament, "owner")
    assert (raised.value.code, [rank for rank, *_ in table_of(tournament)]) == ("tie_at_cut", [1, 1, 1])
    return tournament


def test_a_dead_tie_is_settled_by_a_decision_with_its_reason(dead_tie):
    with refused("reason_needed"):
        ties.settle(stage(dead_tie), "decision", [3, 1, 2], "", "owner")
    ties.settle(stage(dead_tie), "decision", [3, 1, 2], "carta más alta", "owner")
    draws.advance(dead_tie, "owner")
    assert pairings(dead_tie, stage__number=2) == [("P3", "P1")]


def test_lots_are_drawn_once(dead_tie):
    ties.settle(stage(dead_tie), "lots", [1, 2, 3], "", "owner")
    assert [rank for rank, *_ in table_of(dead_tie)] == [1, 2, 3]
    with refused("no_such_tie"):
        ties.settle(stage(dead_tie), "lots", [1, 2, 3], "", "owner")


def test_a_play_off_is_played_like_any_match(dead_tie):
    ties.settle(stage(dead_tie), "playoff", [1, 2, 3], "", "owner")
    assert Progress(dead_tie).next_step.step is Step.PLAY
    play_ready(dead_tie, lambda summary: "resultado 2-0" if summary.a.number > summary.b.number else "resultado 0-2")
    draws.advance(dead_tie, "owner")
    assert pairings(dead_tie, stage__number=2) == [("P3", "P2")]

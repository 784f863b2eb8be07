"""Events from the first draw to the champion."""

import random
from collections import Counter

import pytest

from rules_engine.match import start
from rules_engine.random_play import random_lines
from scoring.sheets.services import log
from scoring.transfer.services.transfer import site_differences
from tests.factories import ORGANIZER, TournamentFactory, enter, summaries
from tests.journeys.checks import at_tables, check_event
from tests.journeys.finishing import consenting
from tournament.entrants.services import withdrawals
from tournament.models import Match
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.services import drafts, draws, ties

pytestmark = pytest.mark.django_db


def any_result(summary, chance):
    return "resultado {}-{}".format(
        *chance.choice(start(summary.stage.rules(final=summary.is_final)).possible_finals())
    )


def move_on(tournament):
    """Takes the desk's next step where no table is busy. False once the event has ended."""
    progress = Progress(tournament)
    step, stage = progress.next_step.step, progress.next_step.stage
    if step is Step.SETTLE_TIE:
        members = progress.standings(stage).members
        ties.settle(stage, "lots", [members[pk].number for pk in progress.ties(stage)[0].entrants], "", "owner")
    elif step is not Step.FINISHED:
        draws.advance(tournament, "owner")
    return step is not Step.FINISHED


def run(tournament, chance, after_each=lambda: None):
    while (called := at_tables(tournament)) or move_on(tournament):
        if called:
            summary = chance.choice(list(called.values()))
            enter(summary, any_result(summary, chance))
            after_each()


def test_the_hall_evening():
    """37 pairs on 8 tables, every chica scored entry by entry, with a consolation draw beside the main one."""
    chance = random.Random(37)
    pairs = [Pair(f"P{number}", club=f"Club {number % 7}") for number in range(1, 38)]
    tournament = TournamentFactory(
        game="cuarenta", pairs=pairs, tables=8, stages=[{"draw": "random"}, {"role": "consolation"}]
    )
    consolation = tournament.stages.get(number=2)
    while called := at_tables(tournament):
        match = Match.objects.get(pk=chance.choice(list(called.values())).id)
        log.enter(log.open_sheet(match), log.Tap("all", list(random_lines(start(match.rules), chance))), ORGANIZER)
        if not consolation.is_published and not summaries(
            tournament, round__number__lte=2, state__in=["waiting", "ready"]
        ):
            drafts.draft(consolation, "owner")
            draws.publish(consolation, "owner")
        check_event(tournament)
    progress = Progress(tournament)
    assert Counter(summary.stage.number for summary in summaries(tournament, state="done")) == {
        1: 36,
        2: consolation.seeds.count() - 1,
    }
    assert (progress.next_step.step, len(progress.ranking)) == (Step.FINISHED, 37)
    assert progress.ranking[0].member == progress.champion


def test_the_mundial():
    """96 pairs come down to nine series of four, whose winners and three from a repechaje make twelve."""
    stages = [
        {"format": "groups", "group_count": 24, "advance": 1, "best_runners_up": 12},
        {"format": "groups", "group_count": 9, "advance": 1},
        {"role": "repechaje", "third_place": True, "advance": 3},
        {"final_options": {"games_to_win": 3}},
    ]
    tournament = TournamentFactory(game="cuarenta", pairs=96, tables=12, stages=stages)
    run(tournament, random.Random(96))
    progress = Progress(tournament)
    fields = [set(progress.standings(stage).members) for stage in progress.stages]
    assert [len(field) for field in fields] == [96, 36, 27, 12]
    assert len(fields[3] & fields[2]) == 3
    assert {place.member.entrant_id for place in progress.ranking[:12]} == fields[3]
    assert max(summaries(tournament)[-1].games) == 3


def test_a_league_that_plays_every_cama_has_a_club_table():
    pairs = [Pair(f"{club}-{number}", club=club) for club in "abc" for number in (1, 2)]
    tournament = TournamentFactory(preset="liga", pairs=pairs, tables=3, stages=[{"format": "groups"}])
    run(tournament, random.Random(3))
    progress = Progress(tournament)
    camas = [row.record.games_won for row in progress.standings(progress.stages[0]).rows[1]]
    assert (camas, sum(camas)) == (sorted(camas, reverse=True), 45)
    assert sum(row.record.games_won for row in progress.clubs) == 45


SHAPES = {
    "knockout": [{"third_place": True, "draw": "random"}],
    "double": [{"format": "double_elimination"}],
    "groups": [{"format": "groups", "group_count": 2, "advance": 2}, {}],
    "swiss": [{"format": "swiss", "advance": 4}, {"format": "double_elimination", "second_final": False}],
    "qualifying": [{"advance": 4}, {"format": "groups", "legs": 2}],
}


@pytest.mark.parametrize("size", [6, 11])
@pytest.mark.parametrize("shape", SHAPES)
def test_no_mishap_stalls_a_stored_event(shape, size):
    chance = random.Random(f"{shape}{size}")
    tournament = TournamentFactory(pairs=size, tables=3, stages=SHAPES[shape])
    mishaps = ["correction"] * 4 + ["withdrawal", "return", "withdrawal"]

    def mishap():
        kind = mishaps.pop() if mishaps and chance.random() < 0.4 else None
        if kind == "correction":
            summary = chance.choice(summaries(tournament, state="done", has_play=True))
            consenting(lambda consent: enter(summary, "deshacer", consent=consent))
            if summaries(tournament, pk=summary.id)[0].is_playable:
                enter(summary, any_result(summary, chance))
        elif kind:
            entrant = chance.choice(tournament.entrants.filter(withdrawn=kind == "return"))
            change = withdrawals.withdraw if kind == "withdrawal" else withdrawals.bring_back
            consenting(lambda consent: change(entrant, "owner", consent))
        check_event(tournament)

    run(tournament, chance, mishap)
    assert summaries(tournament, state__in=["waiting", "ready", "live"]) == []
    assert list(site_differences()) == []

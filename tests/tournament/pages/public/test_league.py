"""A league's public page, from results alone."""

import html
import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.reading import source, text
from tournament.fixtures.services.schedule import set_fixture, set_round
from tournament.formats.form import forms_of
from tournament.formats.tiebreaks import Result
from tournament.models import Match

MADRID = ZoneInfo("Europe/Madrid")
FIRST_NIGHT = datetime(2027, 3, 12, 21, 30, tzinfo=MADRID)


@pytest.fixture
def clock():
    with time_machine.travel(FIRST_NIGHT + timedelta(days=11)) as traveller:
        yield traveller


def dated_league(pairs=4, **stage):
    league = TournamentFactory(pairs=pairs, time_zone="Europe/Madrid", stages=[{"format": "groups", "legs": 2} | stage])
    stage = league.stages.get()
    for each in stage.rounds.all():
        set_round(stage, each.number, FIRST_NIGHT + timedelta(weeks=each.number - 1), "Casal d'Alaquàs", "owner")
    return league


def rounds_under(page, league, scope):
    shown = map(int, re.findall(rf'id="{scope}-(\d+)"', page))
    return {summary.round for summary in summaries(league, pk__in=shown)}


def test_form_counts_runs_and_sides():
    forms = forms_of([Result(1, 2, 1), Result(3, 1, 1), Result(1, 3, 3), Result(2, 1, None), Result(1, None, 1)])
    assert (forms[1].streak, forms[1].best_streak, forms[3].streak, forms[4].streak) == (-2, 2, 1, 0)
    assert (forms[1].home_record, forms[1].away_record) == ((1, 1), (1, 1))


def test_it_opens_on_the_table_and_this_week(db, clock, visitor):
    league = dated_league()
    play_ready(league, round__number__lte=2)
    page = source(visitor, league.get_absolute_url())
    assert page.index('id="table"') < page.index("This week") < page.index("Latest results")
    assert (rounds_under(page, league, "week"), rounds_under(page, league, "results")) == ({3}, {2})
    assert "Casal d&#x27;Alaquàs" in page
    assert "Piedras" not in page


def test_the_week_turns_at_midnight_on_sunday_in_summer_time_too(db, clock, visitor):
    league, shown = dated_league(), []
    for moment in (datetime(2027, 3, 28, 23, 59), datetime(2027, 3, 29, 0, 1)):
        clock.move_to(moment.replace(tzinfo=MADRID))
        shown.append(rounds_under(source(visitor, league.get_absolute_url()), league, "week"))
    assert shown == [{3}, {4}]


def test_before_the_season_it_shows_the_first_fixtures(db, clock, visitor):
    clock.move_to(FIRST_NIGHT - timedelta(days=40))
    league = dated_league()
    page = source(visitor, league.get_absolute_url())
    assert ("Next fixtures" in page, rounds_under(page, league, "week")) == (True, {1})


def test_form_follows_the_dates_and_places_follow_the_rounds(db, clock, visitor):
    league = dated_league()
    [first] = summaries(league, round__number=1, slots__entrant__name="P1")
    set_fixture(Match.objects.get(pk=first.id), FIRST_NIGHT + timedelta(days=16), "", "owner")
    enter(first, "resultado 0-2" if first.a.name == "P1" else "resultado 2-0")
    play_ready(league, round__number__lte=3)
    shown = visitor.get(f"/t/{league.slug}/statistics/").context["league"]
    own = league.entrants.get(name="P1").pk
    assert shown.forms[own].outcomes == [True, True, False]
    assert {course.row.member.name: course.places[0] for course in shown.courses}["P1"] == 3
    assert [course.places[-1] for course in shown.courses] == [row.rank for row in shown.table.rows]


def test_statistics_come_from_results_alone(db, visitor):
    league = TournamentFactory(pairs=4, stages=[{"format": "groups", "legs": 2}])
    play_ready(league)
    page = text(visitor, f"/t/{league.slug}/statistics/")
    assert "P1 6 wins 6 6 3-0 3-0" in page
    assert "P4 6 losses 0 0 0-3 0-3" in page
    assert "Position round by round" in page
    assert "None yet" not in page


def test_points_are_shown_once_there_are_any(db, visitor):
    league = TournamentFactory(pairs=4, stages=[{"format": "groups"}])
    enter(match_of(league, "P1", "P2"), "parcial 24-3", "parcial 24-10")
    assert "48-13" in text(visitor, f"/t/{league.slug}/standings/")


def test_each_group_has_its_own_page(db, clock, visitor):
    league = dated_league(8, group_count=2)
    second = {seed.entrant.name for seed in league.stages.get().seeds.filter(group__number=2)}
    assert set(re.findall(r"\bP\d\b", text(visitor, f"{league.get_absolute_url()}?group=2"))) == second


@pytest.mark.parametrize("page", ["", "statistics/"])
def test_its_queries_do_not_grow(db, clock, visitor, page):
    def queries(pairs):
        league = dated_league(pairs)
        play_ready(league, round__number__lte=2)
        with CaptureQueriesContext(connection) as made:
            source(visitor, league.get_absolute_url() + page)
        return len(made)

    assert queries(4) == queries(12)


def test_a_withdrawal_adds_no_form_and_no_future_round_and_annulled_results_say_so(db, clock, visitor, api):
    league = dated_league()
    play_ready(league, round__number__lte=2)
    api("post", f"/tournaments/{league.slug}/entrants/4/withdraw")
    shown = visitor.get(f"/t/{league.slug}/statistics/").context["league"]
    assert (shown.rounds, {len(form.outcomes) for form in shown.forms.values()}) == ([1, 2], {2})
    assert "Annulled" not in text(visitor, league.get_absolute_url())
    api("post", f"/tournaments/{league.slug}/entrants/4/withdraw", {"annul": True})
    assert "Round 2 Annulled" in text(visitor, league.get_absolute_url())


def test_it_opens_on_the_readers_group_and_next_match(db, clock, visitor):
    league = dated_league(8, group_count=2)
    play_ready(league, round__number__lte=2)
    match = summaries(league, group__number=2, round__number=3)[0]
    address, mine = league.get_absolute_url(), match.a.entrant_id
    assert 'id="mine"' not in source(visitor, address)

    visitor.cookies["tanteo_pair"] = mine
    page = source(visitor, address)
    poll = html.unescape(re.search(rf'hx-get="({address}\?[^"]+)', page)[1])
    for shown in (page, source(Client(), f"{poll}&rev=0")):
        assert shown.index(f'id="mine-{match.id}"') < shown.index(f'id="row-1-{match.a.number}"')
    assert f'id="row-1-{match.a.number}"' not in source(visitor, f"{address}?group=1")
    assert 'id="mine"' not in source(visitor, f"{address}?lang=en&rev=0")  # every viewer shares that reply
    assert page.count("<summary>") == page.count('class="share"') == 1

    visitor.cookies["tanteo_pair"] = TournamentFactory().entrants.first().pk
    assert 'id="mine"' not in source(visitor, address)

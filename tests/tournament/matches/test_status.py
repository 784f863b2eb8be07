"""A match has one status, and every page says the same of it."""

import re
from datetime import timedelta

import pytest
import time_machine

from scoring.pairs.services import results
from tests.factories import TournamentFactory, enter, match_of, summaries
from tests.leagues import league, madrid
from tests.reading import source, text
from tournament.entrants.services.annulments import restore_results
from tournament.entrants.services.withdrawals import bring_back, withdraw
from tournament.fixtures.services.schedule import postpone, set_round
from tournament.matches.selectors.matches import matches_being_played
from tournament.models import Tournament
from tournament.stages.selectors.progress import Progress

pytestmark = pytest.mark.django_db

NIGHT = madrid("2027-01-09 19:00")


@pytest.fixture
def clock():
    with time_machine.travel(madrid("2026-12-31 12:00"), tick=False) as traveller:
        yield traveller


def event(**settings):
    return TournamentFactory(
        **{"starts_at": NIGHT, "venue": "Casal del Pilar", "time_zone": "Europe/Madrid"} | settings
    )


def statuses(api, tournament):
    return [match["status"] for match in api("get", f"/tournaments/{tournament.slug}/matches").json()]


def pair_page(tournament, number=1):
    return f"/t/{tournament.slug}/pairs/{number}/"


def two_pairs(starts_at=NIGHT, tables=0):
    tournament = league(pairs=2, tables=tables)
    set_round(tournament.stages.get(), 1, starts_at, "", "owner")
    return tournament, match_of(tournament, "P1")


def report(match, name="P1"):
    results.report_result(match, match.tournament.entrants.get(name=name), "2-0", None)


def pages_of(tournament, match):
    public, own = f"/t/{tournament.slug}/", f"/o/{tournament.slug}/"
    return [
        *(public, f"{public}matches/{match.pk}/", pair_page(tournament), f"{public}share/match-{match.pk}/"),
        *(f"{own}week/", f"{own}matches/", f"{own}matches/{match.pk}/", f"{own}stages/1/fixtures/"),
    ]


def test_a_draw_made_before_the_event_calls_nobody_until_its_day(clock, api, visitor, desk):
    tournament = event(tables=1)
    first = api("get", f"/tournaments/{tournament.slug}/matches").json()[0]
    assert (first["table"], first["starts_at"], first["venue"]) == (None, "2027-01-09T18:00:00Z", "Casal del Pilar")
    assert statuses(api, tournament) == ["scheduled", "scheduled", "waiting"]
    page = text(visitor, pair_page(tournament))
    assert ("Sat 9 Jan, 19:00, against P4" in page, "Casal del Pilar" in page, "now" in page) == (True, True, False)
    assert "LOCATION:Casal del Pilar" in source(visitor, f"{pair_page(tournament)}calendar.ics")
    assert "It begins on Sat 9 Jan, 19:00" in text(desk, f"/o/{tournament.slug}/")
    clock.move_to(NIGHT)
    assert statuses(api, tournament) == ["called", "queued", "waiting"]
    assert "Table 1, now, against P4" in text(visitor, pair_page(tournament))


def test_a_date_given_after_the_draw_takes_the_calls_back(clock, api):
    tournament = event(tables=2, starts_at=None)
    assert statuses(api, tournament) == ["called", "called", "waiting"]
    api("patch", f"/tournaments/{tournament.slug}", {"starts_at": "2027-01-09"})
    assert statuses(api, tournament) == ["scheduled", "scheduled", "waiting"]
    assert [each.has_hour for each in summaries(Tournament.objects.get(pk=tournament.pk))] == [False] * 3


def test_an_event_that_runs_for_weeks_does_not_date_later_matches_by_its_first_day(clock, api):
    tournament = event()
    clock.move_to(NIGHT)
    enter(match_of(tournament, "P1"), "resultado 2-0")
    clock.shift(timedelta(weeks=1))
    assert statuses(api, tournament) == ["done", "queued", "waiting"]
    assert [each.starts_at for each in summaries(tournament)] == [NIGHT, None, None]


def test_the_calendar_dates_rounds_as_their_matches_are_dated(clock, visitor):
    tournament = event()
    address = f"/t/{tournament.slug}/calendar/"
    page = text(visitor, address)
    assert ("Semifinal Sat 9 Jan, 19:00" in page, "Final Sat 9 Jan, 19:00" in page) == (True, True)
    clock.move_to(NIGHT)
    assert re.findall(r'aria-current="step".*?\?round=(\d)', source(visitor, address), re.DOTALL) == ["1"]
    enter(match_of(tournament, "P1"), "resultado 2-0")
    clock.shift(timedelta(weeks=1))
    page = text(visitor, address)
    assert ("Semifinal Sat 9 Jan, 19:00" in page, "Final Matches played" in page) == (True, True)


def test_a_round_after_a_later_one_does_not_take_the_events_date(clock):
    tournament = event(pairs=8)
    set_round(tournament.stages.get(), 2, NIGHT + timedelta(weeks=1), "", "owner")
    assert {each.round: each.starts_at for each in summaries(tournament)} == {
        1: NIGHT,
        2: NIGHT + timedelta(weeks=1),
        3: None,
    }


@pytest.mark.parametrize(("tables", "after_midnight"), [(0, "overdue"), (1, "called")])
def test_a_match_is_overdue_once_its_day_or_its_halls_night_is_over(clock, api, tables, after_midnight):
    tournament, _match = two_pairs(madrid("2027-01-09 22:00"), tables)
    seen = []
    for moment in ("2027-01-08 23:59", "2027-01-09 22:00", "2027-01-10 00:30", "2027-01-10 09:00"):
        clock.move_to(madrid(moment))
        seen += statuses(api, tournament)
        assert matches_being_played(tournament).exists() == (seen[-1] == "called")
    assert seen == ["scheduled", "called" if tables else "queued", after_midnight, "overdue"]


def left_unfinished(match, clock):
    enter(match, "parcial 24-3")
    clock.shift(timedelta(hours=3))


def disputed(match, clock):
    report(match)
    results.dispute(match, match.tournament.entrants.get(name="P2"), "Va ser 0-2", None)


@pytest.mark.parametrize(
    ("status", "word", "bring_about"),
    [
        ("stalled", "Unfinished", left_unfinished),
        ("stalled", "Suspended", lambda match, clock: enter(match, "parcial 24-3", "suspende Pluja")),
        ("reported", "To be confirmed", lambda match, clock: report(match)),
        ("disputed", "Disputed", disputed),
        ("postponed", "Postponed", lambda match, clock: postpone(match, NIGHT + timedelta(days=1), "owner")),
        ("overdue", "Overdue", lambda match, clock: clock.move_to(madrid("2027-01-10 09:00"))),
    ],
)
def test_every_page_says_the_same_and_none_that_it_is_being_played(clock, api, desk, status, word, bring_about):
    clock.move_to(NIGHT)
    tournament, match = two_pairs(tables=1)
    bring_about(match, clock)
    assert statuses(api, tournament) == [status]
    for address in pages_of(tournament, match):
        page = text(desk, address)
        assert (word in page, "Now playing" in page, "now, against" in page) == (True, False, False), address
    assert "live-mark" not in source(desk, f"/t/{tournament.slug}/stages/1/")


@pytest.mark.parametrize("page", ["", "now/", "pairs/1/", "matches/{}/"])
def test_an_open_page_hears_that_a_match_has_stalled_and_that_it_goes_on(clock, visitor, page):
    clock.move_to(NIGHT)
    tournament, match = two_pairs()
    enter(match, "parcial 24-3")
    address = f"/t/{tournament.slug}/{page.format(match.pk)}?lang=en&rev="
    revision = visitor.get(f"{address}0")["X-Revision"]
    clock.shift(timedelta(hours=2, minutes=59))
    assert visitor.get(address + revision).status_code == 204
    clock.shift(timedelta(minutes=1))
    stalled = visitor.get(address + revision)
    assert (stalled.status_code, "live-mark" in stalled.text) == (200, False)
    enter(match, "envido A")
    resumed = visitor.get(address + stalled["X-Revision"])
    assert (resumed.status_code, "Live" in resumed.text) == (200, True)


def test_the_desk_and_the_week_tell_of_a_stalled_match_whatever_its_date(clock, api, desk):
    tournament, match = two_pairs()
    left_unfinished(match, clock)
    assert [each["id"] for each in api("get", f"/tournaments/{tournament.slug}/week").json()["stalled"]] == [match.pk]
    assert "Nothing has been entered since Thu 31/12/2026 12:00" in text(desk, f"/o/{tournament.slug}/")


def test_a_result_confirmed_weeks_later_is_in_the_week_and_the_latest_results(clock, api, visitor):
    tournament = league()
    for number in (1, 2, 3):
        set_round(tournament.stages.get(), number, NIGHT + timedelta(weeks=2 * number - 2), "", "owner")
    late = match_of(tournament, "P1", round__number=1)
    clock.move_to(NIGHT)
    report(late)
    clock.shift(timedelta(weeks=2))
    enter(match_of(tournament, "P1", round__number=2), "resultado 2-0")
    clock.shift(timedelta(days=10))
    api("post", f"/matches/{late.pk}/confirm")
    assert [each["id"] for each in api("get", f"/tournaments/{tournament.slug}/week").json()["played"]] == [late.pk]
    assert f'id="results-{late.pk}"' in source(visitor, f"/t/{tournament.slug}/")


def test_a_match_played_early_is_in_the_latest_results(clock, visitor):
    tournament = league()
    for number in (1, 2, 3):
        set_round(tournament.stages.get(), number, NIGHT + timedelta(weeks=number), "", "owner")
    early = match_of(tournament, "P1", round__number=3)
    enter(early, "resultado 2-0")
    for _week in range(2):
        assert f'id="results-{early.pk}"' in source(visitor, f"/t/{tournament.slug}/")
        clock.shift(timedelta(weeks=1))


@pytest.mark.parametrize("undo", [restore_results, bring_back])
def test_an_annulled_match_waits_for_no_answer_until_it_counts_again(clock, api, undo):
    tournament, match = two_pairs()
    report(match)
    leaver = tournament.entrants.get(name="P1")
    withdraw(leaver, "owner", annul=True)
    assert (statuses(api, tournament), api("get", f"/tournaments/{tournament.slug}/week").json()["awaiting"]) == (
        ["done"],
        [],
    )
    assert Progress(tournament).standings(tournament.stages.get()).is_complete
    undo(leaver, "owner")
    assert statuses(api, tournament) == ["reported"]


def test_a_pair_that_rejoins_does_not_lose_by_walkover_the_match_that_it_reported(clock, api):
    tournament, match = two_pairs(starts_at=None)
    report(match)
    leaver = tournament.entrants.get(name="P1")
    withdraw(leaver, "owner", annul=True)
    bring_back(leaver, "owner", rejoin=True)
    assert statuses(api, tournament) == ["reported"]

"""The clock, late pairs, warnings and sanctions, from the desk and the API."""

import html
import re
from datetime import datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from rules_engine.errors import Refusal
from rules_engine.queued import QueuedTap
from scoring.pairs.services.links import make_missing_links
from scoring.sheets.selectors.sheets import acta_of, read_match
from scoring.sheets.services import log
from scoring.sheets.services.batches import SentTap, enter_batch
from scoring.sheets.services.paper_results import enter_result
from scoring.tablet.views.copies import facts_of
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.factories import JUDGE, ORGANIZER, TournamentFactory, enter, match_of, summaries
from tests.forms import press
from tests.leagues import madrid
from tournament.accounts.selectors import Scorer
from tournament.models import Match, Tournament

pytestmark = pytest.mark.django_db

TOGETHER = {"minutes": 30, "clocks_start_together": True}


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(madrid("2027-03-19 20:00"), tick=False) as clock:
        clock.wait = lambda minutes: clock.shift(timedelta(minutes=minutes))
        yield clock


def event(stage=None, *, later=(), tables=2, **settings):
    stages = [{"minutes": 30} if stage is None else stage, *later]
    return TournamentFactory(
        slug="copa", game="cuarenta", tables=tables, stages=stages, time_zone="Europe/Madrid", **settings
    )


def text(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def first(tournament):
    return Match.objects.get(pk=summaries(tournament)[0].id)


def minutes_left(api):
    ends = [match["ends_at"] for match in api("get", "/tournaments/copa/matches").json()]
    return [end and (datetime.fromisoformat(end) - timezone.now()) / timedelta(minutes=1) for end in ends]


def on_the_round(api, action, **more):
    return api("post", "/tournaments/copa/stages/1/rounds/1/clock", {"action": action, **more})


def entries(match):
    return acta_of(read_match(Match.objects.get(pk=match.pk))).partition("\n\n")[2].splitlines()


def test_none_of_it_shows_until_it_is_asked_for(api, desk, visitor):
    event({})
    assert minutes_left(api) == [None] * 3
    pages = [desk.get("/o/copa/"), *(visitor.get(f"/t/copa/{page}") for page in ("", "hall/", "pairs/1/"))]
    assert [(page.status_code, 'role="timer"' in page.text) for page in pages] == [(200, False)] * 4
    assert "should end" not in pages[0].text
    assert on_the_round(api, "start").json()["code"] == "no_clock"


def test_each_clock_runs_from_its_call_and_ends_no_match(api, clock):
    tournament = event(tables=1)
    clock.wait(45)
    assert minutes_left(api) == [-15, None, None]
    assert summaries(tournament)[0].is_called
    enter(first(tournament), "resultado 2-0")
    assert minutes_left(api) == [None, 30, None]


def test_neither_the_clock_nor_the_wait_runs_before_the_events_hour(api, clock):
    tournament = event(starts_at=madrid("2027-03-19 21:00"), grace_minutes=10)
    assert minutes_left(api)[:2] == [90, 90]
    assert summaries(tournament)[0].wait.grace_ends_at == madrid("2027-03-19 21:10")
    enter(first(tournament), "caida A")  # they begin early
    assert minutes_left(api)[:2] == [30, 90]
    on_the_round(api, "start")
    assert minutes_left(api)[:2] == [30, 30]


def test_with_no_tables_a_clock_runs_from_the_first_entry(api, clock):
    tournament = event(tables=0)
    clock.wait(10)
    enter(first(tournament), "caida A")
    clock.wait(4)
    enter(first(tournament), "caida B")
    assert minutes_left(api) == [26, None, None]


@pytest.mark.parametrize("tables", [0, 2])
def test_the_desk_starts_pauses_and_lengthens_a_round(api, desk, clock, tables):
    event(TOGETHER | {"format": "groups"}, tables=tables)
    clock.wait(7)
    assert minutes_left(api) == [None] * 6
    old_page = desk.get("/o/copa/")
    press(desk, desk.get("/o/copa/"), "Start the clock")
    clock.wait(10)
    press(desk, old_page, "Start the clock")
    assert minutes_left(api) == [20, 20, *[None] * 4]
    press(desk, desk.get("/o/copa/"), "Pause the clock")
    clock.wait(50)
    assert [(each["ends_at"], each["paused_seconds"]) for each in on_the_round(api, "pause").json()] == [
        (None, 1200)
    ] * 2
    press(desk, desk.get("/o/copa/"), "Add minutes", minutes="7")
    press(desk, desk.get("/o/copa/"), "Let it run")
    press(desk, desk.get("/o/copa/"), "Take them off", minutes="2")
    assert minutes_left(api)[:2] == [25, 25]
    question = press(desk, desk.get("/o/copa/"), "Start it again")
    assert minutes_left(api)[:2] == [25, 25]
    press(desk, question, "Yes, go ahead")
    assert minutes_left(api)[:2] == [30, 30]
    assert "Paused the clock of" in text(desk.get("/o/copa/settings/audit/"))


def test_minutes_added_to_one_match_after_its_time_count_from_now(api, desk, clock):
    match = first(event())
    clock.wait(40)
    press(desk, desk.get(f"/o/copa/matches/{match.pk}/"), "Add minutes")
    assert minutes_left(api)[:2] == [5, -10]
    for minutes in (0, 601, 10**30):
        assert on_the_round(api, "add", minutes=minutes).json()["code"] == "bad_minutes"
    assert api("post", f"/matches/{match.pk}/clock", {"action": "pause", "a": "P9"}).json()["code"] == "stale"


def test_a_clock_moves_with_its_match_and_starts_afresh_after_a_postponement(api, clock):
    match = first(event(tables=3))
    clock.wait(10)
    api("post", f"/matches/{match.pk}/call", {"table": 3})
    assert minutes_left(api)[0] == 20
    api("post", f"/matches/{match.pk}/clock", {"action": "pause"})
    assert api("post", f"/matches/{match.pk}/postpone").json()["paused_seconds"] is None
    assert api("post", f"/matches/{match.pk}/clock", {"action": "start"}).json()["code"] == "no_clock"
    clock.wait(60)
    api("post", f"/matches/{match.pk}/resume")
    assert minutes_left(api)[0] == 30


def test_a_running_clock_changes_no_page_but_a_pause_does(api, visitor, clock):
    match = first(event(grace_minutes=5))
    pages = [f"/t/copa/{page}" for page in ("now/", "hall/", "pairs/1/", f"matches/{match.pk}/")]
    assert all('role="timer"' in visitor.get(page).text for page in pages)
    polls = [f"{page}?rev={visitor.get(page + '?rev=0')['X-Revision']}" for page in pages]
    clock.wait(40)
    assert [visitor.get(poll).status_code for poll in polls] == [204] * 4
    on_the_round(api, "pause")
    assert ["is-paused" in visitor.get(poll).text for poll in polls] == [True] * 4


@pytest.mark.parametrize(
    ("before", "typed", "games", "points", "ending"),
    [
        ([], "40-22 26-18 tiempo", (2, 0), (66, 40), "time"),
        ([], "40-36, 2-30 (Temps)", (1, 2), (42, 66), "time"),
        ([], "40-22 10-10 por tiempo", (2, 0), (50, 32), "time"),
        ([], "22-40 tiempo", (0, 2), (22, 40), "time"),
        ([], "4-30 time", (0, 2), (4, 30), "time"),
        ([], "40-22 40-18 tiempo", (2, 0), (80, 40), "points"),
        (["caida A"], "temps", (2, 0), (2, 0), "time"),
        (["parcial 40-22", "caida A"], "40-22 12-38 tiempo", (1, 2), (52, 60), "time"),
    ],
)
def test_a_result_on_time_is_typed_and_its_points_count(api, desk, before, typed, games, points, ending):
    tournament = event({"format": "groups", "minutes": 30})
    match = first(tournament)
    for line in before:
        enter(match, line)
    press(desk, desk.get("/o/copa/matches/"), "Save the typed results", **{f"result-{match.pk}": typed})
    summary = summaries(tournament)[0]
    assert (summary.games, summary.points, summary.ending) == (games, points, ending)
    rows = {row["name"]: row for row in api("get", "/tournaments/copa/standings").json()[0]["rows"]}
    assert (rows[summary.a.name]["points_for"], rows[summary.a.name]["points_against"]) == points


@pytest.mark.parametrize(
    ("before", "typed", "why"),
    [
        ([], "20-20 tiempo", "Play one more hand"),
        ([], "2-0 tiempo", "not how many each pair won"),
        ([], "26-18 40-22 tiempo", "A chica ends with one pair on 40"),
        (["parcial 40-22", "caida B"], "40-22 tiempo", "another chica under way, at 0-2"),
    ],
)
def test_a_doubtful_result_on_time_is_refused_whole(desk, before, typed, why):
    match = first(event())
    for line in before:
        enter(match, line)
    assert why in text(
        press(desk, desk.get("/o/copa/matches/"), "Save the typed results", **{f"result-{match.pk}": typed})
    )
    assert entries(match) == before


def test_a_result_on_time_can_be_typed_again(desk):
    match = first(event())
    enter_result(match, "40-22 26-18 tiempo", None, ORGANIZER)
    press(desk, desk.get(f"/o/copa/matches/{match.pk}/"), "Save", result="22-40 tiempo")
    assert entries(match) == ["parcial 22-40", "tiempo"]


def test_the_nights_end_follows_the_matches_so_far(desk, clock):
    tournament = event(pairs=8)  # four sittings
    assert "Play should end at about 22:00" in text(desk.get("/o/copa/"))
    for _sitting in range(2):
        clock.wait(15)
        for summary in summaries(tournament, state="ready", table__isnull=False):
            enter(summary, "resultado 2-0")
    # The semifinals may take their 30 minutes, and the final the average of all six.
    assert "about 21:20. At 20 min a match. Matches timed so far: 4." in text(desk.get("/o/copa/"))


@pytest.mark.parametrize(
    ("stage", "later", "expected"),
    [
        ({"format": "lives"}, [], "will not end before 20:30"),
        ({"format": "swiss", "swiss_rounds": 3}, [], "should end at about 21:30"),
        ({"format": "swiss", "swiss_rounds": 2, "advance": 4}, [{"format": "groups"}], "should end at about 22:30"),
        ({"format": "groups", "group_count": 2, "advance": 2}, [{}], "should end at about 22:30"),
    ],
)
def test_the_nights_end_counts_what_is_not_drawn_yet(desk, stage, later, expected):
    event(stage | {"minutes": 30}, later=later, pairs=8, tables=4)
    assert expected in text(desk.get("/o/copa/"))


def test_a_late_pair_loses_a_game_and_then_the_match_as_a_no_show(api, desk, clock):
    tournament = event({}, pairs=2, grace_minutes=10)
    match = first(tournament)
    clock.wait(9)
    assert "Awaited" in text(desk.get("/o/copa/"))
    assert "Loses" not in text(desk.get("/o/copa/"))
    clock.wait(1)
    old_page = desk.get("/o/copa/")
    press(desk, desk.get("/o/copa/"), "Loses Chica 1")
    assert "Someone else has written" in text(press(desk, old_page, "Loses Chica 1"))
    assert (summaries(tournament)[0].games, summaries(tournament)[0].is_done) == ((1, 0), False)
    enter(match, "amonesta A No avisa")
    press(desk, desk.get("/o/copa/"), "Loses the match")
    assert entries(match) == ["amonesta A No avisa", "ausente B"]
    assert summaries(tournament)[0].is_walkover


@pytest.mark.parametrize("play", ["caida A", "sancion B tarde"])
def test_a_no_show_takes_the_place_of_no_other_play(play):
    match = first(event({}, pairs=2))
    enter(match, "sancion A tarde", play)
    with pytest.raises(Refusal, match="game_in_progress"):
        log.enter_in_match(match, log.Tap("x", ["no-llega A"], is_shorthand=True), JUDGE)


def test_the_wait_ends_with_play_or_at_the_desks_word(api, desk, clock):
    tournament = event({}, grace_minutes=0)
    assert text(desk.get("/o/copa/")).count("Both pairs are here") == 2
    enter(first(tournament), "caida A")
    press(desk, desk.get("/o/copa/"), "Both pairs are here")
    assert "Awaited" not in text(desk.get("/o/copa/"))
    other = summaries(tournament)[1].id
    api("post", f"/matches/{other}/postpone")
    assert api("post", f"/matches/{other}/resume").json()["grace_ends_at"]
    assert api("post", f"/matches/{other}/present").json()["grace_ends_at"] is None


def test_warnings_follow_a_pair_and_their_corrections(api, desk):
    tournament = event({})
    match = first(tournament)

    def told_to_the_finals_judge():
        final = Match.objects.get(pk=match_of(tournament, is_final=True).pk)
        return facts_of(read_match(final), JUDGE, "tablet")["warnings"]

    press(desk, desk.get(f"/o/copa/matches/{match.pk}/"), "Warn that pair", side="A", reason="Señas")
    enter(match, "amonesta B Insultos", "resultado 2-0")
    assert told_to_the_finals_judge() == {"A": ["Señas (Semifinal)"], "B": []}
    assert "P1 1 · Señas" in text(desk.get("/o/copa/"))
    log.correct(log.open_sheet(match), log.Correction("x", "amend", 2, "amonesta A Insultos"), JUDGE)
    assert told_to_the_finals_judge()["A"] == ["Señas (Semifinal)", "Insultos (Semifinal)"]
    log.correct(log.open_sheet(match), log.Correction("y", "void", 1), JUDGE)
    listed = [{"entrant": 1, "name": "P1", "match": match.pk, "reason": "Insultos"}]
    assert api("get", "/tournaments/copa/warnings").json() == listed


@pytest.mark.parametrize(("button", "games"), [("Loses Chica 1", (0, 1)), ("Loses the match", (0, 2))])
def test_the_desk_sanctions_a_pair_in_play(desk, button, games):
    tournament = event({})
    page, old_page = (desk.get(f"/o/copa/matches/{first(tournament).pk}/") for _tab in range(2))
    enter(first(tournament), "caida A")
    press(desk, page, button, side="A", reason="Mira las cartas")
    press(desk, old_page, button, side="A", reason="Mira las cartas")
    assert summaries(tournament)[0].games == games


def test_a_warning_does_not_come_back_with_a_seating_that_was_undone(api):
    tournament = event({})
    for summary in summaries(tournament, state="ready"):
        enter(summary, "resultado 2-0")
    final = match_of(tournament, is_final=True)
    enter(final, "amonesta A Señas")
    enter(first(tournament), "deshacer", "resultado 2-0")
    assert (entries(final), api("get", "/tournaments/copa/warnings").json()) == ([], [])


def test_an_export_keeps_clocks_warnings_and_endings(api, clock):
    tournament = event({"format": "groups", "minutes": 30}, grace_minutes=5)
    enter(first(tournament), "amonesta A Señas", "sancion B tarde", "marcador 4-4", "tiempo")
    clock.wait(3)
    on_the_round(api, "pause")
    copy = import_tournament(export_tournament(Tournament.objects.get(pk=tournament.pk))).tournament

    def read(each):
        matches = [(one.ending, one.points, one.match_clock, one.wait) for one in summaries(each)]
        return matches, len(api("get", f"/tournaments/{each.slug}/warnings").json())

    assert read(copy) == read(tournament)
    assert read(copy)[0][0][:2] == ("time", (44, 4))


def test_players_who_keep_score_cannot_warn_their_rivals():
    match = first(event({}))
    taps = [
        SentTap(QueuedTap(own, line), Scorer("Mesa 1", is_player=True), after)
        for after, own, line in (("", "tap-1", "caida A"), ("tap-1", "tap-2", "amonesta B Tramposos"))
    ]
    outcome = enter_batch(log.open_sheet(match), taps, "phone")
    assert (outcome.refused, outcome.objection.code, entries(match)) == ("tap-2", "judges_only", ["caida A"])


def test_with_no_tables_a_pairs_own_page_has_its_clock_and_the_hall_names_each_round(api, visitor):
    tournament = event(TOGETHER, tables=0, players_keep_score=True)
    make_missing_links(tournament)
    on_the_round(api, "start")
    own = visitor.get(tournament.entrants.get(number=1).links.get().get_absolute_url()).text
    assert ["is-running" in own, "countdown.js" in own, "hx-trigger" in own] == [True] * 3
    hall = text(visitor.get("/t/copa/hall/"))
    assert ("Semifinal" in hall, "Up next" in hall) == (True, False)


def test_a_table_that_a_reopened_match_frees_is_filled_again(db):
    tournament = TournamentFactory(pairs=6, tables=1, stages=[{"format": "groups"}])
    [called] = summaries(tournament, table__isnull=False)
    late = next(each for each in summaries(tournament, table=None) if called.a.name in (each.a.name, each.b.name))
    enter(late, "sancion A tarde", "sancion A tarde", "deshacer")
    [instead] = summaries(tournament, table__isnull=False)
    assert {instead.a.name, instead.b.name}.isdisjoint([late.a.name, late.b.name])

"""A page that was left open writes only on what it showed."""

import pytest

from tests.factories import JUDGE, TournamentFactory, enter, judge_client, match_of, play_ready, summaries
from tests.forms import press
from tests.journeys.checks import at_tables
from tests.journeys.steps import beats, stage, summary_of
from tournament.entrants.services import entrants
from tournament.rosters.roster import Pair
from tournament.stages.services import draws, stages

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    """Returns a knockout in which the semifinal of P1 and P4 is about to be played."""
    tournament = TournamentFactory(pairs=8, tables=2)
    play_ready(tournament, round__number=1)
    tournament.semifinal = match_of(tournament, "P1", "P4").pk
    return tournament


@pytest.mark.parametrize(
    ("page", "button", "typed"),
    [
        ("/o/{slug}/matches/", "Save the typed results", {"result-{match}": "2-0"}),
        ("/judge/{slug}/{match}/result/", "Save", {"typed": "2-0"}),
        ("/judge/{slug}/{match}/result/", "Did not turn up: P4", {"result": "ausente B"}),
        ("/o/{slug}/data/acta/{match}/", "Enter the acta", {"text": "game: truc\nresultado 2-0"}),
        ("/o/{slug}/matches/{match}/", "Postpone", {}),
        ("/o/{slug}/matches/{match}/", "Call it there", {"table": "2"}),
    ],
)
def test_no_write_reaches_a_pair_that_its_sender_did_not_see(desk, event, page, button, typed):
    where = {"slug": event.slug, "match": event.semifinal}
    old_page = desk.get(page.format(**where))
    beats(event, "P8", "P1")
    reply = press(desk, old_page, button, **{name.format(**where): value for name, value in typed.items()})
    summary = summary_of(event, "P8", "P4")
    assert "It is now P8 – P4." in reply.text
    assert (summary.state, summary.is_postponed, summary.table) == ("ready", False, 1)
    assert [value for name, value in typed.items() if name != "result" and value not in reply.text] == []


def test_a_result_for_a_match_that_is_gone_is_not_dropped_in_silence(desk):
    tournament = TournamentFactory()
    old_page, match = desk.get(f"/o/{tournament.slug}/matches/"), summaries(tournament)[0]
    draws.take_back(stage(tournament), "owner")
    reply = press(desk, old_page, "Save the typed results", **{f"result-{match.id}": "2-1"})
    assert "“2-1”: That match is no longer in the draw" in reply.text


@pytest.mark.parametrize("seen", ["seating", "a"])
@pytest.mark.parametrize(
    ("call", "body"),
    [
        ("entries", {"id": "mine", "position": 0, "entry": "resultado 2-0"}),
        ("corrections", {"id": "mine", "action": "void", "target": 1}),
        ("confirm", {}),
        ("postpone", {}),
        ("call", {"table": 2}),
    ],
)
def test_a_program_can_say_who_it_saw(api, event, seen, call, body):
    before = api("get", f"/matches/{event.semifinal}").json()
    beats(event, "P8", "P1")
    reply = api("post", f"/matches/{event.semifinal}/{call}", body | {seen: before[seen]})
    assert (reply.status_code, reply.json()["code"]) == (409, "stale")


def test_a_program_can_say_which_draw_it_saw(api):
    tournament = TournamentFactory(drawn=False)
    address = f"/tournaments/{tournament.slug}/stages/1"
    first, second = (api("post", f"{address}/draw").json()["stamp"] for _ in range(2))
    assert [api("post", f"{address}/publish?seen={stamp}").status_code for stamp in (first, second)] == [409, 200]


def test_a_second_click_removes_no_second_stage(desk):
    tournament = TournamentFactory(stages=[{"advance": 2}, {"role": "consolation"}, {}], drawn=False)
    asked = press(desk, desk.get(f"/o/{tournament.slug}/stages/"), "Remove")
    for _click in range(2):
        press(desk, asked, "Yes, go ahead")
    assert [each.role for each in tournament.stages.all()] == ["main", "main"]


def test_a_stages_form_does_not_change_the_one_that_has_taken_its_number(desk):
    tournament = TournamentFactory(
        stages=[{"advance": 2}, {"role": "consolation"}, {"name": "Gran final"}], drawn=False
    )
    old_page = desk.get(f"/o/{tournament.slug}/stages/2/edit/")
    stages.remove_stage(stage(tournament, 2), "owner")
    press(desk, old_page, "Save", format="knockout", role="consolation", legs=1)
    assert (stage(tournament, 2).role, stage(tournament, 2).name) == ("main", "Gran final")


def test_an_old_draw_form_leaves_out_no_pair_that_it_did_not_offer(desk):
    tournament = TournamentFactory(drawn=False)
    old_page = desk.get(f"/o/{tournament.slug}/stages/1/")
    entrants.add_pairs(tournament, [Pair("Las Ñañas del Panecillo")], "owner")
    reply = press(desk, old_page, "Make the draw", draw="seeded", entrant=[1, 2, 3])
    assert stage(tournament).status == "planned"
    assert [entrant.number for entrant, ticked in reply.context["candidates"] if ticked] == [1, 2, 3, 5]


@pytest.mark.parametrize("lines", [["resultado 2-0"], ["parcial 24-3", "parcial 24-20"]])
def test_a_match_reopened_after_its_table_was_taken_stays_on_its_judges_list(lines):
    tournament = TournamentFactory(pairs=8, tables=1)
    judge, first = judge_client(tournament, [1]), at_tables(tournament)[1]
    enter(first, *lines, scorer=JUDGE)
    enter(at_tables(tournament)[1], "gana A", scorer=JUDGE)
    enter(first, "deshacer", scorer=JUDGE)
    assert "P1 – P8" in judge.get(f"/judge/{tournament.slug}/").text
    assert judge.get(f"/judge/{tournament.slug}/{first.id}/", follow=True).status_code == 200
    assert "P1 – P8" not in judge_client(tournament, [2]).get(f"/judge/{tournament.slug}/").text

"""Each refusal about a score sheet, by its code and status."""

import uuid

import pytest

from scoring.actas.services import upload_acta
from scoring.sheets.services import log, sheets
from scoring.sheets.services.paper_results import enter_result
from tests.factories import JUDGE, TournamentFactory, enter, judge_client, match_of
from tests.refusals import refused

AS_JSON = {"Accept": "application/json"}


@pytest.fixture
def match(db):
    return match_of(TournamentFactory(game="cuarenta", tables=2), "P1")


@pytest.mark.parametrize(
    ("code", "acta"),
    [
        ("empty_acta", "game: cuarenta"),
        ("other_game", "game: truc\ngana A"),
        ("other_rules", "game: cuarenta\nronda: 4\ncaida A"),
        ("crossed_sides", "game: cuarenta\nA: p4\nB: p1\ncaida A"),
    ],
)
def test_an_acta_that_is_not_this_matchs(match, code, acta):
    with refused(code, 422):
        upload_acta(match, acta, "owner")


def test_an_acta_for_a_match_with_play(match):
    enter(match, "caida A")
    with refused("acta_differs", 409):
        upload_acta(match, "game: cuarenta\ncaida B", "owner")
    with refused("other_pairs", 409):
        upload_acta(match, "game: cuarenta\nB: P3\ncaida A", "owner")


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("bad_result", "40 22"),
        ("games_differ", "40-10 40-12"),
        ("unfinished", "40-22 30-40"),
        ("too_many_games", "40-22 40-12 40-14"),
    ],
)
def test_a_result_from_paper(match, code, typed):
    enter(match, "parcial 40-22")
    with refused(code, 422):
        enter_result(match, typed, None, JUDGE)


def test_writing_on_a_log(match, monkeypatch):
    sheet = log.enter(log.open_sheet(match), log.Tap("1", ["caida A"], device="one"), JUDGE).sheet
    with refused("other_tablet", 409):
        log.enter(sheet, log.Tap("2", ["caida B"], device="another"), JUDGE)
    with refused("no_such_entry", 409):
        log.correct(sheet, log.Correction("3", "void", 2), JUDGE)
    with refused("nothing_to_confirm", 409):
        log.confirm_result(sheet, None, "owner")
    monkeypatch.setattr(log, "MAX_ENTRIES", 1)
    with refused("too_many_entries", 422):
        enter(match, "caida B")


def test_friendlies_are_off_at_first(db):
    with refused("no_friendlies", 403):
        sheets.start_friendly("truc", "liga", "Ana", "Pep")


def test_reaching_a_sheet(match, client):
    tablet, judge = log.open_sheet(match).get_absolute_url(), judge_client(match.tournament, [1])
    replies = [
        client.get(tablet, headers=AS_JSON),
        judge_client(match.tournament, [2]).get(tablet, headers=AS_JSON),
        judge.get(f"/sheet/{uuid.uuid4()}/", headers=AS_JSON),
        judge.post(f"{tablet}sync/", {"taps": [{"line": "caida A"}]}, "application/json", headers=AS_JSON),
    ]
    assert [(each.json()["code"], each.status_code) for each in replies] == [
        ("no_access", 403),
        ("other_table", 403),
        ("no_sheet", 404),
        ("bad_request", 400),
    ]

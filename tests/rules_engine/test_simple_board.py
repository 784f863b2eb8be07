"""Truc's simple board, and what the scorekeeper asks of the engine."""

import json
import re
from gettext import NullTranslations
from itertools import chain
from random import Random

import pytest

from rules_engine.games import GAMES
from rules_engine.match import after_tap, start
from rules_engine.screen.copies import Replayer
from rules_engine.screen.questions import answer_to, as_json
from rules_engine.screen.scorekeeper import opening, scorekeeper_answer
from rules_engine.truc.table import truc_amounts
from tests.tablets import sheet_copy

TRUC = GAMES["truc"]


def view(rules, *lines, **facts):
    taps = [{"id": f"tap-{place}", "line": line, "game": 9} for place, line in enumerate(lines)]
    question = {"kind": "view", "copy": sheet_copy(rules, **{"starts_simple": True} | facts), "taps": taps}
    return json.loads(as_json(answer_to(question, NullTranslations(), Replayer())))


def rows(board):
    found = board["halves"][0]["half"]["figure_rows"]
    return {row["title"]: [button["label"] for button in row["buttons"] if button["live"]] for row in found}


def scores(board):
    return [each["half"]["score"] for each in board["halves"]]


def test_the_rows_follow_the_rules_and_the_hand():
    assert rows(view(TRUC.rules())) == {"Envido": [*"1246", "Falta…"], "Truc": [*"1234", "Joc fora…"]}
    assert rows(view(TRUC.rules("balear")))["Truc"] == [*"1369", "Joc fora…"]
    assert list(rows(view(TRUC.rules(options={"envido_calls": "0"})))) == ["Truc"]
    assert rows(view(TRUC.rules(options={"envido_calls": "2"})))["Envido"] == [*"124", "Falta…"]
    assert rows(view(TRUC.rules(), "mano B:2 -"))["Envido"] == []


@pytest.mark.parametrize("preset", TRUC.presets)
@pytest.mark.parametrize("lines", [[], ["marcador 23-23"], ["marcador 3-15"], ["truc A"], ["falta A", "quiero B"]])
def test_a_figure_is_lit_if_the_rules_take_it(preset, lines):
    half = view(TRUC.rules(preset), *lines)["halves"][0]["half"]
    for button in chain(*half["dialogs"].values(), *(row["buttons"][:-1] for row in half["figure_rows"])):
        assert button["live"] == ("refusal" not in view(TRUC.rules(preset), *lines, button["line"])), button["line"]


def test_a_sheet_changes_board_at_any_moment():
    assert scores(view(TRUC.rules(), "envido A", "quiero B", "mano B:2 -", "mano - A:3", "gana A")) == [4, 2]
    boards = [view(TRUC.rules(), **facts) for facts in ({}, {"board": "full"}, {"starts_simple": False})]
    assert [(each["is_simple"], bool(rows(each))) for each in boards] == [(True, True), (False, False), (False, False)]
    assert view(TRUC.rules(options={"free_tally": "yes"}))["other_board"] == ""


def test_a_houses_award_has_its_button():
    half = view(TRUC.rules(options={"awards": "flor=3"}))["halves"][0]["half"]
    assert [button["line"] for button in half["buttons"]] == ["premio A flor"]


@pytest.mark.parametrize("board", ["simple", "full"])
def test_no_seat_is_called_by_its_letter(board):
    for lines in ([], ["reparte A1"], ["gana A", "envido A1"], ["gana A", "envido B1"]):
        shown = as_json(view(TRUC.rules(), *lines, board=board, players={"A": [], "B": []}))
        assert not re.search(r"[AB][12]", re.sub(r'"(line|seat)":"[^"]*"', "", shown))


def test_a_counts_preview_swaps_with_the_sides():
    question = {"kind": "preview", "copy": sheet_copy(GAMES["cuarenta"].rules()), "taps": [], "line": "carton 14 26"}
    entry = answer_to(question | {"is_swapped": True}, NullTranslations(), Replayer())["entries"][0]
    assert (entry["text"], entry["score"]) == ("Cartón 26-14 · Los Ñaños +12", "12-0")


def test_a_tables_rules_and_a_saved_acta_are_checked():
    assert "refusal" in opening("cuarenta", "quito", {"awards": "flor=3"}, NullTranslations())
    assert opening("truc", "balear", {"deck": "36", "piedras": "12"}, NullTranslations())["changes"] == {
        "piedras": "12"
    }
    good, bad = (
        scorekeeper_answer({"kind": "from_acta", "text": text}, NullTranslations(), Replayer())
        for text in ("game: truc\nA: Ana\n\ngana A\n", "game: truc\n\nquiero A\n")
    )
    assert (good["view"]["standing"], good["copy"]["names"], list(bad)) == (
        "Cama 1: 1-0",
        {"A": "Ana", "B": "B"},
        ["refusal"],
    )


def test_an_envido_after_the_truc_that_ended_a_cama_is_asked_about():
    lines = ["marcador 23-22", "mano - A:1", "mano B:2 ?"]
    refusal = view(TRUC.rules(), *lines)["refusal"]
    assert (refusal["code"], [each["line"] for each in refusal["readings"]]) == (
        "which_hand",
        ["mano B:2 antes", "mano B:2 -"],
    )
    late, following = (view(TRUC.rules(), *lines[:2], each["line"]) for each in refusal["readings"])
    assert [(each["results"], scores(each)) for each in (late, following)] == [("24-23", [0, 0]), ("24-22", [0, 2])]
    undone = view(TRUC.rules(), *lines[:2], "mano B:2 antes", "deshacer")
    assert (undone["results"], scores(undone)) == ("24-22", [0, 0])


def test_an_envido_is_not_asked_about_where_its_hand_changes_no_score():
    assert scores(view(TRUC.rules(), "mano - A:1", "mano B:2 ?", "mano - A:3", "mano A:4 ?")) == [8, 2]
    assert scores(view(TRUC.rules(), "marcador 23-5", "mano B:1 ?", "mano - A:1", "mano B:2 ?")) == [0, 2]


def test_an_envido_that_was_tapped_late_leaves_the_next_hand_its_own():
    lines = ["marcador 18-20", "mano - A:2", "mano B:2 ?"]
    assert rows(view(TRUC.rules(), *lines))["Envido"] == [*"1246", "Falta…"]
    assert view(TRUC.rules(), *lines, "mano B:2 ?")["results"] == "20-24"
    assert scores(view(TRUC.rules(), *lines, "mano B:2 ?", "deshacer")) == [20, 22]
    assert rows(view(TRUC.rules(), *lines, "mano A:1 ?"))["Envido"] == []


def test_the_envido_of_the_matchs_last_hand_can_turn_it():
    lines = ["marcador 23-0", "mano - A:1", "marcador 22-23", "mano - A:2"]
    assert [each["opens"] for each in view(TRUC.rules(), *lines)["appeals"]] == ["last-envido"]
    offered = view(TRUC.rules(), *lines)["halves"][0]["half"]["dialogs"]["last_envido"]
    assert [(each["label"], each["hint"]) for each in offered[:2]] == [("1", ""), ("2", "pays 1")]
    turned = view(TRUC.rules(), *lines, "nota Con prisa", "mano B:2 ?")
    assert (turned["results"], turned["is_over"], turned["latest"][0]["text"]) == (
        "24-0 · 22-24",
        False,
        "Note: Con prisa",
    )
    assert view(TRUC.rules(), *lines, "mano A:1 ?")["appeals"] == []


@pytest.mark.parametrize("preset", TRUC.presets)
def test_a_match_scores_the_same_whichever_figure_of_a_hand_is_tapped_first(preset):
    for seed in range(12):
        random, late_share = Random(seed), (1, 0.5)[seed % 2]
        whole = tapped = start(TRUC.rules(preset))
        while not whole.is_over:
            bid = f"{random.choice('AB')}:{random.choice([1, 1, 2, 2, 4, 4, 'falta'])}"
            has_envido = random.random() < 0.6 and after_tap(whole, f"mano {bid} -")
            truc = f"{random.choice('AB')}:{random.choice(truc_amounts(whole.rules)[:3])}"
            ends_the_cama = has_envido and has_envido.effect.closed_game
            whole = after_tap(whole, f"mano {bid if has_envido else '-'} {truc}")
            is_late = random.random() < late_share
            if is_late:
                tapped = after_tap(tapped, f"mano - {truc}")
            if has_envido:
                answer = f"mano {bid} {'antes' if is_late else '-'}"
                tapped = after_tap(tapped, f"mano {bid} ?") or after_tap(tapped, answer)
            if not is_late and not ends_the_cama:
                tapped = after_tap(tapped, f"mano - {truc}")
            assert (tapped.score, tapped.results) == (whole.score, whole.results), seed

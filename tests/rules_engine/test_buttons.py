"""Which buttons are live, and what Undo leaves, worked out by hand from the rulebooks."""

from gettext import NullTranslations

import pytest

from rules_engine.games import GAMES
from rules_engine.ledger import fold
from rules_engine.match import expand, offered, parse, replay, start
from rules_engine.screen.board import board_of
from rules_engine.taps import StoredRow, rows_undoing_last_tap


def after(game, entries):
    rules = GAMES[game].rules()
    return replay(start(rules), [parse(rules, line) for line in entries.split("; ") if line])


def lines(listed):
    """Returns the listed lines as a set. “caida *” stands for both sides."""
    return {line.replace("*", side) for line in listed.split(", ") if line for side in "AB"}


ANY_TIME = "caida *, limpia *, caida-y-limpia *, pedir-mal *, veo * procede, veo * no-procede"
RONDAS = "ronda *, doble-ronda *"
TRICKS = "baza *, baza parda, gana *, me-voy *"
DEALERS = "reparte A1, reparte B1, reparte A2, reparte B2"


@pytest.mark.parametrize(
    ("game", "entries", "live"),
    [
        ("cuarenta", "", f"{ANY_TIME}, {RONDAS}, reparto, mal-reparto A, reparte *"),
        ("cuarenta", "caida A", f"{ANY_TIME}, reparto, mal-reparto A, veo B anula"),
        ("cuarenta", "ronda B; ronda B", f"{ANY_TIME}, ronda A, doble-ronda A, reparto, mal-reparto A"),
        ("cuarenta", "caida A; reparto", f"{ANY_TIME}, {RONDAS}, mal-reparto A"),
        ("cuarenta", "carton 24 0", f"{ANY_TIME}, {RONDAS}, reparto, mal-reparto B, reparte *, falla A"),
        ("cuarenta", "marcador 38-2; caida A", "veo B anula"),
        ("cuarenta", "suspende lluvia", ""),
        ("truc", "", f"{TRICKS}, pardas, envido *, falta *, truc *, {DEALERS}"),
        ("truc", "envido A", "quiero B, no-quiero B, vuelvo B, falta B, me-voy B"),
        ("truc", "envido A; falta B", "quiero A, no-quiero A, me-voy A"),
        ("truc", "envido A; quiero B", f"{TRICKS}, pardas, truc *, gana-envido *"),
        ("truc", "envido A; quiero B; gana B", "gana-envido *"),
        ("truc", "truc A", "quiero B, no-quiero B, retruc B, envido B, falta B, me-voy B"),
        ("truc", "truc A; quiero B", f"{TRICKS}, pardas, retruc B"),
        ("truc", "baza A", f"{TRICKS}, truc *"),
        ("truc", "marcador 23-0; envido B", "quiero A, vuelvo A, falta A, me-voy A"),
        ("truc", "resultado 2-0", ""),
    ],
)
def test_the_buttons_that_are_live(game, entries, live):
    state = after(game, entries)
    assert set(map(str, offered(state))) == lines(live)
    board = board_of(state, GAMES[game].words(NullTranslations()))
    for button in (button for half in board.halves for button in half.buttons if button.line):
        assert button.live == (button.line in lines(live)), button.line


@pytest.mark.parametrize(
    ("game", "taps", "scores"),
    [
        ("cuarenta", ["caida A", "carton-y-falla 24 0 A", "limpia B"], [(14, 2), (14, 0), (2, 0), (0, 0)]),
        ("cuarenta", ["caida B", "caida A", "veo A anula"], [(2, 0), (2, 2), (0, 2), (0, 0)]),
        ("truc", ["mano A:2 B:3", "truc A", "no-quiero B"], [(3, 3), (2, 3), (2, 3), (0, 0)]),
    ],
)
def test_each_undo_takes_back_one_whole_tap(game, taps, scores):
    log, seen = [], []
    for number, tap in enumerate([*taps, *[None] * len(taps)]):
        ledger = fold(GAMES[game].rules(), log)
        seen.append(ledger.state.score)
        entered = [("enter", None, str(entry)) for entry in expand(ledger.state, tap)] if tap else []
        log += [StoredRow(*row, f"tap-{number}") for row in entered or rows_undoing_last_tap(ledger, log)]
    assert [*seen[len(taps) :], fold(GAMES[game].rules(), log).state.score] == scores

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_engine.acta import entries_in_force, read_acta, write_acta
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import parse
from tournament.text_files import decode_text

CLEAN = "game: cuarenta\nA: Ñaños\n\ncaida A = 2\nmarcador 10-12 faltó uno\ncarton 23 14\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "# acta\n a :  Ñaños \nGAME : Cuarenta # el juego\n\tCaída  a=2 # bien\nMarcador 10 - 12 faltó  uno\n"
        "\u200b\nCARTÓN\xa023 14".encode(),
    ],
)
def test_spelling_and_encoding_make_no_difference(data):
    reading = read_acta(decode_text(data))
    assert (reading.refusal, reading.details, reading.state.score) == (None, {"A": "Ñaños"}, (20, 12))
    assert entries_in_force(reading.state) == entries_in_force(read_acta(CLEAN).state)


def test_free_text_keeps_hashes_and_figures():
    reading = read_acta("game: truc\nA: Falla #1 = 2\nnota mesa #3: 2+2 = 4")
    assert (reading.details["A"], reading.state.entry.text) == ("Falla #1 = 2", "mesa #3: 2+2 = 4")


@pytest.mark.parametrize("line_break", ["\n", "\r", "\u2028", "\x85", "\x00"])
def test_a_line_break_cannot_smuggle_an_entry(line_break):
    with pytest.raises(Refusal, match="malformed"):
        parse(GAMES["truc"].rules(), f"nota hola{line_break}gana A")


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "malformed", 1),
        ("A: Uno\ncaida A", "malformed", 1),
        ("game: mus", "bad_option", 1),
        ("game: truc\n\npreset: casera\ndeck: 26", "bad_option", 3),
        ("game: truc\ncolor: verde\ndeck: 26", "bad_option", 2),
        ("game: truc\nrules_version: 3", "bad_option", 2),
        ("game: truc\ndeck: 26\ndeck: 22", "malformed", 3),
        ("game: truc\ngana A\ndeck: 26", "malformed", 3),
        ("game: truc\nsuspende", "malformed", 2),
    ],
)
def test_a_refusal_points_at_its_line(text, code, line):
    reading = read_acta(text)
    assert (reading.refusal.code, reading.line) == (code, line)


def test_an_acta_is_written_with_its_undos_applied():
    state = read_acta("game: truc\npreset: liga\ngana A\ndeshacer\nTRUC b").state
    expected = "game: truc\nrules_version: 2\nA: Uno\nplay_all: yes\njoc_fora: cama\n\ntruc B\n"
    assert write_acta(state, {"A": "Uno", "B": ""}) == expected


def test_wrong_points_carries_the_right_figure_and_rule():
    refusal = read_acta("game: cuarenta\ncaida-y-limpia A = 4").refusal
    assert (refusal.rule, refusal.params["worth"], refusal.params["stated"]) == ("6a", 2, 4)


WORDS = [*GAMES["truc"].syntax, *GAMES["cuarenta"].syntax, "marcador", "parcial", "decide", "nota", "ausente"]
WORDS += ["A", "b", "A1", "-", "=", "#", "2", "40-2", "7o+6o", "1e", "anula", "\n", "\n", "deck:", "9" * 30]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(GAMES)), st.lists(st.sampled_from(WORDS) | st.text(max_size=4)), st.text(max_size=8))
def test_any_file_is_replayed_or_refused(game, words, tail):
    reading = read_acta(f"game: {game}\n{' '.join(words)}{tail}")
    assert reading.refusal or reading.state.rules.game == game

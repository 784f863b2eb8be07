"""Other towns' rules have their words, buttons, rules page, tallies and random play."""

import random
from gettext import NullTranslations
from itertools import combinations

import pytest

from rules_engine.acta import read_acta, write_acta
from rules_engine.chances import Chances, has_chances
from rules_engine.corrections import hands_in
from rules_engine.games import GAMES
from rules_engine.match import expand, replay, start
from rules_engine.narration import narrate
from rules_engine.random_play import random_lines
from rules_engine.screen.board import board_of
from rules_engine.tallies import tallies_of
from rules_engine.truc.cards import card_order, envido_points

AWARDS = "Caída en ronda=4, cuatro caídas=chica"


def played(game, *lines, preset=None, **options):
    state = start(GAMES[game].rules(preset, options))
    for line in lines:
        state = replay(state, expand(state, line))
    return state


def words(state):
    return GAMES[state.rules.game].words(NullTranslations())


def buttons(state):
    return [(each.label, each.line or each.opens) for each in board_of(state, words(state)).halves[0].buttons]


@pytest.mark.parametrize("deck", ["22", "26", "36"])
def test_the_tantos_that_are_taken_are_just_those_that_some_hand_has(deck):
    rules = GAMES["truc"].rules(options={"deck": deck})
    cards = [card for equals in card_order(rules) for card in equals]
    head = f"game: truc\ndeck: {deck}\nenvido A\nquiero B\n"
    taken = {count for count in range(40) if not read_acta(f"{head}tantos {count} - - -").refusal}
    assert (len(cards), taken) == (int(deck), set(map(envido_points, combinations(cards, 3))))


def test_an_award_keeps_its_spelling_through_an_acta_and_is_counted():
    state = played("cuarenta", "premio A Caída en ronda", awards=AWARDS)
    assert state.rules["awards"] == "Caída en ronda=4, cuatro caídas=game"
    assert read_acta(write_acta(state)).state == state
    assert str(narrate(state, words(state))[0]) == "Caída en ronda, A +4"
    assert tallies_of(state)["A"] == {"premio": 1}


def test_each_award_has_a_button_and_the_board_grows_no_taller():
    one, two = played("truc", awards="flor=3"), played("cuarenta", awards=AWARDS)
    assert (buttons(one)[-1], buttons(two)[-1]) == (("Flor", "premio A flor"), ("Awards…", "awards-A"))
    board = board_of(two, words(two))
    assert [(each.label, each.hint) for each in board.halves[1].dialogs["awards"]] == [
        *(("Caída en ronda", "+4"), ("Cuatro caídas", "the chica"))
    ]
    assert (board_of(one, words(one)).rows, board.rows) == (5, 3)


def test_a_free_tally_has_only_plus_buttons_and_its_acta_says_so():
    state = played("cuarenta", free_tally="yes")
    assert buttons(state) == [(f"+{points}", f"suma A {points}") for points in (2, 4, 6, 10)]
    assert "free_tally: yes  # the points were not checked" in write_acta(state)


def test_the_balearic_ladder_says_val_nou():
    state = played("truc", "truc A", "retruc B", preset="balear")
    assert ("Val nou", "quatre-val A") in buttons(state)
    state = played("truc", "truc A", "retruc B", "quatre-val A", preset="balear")
    assert str(narrate(state, words(state))[-1]) == "Val nou, A"
    rulebook = GAMES["truc"].rulebook(state.rules, words(state))
    assert "not from a federation's rulebook" in rulebook.source
    assert rulebook.sections[3].table.rows[2] == ("Val nou", 9, 6)


def test_a_whole_hand_finishes_a_named_envido():
    assert played("truc", "envido A 5", "mano B:12 A:1", envido_amounts="yes").score == (1, 12)
    assert played("truc", "envido A 5", "mano A:1 A:1", envido_amounts="yes").score == (2, 0)


def test_correcting_a_whole_hand_leaves_its_award():
    state = played("truc", "truc A", "premio B flor", "no-quiero B", "gana B", awards="flor=3")
    assert hands_in(state) == [[0, 2], [3]]


def test_chances_follow_the_options_or_are_not_given():
    usual, balearic = (
        Chances(played("truc", ladder=ladder).rules).at((12, 4), (0, 0)) for ladder in ("valencia", "balear")
    )
    assert 0.5 < balearic < usual
    for options in ({"awards": "flor=3"}, {"free_tally": "yes"}, {"envido_amounts": "yes"}):
        assert not has_chances(played("truc", **options).rules)


@pytest.mark.parametrize(
    ("game", "options", "sign"),
    [
        ("truc", {"awards": "flor=3"}, "premio"),
        ("truc", {"envido_amounts": "yes"}, "envido A "),
        ("truc", {"free_tally": "yes"}, "suma"),
        ("cuarenta", {"awards": AWARDS, "zapateria": "off"}, "premio"),
    ],
)
def test_random_play_uses_the_variant(game, options, sign):
    lines = random_lines(played(game, games_to_win="5", **options), random.Random(1))
    assert any(line.startswith(sign) for line in lines)

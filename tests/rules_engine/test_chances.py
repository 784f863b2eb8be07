"""Winning chances: the arithmetic, and what each rule does to it."""

import subprocess
import sys
from itertools import product
from math import comb

import pytest

from rules_engine.chances import Chances
from rules_engine.games import GAMES
from tests.servers import ROOT
from tests.toy_game.game import RAYUELA

NIL = (0, 0)
ALL_PLAYED = {"cuarenta": {"play_all": "yes", "zapateria": "off"}, "truc": {"play_all": "yes", "joc_fora": "cama"}}


def chance(game, score, games=NIL, before=0.5, **options):
    return Chances(GAMES[game].rules(options=options), before).at(score, games)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("before", [0, 1e-9, 0.03, 0.37, 0.5, 0.5001, 0.82, 0.999999, 1])
@pytest.mark.parametrize("games_to_win", [1, 2, 5])
def test_before_play_it_gives_back_what_it_was_given(game, before, games_to_win):
    assert chance(game, NIL, before=before, games_to_win=games_to_win) == pytest.approx(before, abs=1e-12)


@pytest.mark.parametrize("before", [-0.1, 1.1, float("nan")])
def test_what_is_no_chance_is_refused(before):
    with pytest.raises(ValueError, match="from 0 to 1"):
        chance("truc", NIL, before=before)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_under_every_option_the_sides_are_treated_alike(game):
    changes = [{option.name: value} for option in game.options for value in option.values[1:4]]
    for options in (ALL_PLAYED[game.name] if "play_all" in change else change for change in changes):
        rules = game.rules(options=options)
        strong, weak = Chances(rules, 0.7), Chances(rules, 0.3)
        for a, b in product((0, 4, rules.target - game.score_step), repeat=2):
            assert 0 < strong.at((a, b), NIL) < 1
            assert strong.at((a, b), NIL) == pytest.approx(1 - weak.at((b, a), NIL))
            assert strong.at((a, b), NIL) > weak.at((a, b), NIL)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_lead_counts_for_more_as_it_grows(game):
    rules = game.rules()
    chances = [Chances(rules).at((own, 10), NIL) for own in range(0, rules.target - 6, game.score_step)]
    assert chances == sorted(set(chances))


def test_games_count_as_the_match_is_long():
    assert chance("cuarenta", NIL, (1, 0)) == pytest.approx(3 / 4)
    assert chance("cuarenta", NIL, (1, 0), games_to_win=3) == pytest.approx(11 / 16)
    assert chance("cuarenta", (40, 20)) == pytest.approx(3 / 4)
    assert chance("truc", (20, 9), (1, 1)) == pytest.approx(chance("truc", (20, 9), games_to_win=1))


@pytest.mark.parametrize("game", GAMES)
def test_where_all_games_are_played_the_last_may_not_matter(game):
    assert chance(game, (0, 20), (2, 0), **ALL_PLAYED[game]) == 1
    assert chance(game, (20, 0), (0, 2), before=0.9, **ALL_PLAYED[game]) == 0


def test_on_38_only_a_caida_helps():
    last = {"games": (1, 1)}
    assert chance("cuarenta", (38, 36), **last) < chance("cuarenta", (38, 36), finish="stop_at_38", **last)
    assert chance("cuarenta", (38, 30), **last) < chance("cuarenta", (38, 30), carton_barred_from=30, **last)
    assert chance("cuarenta", (38, 38), before=0.8, **last) == pytest.approx(
        chance("cuarenta", (38, 38), before=0.8, **last, doble_ronda=2), abs=0.001
    )


def test_a_zapateria_threatens_only_where_it_loses_the_match():
    first, off, always = (chance("cuarenta", (36, 2), zapateria=rule) for rule in ("first", "off", "any"))
    assert off < 0.75 < 0.85 < min(first, always)
    assert chance("cuarenta", (36, 10)) == pytest.approx(chance("cuarenta", (36, 10), zapateria="off"))
    behind = [chance("cuarenta", (36, 2), (0, 1), zapateria=rule) for rule in ("first", "any")]
    assert behind[0] < 0.5 < 0.7 < behind[1]


def test_a_joc_fora_and_a_falta_keep_a_pair_that_is_behind_alive():
    assert chance("truc", NIL, (0, 1)) > chance("truc", NIL, (0, 1), joc_fora="cama") == pytest.approx(1 / 4)
    assert chance("truc", (0, 10)) > chance("truc", (0, 10), falta_in_malas="gap")
    assert chance("truc", (0, 10), piedras=12) < chance("truc", (0, 10)) < chance("truc", (0, 10), piedras=60)


@pytest.mark.parametrize(
    ("game", "option", "value", "score"),
    [
        *(("cuarenta", *each, (30, 20)) for each in [("ronda", 4), ("doble_ronda", "chica"), ("caida_y_limpia", 4)]),
        *(("cuarenta", *each, (30, 20)) for each in [("mal_reparto", 2), ("majority", 0), ("tie_at_20", 6)]),
        ("cuarenta", "ronda_barred_from", 30, (30, 20)),
        *(("truc", "envido_calls", calls, (8, 2)) for calls in (0, 2)),
        ("truc", "envido_cap", "no", (23, 18)),
        ("truc", "buenas_from", "half", (12, 4)),
    ],
)
def test_an_option_that_changes_the_points_changes_the_chances(game, option, value, score):
    assert abs(chance(game, score, **{option: value}) - chance(game, score)) > 1e-6


def test_a_game_with_no_race_of_its_own_is_taken_a_point_at_a_time(monkeypatch):
    """That is Pascal's problem of points: lacking 2 against 5, it needs at least 2 of the next 6."""
    monkeypatch.setitem(GAMES, RAYUELA.name, RAYUELA)
    assert chance("rayuela", (5, 2), games_to_win=1) == pytest.approx(sum(comb(6, won) for won in range(2, 7)) / 2**6)


def test_a_tablet_does_not_load_the_arithmetic():
    script = "import sys, scoring.tablet.answers; print('rules_engine.chances' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stdout == "False\n"

"""Each result that is shown as an example is one that would be taken."""

import re
from itertools import product

import pytest

from rules_engine.errors import Refusal
from rules_engine.examples import example_games, example_result
from rules_engine.games import GAMES
from rules_engine.match import apply, parse, start
from scoring.sheets.services.paper_results import _lines
from tests.factories import TournamentFactory, enter, match_of, summaries
from tests.forms import press

DECIDE_A_RESULT = ("games_to_win", "play_all", "zapateria", "piedras", "joc_fora")


def every_rules(game):
    options = [option for option in game.options if option.name in DECIDE_A_RESULT]
    for values in product(*(option.values for option in options)):
        try:
            yield game.rules(options={option.name: value for option, value in zip(options, values, strict=True)})
        except Refusal:  # not every game can be played if one may end the match
            continue


def typed(state, text):
    for line in _lines(state, text):
        state = apply(state, parse(state.rules, line))
    return state


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_examples_end_a_match_under_any_rules(game):
    all_rules = list(every_rules(game))
    assert len(all_rules) >= 20
    for rules in all_rules:
        by_game, in_games = (typed(start(rules), example(rules)) for example in (example_result, example_games))
        assert by_game.is_over
        assert in_games.is_over
        assert by_game.games == in_games.games
        begun = typed(start(rules), f"{rules.target - 2}-{rules.target}")
        assert typed(begun, example_result(rules, begun.results)).is_over


def test_the_placeholder_of_a_result_typed_again_is_taken(desk):
    match = match_of(TournamentFactory(game="cuarenta"), "P1")
    enter(match, "resultado 0-2")
    page = desk.get(f"/o/{match.tournament.slug}/matches/{match.pk}/")
    assert "Corrected." in press(desk, page, "Save", result=re.search('placeholder="(.*?)"', page.text)[1]).text


def test_the_list_and_its_refusal_follow_the_stages_rules(desk):
    tournament = TournamentFactory(stages=[{"options": {"games_to_win": "1", "piedras": "12"}}])
    page = desk.get(f"/o/{tournament.slug}/matches/")
    assert "as “12-6”, or only the camas won, as “1-0”" in page.text
    field = f"result-{summaries(tournament)[0].id}"
    assert (
        "as “12-6”, or the camas won, as “1-0”" in press(desk, page, "Save the typed results", **{field: "12 6"}).text
    )


def test_a_longer_final_has_an_example_of_its_own(desk):
    tournament = TournamentFactory(stages=[{"third_place": True, "final_options": {"games_to_win": "3"}}])
    for semifinal in summaries(tournament, state="ready"):
        enter(semifinal, "resultado 2-0")
    page = desk.get(f"/o/{tournament.slug}/matches/")
    shown = {row["summary"].id: row["example"] or page.context["example"] for row in page.context["rows"]}
    assert sorted(len(example.split()) for example in shown.values()) == [3, 5]
    assert all(f"as “{example}”" in page.text for example in shown.values())
    press(desk, page, "Save the typed results", **{f"result-{pk}": example for pk, example in shown.items()})
    assert len(summaries(tournament, state="done")) == 4

import random
from itertools import islice

import pytest

from rules_engine.acta import read_acta, write_acta
from rules_engine.entries import UNDO
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import apply, attempt, expand, offered, parse, replay, start

MAX_ENTRIES = 2000


def random_rules(game, chance):
    options = {option.name: chance.choice(option.values) for option in game.options}
    options["games_to_win"] = chance.choice("12")
    options["awards"] = chance.choice(["none", "Flor=4, cuatro caídas=game"])
    if options["play_all"] == "yes":
        options.update([game.play_all_needs])
    return game.rules(options=options)


def typed_entries(state, chance):
    cards = chance.randint(0, 40)
    side = chance.choice("AB")
    lines = {
        "cuarenta": [f"carton {cards} {chance.randint(max(0, 34 - cards), 40 - cards)}"] * 2,
        "truc": [f"piedras {side} truc 2", f"piedras {side} envido 2", "tantos 27 - 7o+6o 31", "baza 1e 3o 7c 4b"],
    }[state.rules.game]
    lines += [f"premio {side} flor", f"suma {side} 2", f"envido {side} 5"][: 2 + (state.rules.game == "truc")]
    entries = [parse(state.rules, line) for line in [*lines, "nota #1 = 2"]]
    return [entry for entry in entries if attempt(state, [entry])]


@pytest.fixture(scope="module", params=[(game, seed) for game in GAMES for seed in range(20)], ids=str)
def states(request):
    return random_match(*request.param)


def random_match(game, seed):
    """Returns every state of one match of random legal play under random options."""
    chance = random.Random(seed)
    states = [start(random_rules(GAMES[game], chance))]
    while not states[-1].is_over and len(states) < MAX_ENTRIES:
        state = states[-1]
        states.append(apply(state, chance.choice([*offered(state), *typed_entries(state, chance)])))
    return states


def test_random_legal_play_ends_with_a_winner(states):
    final = states[-1]
    assert final.winner
    assert final.games[final.winner.place] >= final.rules.games_to_win > final.games[final.winner.rival.place]


def test_an_acta_round_trips(states):
    text = write_acta(states[-1], {"A": "Els # 1", "agreed": "sin señas = 0"})
    reading = read_acta(text)
    assert (reading.refusal, reading.state) == (None, states[-1])
    assert write_acta(reading.state, reading.details) == text


def test_undo_leaves_what_a_match_without_that_entry_has(states):
    """The expectation is replayed from text, so it shares no state with the match that is undone."""
    lines = write_acta(states[-1]).splitlines()
    headers, state = len(lines) - len(states) + 1, states[-1]
    for kept in reversed(range(len(states) - 1)):
        state = apply(state, UNDO)
        if kept % 11 == 0:
            assert state == read_acta("\n".join(lines[: headers + kept])).state
    assert (state.score, state.games, state.entry, state.has_play) == ((0, 0), (0, 0), None, False)


def test_scores_stay_in_range_and_cuarentas_even(states):
    for state in states:
        highest = state.rules.target if state.is_over else state.rules.target - 1
        assert all(0 <= figure <= highest for figure in state.score)
        assert state.rules.game == "truc" or all(figure % 2 == 0 for figure in state.score)


def test_a_whole_hand_is_refused_or_ends_exactly_one_hand_with_its_truc_paid():
    chance, taken = random.Random(0), 0
    for state in (state for seed in range(20) for state in random_match("truc", seed)):
        envido, winner = chance.choice(["-", "A:1", "B:2", "A:4", "B:falta"]), chance.choice("AB")
        try:
            entries = expand(state, f"mano {envido} {winner}:{chance.randint(1, 4)}")
            after = replay(state, entries)
        except Refusal:
            continue
        taken += 1
        effects = [step.effect for _, step in islice(after.history(), len(entries) - entries.count(UNDO))]
        assert [effect.closed_hand for effect in effects] == [True] + [False] * (len(effects) - 1)
        assert after.effect.closed_game or (after.effect.awards[-1].side, after.effect.awards[-1].reason) == (
            winner,
            "truc",
        )
    assert taken > 100

"""A whole hand against the same hand finished call by call, from open hands under random rules."""

import random
from itertools import product

import pytest

from rules_engine.entries import Entry
from rules_engine.errors import Refusal
from rules_engine.games import GAMES
from rules_engine.match import after_tap, apply, expand, offered, parse, replay, start
from rules_engine.truc.hand import EnvidoPhase

TRUC = GAMES["truc"]
ENVIDOS = ["-", *(f"{side}:{bid}" for side in "AB" for bid in (1, 2, 4, 6, 8, "falta"))]
TRUCS = ["pardas", *(f"{side}:{figure}" for side in "AB" for figure in (1, 2, 3, 4, 9, "fora"))]
PAYS = {"valencia": (1, 2, 3, 4), "balear": (1, 3, 6, 9)}
ODDS = {"reparte": 0, "envido": 4, "vuelvo": 3, "truc": 3, "retruc": 3, "quiero": 3}


def next_call(state, chance):
    entries = list(offered(state))
    return chance.choices(entries, [ODDS.get(entry.verb, 1) for entry in entries])[0]


def open_hand(chance):
    options = {option.name: chance.choice(option.values) for option in TRUC.options if option.agreeable}
    state = start(TRUC.rules(options=options))
    figures = (chance.choice([0, 5, 12, 13, 20, 22, 23]) for _side in "AB")
    state = apply(state, parse(state.rules, "marcador {}-{}".format(*figures)))
    for _ in range(chance.randint(0, 6)):
        entry = next_call(state, chance) if chance.random() < 0.9 else Entry("nota", text="Señas de Begoña")
        if not (after := apply(state, entry)).effect.closed_hand:
            state = after
    return state


def played_out(state, chance):
    """Returns the state once the hand closes, and the whole hand that a judge who watched it would tap."""
    while not state.effect.closed_hand:
        state = apply(state, next_call(state, chance))
    envido, truc = "-", "-" if state.results else "pardas"
    for entry, after in state.history():
        for award in after.effect.awards:
            if award.reason == "envido":
                envido = f"{award.side}:{after.effect.worth or 'falta'}"
            else:
                hand = after.previous.hand
                figure = (
                    hand.verdict.worth if hand.verdict else (*PAYS[state.rules["ladder"]], None)[hand.truc.accepted]
                )
                truc = f"{award.side}:{figure or 'fora'}"
        if entry.verb == "marcador":
            break
    return state, f"mano {envido} {truc}"


def outcome(state):
    return state.score, state.games, state.results, state.ending, state.hand


def hands_closed(state):
    return sum(after.effect.closed_hand for _entry, after in state.history())


@pytest.mark.parametrize("seed", range(4))
def test_a_whole_hand_scores_as_its_calls_would(seed):
    chance = random.Random(seed)
    for _ in range(60):
        state = open_hand(chance)
        for _ in range(4):
            by_calls, tap = played_out(state, chance)
            sheet = [str(entry) for entry, _after in by_calls.history()][::-1]
            whole = after_tap(state, tap)
            assert whole, (sheet, tap)
            assert outcome(whole) == outcome(by_calls), (sheet, tap)


@pytest.mark.parametrize("seed", range(4))
def test_any_whole_hand_closes_just_this_hand_as_it_says_or_is_refused_with_a_remedy_that_does(seed):
    chance = random.Random(seed)
    for _ in range(15):
        state = open_hand(chance)
        for envido, truc in product(ENVIDOS, TRUCS):
            try:
                after = replay(state, expand(state, f"mano {envido} {truc}"))
            except Refusal as refusal:
                remedy = refusal.remedy
            else:
                assert (hands_closed(after), after.effect.closed_hand) == (1, True)
                check_awards(after, envido, truc, is_envido_paid=state.hand.envido.phase is EnvidoPhase.PAID)
                continue
            if remedy and (mended := after_tap(state, remedy)):
                assert hands_closed(mended) == 1
                check_awards(mended, envido, remedy.split()[-1], is_envido_paid=False)


def check_awards(state, envido, truc, *, is_envido_paid):
    """Checks that each half went to the pair that the judge named, unless the envido ended the cama before the truc."""
    awards = {award.reason: award for _entry, after in state.history() for award in after.effect.awards}
    if envido != "-" or not is_envido_paid:
        assert (awards["envido"].side if "envido" in awards else "-") == envido[0]
    if not state.results and truc not in ("pardas", "-"):
        assert f"{awards['truc'].side}:{awards['truc'].points}" == truc

"""Works out what an envido pays."""

from dataclasses import dataclass

from rules_engine.truc.hand import Envido, State
from rules_engine.truc.table import ENVIDO_STEP, in_buenas


@dataclass(frozen=True, slots=True)
class Stake:
    bid: int | None  # None is the whole cama
    pays: int | None  # after the cap


def leader_lacks(state: State) -> int:
    return state.rules.target - max(state.score)


def capped(state: State, bid: int) -> Stake:
    return Stake(bid, min(bid, leader_lacks(state)) if state.rules.is_on("envido_cap") else bid)


def falta_stake(state: State) -> Stake:
    if state.rules["falta_in_malas"] == "cama" and not in_buenas(state.rules, max(state.score)):
        return Stake(None, None)
    return capped(state, leader_lacks(state))


def if_accepted(state: State, envido: Envido) -> Stake:
    return falta_stake(state) if envido.falta else capped(state, envido.stake_after(envido.calls))


def if_refused(state: State, envido: Envido) -> Stake:
    calls_before_the_last = envido.calls if envido.falta else envido.calls - 1
    return capped(state, max(1, envido.stake_after(calls_before_the_last)))


def call_limit(state: State) -> int | None:
    return None if state.rules["envido_calls"] == "any" else state.rules.number("envido_calls")


def is_payable(state: State, piedras: int) -> bool:
    """Returns whether some run of calls pays that many piedras at this score."""
    if state.rules.is_on("envido_amounts"):
        return piedras > 0 and capped(state, piedras).pays == piedras
    limit = call_limit(state)
    calls = max(1, -(-piedras // ENVIDO_STEP))  # the fewest that bid as much
    stakes = (capped(state, 1), capped(state, ENVIDO_STEP * min(calls, limit or calls)), falta_stake(state))
    return any(stake.pays == piedras for stake in stakes)


def payable_amounts(state: State) -> list[int]:
    return [piedras for piedras in range(1, state.rules.target + 1) if is_payable(state, piedras)]

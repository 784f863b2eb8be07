"""Describes a cama as a race, for winning chances."""

from rules_engine.options import Rules
from rules_engine.race import Gain, Gains, Race
from rules_engine.state import MatchState
from rules_engine.truc import stakes
from rules_engine.truc.hand import Envido, State, TrucHand
from rules_engine.truc.table import rung_worth

# Times in 100 hands, by both pairs together: `python -m tests.calibration --counts`.
TRUCS = {0: 58.4, 1: 29.4, 2: 10.0, 3: 1.2, 4: 0.4}  # by the rungs accepted
ENVIDOS = {  # accepted, and refused
    Envido(calls=1): (21.5, 42.0),
    Envido(calls=2): (4.0, 1.5),
    Envido(calls=3): (0.5, 0),
    Envido(calls=1, falta=True): (0.3, 1.0),
    Envido(calls=2, falta=True): (0.3, 0.1),
}


def gains(rules: Rules) -> Gains:
    worths = ((times, rung_worth(rules, rung)) for rung, times in TRUCS.items())
    takes_match = rules["joc_fora"] == "match"
    trucs = [Gain(times, worth or rules.target, takes_match and worth is None) for times, worth in worths]
    # What an envido pays depends on the leader's score alone.
    by_lead = [trucs + _envidos(MatchState(rules, TrucHand(), (lead, 0))) for lead in range(rules.target)]
    return lambda score: by_lead[max(score)]


def _envidos(state: State) -> list[Gain]:
    limit = stakes.call_limit(state)
    if limit == 0:
        return []
    must_accept = state.rules.is_on("must_accept") and stakes.leader_lacks(state) == 1
    found = []
    for envido, (accepted, refused) in ENVIDOS.items():
        if limit and envido.calls > limit:  # only the falta is left to raise with
            envido = Envido(calls=limit, falta=True)
        if_accepted = stakes.if_accepted(state, envido)
        if_refused = if_accepted if must_accept else stakes.if_refused(state, envido)
        found += [
            Gain(accepted, if_accepted.pays or state.rules.target),
            Gain(refused, if_refused.pays or state.rules.target),
        ]
    return found


RACE = Race(gains, describes=lambda rules: not rules.is_on("envido_amounts"))

"""Works out the entries that take a hand from where the sheet has it to the result that the judge gives.

A result agrees with the sheet if some way of playing on leads to it, or if it only adds an envido that is past.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product, takewhile

from rules_engine.entries import UNDO, Entry
from rules_engine.errors import Code, Refusal
from rules_engine.sides import Side, added
from rules_engine.state import Effect
from rules_engine.truc import stakes
from rules_engine.truc.hand import EnvidoPhase, State, Verdict, side_of
from rules_engine.truc.table import ENVIDO_RULE, ENVIDO_STEP, JOC_FORA, RUNGS, TRUC_RULE, rung_worth

Play = Callable[[State, Entry], State]

THREE_PARDAS = Verdict(None, 0)
OPEN = (EnvidoPhase.UNANSWERED, EnvidoPhase.ACCEPTED)


@dataclass(frozen=True, slots=True)
class EnvidoWon:
    winner: Side
    bid: int | None  # none for the falta

    def pays(self, state: State) -> int | None:
        return (stakes.falta_stake(state) if self.bid is None else stakes.capped(state, self.bid)).pays


def finishing_entries(play: Play, state: State, envido: EnvidoWon | None, truc: Verdict | None) -> list[Entry]:
    """Returns the entries that bring the open hand to that result.

    Without `truc` the hand stays open, unless the envido is all that it lacks.
    """
    hand = state.hand
    if state.is_over or state.suspended:  # or an envido that is past could be put before that
        raise Refusal(Code.MATCH_OVER) if state.is_over else Refusal(Code.SUSPENDED)
    if hand.verdict and truc and not _is_the_verdict(state, truc):
        raise Refusal(Code.TANTOS_PENDING, TRUC_RULE, "other_truc")
    rest = _truc_entries(state, truc) if truc and not hand.verdict else []
    entries = _with_envido(play, state, envido, truc, rest)
    if hand.truc.rung and "truc" in entries[-1].words:  # by points, since no calls lead there
        raise Refusal(Code.HAND_IN_PROGRESS, TRUC_RULE, "whole_hand")
    return entries


def _with_envido(
    play: Play, state: State, envido: EnvidoWon | None, truc: Verdict | None, rest: list[Entry]
) -> list[Entry]:
    hand = state.hand
    if envido is None:
        if hand.envido.phase in OPEN:
            raise Refusal(Code.TANTOS_PENDING, ENVIDO_RULE, "whole_hand")
        return rest
    if hand.envido.phase is EnvidoPhase.PAID:
        _check_is_the_paid_one(state, envido, has_truc=bool(truc))
        return rest
    if hand.envido.phase is EnvidoPhase.ACCEPTED:
        _check_is_the_accepted_one(state, envido)
        return paying(play, state, [Entry("gana-envido", (envido.winner,))], rest)
    if hand.envido.phase is EnvidoPhase.UNANSWERED or _needs_throwing_in(state, envido, truc):
        for calls in _ways_to_call(state, envido, truc):
            if _leads_to(play, state, calls, envido, truc):
                return paying(play, state, calls, rest)
    if hand.envido.phase is EnvidoPhase.UNANSWERED:
        raise Refusal(Code.WRONG_POINTS, ENVIDO_RULE, "unanswered", side=envido.winner)
    return _with_past_envido(play, state, envido, rest)


def _is_the_verdict(state: State, truc: Verdict) -> bool:
    if truc == THREE_PARDAS and state.rules["three_pardas"] == "mano":
        truc = Verdict(side_of(state.hand.mano), rung_worth(state.rules, state.hand.truc.accepted))
    return truc == state.hand.verdict


def _check_is_the_paid_one(state: State, envido: EnvidoWon, *, has_truc: bool) -> None:
    paid = state.hand.envido
    piedras = paid.amounts[-1] or 0
    before = replace(state, score=added(state.score, envido.winner, -piedras))
    if not (has_truc and paid.winner is envido.winner and envido.pays(before) == piedras):
        raise Refusal(Code.ENVIDO_ALREADY_CALLED, ENVIDO_RULE, "paid", side=str(paid.winner), worth=piedras)


def _check_is_the_accepted_one(state: State, envido: EnvidoWon) -> None:
    worth = stakes.if_accepted(state, state.hand.envido).pays
    if worth is None and envido.pays(state) is not None:
        raise Refusal(Code.WRONG_POINTS, ENVIDO_RULE, "accepted_cama")
    if worth is not None and envido.pays(state) != worth:
        raise Refusal(Code.WRONG_POINTS, ENVIDO_RULE, "accepted", worth=worth)


def _may_throw_in(state: State, envido: EnvidoWon, truc: Verdict | None) -> bool:
    return truc == Verdict(envido.winner, rung_worth(state.rules, state.hand.truc.accepted))


def _needs_throwing_in(state: State, envido: EnvidoWon, truc: Verdict | None) -> bool:
    """Returns whether a pair must throw in over an envido, the only way to lose its own unanswered truc at the rung
    below.
    """
    return (
        _may_throw_in(state, envido, truc)
        and state.hand.truc.unanswered
        and state.hand.truc.caller is not envido.winner
    )


def _ways_to_call(state: State, envido: EnvidoWon, truc: Verdict | None) -> Iterator[list[Entry]]:
    """Runs of raises with their answer, the shortest first. Not all are legal."""
    loser, called = envido.winner.rival, state.hand.envido
    endings = ["me-voy"] if _needs_throwing_in(state, envido, truc) else ["quiero", "no-quiero", "me-voy"]
    faltas = ([], ["falta"]) if envido.bid or state.hand.envido.falta else (["falta"], [])
    most_raises = (envido.pays(state) or 0) // ENVIDO_STEP + 1
    for falta, raises, ending in product(faltas, range(most_raises + 1), endings):
        verbs = ["vuelvo"] * raises + falta
        if raises and state.hand.envido.phase is EnvidoPhase.NOT_CALLED:
            verbs[0] = "envido"
        if ending == "quiero":
            yield [*_in_turn(state.hand.awaited_by or loser, [*verbs, ending]), Entry("gana-envido", (envido.winner,))]
        else:
            yield [*_in_turn(state.hand.awaited_by or loser, verbs), Entry(ending, (loser,))]
    if called.caller and envido.bid and (more := envido.bid - called.stake_after(called.calls)) > 0:  # by naming it
        named = Entry("vuelvo", (called.caller.rival, str(more)))
        yield [named, Entry("quiero", (called.caller,)), Entry("gana-envido", (envido.winner,))]


def _leads_to(play: Play, state: State, calls: list[Entry], envido: EnvidoWon, truc: Verdict | None) -> bool:
    try:
        effect = _after(play, state, calls).effect
    except Refusal:
        return False
    paid = [award.reason for award in effect.awards]  # throwing in pays the truc too
    is_truc_right = "truc" not in paid or _may_throw_in(state, envido, truc)
    return "envido" in paid and effect.worth == envido.pays(state) and is_truc_right


def _with_past_envido(play: Play, state: State, envido: EnvidoWon, rest: list[Entry]) -> list[Entry]:
    *later, earliest = _places_for_envido(play, state, rest)
    for before, then, after in later:
        try:
            return before + paying(play, then, recording(then, envido), after)
        except Refusal:
            continue
    before, then, after = earliest
    return before + paying(play, then, recording(then, envido), after)


def _places_for_envido(play: Play, state: State, rest: list[Entry]) -> Iterator[tuple[list[Entry], State, list[Entry]]]:
    """Yields the places for an envido, the least disturbing first.

    Each has the entries before it, the state that they leave, and the entries after it.
    """
    yield [], state, rest
    if len(rest) > 1:  # once the truc's calls are answered
        yield rest[:-1], _after(play, state, rest[:-1]), rest[-1:]
    moved: list[Entry] = []
    for entry, after in takewhile(lambda step: step[1].hand.begun, state.history()):
        moved = [entry, *moved]
        yield [UNDO] * len(moved), after.previous or after, moved + rest


def recording(state: State, envido: EnvidoWon) -> list[Entry]:
    pays = envido.pays(state)
    if pays is not None:
        return [Entry("piedras", (envido.winner, "envido", str(pays)))]
    # A falta in malas has no amount, so it goes by its calls.
    calls = _in_turn(state.hand.awaited_by or envido.winner.rival, ["falta", "quiero"])
    return [*calls, Entry("gana-envido", (envido.winner,))]


def paying(play: Play, state: State, envido: list[Entry], rest: list[Entry]) -> list[Entry]:
    """Returns the envido's entries with the rest.

    An envido that ends the hand voids the truc, so then only notes, warnings and the seating are kept.
    """
    if _after(play, state, envido).effect.closed_hand:
        return [entry for entry in rest if entry.verb in ("nota", "amonesta", "asientos", "premio")] + envido
    return envido + rest


def _truc_entries(state: State, result: Verdict) -> list[Entry]:
    truc, winner = state.hand.truc, result.winner
    if winner is None:
        return [*_in_turn(truc.caller or Side.A, ["quiero"] * truc.unanswered), Entry("pardas")]
    by_points = [Entry("piedras", (winner, "truc", str(result.worth)))]
    if result.worth is not None and not (truc.rung or state.hand.tricks):
        return by_points
    if truc.unanswered and truc.caller is winner and result.worth == rung_worth(state.rules, truc.accepted):
        return [Entry("no-quiero", (winner.rival,))]
    rung = next(
        (rung for rung in range(truc.rung, JOC_FORA + 1) if rung_worth(state.rules, rung) == result.worth), None
    )
    if rung is None:
        return by_points  # refused: the calls on the sheet say otherwise
    raises = RUNGS[truc.rung : rung]
    calls = [*raises, "quiero"] if raises or truc.unanswered else []
    return [*_in_turn(truc.caller or winner.rival, calls), Entry("gana", (winner,))]


def _in_turn(last_caller: Side, verbs: Iterable[str]) -> list[Entry]:
    return [Entry(verb, (last_caller if turn % 2 else last_caller.rival,)) for turn, verb in enumerate(verbs)]


def _after(play: Play, state: State, entries: Iterable[Entry]) -> State:
    for entry in entries:
        state = play(replace(state, effect=Effect()), entry)
    return state

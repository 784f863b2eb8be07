"""Defines what Truc remembers during a hand."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from rules_engine.sides import Side
from rules_engine.state import MatchState
from rules_engine.truc.table import ENVIDO_STEP, SEATS


class EnvidoPhase(Enum):
    NOT_CALLED = auto()
    UNANSWERED = auto()
    ACCEPTED = auto()
    PAID = auto()


@dataclass(frozen=True, slots=True)
class Envido:
    phase: EnvidoPhase = EnvidoPhase.NOT_CALLED
    caller: Side | None = None  # the last one
    calls: int = 0  # the envido and its vuelvos
    falta: bool = False
    winner: Side | None = None  # once it is paid
    amounts: tuple[int | None, ...] = ()  # then, what was bid and what that paid
    extras: tuple[int, ...] = ()  # for each call, how much more than the usual step it named

    def stake_after(self, calls: int) -> int:
        """Returns what the first so many calls bid together."""
        return ENVIDO_STEP * calls + sum(self.extras[:calls])


@dataclass(frozen=True, slots=True)
class Truc:
    rung: int = 0  # how many have been called
    caller: Side | None = None
    unanswered: bool = False

    @property
    def accepted(self) -> int:
        return self.rung - self.unanswered


@dataclass(frozen=True, slots=True)
class Verdict:
    """Describes how the truc was decided. The hand keeps it while an accepted envido is unsettled."""

    winner: Side | None  # nobody after three pardas
    worth: int | None  # none for the joc fora


@dataclass(frozen=True, slots=True)
class TrucHand:
    dealer: int = len(SEATS) - 1  # a place in SEATS
    envido: Envido = Envido()
    truc: Truc = Truc()
    tricks: tuple[Side | None, ...] = ()  # None is a parda
    cards: tuple[str, ...] = ()
    verdict: Verdict | None = None

    @property
    def mano(self) -> int:
        return (self.dealer + 1) % len(SEATS)

    @property
    def begun(self) -> bool:
        return self != self.dropped()

    @property
    def awaited_by(self) -> Side | None:
        """Returns the pair whose call must be answered next.

        An envido is answered before the truc that it interrupted.
        """
        if self.envido.phase is EnvidoPhase.UNANSWERED:
            return self.envido.caller
        return self.truc.caller if self.truc.unanswered else None

    def turn_of(self, seat: int) -> int:
        """Returns a seat's turn in this hand, from 0 for the mano."""
        return (seat - self.mano) % len(SEATS)

    def dropped(self) -> "TrucHand":
        return TrucHand(self.dealer)

    def passed(self) -> "TrucHand":
        return TrucHand(self.mano)


State = MatchState[TrucHand]


def side_of(seat: int) -> Side:
    return Side(SEATS[seat][0])


def with_envido(state: State, envido: Envido) -> State:
    return replace(state, hand=replace(state.hand, envido=envido))


def with_truc(state: State, truc: Truc) -> State:
    return replace(state, hand=replace(state.hand, truc=truc))

"""Defines what goes into the pairing of one round, and what comes out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from tournament.formats.plan import Origin, PlannedMatch, Source


class Obstacle(StrEnum):
    TOO_FEW = "too_few"
    EXHAUSTED = "exhausted"  # every pairing holds a rematch or a second bye
    BYE_NOT_NEEDED = "bye_not_needed"  # the field is even
    BYE_NOT_PLAYING = "bye_not_playing"
    SECOND_BYE = "second_bye"


class NoPairingError(Exception):
    def __init__(self, code: Obstacle) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Field:
    """Describes a stage before its next round. A late pair needs only a place in `entrants`."""

    entrants: Sequence[int]  # best first: the seed order, and later the standings
    wins: Mapping[int, int] = field(default_factory=dict)
    met: Collection[tuple[int, int]] = ()
    had_bye: Collection[int] = ()  # a pair is listed once for each bye
    withdrawn: Collection[int] = ()
    newcomers: Collection[int] = ()  # they have just joined or come back, so they get the bye only if nobody else can
    losses: Mapping[int, int] = field(default_factory=dict)

    def playing(self) -> list[int]:
        present = (entrant for entrant in self.entrants if entrant not in self.withdrawn)
        return sorted(present, key=lambda entrant: -self.wins.get(entrant, 0))


@dataclass(frozen=True, slots=True)
class NextRound:
    """Holds what a format may need to pair a round, as plain values that can go to another process."""

    number: int
    round_count: int | None  # the stage's, if its settings say so
    advance: int | None
    options: Mapping[str, int]
    clubs: Mapping[int, str]  # by entrant
    random_seed: int
    bye: int | None = None  # the entrant that the organizer has chosen to rest


@dataclass(frozen=True, slots=True)
class Pairing:
    matches: tuple[tuple[int, int], ...]  # the leaders' first, and the better placed pair as side A
    bye: int | None = None


def plan_round(
    pairing: Pairing, seed_of: Mapping[int, int], round_number: int, first_number: int
) -> list[PlannedMatch]:
    """Returns a pairing as matches to store, the bye last. `seed_of` gives each entrant's seed."""
    sources = [(Source(Origin.SEED, seed_of[a]), Source(Origin.SEED, seed_of[b])) for a, b in pairing.matches]
    if pairing.bye is not None:
        sources.append((Source(Origin.SEED, seed_of[pairing.bye]), Source(Origin.BYE)))
    return [PlannedMatch(number, round_number, pair) for number, pair in enumerate(sources, first_number)]

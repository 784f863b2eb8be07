"""Defines what a format must say, and two families of formats: brackets, and rounds paired one at a time.

The rest of Tanteo asks a stage's format what it does, and never which one it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from rules_engine.vocabulary import Translator
from tournament.formats.draw import bracket_clashes, draw_bracket, draw_order, draw_qualifiers
from tournament.formats.pairing import Field, NextRound, Pairing
from tournament.formats.placings import Placing, rank_by_progress
from tournament.formats.plan import PlannedMatch, Section
from tournament.formats.qualifiers import Qualifier
from tournament.formats.resolve import Node
from tournament.formats.seeding import bracket_order
from tournament.formats.tiebreaks import GROUP_TIEBREAKS, Result, Tiebreak


@dataclass(frozen=True, slots=True)
class FormatOption:
    """Declares a whole number that one format asks for. Its form field, API field, audit and export follow."""

    name: str
    label: str  # in English, marked with `gettext_noop`
    explanation: ClassVar[str] = ""  # for the public, where the title does not say how it goes
    default: int
    least: int
    most: int


class StageSettings(Protocol):
    """Lists what a format may read of a stage. The `Stage` model has it all."""

    @property
    def advance(self) -> int | None: ...
    @property
    def group_count(self) -> int: ...
    @property
    def legs(self) -> int: ...
    @property
    def swiss_rounds(self) -> int | None: ...
    @property
    def third_place(self) -> bool: ...
    @property
    def second_final(self) -> bool: ...
    @property
    def option_values(self) -> Mapping[str, int]: ...
    def club_keys(self) -> Mapping[int, str]: ...


class PlaySoFar(Protocol):
    """Lists what a format may read of a stage's published matches. Each part is loaded only if it is read."""

    @property
    def members(self) -> Collection[int]: ...
    @property
    def withdrawn(self) -> Collection[int]: ...
    @property
    def results(self) -> Sequence[Result]: ...
    @property
    def rounds_played(self) -> int: ...


class Misfit(NamedTuple):
    """Says why a stage cannot be played as it is set up."""

    code: str
    message: str


class Lot(NamedTuple):
    """Says how a stage is to be drawn."""

    seeded: int | None  # how many pairs keep their seed: 0 for a random draw, None for all
    random_seed: int
    is_fed: bool  # the pairs have qualified from an earlier stage


class Format(ABC):
    """Describes one way to play a stage. It holds no state: a stage's settings are passed in."""

    name: ClassVar[str]  # as it is stored, and given in the API
    title: ClassVar[str]  # in English, marked with `gettext_noop`
    explanation: ClassVar[str] = ""  # for the public, where the title does not say how it goes
    settings: ClassVar[tuple[str, ...]] = ()  # the fields of `Stage` that it reads and other formats do not
    options: ClassVar[tuple[FormatOption, ...]] = ()
    tiebreaks: ClassVar[tuple[Tiebreak, ...]] = GROUP_TIEBREAKS  # unless the organizer chooses others

    is_bracket: ClassVar[bool] = False  # its matches feed one another, and are drawn as a tree
    has_losers_side: ClassVar[bool] = False
    has_groups: ClassVar[bool] = False  # its pairs are dealt into groups, in which all play all
    has_home_sides: ClassVar[bool] = False
    pairs_by_round: ClassVar[bool] = False  # each round is paired once the one before has ended
    has_table: ClassVar[bool] = True  # it ranks by tiebreaks, or else by `placings`
    bye_is_a_win: ClassVar[bool] = False
    stops_at_qualifiers: ClassVar[bool] = False  # it ends when `advance` pairs are left

    def stage_title(self, *, has_several_groups: bool) -> str:
        """Returns what a stage with no name is called, in English."""
        return self.title

    def misfit(self, stage: StageSettings, size: int, translator: Translator) -> Misfit | None:
        """Returns why that many pairs cannot play the stage, if they cannot."""
        return None

    def seed_order(self, stage: StageSettings, field: Sequence[Qualifier], lot: Lot) -> Sequence[int]:
        """Draws the stage, and returns its entrants from the first seed to the last."""
        return draw_order([each.entrant for each in field], seeded=lot.seeded, random_seed=lot.random_seed)

    def who_meets_whom(self, stage: StageSettings, order: Sequence[int]) -> Hashable:
        """Returns a value that is equal for two seed orders that give the same matches."""
        return tuple(order)

    def club_clashes(self, stage: StageSettings, order: Sequence[int]) -> int:
        """Returns how many matches between clubmates a seed order makes certain."""
        return 0

    def round_count(self, stage: StageSettings, size: int) -> int | None:
        """Returns how many rounds will be paired, if the settings say so."""
        return None

    def is_over(self, stage: StageSettings, play: PlaySoFar) -> bool:
        """Returns whether the stage has ended, given that none of its matches is open."""
        return True

    def is_final(self, match: PlannedMatch, rounds_left: int | None) -> bool:
        """Returns whether a match is played by the final's rules."""
        return match.section is Section.MAIN and rounds_left == 0

    def placings(
        self,
        stage: StageSettings,
        plan: Iterable[PlannedMatch],
        nodes: Mapping[int, Node],
        entrants: Sequence[int],
        withdrawn: Collection[int],
    ) -> list[Placing]:
        """Ranks the pairs of a format that has no table, best first."""
        return rank_by_progress(plan, nodes, entrants)


class BracketPlan(NamedTuple):
    matches: list[PlannedMatch]
    ends_in_a_final: bool = True


class Bracket(Format):
    """Describes a format whose matches are all laid out at the draw, and feed one another."""

    is_bracket = True
    has_table = False

    @abstractmethod
    def plan(self, stage: StageSettings, size: int, qualifiers: int) -> BracketPlan:
        """Lays out the matches of `size` pairs, of whom `qualifiers` go on to a later stage."""

    def seed_order(self, stage: StageSettings, field: Sequence[Qualifier], lot: Lot) -> Sequence[int]:
        if lot.is_fed and lot.seeded is None:
            return draw_qualifiers(field, stage.club_keys()).order
        entrants, apart = [each.entrant for each in field], kept_apart(stage, field, lot)
        return draw_bracket(entrants, apart, seeded=lot.seeded, random_seed=lot.random_seed).order

    def who_meets_whom(self, stage: StageSettings, order: Sequence[int]) -> Hashable:
        seeds = bracket_order(2 ** (len(order) - 1).bit_length())
        lines: list[Hashable] = [order[seed - 1] if seed <= len(order) else None for seed in seeds]
        while len(lines) > 1:
            lines = [frozenset(pair) for pair in zip(lines[::2], lines[1::2], strict=True)]
        return lines[0]

    def club_clashes(self, stage: StageSettings, order: Sequence[int]) -> int:
        return bracket_clashes(order, stage.club_keys())


class RoundByRound(Format):
    """Describes a format that pairs each round once the one before has ended."""

    pairs_by_round = True
    allows_rematches: ClassVar[bool] = True  # and second byes

    @abstractmethod
    def pair_round(self, field: Field, next_round: NextRound) -> Pairing:
        """Pairs a round, or raises `NoPairingError`. A large field is paired in another process."""

    @abstractmethod
    def is_over(self, stage: StageSettings, play: PlaySoFar) -> bool: ...

    @abstractmethod
    def plays_again(self, stage: StageSettings, *, size: int, last_round: int, losses: int) -> bool:
        """Returns whether a pair with that many losses has another round to wait for."""


def kept_apart(stage: StageSettings, field: Sequence[Qualifier], lot: Lot) -> Mapping[int, str]:
    """Returns a label for each entrant, which a draw spreads out. Former group-mates matter more than clubmates."""
    if lot.is_fed and len({each.group for each in field}) > 1:
        return {each.entrant: str(each.group) for each in field}
    return stage.club_keys()

"""Loads a stored stage for `resolve` to read."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet
from django.utils.functional import cached_property

from rules_engine.sides import Side, leader
from tournament.core.selectors.prepared import prepared
from tournament.formats.plan import Origin
from tournament.formats.resolve import Gap, LoggedPlay, Node, Seat, State
from tournament.models import Match, Seed, Slot, Stage

_FROM_A_MATCH = [origin.value for origin in Origin if origin not in (Origin.SEED, Origin.BYE)]


def play_of(match: Match) -> LoggedPlay | None:
    if not match.has_play:
        return None
    over = bool(match.ending) and not match.awaits_confirmation
    return LoggedPlay(over, leader((match.games_a, match.games_b)) if over else None, match.awaits_confirmation)


def withdrawn_from(stage: Stage) -> set[int]:
    """Returns the pairs that have left a stage.

    That includes those who left once it had ended, since a correction can open one of their matches again.
    """
    return {entrant for (entrant,) in _gone(stage.pk)}


class StoredBracket:
    """Loads a match when it is first visited, so the cost of a result does not grow with the stage."""

    def __init__(self, stage: Stage, *, whole: bool = False) -> None:
        self.stage = stage
        self.whole = whole
        self.slots: dict[int, list[Slot]] = {}  # by match number; each holds its match
        self._seeds: dict[int, int] = dict(stage.seeds.values_list("number", "entrant_id")) if whole else {}
        if whole:
            self._load(_with_matches(stage.slots.all()))

    def preload(self, numbers: Collection[int]) -> None:
        """Loads these matches in two queries, for a change that is known to touch many."""
        if len(numbers) > 1 and not self.whole:
            self._load(_with_matches(Slot.objects.filter(match__stage=self.stage, match__number__in=numbers)))
            self._seeds = dict(self.stage.seeds.values_list("number", "entrant_id"))

    def match(self, number: int) -> Match:
        if number not in self.slots:
            self._load(_slots_of(self.stage.pk, number))
        return self.slots[number][0].match

    def node(self, number: int) -> Node:
        match = self.match(number)
        a, b = self.slots[number]
        winner = Side(match.winner) if match.winner else None
        return Node(
            number,
            (a.source, b.source),
            play_of(match),
            (a.seat, b.seat),
            State(match.state),
            winner,
            frozenset(Side(slot.side) for slot in (a, b) if slot.forfeit),
            self.stage.is_winners_side(match.section),
        )

    def followers(self, number: int) -> Iterable[int]:
        if self.whole or not self.stage.system.is_bracket:  # every match is queued already, or none feeds another
            return ()
        return [follower for (follower,) in _fed_by(self.stage.pk, number)]

    def seed(self, number: int) -> Seat:
        if number not in self._seeds and not self.whole:
            self._seeds.update(_seed(self.stage.pk, number))
        return self._seeds.get(number, Gap.BYE)

    def has_withdrawn(self, entrant: int) -> bool:
        return entrant in self._withdrawn

    @cached_property
    def _withdrawn(self) -> set[int]:
        return withdrawn_from(self.stage)

    def _load(self, slots: Iterable[Slot]) -> None:
        for slot in slots:
            self.slots.setdefault(slot.match.number, []).append(slot)


def _with_matches(slots: QuerySet[Slot]) -> QuerySet[Slot]:
    return slots.select_related("match").order_by("side")


@prepared
def _slots_of(stage: int, match_number: int) -> QuerySet[Slot]:
    return _with_matches(Slot.objects.filter(match__stage=stage, match__number=match_number))


@prepared
def _fed_by(stage: int, match_number: int) -> QuerySet[Slot, tuple[int]]:
    fed = Slot.objects.filter(stage=stage, source_number=match_number, origin__in=_FROM_A_MATCH)
    return fed.values_list("match__number")


@prepared
def _seed(stage: int, number: int) -> QuerySet[Seed, tuple[int, int]]:
    return Seed.objects.filter(stage=stage, number=number).values_list("number", "entrant_id")


@prepared
def _gone(stage: int) -> QuerySet[Seed, tuple[int]]:
    return Seed.objects.filter(Q(withdrawn=True) | Q(entrant__withdrawn=True), stage=stage).values_list("entrant_id")

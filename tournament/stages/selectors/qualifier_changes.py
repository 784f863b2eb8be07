"""Compares the pairs that a stage was drawn from with those that it would be drawn from now."""

from django.utils.functional import cached_property

from tournament.formats.qualifiers import Qualifier
from tournament.models import Stage
from tournament.stages.selectors.drawing import misfit, seed_order
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import CHAIN_ROLES


class QualifierChanges:
    """Works out how the qualifiers of a drawn stage have changed. Pairs are entrants' ids."""

    def __init__(self, progress: Progress, stage: Stage) -> None:
        self.stage = stage
        self.drawn = progress.standings(stage).members
        fed = {
            pk: each for feeder in progress.feeders(stage) for pk, each in progress.standings(feeder).members.items()
        }
        self.members = self.drawn | fed
        by_number = {member.number: pk for pk, member in self.members.items()}
        self.then = [by_number[number] for number in stage.proposed if number in by_number]
        self.now = {each.entrant: each for each in progress.proposal(stage)}
        is_consolation = stage.role == Stage.Role.CONSOLATION
        self.awaited = progress.early_losers(stage).awaited if is_consolation else set()
        self.takes_more = not (is_consolation and progress.standings(stage).is_complete)

    @cached_property
    def joining(self) -> list[int]:
        had_a_place = set(self.then) | {pk for pk, member in self.drawn.items() if not member.withdrawn}
        return [pk for pk in self.now if self.takes_more and pk not in had_a_place and not self.members[pk].has_left]

    @cached_property
    def leaving(self) -> list[int]:
        """Returns the pairs that no longer have a place.

        In a published draw, one that has withdrawn is named only where another can have its seat.
        """
        gone = [pk for pk in self.then if pk in self.drawn and pk not in self.now and pk not in self.awaited]
        if self.joining or not self.stage.is_published:
            return gone
        return [pk for pk in gone if not (self.drawn[pk].withdrawn or self.drawn[pk].has_left)]

    @cached_property
    def replacements(self) -> dict[int, int]:
        """Maps each pair that leaves to the one that takes its seat: one of its own group before any other."""
        free, found = [pk for pk in self.joining if pk not in self.drawn], dict[int, int]()
        for among_mates in (True, False):
            for gone in (pk for pk in self.leaving if pk not in found):
                fitting = (pk for pk in free if not among_mates or self.members[pk].group == self.members[gone].group)
                if new := next(fitting, None):
                    found[gone] = new
                    free.remove(new)
        return found

    @cached_property
    def moves(self) -> dict[int, int]:
        """Maps each pair that has lost its place in its group to the pair that has it now."""
        holders = {(each.group, each.place): each.entrant for each in self.now.values()}
        moves = {each.entrant: holders.get((each.group, each.place), 0) for each in self._as_placed_then}
        moves = {had: has for had, has in moves.items() if had != has}
        seated = self.drawn.keys() | self.replacements.values()
        return moves if moves.keys() == set(moves.values()) and moves.keys() <= seated else {}

    @cached_property
    def is_reseeded(self) -> bool:
        """Returns whether the same pairs come in another order, which would make another draw."""
        fields = [
            [each for each in field if each.entrant in self.drawn]
            for field in (self._as_placed_then, self.now.values())
        ]
        if fields[0] == fields[1] or misfit(self.stage, len(fields[0])):
            return False
        orders = (seed_order(self.stage, field, is_fed=True) for field in fields)
        then, now = (self.stage.system.who_meets_whom(self.stage, order) for order in orders)
        return then != now

    @property
    def is_any(self) -> bool:
        return bool(self.leaving or self.joining or self.is_reseeded)

    @property
    def can_be_followed(self) -> bool:
        """Returns whether changing only the pairs concerned would mend the draw."""
        return self.is_any and bool(self.leaving or self.moves or self.drawn.keys() & self.joining)

    @property
    def proposed_now(self) -> list[int]:
        """Returns today's qualifiers, as `Stage.proposed` holds them."""
        return [self.members[pk].number for pk in (*self.now, *(pk for pk in self.then if pk in self.awaited))]

    def named(self, entrants: list[int]) -> list[Member]:
        return [self.members[pk] for pk in entrants]

    @cached_property
    def _as_placed_then(self) -> list[Qualifier]:
        """Returns the qualifiers with the places that they had at the draw.

        Seeds go by place, so the pair that was seeded n-th had the place that the n-th has now.
        """
        order = [self.replacements.get(pk, pk) for pk in self.then]
        goes_by_place = self.stage.role in CHAIN_ROLES and self.stage.draw not in (Stage.Draw.RANDOM, Stage.Draw.GIVEN)
        if not goes_by_place or sorted(order) != sorted(self.now):
            return []
        return [Qualifier(pk, self.now[pk].group, now.place) for pk, now in zip(order, self.now.values(), strict=True)]

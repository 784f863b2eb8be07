"""Reads the first three places of the final ranking, once there is a champion."""

from dataclasses import dataclass

from django.db.models import QuerySet

from tournament.core.selectors.prepared import prepared
from tournament.models import Entrant, Stage
from tournament.rosters.names import players_beyond
from tournament.stages.selectors.consolations import consolation_winners, unfinished_consolations
from tournament.stages.selectors.progress import Progress, RankedPair
from tournament.stages.selectors.standing_rows import Member

MAX_ON_A_STEP = 2  # losing semifinalists share third place; a wider tie is left to the standings


@dataclass(frozen=True, slots=True)
class Podium:
    champion: Member
    second: list[Member]
    third: list[Member]
    unfinished: list[Stage]  # the consolations that are still to be played
    consolation_winners: list[tuple[Stage, Member]]

    @property
    def steps(self) -> list[list[tuple[Member, list[str]]]]:
        """Returns the steps from the top. Each pair comes with its players, unless its name gives them all already."""
        return [[(each, _players_of(each)) for each in step] for step in ([self.champion], self.second, self.third)]


def _players_of(member: Member) -> list[str]:
    return next((players_beyond(member.name, players) for (players,) in _players(member.entrant_id)), [])


@prepared
def _players(entrant: int) -> QuerySet[Entrant, tuple[list[str]]]:
    return Entrant.objects.filter(pk=entrant).values_list("players")


def has_final_ranking(progress: Progress) -> bool:
    """Returns whether the final ranking is shown. With one table it would only repeat that."""
    return progress.champion is not None and sum(stage.group_count for stage in progress.published) > 1


def podium_of(progress: Progress) -> Podium | None:
    champion = progress.champion
    if champion is None:
        return None
    steps = ([place for place in progress.ranking if place.rank == rank] for rank in (2, 3))
    second, third = (
        [place.member for place in step if _has_earned(progress, place)] if len(step) <= MAX_ON_A_STEP else []
        for step in steps
    )
    return Podium(champion, second, third, unfinished_consolations(progress), consolation_winners(progress))


def _has_earned(progress: Progress, place: RankedPair) -> bool:
    """Returns whether a pair stands on the podium.

    It does not while its last match is open, nor if nobody came to that, nor from the foot of a table that it left.
    """
    if place.stage.system.has_table or progress.tournament.is_historical:
        return not place.member.withdrawn
    rows = progress.standings(place.stage).rows[1]
    last_match = next(row.last_match for row in rows if row.member == place.member)
    return last_match is None or last_match.winner is not None

"""Works out how each pair's tournament has ended, or its part in a stage that is over."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from tournament.core.cache import RevisionCache
from tournament.models import Tournament
from tournament.pages.public.selectors.podium import podium_of
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.shared import shared_progress
from tournament.stages.selectors.standings import StageStandings


class Fate(StrEnum):
    CHAMPION = "champion"
    SECOND = "second"
    THIRD = "third"
    PLACED = "placed"  # in the final ranking, off the podium
    THROUGH = "through"
    OUT = "out"
    UNDECIDED = "undecided"  # a dead tie or a repechaje has yet to say


@dataclass(frozen=True, slots=True)
class PairEnding:
    fate: Fate
    rank: int
    among: int
    is_shared: bool
    stage: int | None = None  # the number of the stage that it is a place in; none for the final ranking
    group: tuple[int, str] | None = None  # its number and given name, where there are several


_endings: RevisionCache[dict[int, PairEnding]] = RevisionCache()


def ending_of(tournament: Tournament, number: int) -> PairEnding | None:
    """Returns how a pair has ended, if it has.

    While no stage is over this works out no table, so pairs' polls stay cheap.
    """
    return _endings.get(tournament, lambda: _all_endings(shared_progress(tournament))).get(number)


def _all_endings(progress: Progress) -> dict[int, PairEnding]:
    if podium := podium_of(progress):
        fates = dict.fromkeys(podium.third, Fate.THIRD) | dict.fromkeys(podium.second, Fate.SECOND)
        by_number = {member.number: fate for member, fate in (fates | {podium.champion: Fate.CHAMPION}).items()}
        ranking = progress.ranking
        sharing = Counter(place.rank for place in ranking)
        return {
            member.number: PairEnding(by_number.get(member.number, Fate.PLACED), rank, len(ranking), sharing[rank] > 1)
            for member, rank in ((place.member, place.rank) for place in ranking)
        }
    endings: dict[int, PairEnding] = {}
    for table in map(progress.standings, progress.chain):
        if table.is_complete:
            endings |= _in_stage(progress, table)
    return endings


def _in_stage(progress: Progress, table: StageStandings) -> dict[int, PairEnding]:
    stage, later = table.stage, table.next_main
    if later and later.is_published:  # the organizer may have drawn others than those proposed
        through, undecided = set(progress.standings(later).members), set[int]()
    elif later:
        qualification = table.qualification()
        through, undecided = {each.entrant for each in qualification.qualifiers}, progress.fates(table)[1]
    else:
        through, undecided = set(), set(table.members)
    endings = {}
    for rows in table.tables.values():
        sharing = Counter(row.rank for row in rows)
        for row in rows:
            member = table.members[row.entrant]
            fate = Fate.THROUGH if row.entrant in through else Fate.UNDECIDED if row.entrant in undecided else Fate.OUT
            group = (member.group, member.group_given) if stage.group_count > 1 else None
            endings[member.number] = PairEnding(fate, row.rank, len(rows), sharing[row.rank] > 1, stage.number, group)
    return endings

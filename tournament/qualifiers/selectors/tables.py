"""Reads a source's final ranking and its groups' tables, once they are final."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from string import ascii_lowercase

from django.utils.translation import gettext as _

from tournament.core.cache import RevisionCache
from tournament.core.errors import Problem
from tournament.formats.registry import formats_where
from tournament.matches.words import group_name
from tournament.models import Group, Stage, Tournament
from tournament.qualifiers.selectors.places import FINAL_RANKING, Levels
from tournament.rosters.names import search_key
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.selectors.standings import CHAIN_ROLES

Tables = dict[str, Levels]

_tables: RevisionCache[Tables] = RevisionCache()


def final_tables(source: Tournament, wanted: Collection[str]) -> Tables:
    """Returns those of the wanted tables that nothing left to play can change."""
    progress = Progress(source)
    found = {table: _levels(progress, table) for table in sorted(wanted)}
    return {table: levels for table, levels in found.items() if levels}


def watched_tables(source: Tournament, wanted: Collection[str]) -> Tables:
    """Returns the final tables from the cache, for a desk that asks every few seconds."""
    return _tables.get(source, lambda: final_tables(source, wanted), frozenset(wanted))


def groups_in(sources: Iterable[Tournament]) -> list[Group]:
    stages = Stage.objects.filter(
        tournament__in=sources,
        status=Stage.Status.PUBLISHED,
        format__in=formats_where(lambda each: each.has_groups),
        role__in=CHAIN_ROLES,
    )
    return list(Group.objects.filter(stage__in=stages).select_related("stage").order_by("stage__number", "number"))


def table_of(group: Group) -> str:
    return f"{group.stage.number}/{group.number}"


def table_called(source: Tournament, name: str, stage: int | None = None) -> str:
    """Returns the table of the first group with that name or, failing that, with that letter or number."""
    if not name and stage is None:
        return FINAL_RANKING
    groups = [group for group in groups_in([source]) if stage in (None, group.stage.number)]
    names = [(group, text) for group in groups for text in (group.name, group_name(group.number, group.name))]
    marks = [(group, text) for group in groups for text in _marks(group)]
    for group, text in (*names, *marks):
        if text and search_key(text) == search_key(name):
            return table_of(group)
    known = "; ".join(dict.fromkeys(group_name(group.number, group.name) for group in groups)) or "–"
    message = _("“%(source)s” has no group called “%(name)s”. Its groups: %(groups)s")
    raise Problem("no_such_group", message % {"source": source, "name": name, "groups": known})


def _marks(group: Group) -> Iterator[str]:
    yield str(group.number)
    if not group.name:
        yield ascii_lowercase[group.number - 1 : group.number]


def _levels(progress: Progress, table: str) -> Levels:
    """Returns a final table's pairs, grouped by rank.

    A tie for the title leaves a table final: it matters only if it lies across the places asked for.
    """
    if table == FINAL_RANKING:
        step = progress.next_step
        has_ended = step.step is Step.FINISHED or (step.step is Step.SETTLE_TIE and step.stage == progress.chain[-1])
        return _by_rank((each.rank, each.member.number) for each in progress.ranking) if has_ended else []
    number, group = map(int, table.split("/"))
    stage = next((each for each in progress.published if each.number == number), None)
    if stage is None or ((left := progress.step_in(stage)) and left.step is not Step.SETTLE_TIE):
        return []
    standings = progress.standings(stage)
    return _by_rank((row.rank, standings.members[row.entrant].number) for row in standings.tables.get(group, ()))


def _by_rank(ranked: Iterable[tuple[int, int]]) -> Levels:
    return [[pair for _rank, pair in level] for _key, level in groupby(sorted(ranked), key=lambda each: each[0])]

"""Lists what a tournament has taken from each source."""

from dataclasses import dataclass

from django.contrib.auth.models import User

from tournament.matches.words import group_name
from tournament.models import Entrant, QualifierSource, Tournament
from tournament.qualifiers.selectors.lines import links_of
from tournament.qualifiers.selectors.places import Place, outcome_of
from tournament.qualifiers.selectors.sources import SourceWatch, watches
from tournament.qualifiers.selectors.tables import groups_in, table_of


@dataclass(frozen=True, slots=True)
class HeldPlace:
    place: Place
    group: str  # of the source, in words
    number: int | None  # in the source
    entrant: Entrant | None  # here
    is_twice: bool


@dataclass(frozen=True, slots=True)
class Holding:
    row: QualifierSource
    watch: SourceWatch | None  # none for a source that is gone, or that this organizer may not read
    places: list[HeldPlace]


def holdings(tournament: Tournament, user: User) -> list[Holding]:
    rows = list(tournament.sources.all())
    watched = {watch.row.pk: watch for watch in watches(tournament, rows, user)}
    groups = group_names([watch.source for watch in watched.values()])
    here = {entrant.number: entrant for entrant in tournament.entrants.all()}
    found = []
    seen: set[Entrant | None] = set()
    for row in rows:
        watch, links, places = watched.get(row.pk), links_of(row), []
        outcome = watch.due if watch and not watch.change else outcome_of(row)
        for place, number in outcome.holders.items():
            entrant = here.get(links.get(number or 0, 0))
            group = groups.get((watch.source.pk, place.table), "") if watch else ""
            places.append(HeldPlace(place, group, number, entrant, is_twice=entrant is not None and entrant in seen))
            seen.add(entrant)
        found.append(Holding(row, watch, places))
    return found


def group_names(sources: list[Tournament]) -> dict[tuple[int, str], str]:
    """Returns the groups' names, by the source's id and the table."""
    groups = groups_in(sources)
    return {(each.stage.tournament_id, table_of(each)): group_name(each.number, each.name) for each in groups}

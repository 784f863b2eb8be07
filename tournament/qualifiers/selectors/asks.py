"""Checks what an organizer asks of one source, and applies it to an unsaved copy of its row."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby
from math import inf

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.models import Entrant, QualifierSource, Tournament
from tournament.qualifiers.selectors.places import Levels, Place, PlaceHolders, outcome_of, places_of
from tournament.qualifiers.selectors.sources import SourceWatch, tables_asked
from tournament.qualifiers.selectors.tables import final_tables
from tournament.rosters.names import search_key

MAX_SOURCES = 256  # in one call


@dataclass(slots=True)
class PlacesRequest:
    """Holds a request for places in one source.

    It adds to what was asked before. Pairs go by their numbers in the source.
    """

    source: Tournament
    places: list[Place] = field(default_factory=list)
    declined: set[int] = field(default_factory=set)
    accepted: set[int] = field(default_factory=set)  # they had declined
    apart: set[int] = field(default_factory=set)  # they only look like a pair that is here
    order: dict[int, int] = field(default_factory=dict)  # among tied pairs, the lowest first. The rest come after
    follow: bool = False  # a correction
    reopen_ties: bool = False
    take_back: bool = False  # every place


@dataclass(frozen=True, slots=True)
class RevisedSource:
    ask: PlacesRequest
    stored: QualifierSource
    row: QualifierSource  # as it would be
    pairs: dict[int, Entrant]  # the source's, by number
    before: PlaceHolders
    after: PlaceHolders
    ties: Levels  # open, but for the order that this ask gives
    rulings: list[Levels]  # that this ask adds


def unfinished(*sources: Tournament) -> Conflict:
    message = _("Not finished yet, so its places are not known: %(sources)s.")
    problem = Conflict("source_unfinished", message % {"sources": "; ".join(f"“{each}”" for each in sources)})
    problem.details = {"tournaments": [each.slug for each in sources]}
    return problem


def revise(stored: QualifierSource, ask: PlacesRequest) -> RevisedSource | None:
    """Applies a request to a copy of the row. It returns None if the source has yet to finish."""
    row = deepcopy(stored)
    row.places = [] if ask.take_back else [place._asdict() for place in _places(stored, ask)]
    watch = SourceWatch(stored, ask.source, final_tables(ask.source, tables_asked(row)))
    if not ask.take_back and not ask.follow and watch.needs_a_decision:
        message = _("The results of “%(source)s” have changed. First follow the correction, or keep the pairs.")
        raise Conflict("source_changed", message % {"source": ask.source})
    stays_kept = watch.is_kept and not ask.follow
    row.tables = watch.tables | (stored.tables if stays_kept else {})
    if not tables_asked(row) <= row.tables.keys():
        return None
    row.kept = SourceWatch(row, ask.source, watch.tables).stamp if stays_kept else ""
    _check(row, ask, watch.pairs)
    row.declined = sorted({*row.declined, *ask.declined} - ask.accepted)
    row.rulings = [] if ask.reopen_ties else row.rulings
    ties = outcome_of(row).ties
    tied = {pair for tie in ties for pair in tie}
    _check_order_stands(row.rulings, {pair: position for pair, position in ask.order.items() if pair not in tied})
    rulings = [levels for tie in ties if len(levels := _in_order(tie, ask.order)) > 1]
    row.rulings += rulings
    return RevisedSource(ask, stored, row, watch.pairs, watch.taken, outcome_of(row), ties, rulings)


def _places(stored: QualifierSource, ask: PlacesRequest) -> list[Place]:
    places: dict[tuple[str, int], Place] = {}
    for place in (*places_of(stored), *ask.places):
        if search_key(places.setdefault((place.table, place.place), place).into) != search_key(place.into):
            message = _("Place %(place)s of “%(source)s” is asked for twice, for different groups.")
            raise Conflict("place_taken", message % {"place": abs(place.place), "source": ask.source})
    if not places:
        raise Problem("no_places", _("Say which places to take from “%(source)s”.") % {"source": ask.source})
    return list(places.values())


def _check(row: QualifierSource, ask: PlacesRequest, pairs: Mapping[int, Entrant]) -> None:
    for place in ask.places if row.places else ():
        if abs(place.place) > (size := sum(map(len, row.tables[place.table]))):
            message = _("“%(source)s” has no place %(place)s: that ranking has %(size)s pairs.")
            raise Problem("no_such_place", message % {"source": ask.source, "place": abs(place.place), "size": size})
    if strangers := {*ask.declined, *ask.apart, *ask.order, *ask.accepted.difference(row.declined)} - pairs.keys():
        message = _("“%(source)s” has no pair number %(number)s.")
        raise Problem("no_such_pair", message % {"source": ask.source, "number": min(strangers)})


def _check_order_stands(rulings: list[Levels], order: Mapping[int, int]) -> None:
    """Refuses an order that contradicts a settled tie. The same order sent again changes nothing."""
    for ruling in rulings:
        firsts = [min(order.get(pair, inf) for pair in level) for level in ruling if order.keys() & set(level)]
        if firsts != sorted(firsts):
            raise Conflict("no_such_tie", _("That tie has been settled otherwise. Reopen it first."))


def _in_order(tie: list[int], order: Mapping[int, int]) -> Levels:
    def position(pair: int) -> float:
        return order.get(pair, inf)

    return [list(level) for _figure, level in groupby(sorted(tie, key=position), key=position)]

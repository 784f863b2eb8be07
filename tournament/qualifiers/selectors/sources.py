"""Finds the sources that an organizer may read, and whether their results still bear out what was taken."""

from dataclasses import dataclass
from enum import StrEnum

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from tournament.accounts.selectors import tournaments_of
from tournament.core.errors import Problem
from tournament.core.selectors.tournaments import listed_tournaments
from tournament.core.staleness import fingerprint
from tournament.models import Entrant, QualifierSource, Tournament
from tournament.qualifiers.selectors.places import PlaceHolders, outcome_of, places_of
from tournament.qualifiers.selectors.tables import Tables, watched_tables
from tournament.series.selectors.hidden import has_hidden_player


class SourceChange(StrEnum):
    REOPENED = "reopened"  # something is to be played again
    TIE = "tie"
    QUALIFIERS = "qualifiers"


@dataclass(frozen=True)
class SourceWatch:
    """Holds what was taken from a source, beside what its results give now."""

    row: QualifierSource
    source: Tournament
    tables: Tables

    @cached_property
    def taken(self) -> PlaceHolders:
        return outcome_of(self.row)

    @cached_property
    def due(self) -> PlaceHolders:
        return outcome_of(self.row, self.tables)

    @cached_property
    def change(self) -> SourceChange | None:
        if self.tables == self.row.tables:
            return None
        if not tables_asked(self.row) <= self.tables.keys():
            return SourceChange.REOPENED
        if self.due.ties:
            return SourceChange.TIE
        return None if self.due.groups == self.taken.groups else SourceChange.QUALIFIERS

    @property
    def stamp(self) -> str:
        return fingerprint([(table, self.tables.get(table)) for table in sorted(tables_asked(self.row))])

    @property
    def is_kept(self) -> bool:
        return bool(self.change) and self.row.kept == self.stamp

    @property
    def needs_a_decision(self) -> bool:
        return bool(self.change) and not self.is_kept

    @cached_property
    def pairs(self) -> dict[int, Entrant]:
        """Returns the source's pairs, by number."""
        return {pair.number: pair for pair in self.source.entrants.all()}


def tables_asked(row: QualifierSource) -> set[str]:
    return {place.table for place in places_of(row)}


def readable_by(user: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(Q(is_public=True) | Q(pk__in=tournaments_of(user).values("pk")))


def source_called(tournament: Tournament, slug: str, user: User) -> Tournament:
    """Returns the source at a slug. Another's private tournament is refused just as one that does not exist."""
    source = readable_by(user).filter(slug=slug).first()
    if source is None:
        message = _("There is no tournament at the address “%(slug)s” that you can see.")
        raise Problem("no_such_source", message % {"slug": slug})
    if source == tournament:
        raise Problem("own_source", _("A tournament cannot take pairs from itself."))
    if source.game != tournament.game:
        raise Problem("other_game", _("“%(source)s” is a tournament of another game.") % {"source": source})
    if _hides_a_player_from(user, source):
        message = _("“%(source)s” has a hidden player, so only its own organizers can take pairs from it.")
        raise Problem("no_such_source", message % {"source": source})
    return source


def _hides_a_player_from(user: User, source: Tournament) -> bool:
    is_anothers = source.series_id is not None and not tournaments_of(user).filter(pk=source.pk).exists()
    return is_anothers and has_hidden_player(source)


def is_of(row: QualifierSource, source: Tournament) -> bool:
    return (row.slug, row.source_created_at) == (source.slug, source.created_at)


def watches(tournament: Tournament, rows: list[QualifierSource], user: User) -> list[SourceWatch]:
    """Returns a watch on each of a tournament's sources that still exists, and that this organizer may read."""
    if not rows:
        return []
    found = readable_by(user).filter(game=tournament.game).in_bulk([row.slug for row in rows], field_name="slug")
    found = {slug: source for slug, source in found.items() if not _hides_a_player_from(user, source)}
    return [_watch(row, found[row.slug]) for row in rows if row.slug in found and is_of(row, found[row.slug])]


def changes_around(tournament: Tournament, user: User) -> tuple[list[SourceWatch], list[SourceWatch]]:
    """Returns the changes that wait for a decision: in its sources, and in the tournaments that it feeds.

    It takes one query for a tournament that has neither.
    """
    feeds = Q(slug=tournament.slug, source_created_at=tournament.created_at)
    rows = list(QualifierSource.objects.filter(Q(tournament=tournament) | feeds))
    if not rows:
        return [], []
    own = watches(tournament, [row for row in rows if row.tournament_id == tournament.pk], user)
    fed = [_watch(row, tournament) for row in rows if row.tournament_id != tournament.pk]
    fed = [watch for watch in fed if watch.needs_a_decision]
    # On an open site, a stranger could otherwise put any words on this desk.
    of_others = Tournament.objects.none() if settings.IS_OPEN_SITE else listed_tournaments()
    seen = (
        (tournaments_of(user) | of_others).filter(is_archived=False).in_bulk([watch.row.tournament_id for watch in fed])
    )
    return [watch for watch in own if watch.needs_a_decision], [each for each in fed if each.row.tournament_id in seen]


def _watch(row: QualifierSource, source: Tournament) -> SourceWatch:
    return SourceWatch(row, source, watched_tables(source, tables_asked(row)))

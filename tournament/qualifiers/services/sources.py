"""Decisions about a source that change no pair."""

from collections.abc import Mapping

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.accounts.selectors import slug_for
from tournament.core.errors import Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.core.staleness import check_seen
from tournament.models import QualifierSource, Tournament
from tournament.qualifiers.selectors.sources import readable_by, watches


def keep(tournament: Tournament, source_id: int, user: User, seen: str | None = None) -> None:
    """Keeps the pairs as they are after a correction, until the source's ranking changes again."""
    with tournament_lock(tournament):
        watch = next(iter(watches(tournament, list(tournament.sources.filter(pk=source_id)), user)), None)
        message = _("Those results have changed since you saw them, so nothing was done.")
        if watch is None or not watch.change:
            raise Stale(message)
        check_seen(seen or None, watch.stamp, message)
        if not watch.is_kept:
            watch.row.kept = watch.stamp
            watch.row.save(update_fields=["kept"])
            audit(tournament, user.get_username(), "qualifiers_kept", source=watch.source.name)


def forget(tournament: Tournament, source_id: int, actor: str) -> None:
    """Stops watching a source. Its pairs stay, as if they had been entered by hand."""
    with tournament_lock(tournament):
        for row in tournament.sources.filter(pk=source_id):
            audit(tournament, actor, "source_forgotten", source=row.slug)
            row.delete()


def relink_sources(imported: Mapping[str, Tournament]) -> None:
    """Has tournaments that were imported together watch each other. `imported` is by the slug that each had."""
    with write_lock():
        for row in list(QualifierSource.objects.filter(tournament__in=imported.values(), slug__in=imported)):
            source = imported[row.slug]
            if row.source_created_at == source.created_at:  # or else it was an earlier one at that address
                row.slug = source.slug
                row.save(update_fields=["slug"])


def follow_given_slugs(imported: Tournament, owner: User) -> None:
    """Points each source that is not here at the slug that it gets when the same organizer imports it."""
    with write_lock():
        for row in imported.sources.all():
            if not readable_by(owner).filter(slug=row.slug, created_at=row.source_created_at).exists():
                row.slug = slug_for(owner, row.slug)
                row.save(update_fields=["slug"])

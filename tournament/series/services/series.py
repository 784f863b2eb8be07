"""Makes and deletes a series, and changes its tournaments and organizers."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import F
from django.utils.text import slugify
from django.utils.translation import gettext as _

from rules_engine.games import game_named
from tournament.accounts.selectors import owns_series
from tournament.accounts.services.quotas import check_room
from tournament.accounts.services.sharing import removable_among
from tournament.core.errors import Conflict, Forbidden, Problem, Stale
from tournament.core.selectors.slugs import first_free
from tournament.core.services.audit import audit
from tournament.core.services.lock import locked_row, tournament_lock, write_lock
from tournament.models import Series, Tournament
from tournament.series.selectors.hidden import depends_on_hiding, has_hidden_player
from tournament.series.selectors.seasons import season_of

USUAL_POINTS = (100, 70, 50, 40, 25, 25, 25, 25)
MAX_PLACES = 256
MAX_POINTS = 1_000_000


@contextmanager
def series_lock(series: Series) -> Iterator[None]:
    with write_lock():
        if not Series.objects.filter(pk=series.pk).update(revision=F("revision") + 1):
            raise Stale(_("That series has been deleted."))
        yield


def create_series(series: Series, owner: User) -> Series:
    if series.game:
        game_named(series.game)
    with write_lock():
        check_room(owner, series=1)
        series.slug = series.slug or free_series_slug(series.name)
        try:
            series.save()
        except IntegrityError as error:
            message = _("There is already a series at “%(slug)s”.") % {"slug": series.slug}
            raise Conflict("slug_taken", message) from error
        series.owners.add(owner)
    return series


def start_series(name: str, owner: User, game: str = "") -> Series:
    return create_series(Series(name=name, game=game, points=list(USUAL_POINTS)), owner)


def save_series(series: Series, fields: Sequence[str]) -> None:
    with series_lock(series):
        series.save(update_fields=fields)


def delete_series(series: Series, user: User) -> None:
    """Deletes a series and leaves its tournaments, each with its own organizers."""
    with series_lock(series):
        for tournament in series.tournaments.order_by("pk"):
            _keep_hidden(tournament, user)
        series.delete()


def place_in_series(tournament: Tournament, series: Series | None, season: str, user: User) -> list[str]:
    """Moves a tournament into a series, out of one, or to another season, and returns notices.

    To join a series, the user has to organize it too.
    """
    with locked_row(series) if series else nullcontext(), tournament_lock(tournament, even_archived=True):
        stored = Tournament.objects.select_related("series").get(pk=tournament.pk)
        if stored.series and not owns_series(user, stored.series):
            _check_is_taking_their_own(stored, series, user)
        if series and series != stored.series:
            with series_lock(series):
                _check_can_join(tournament, series, user)
        notices = _keep_hidden(stored, user) if series != stored.series else []
        tournament.series, tournament.is_public = series, stored.is_public
        tournament.season = season or (season_of(stored) if series else stored.season)
        tournament.save(update_fields=["series", "season"])
        if stored.series and stored.series != series:
            tournament.owners.add(user)  # who may have had it through the series alone
            audit(tournament, user.get_username(), "series_left", series=stored.series.name)
        if series and (series, tournament.season) != (stored.series, stored.season):
            audit(tournament, user.get_username(), "series_joined", series=series.name, season=tournament.season)
    return notices


def remove_owner(series: Series, user: User, actor: User) -> None:
    with series_lock(series):
        if user not in removable_owners(series, actor):
            raise Forbidden("not_removable", _("That organizer cannot be removed."))
        series.owners.remove(user)
        series.invitations.filter(invited_by=user).delete()


def removable_owners(series: Series, actor: User) -> list[User]:
    joined = Series.owners.through.objects.filter(series=series).select_related("user").order_by("pk")
    return removable_among([each.user for each in joined], actor.get_username())


def free_series_slug(name: str) -> str:
    return first_free(slugify(name)[:50].strip("-") or "serie", Series.objects.all())


def _keep_hidden(tournament: Tournament, user: User) -> list[str]:
    """Makes private a tournament that is losing the series which hides one of its players."""
    return _make_private(tournament, user) if depends_on_hiding(tournament) else []


def keep_copies_hidden(tournament: Tournament, source: Tournament, copied: Collection[int], user: User) -> list[str]:
    """Makes private a tournament that was given a hidden player from a series that it is not in, and returns notices.

    `copied` holds the ids of the pairs of `source` that it was given.
    """
    would_show = (tournament.is_public or tournament.was_public) and tournament.series_id != source.series_id
    return _make_private(tournament, user) if would_show and has_hidden_player(source, copied) else []


def _make_private(tournament: Tournament, user: User) -> list[str]:
    with tournament_lock(tournament, even_archived=True):
        tournament.is_public = tournament.was_public = False
        tournament.save(update_fields=["is_public", "was_public"])
        audit(tournament, user.get_username(), "made_private_for_hiding")
    return [made_private_text(tournament)]


def made_private_text(tournament: Tournament) -> str:
    message = _(
        "“%(name)s” is now private, because the series hid one of its players. "
        "If you make it public in its settings, their name will show."
    )
    return message % {"name": tournament.name}


def _check_is_taking_their_own(tournament: Tournament, series: Series | None, user: User) -> None:
    first = (
        Tournament.owners.through.objects.filter(tournament=tournament).order_by("pk").values_list("user", flat=True)
    )
    if series == tournament.series or first.first() != user.pk:
        raise Forbidden("forbidden", _("Only the series' organizers can change a tournament's place in it."))


def _check_can_join(tournament: Tournament, series: Series, user: User) -> None:
    if not owns_series(user, series):
        raise Forbidden("forbidden", _("That series belongs to another organizer."))
    if other := series.tournaments.exclude(game=tournament.game).first():
        message = _("“%(series)s” is a series of %(game)s, and this tournament is of another game.")
        raise Problem("other_game", message % {"series": series.name, "game": other.engine.title})

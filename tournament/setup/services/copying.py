"""Copies a tournament for next year."""

from django.contrib.auth.models import User

from tournament.accounts.selectors import owns_series
from tournament.core.services.audit import audit
from tournament.core.services.lock import write_lock
from tournament.core.services.picture_files import copy_pictures
from tournament.entrants.services.entrants import LEAGUE_DETAILS
from tournament.hall.services.judge_links import create_link
from tournament.models import Entrant, Stage, Tournament
from tournament.models.settings import copied_settings
from tournament.rosters.roster import Pair
from tournament.series.selectors.seasons import following, season_of
from tournament.series.services.identities import carry_splits
from tournament.series.services.series import keep_copies_hidden, place_in_series, start_series
from tournament.setup.services.tournaments import create_tournament


def copy_tournament(source: Tournament, name: str, owner: User, *, with_pairs: bool) -> Tournament:
    """Copies its settings, pictures, tables, stages and judges, with no draw or result. The judges get new links."""
    copy = Tournament(name=name, game=source.game, **copied_settings(source))
    planned = source.stages.exclude(role=Stage.Role.PLAYOFF)
    stages = [Stage(**copied_settings(stage)) for stage in planned]
    entrants = source.entrants.filter(status=Entrant.Status.ENTERED) if with_pairs else []
    pairs = [_as_pair(each) for each in entrants]
    with write_lock():
        create_tournament(copy, owner, tables=source.tables.filter(in_use=True).count(), pairs=pairs, stages=stages)
        copies = {original.pk: entrant for original, entrant in zip(entrants, copy.entrants.all(), strict=True)}
        carry_splits(copies, owner)
        for link in source.judge_links.filter(is_revoked=False, for_players=False):
            create_link(copy, link.name, link.tables, owner.get_username(), link.group)
        copy_pictures(source, copy)
        audit(copy, owner.get_username(), "copied", source=source.name)
    return copy


def _as_pair(entrant: Entrant) -> Pair:
    """Returns an entrant as a pair to enter, with its group and its home, and without its private details."""
    details = {name: getattr(entrant, name) for name in LEAGUE_DETAILS}
    return Pair(entrant.name, tuple(entrant.players), entrant.club, tuple(entrant.substitutes), **details)


def next_edition(
    source: Tournament, name: str, owner: User, *, with_pairs: bool, season: str = "", series_name: str = ""
) -> Tournament:
    """Makes a copy, in the source's series if the user organizes that. `series_name` starts a series for the two."""
    with write_lock():
        copy = copy_tournament(source, name, owner, with_pairs=with_pairs)
        source.refresh_from_db(fields=["series", "season"])
        if series_name and source.series is None:
            place_in_series(source, start_series(series_name, owner), season_of(source), owner)
        if source.series and owns_series(owner, source.series):
            place_in_series(copy, source.series, season or following(season_of(source)), owner)
        if with_pairs:
            entered = source.entrants.filter(status=Entrant.Status.ENTERED).values_list("pk", flat=True)
            keep_copies_hidden(copy, source, set(entered), owner)
    return copy

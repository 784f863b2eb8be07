"""A tournament carried over to next year."""

from django.contrib.auth.models import User

from tournament.core.services.audit import audit
from tournament.core.services.lock import write_lock
from tournament.entrants.services.entrants import LEAGUE_DETAILS
from tournament.hall.services.judge_links import create_link
from tournament.models import Entrant, Stage, Tournament
from tournament.models.settings import copied_settings
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import create_tournament


def copy_tournament(source: Tournament, name: str, owner: User, *, with_pairs: bool) -> Tournament:
    """Copies its settings, tables, stages and judges, with no draw or result. The judges get new links."""
    copy = Tournament(name=name, game=source.game, **copied_settings(source))
    planned = source.stages.exclude(role=Stage.Role.PLAYOFF)
    stages = [Stage(**copied_settings(stage)) for stage in planned]
    entrants = source.entrants.filter(status=Entrant.Status.ENTERED) if with_pairs else []
    pairs = [_as_pair(each) for each in entrants]
    with write_lock():
        create_tournament(copy, owner, tables=source.tables.filter(in_use=True).count(), pairs=pairs, stages=stages)
        for link in source.judge_links.filter(is_revoked=False, for_players=False):
            create_link(copy, link.name, link.tables, owner.get_username())
        audit(copy, owner.get_username(), "copied", source=source.name)
    return copy


def _as_pair(entrant: Entrant) -> Pair:
    """With its group and its home, and without its private details."""
    details = {name: getattr(entrant, name) for name in LEAGUE_DETAILS}
    return Pair(entrant.name, tuple(entrant.players), entrant.club, tuple(entrant.substitutes), **details)

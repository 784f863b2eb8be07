"""Keeps the two columns by which the home page sorts and searches, so that it reads no other table."""

from django.db.models import Exists, OuterRef, QuerySet

from tournament.core.selectors.prepared import prepared
from tournament.matches.selectors.summary import UNFINISHED
from tournament.models import Match, Stage, Tournament
from tournament.rosters.search import searchable


def refresh_listing(tournament_id: int) -> None:
    """Call it under the tournament's lock. `tournament_lock` does, as it ends."""
    for phase, text, name, venue, game, is_drawn, has_a_stage_left, has_a_match_left in _facts(tournament_id):
        has_more = has_a_stage_left or has_a_match_left
        drawn = Tournament.Phase.LIVE if has_more else Tournament.Phase.FINISHED
        now = drawn if is_drawn else Tournament.Phase.UPCOMING, searchable(name, venue, game)
        if now != (phase, text):
            Tournament.objects.filter(pk=tournament_id).update(phase=now[0], search_text=now[1])


@prepared
def _facts(tournament: int) -> QuerySet[Tournament, tuple[int, str, str, str, str, bool, bool, bool]]:
    stages = Stage.objects.filter(tournament=OuterRef("pk"))
    return Tournament.objects.filter(pk=tournament).values_list(
        *("phase", "search_text", "name", "venue", "game"),
        Exists(stages.filter(status=Stage.Status.PUBLISHED)),
        Exists(stages.filter(role=Stage.Role.MAIN).exclude(status=Stage.Status.PUBLISHED)),
        Exists(Match.objects.filter(tournament=OuterRef("pk"), state__in=UNFINISHED)),
    )

"""Seeds a draw by the series' ratings or its ranking."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from tournament.accounts.selectors import owns_series
from tournament.core.errors import Conflict
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.formats.ratings import Team
from tournament.models import Entrant, Stage, Tournament
from tournament.series.selectors.counts import SeriesCount
from tournament.series.selectors.editions import first_day_of, players_named
from tournament.series.selectors.people import team_of
from tournament.series.selectors.rankings import By, ranking_of
from tournament.series.selectors.seasons import start_of
from tournament.series.services.counting import count_of
from tournament.stages.selectors.progress import entered
from tournament.stages.services.drafts import draft

RATING, RANKING = "rating", "ranking"


def draw_seeded(tournament: Tournament, by: str, user: User) -> Stage:
    """Puts the pairs in that order, and drafts the first stage. Those that are level keep their order."""
    if tournament.series is None:
        raise Conflict("no_series", _("This tournament is in no series."))
    count = count_of(tournament.series, private_too=owns_series(user, tournament.series))
    strength, actor = _by_rating(count) if by == RATING else _by_ranking(count, tournament), user.get_username()
    with tournament_lock(tournament):
        stage = tournament.stages.order_by("number").first()
        if stage is None or stage.is_published:
            raise Conflict("already_drawn", _("The draw is published, so its seeds can no longer change."))
        entrants = sorted(tournament.entrants.all(), key=lambda entrant: -strength(team_in(count, entrant)))
        for seed, entrant in enumerate(entrants, 1):
            entrant.seed = seed
        Entrant.objects.bulk_update(entrants, ["seed"], batch_size=500)
        audit(tournament, actor, "seeded_by_rating" if by == RATING else "seeded_by_ranking")
        if stage.draw == Stage.Draw.RANDOM:
            stage.draw = Stage.Draw.SEEDED
            stage.save(update_fields=["draw"])
        unticked = set(stage.proposed) - set(stage.drawn_from) if stage.is_drawn else set()
        draft(stage, actor, set(entered(tournament).values_list("number", flat=True)) - unticked)
    return stage


def team_in(count: SeriesCount, entrant: Entrant) -> Team:
    return team_of(count.people.all_of(entrant.pk, players_named(entrant.name, entrant.players)), entrant.name)


def _by_rating(count: SeriesCount) -> Callable[[Team], int]:
    if not count.ratings.matches:
        raise Conflict("no_ratings", _("No match of the series has been played yet, so there are no ratings."))
    return lambda team: sum(map(count.ratings.rating, team))


def _by_ranking(count: SeriesCount, tournament: Tournament) -> Callable[[Team], int]:
    """Returns a pair's points in the ranking of the tournament's season, or of the last before it that has one."""
    own = count.season_starts.get(tournament.season) or start_of(tournament, first_day_of(tournament))
    season = next((each for each in count.seasons if count.season_starts[each] <= own), None)
    if season is None:
        raise Conflict("no_ranking", _("No tournament of the series has finished yet, so there is no ranking."))
    players, pairs = ({row.who: row.points for row in ranking_of(count, season, by)} for by in (By.PLAYER, By.PAIR))
    return lambda team: sum(
        players.get(who, 0) if isinstance(who, int) else pairs.get(frozenset(team), 0) for who in team
    )

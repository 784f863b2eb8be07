"""What anybody can follow."""

from typing import Any

from django.http import HttpRequest

from tournament.models import Tournament
from tournament.selectors.brackets import bracket_parts, draw_parts
from tournament.selectors.matches import match_cards, matches_in_progress
from tournament.selectors.progress import Progress
from tournament.views.live import live_page


@live_page("tournament/public/tournament.html")
def tournament(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    progress = Progress(tournament)
    return {
        "champion": progress.champion,
        "live": match_cards(matches_in_progress(tournament), progress.stages),
        "brackets": [
            (stage, draw_parts(stage, bracket_parts(stage))) for stage in progress.published if stage.is_elimination
        ],
    }


@live_page("tournament/public/standings.html", shows_scores=False)
def standings(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    progress = Progress(tournament)
    return {"champion": progress.champion, "tables": [progress.standings(stage) for stage in progress.published]}

"""Serves every stage's standings, the final ranking and the club table."""

from typing import Any

from django.http import HttpRequest

from tournament.core.selectors.paging import asked_page, page_of, whole_number
from tournament.models import Tournament
from tournament.pages.public.selectors.form import stage_trends
from tournament.pages.public.selectors.podium import has_final_ranking, podium_of
from tournament.pages.public.views.live import live_page
from tournament.pages.public.views.overview import published_stage
from tournament.stages.selectors.group_tables import page_of_tables
from tournament.stages.selectors.shared import shared_progress

ROWS_A_PAGE = 50
RANKING = "ranking"
CLUBS = "clubs"


@live_page("tournament/pages/public/standings.html", shows_scores=False, reads=["table", "page"])
def standings(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Gives the first page of every table, or any page of the one that `table` names."""
    progress = shared_progress(tournament)
    only = request.GET.get("table", "")
    page = asked_page(request) if only else None
    stage_number = whole_number(only)
    stages = [published_stage(progress, stage_number)] if stage_number else [] if only else progress.published[::-1]
    tables = [progress.standings(stage) for stage in stages]
    pages = [(table, page_of_tables(table, page, ROWS_A_PAGE)) for table in tables]
    shows_ranking = only in ("", RANKING) and has_final_ranking(progress)
    return {
        "only": only,
        "podium": None if only else podium_of(progress),
        "tables": [(table, shown, *stage_trends(table)) for table, shown in pages],
        "ranking": shows_ranking and page_of(progress.ranking, page, ROWS_A_PAGE),
        "progress": progress,
        "clubs": only in ("", CLUBS) and page_of(progress.clubs, page, ROWS_A_PAGE),
    }

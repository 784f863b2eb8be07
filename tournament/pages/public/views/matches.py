"""Serves what the logs tell the public: a match's story, its acta and the statistics."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from scoring.rules.views import rules_url
from scoring.sheets.selectors.chances import forecasts
from scoring.sheets.selectors.corrections import corrections_made
from scoring.sheets.selectors.sheets import SheetReading, acta_of, read_match
from scoring.sheets.selectors.signatures import public_signature
from tournament.core.selectors.paging import page_of, whole_number
from tournament.core.selectors.prepared import first_or_404
from tournament.core.selectors.published import latest_in_a_copy, whole_in_a_copy
from tournament.core.views.downloads import download
from tournament.matches.selectors.matches import listed_matches_with_id
from tournament.models import Tournament
from tournament.pages.public.selectors.charts import chance_chart, game_charts
from tournament.pages.public.selectors.league import latest_league
from tournament.pages.public.selectors.revisions import match_revision
from tournament.pages.public.selectors.statistics import statistics_of
from tournament.pages.public.views.live import live_page, public_page, unshared_poll_seconds
from tournament.pages.public.words import plays, score_line
from tournament.series.services.matches import meetings_shown
from tournament.stages.selectors.shared import shared_progress

PLAYS_A_PAGE = 40
CORRECTIONS_A_PAGE = 20
POLL_SECONDS = 2


@live_page("tournament/pages/public/match.html", reads=["page", "corrections"], revision_of=match_revision)
def match(request: HttpRequest, tournament: Tournament, match_id: int) -> dict[str, Any]:
    reading = _reading(tournament, match_id)
    summary, state, words = reading.summary, reading.state, reading.words
    if summary is None:  # it was reseated while it was being read
        raise Http404
    summary = summary.as_played()
    asked = {name: whole_number(request.GET.get(name)) for name in ("page", "corrections")}
    forecast = forecasts(tournament, [summary], {summary.id: state.rules}).get(summary.id)
    sign = public_signature(tournament)
    corrections = [replace(each, author=sign(each.author)) for each in corrections_made(reading)]
    return {
        "title": f"{summary.a} – {summary.b} · {tournament.name}",
        "summary": summary,
        "sheet": reading.sheet,
        "is_annulled": summary.is_annulled,
        "rules": state.rules,
        "rules_url": rules_url(state.rules),
        "agreed": words.questions_and_answers(reading.sheet.agreed_options),
        "agreed_before": sign(reading.sheet.agreed_before),
        "score_line": score_line(summary, state, words),
        "shows_points": summary.is_half_played,
        "charts": game_charts(state, words),
        "forecast": forecast,
        "chance_chart": forecast and chance_chart(state, forecast, words),
        "plays": page_of(plays(state, words), asked["page"], whole_in_a_copy(PLAYS_A_PAGE)),
        "corrections": page_of(corrections, asked["corrections"], CORRECTIONS_A_PAGE),
        "meetings": partial(meetings_shown, tournament, summary),  # a poll does not draw them
        "poll_seconds": unshared_poll_seconds(tournament, POLL_SECONDS),
    }


@public_page
def match_acta(request: HttpRequest, tournament: Tournament, match_id: int) -> HttpResponse:
    acta = acta_of(_reading(tournament, match_id), public_signature(tournament))
    return download(acta, f"{tournament.slug}-{match_id}.txt", "text/plain; charset=utf-8")


@live_page("tournament/pages/public/statistics.html", shows_scores=False, reads=["group"])
def statistics(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    league = latest_league(shared_progress(tournament), whole_number(request.GET.get("group")))
    return {"statistics": statistics_of(tournament), "league": league}


def _reading(tournament: Tournament, match_id: int) -> SheetReading:
    def read() -> SheetReading:
        match = first_or_404(listed_matches_with_id(tournament.pk, match_id))
        match.tournament = tournament
        return read_match(match)

    return latest_in_a_copy(SheetReading, match_id, read)

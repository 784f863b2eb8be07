"""Serves a series' overview, rankings, players and clubs."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _

from tournament.core.selectors.paging import asked_page, page_count, page_of
from tournament.core.selectors.published import whole_in_a_copy
from tournament.core.spreadsheets import CONTENT_TYPES, as_csv, as_xlsx
from tournament.core.views.downloads import download
from tournament.pages.series import words
from tournament.pages.series.views.guards import readers_page
from tournament.rosters.names import sort_key
from tournament.series.selectors.careers import COMPANIES, Career, ClubHistory, appearances, by_rating, standing_of
from tournament.series.selectors.honours import RollOfHonour
from tournament.series.selectors.naming import SeriesReader
from tournament.series.selectors.rankings import By

ROWS_A_PAGE = 50
WALL_COLUMNS = 4
ROWS_ON_PAPER, ROWS_ON_A_SCREEN = 30, 15


def series_page(request: HttpRequest, reader: SeriesReader, template: str, title: str, **context: Any) -> HttpResponse:
    return render(request, template, {"reader": reader, "series": reader.series, "title": title, **context})


@readers_page
def overview(request: HttpRequest, reader: SeriesReader) -> HttpResponse:
    roll = RollOfHonour(reader)
    page = page_of(roll.editions[::-1], asked_page(request), ROWS_A_PAGE)
    to_come = [each for each in reversed(reader.count.editions.values()) if not each.edition.is_finished]
    context = {"on": to_come, "roll": roll, "years": roll.years(page), "page": page}
    return series_page(request, reader, "tournament/pages/series/overview.html", reader.series.name, **context)


@readers_page
def wall(request: HttpRequest, reader: SeriesReader, is_for_paper: bool) -> HttpResponse:
    """Shows the roll of honour whole, on one sheet of A3 or on one screen."""
    roll = RollOfHonour(reader)
    rows = ROWS_ON_PAPER if is_for_paper else ROWS_ON_A_SCREEN
    shown = roll.editions[-rows * WALL_COLUMNS :]
    context = {
        "roll": roll,
        "years": roll.years(shown),
        "left_out": len(roll.editions) - len(shown),
        "columns": page_count(len(shown), rows),
        "has_several_a_season": len({each.tournament.season for each in shown}) < len(shown),
        "is_for_paper": is_for_paper,
    }
    return series_page(request, reader, "tournament/pages/series/wall.html", _("Roll of honour"), **context)


@readers_page
def players(request: HttpRequest, reader: SeriesReader) -> HttpResponse:
    page = page_of(by_rating(reader, request.GET.get("q", "")[:200]), asked_page(request), whole_in_a_copy(ROWS_A_PAGE))
    rows = [standing_of(reader, pk) for pk in page]
    return series_page(request, reader, "tournament/pages/series/players.html", _("Players"), page=page, rows=rows)


@readers_page
def tallies(request: HttpRequest, reader: SeriesReader, number: int, kind: str) -> HttpResponse:
    """Shows a player's record with every partner, or against every rival."""
    register = reader.count.people.players
    if number not in register.rows or register.root(number) not in reader.players:
        raise Http404
    career = Career(reader, register.root(number))
    page = page_of(career.tallies(kind), asked_page(request), ROWS_A_PAGE)
    context = {"name": career.standing.name, "page": page}
    return series_page(request, reader, "tournament/pages/series/tallies.html", str(COMPANIES[kind]), **context)


@readers_page
def clubs(request: HttpRequest, reader: SeriesReader) -> HttpResponse:
    names = sorted(map(reader.club, reader.count.clubs), key=lambda name: sort_key(name.text))
    return series_page(
        request, reader, "tournament/pages/series/clubs.html", _("Clubs"), page=page_of(names, asked_page(request))
    )


@readers_page
def club(request: HttpRequest, reader: SeriesReader, number: int) -> HttpResponse:
    register = reader.count.people.clubs
    if number not in register.rows or register.root(number) not in reader.count.clubs:
        raise Http404
    if register.root(number) != number:
        return redirect(reader.club(register.root(number)).address)
    history = ClubHistory(reader, number)
    page = page_of(history.entries, asked_page(request), ROWS_A_PAGE)
    context = {"history": history, "number": number, "page": page, "appearances": list(appearances(reader, page))}
    return series_page(request, reader, "tournament/pages/series/club.html", history.name.text, **context)


@readers_page
def ranking(request: HttpRequest, reader: SeriesReader) -> HttpResponse:
    season, by = _asked_ranking(request, reader)
    page = page_of(reader.ranking(season, by), asked_page(request), ROWS_A_PAGE)
    rows = [(row, name, words.made_of(reader, row)) for row, name in reader.named(page, season, by)]
    context = {
        "season": season,
        "by": by,
        "kinds": words.RANKED.items(),
        "heading": words.RANKED[by],
        "page": page,
        "rows": rows,
    }
    return series_page(request, reader, "tournament/pages/series/ranking.html", _("Ranking"), **context)


@readers_page
def ranking_file(request: HttpRequest, reader: SeriesReader, kind: str) -> HttpResponse:
    if kind not in CONTENT_TYPES:
        raise Http404
    season, by = _asked_ranking(request, reader)
    rows = words.ranking_rows(reader, season, by)
    name = slugify(f"{reader.series.slug} {season} {words.RANKED[by]}")
    return download(
        as_csv(rows) if kind == "csv" else as_xlsx(rows, _("Ranking")), f"{name}.{kind}", CONTENT_TYPES[kind]
    )


def _asked_ranking(request: HttpRequest, reader: SeriesReader) -> tuple[str, By]:
    season = request.GET.get("season") or next(iter(reader.count.seasons), "")
    return season, next((each for each in By if each == request.GET.get("by")), By.PLAYER)

"""Serves the search for a pair, its page and its calendar."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from tournament.core.addresses import shared_origin
from tournament.core.selectors.paging import asked_page, page_of, whole_number
from tournament.core.selectors.prepared import first_or_404
from tournament.core.selectors.published import latest_in_a_copy, once_in_a_copy, published_copy, whole_in_a_copy
from tournament.core.views.downloads import download
from tournament.models import Stage, Tournament
from tournament.pages.public.selectors.draws import part_with
from tournament.pages.public.selectors.pairs import PairPath, find_pairs, pairs_numbered, public_pairs
from tournament.pages.public.selectors.revisions import pair_revision
from tournament.pages.public.views.live import live_page, public_page, unshared_poll_seconds
from tournament.pages.public.views.overview import published_stage
from tournament.pages.public.views.standings import ROWS_A_PAGE
from tournament.pages.public.words import next_match_details, pair_headline, pair_placing
from tournament.series.services.hiding import mask_of
from tournament.stages.selectors.group_tables import sheets_of_tables
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.shared import shared_progress

PAIRS_A_PAGE = 60
MATCHES_A_PAGE = 40
MAX_QUERY = 100
POLL_SECONDS = 5


@public_page
def pairs(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_QUERY].strip()
    found = find_pairs(tournament, query, mask_of(tournament))
    if query and len(found) == 1:
        return redirect(reverse("pair", args=[tournament.slug, found[0].number]) + "#own")  # see my-pair.js
    page = page_of(found, asked_page(request), whole_in_a_copy(PAIRS_A_PAGE))
    return render(
        request, "tournament/pages/public/pairs.html", {"tournament": tournament, "query": query, "page": page}
    )


@live_page("tournament/pages/public/pair.html", reads=["page"], revision_of=pair_revision)
def pair(request: HttpRequest, tournament: Tournament, number: int) -> dict[str, Any]:
    path = _path(tournament, number)
    return {
        "title": f"{path.pair.name} · {tournament.name}",
        "pair": path.pair,
        "path": path,
        "headline": pair_headline(path),
        "details": next_match_details(path),
        "placing": pair_placing(path),
        "page": page_of(path.meetings, asked_page(request), MATCHES_A_PAGE),
        "poll_seconds": unshared_poll_seconds(tournament, POLL_SECONDS),
    }


@public_page
def remembered_pair(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Returns what a phone's "My pair" is now, or nothing. A number can pass to another pair, so the id comes first."""
    pk, number = (whole_number(request.GET.get(name)) for name in ("id", "number"))
    found = public_pairs(tournament).filter(**{"pk": pk} if pk else {"number": number or 0}).first()
    if found is None:
        return JsonResponse({})
    address = reverse("pair", args=[tournament.slug, found.number])
    return JsonResponse({"id": found.pk, "name": found.name, "path": address})


@public_page
def pair_calendar(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    from tournament.pages.public.ics import calendar_file  # noqa: PLC0415 - icalendar would slow every start

    path = _path(tournament, number)
    text = calendar_file(path, "" if published_copy() else shared_origin(request), mask_of(tournament))
    return download(text, f"{tournament.slug}-{number}.ics", "text/calendar; charset=utf-8")


@public_page
def pair_in_stage(request: HttpRequest, tournament: Tournament, number: int, stage_number: int) -> HttpResponse:
    """Sends the reader to the piece of the bracket, or the page of the standings, that holds the pair."""
    progress = shared_progress(tournament)
    stage = published_stage(progress, stage_number)
    summaries = [each.summary for each in _path(tournament, number).meetings if each.summary.stage == stage]
    if not summaries:
        raise Http404
    if stage.system.is_bracket:
        address = reverse("public_stage", args=[tournament.slug, stage.number])
        latest = summaries[-1]
        return redirect(f"{address}?part={part_with(stage, latest.number)}&pair={number}#draw-{latest.id}")
    numbers = once_in_a_copy((_numbers_by_page, stage.pk), lambda: _numbers_by_page(progress, stage))
    page = next((page for page, listed in enumerate(numbers, 1) if number in listed), 1)
    address = reverse("standings", args=[tournament.slug])
    return redirect(f"{address}?table={stage.number}&page={page}#row-{stage.number}-{number}")


def _numbers_by_page(progress: Progress, stage: Stage) -> list[set[int]]:
    sheets = sheets_of_tables(progress.standings(stage), ROWS_A_PAGE)
    return [{row.member.number for group in sheet for row in group.rows} for sheet in sheets]


def _path(tournament: Tournament, number: int) -> PairPath:
    return latest_in_a_copy(
        PairPath,
        (tournament.pk, number),
        lambda: PairPath(tournament, first_or_404(pairs_numbered(tournament.pk, number))),
    )

"""Serves a tournament's matches, draws and calendar, for anybody to follow."""

from typing import Any

from django.http import Http404, HttpRequest

from tournament.core.selectors.paging import asked_page, whole_number
from tournament.matches.selectors.matches import page_of_matches
from tournament.models import Stage, Tournament
from tournament.pages.public.selectors.calendar import current_round, postponed_matches, rounds_of, with_event_date
from tournament.pages.public.selectors.draws import MATCHES_A_PAGE, DrawChoice, shown_draw
from tournament.pages.public.selectors.league import league_in_play
from tournament.pages.public.selectors.now_playing import NowPlaying
from tournament.pages.public.selectors.pairs import PairPath, public_pairs
from tournament.pages.public.selectors.podium import podium_of
from tournament.pages.public.views.live import live_page
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.shared import shared_progress

MY_PAIR_COOKIE = "tanteo_pair"  # my-pair.js sets it, for one tournament's addresses


@live_page("tournament/pages/public/tournament.html", shows_scores=False, reads=["group"])
def tournament(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Gives the tournament's main page.

    The running scores at its top are the `now` page's fragment, so a point does not redraw the brackets.
    """
    progress = shared_progress(tournament)
    league = league_in_play(progress, whole_number(request.GET.get("group")))
    mine = _readers_pair(request, tournament) if league else None
    if league and mine and "group" not in request.GET:
        groups = (each.summary.group for each in mine.meetings if each.summary.stage == league.stage)
        league = league_in_play(progress, next(groups, None))
    by_its_weeks = league.stage if league and (league.weeks.fixtures or league.weeks.results) else None
    drawn = [stage for stage in _latest_first(progress) if stage is not by_its_weeks]
    return {
        "league": league,
        "mine": mine,
        "polls_with": {"mine": mine.pair.pk} if mine else {},
        "now": NowPlaying(tournament),
        "podium": podium_of(progress),
        "draws": [
            shown_draw(stage, progress.stages, DrawChoice(_part_shown(request, stage.number))) for stage in drawn
        ],
        "planned": [stage for stage in progress.chain if not stage.is_published],
    }


@live_page("tournament/pages/public/now.html", reads=["page"])
def now(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return {"now": NowPlaying(tournament, asked_page(request))}


@live_page("tournament/pages/public/stage.html", shows_scores=False, reads=["part", "round", "page"])
def stage(request: HttpRequest, tournament: Tournament, number: int) -> dict[str, Any]:
    progress = shared_progress(tournament)
    asked = request.GET
    part = asked.get("part") or _part_shown(request, number)
    choice = DrawChoice(part, *(whole_number(asked.get(name)) for name in ("round", "page", "pair")))
    shown = published_stage(progress, number)
    return {"title": f"{shown} · {tournament.name}", "draw": shown_draw(shown, progress.stages, choice)}


@live_page("tournament/pages/public/calendar.html", shows_scores=False, reads=["page"])
def calendar(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    progress = shared_progress(tournament)
    rounds = [(stage, rounds_of(stage, unpaired_too=True)) for stage in progress.published]
    page = asked_page(request)
    return {
        "stages": [(stage, with_event_date(stage, lines), current_round(lines)) for stage, lines in rounds],
        "postponed": page_of_matches(postponed_matches(tournament), progress.stages, page, MATCHES_A_PAGE),
    }


def published_stage(progress: Progress, number: int) -> Stage:
    for stage in progress.published:
        if stage.number == number:
            return stage
    raise Http404


def _readers_pair(request: HttpRequest, tournament: Tournament) -> PairPath | None:
    """Returns the pair that this device remembers. A poll's reply is shared, so it goes by its address alone."""
    pk = whole_number(request.GET.get("mine") if "rev" in request.GET else request.COOKIES.get(MY_PAIR_COOKIE))
    pair = public_pairs(tournament).filter(pk=pk).first() if pk else None
    return PairPath(tournament, pair) if pair else None


def _part_shown(request: HttpRequest, stage: int) -> str:
    """Returns the part of a bracket that the reader has open.

    A poll names them as "2:main-1,3:main", so that it keeps them.
    """
    shown = (each.partition(":") for each in request.GET.get("shown", "").split(","))
    return next((key for number, _colon, key in shown if number == str(stage)), "")


def _latest_first(progress: Progress) -> list[Stage]:
    """Returns the stages that lead to the title, the latest first, with any that run beside the latest straight after
    it.
    """
    chain = [stage for stage in reversed(progress.chain) if stage.is_published]
    return [*chain[:1], *(stage for stage in progress.published if stage not in chain), *chain[1:]]

"""Tags and filters of the public pages."""

from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.urls import reverse

from scoring.sheets.selectors.chances import Forecast
from tournament.core.addresses import shared_origin
from tournament.core.selectors.paging import whole_number
from tournament.core.selectors.published import link_to_share
from tournament.core.words.dates import day_and_time
from tournament.entrants.selectors.lineups import lineups_of
from tournament.matches.selectors.summary import SeatSummary
from tournament.models import Entrant, Tournament
from tournament.pages.public.words import streak_text, with_how_far
from tournament.stages.selectors.group_tables import any_has_line, group_tables, runners_up, tie_decisions

register = template.Library()
register.filter("any_has_line", any_has_line)
register.filter("group_tables", group_tables)
register.filter("lineups", lineups_of)
register.filter("runners_up", runners_up)
register.filter("tie_decisions", tie_decisions)
register.filter("streak_text", streak_text)
register.filter("with_how_far", with_how_far)
register.filter("when", day_and_time)
register.simple_tag(link_to_share)


@register.filter
def subject_shown(request: HttpRequest) -> str:
    """Returns the key of the picture that stands for a public page."""
    route = request.resolver_match
    given, name = (route.kwargs, route.url_name) if route else ({}, "")
    asked = {key: whole_number(request.GET.get(key)) for key in ("round", "table")}
    if name == "public_stage":
        return f"round-{given['number']}-{asked['round']}" if asked["round"] else f"stage-{given['number']}"
    if name == "standings":
        return f"table-{asked['table']}" if asked["table"] else "standings"
    return f"match-{given['match_id']}" if "match_id" in given else str(given.get("subject", "event"))


@register.simple_tag
def site_origin(request: HttpRequest) -> str:
    return shared_origin(request)


@register.simple_tag
def subscription_link(request: HttpRequest, tournament: Tournament, pair: Entrant) -> str:
    """Returns the address at which a calendar program subscribes to a pair's dates."""
    path = reverse("pair_calendar", args=[tournament.slug, pair.number])
    return f"webcal://{urlsplit(shared_origin(request)).netloc}{path}"


@register.simple_tag
def picture_link(request: HttpRequest, tournament: Tournament) -> str:
    """Returns the address of a page's preview picture.

    A published copy lacks some pictures, and the event's then stands in.
    """
    links = (
        link_to_share(request, reverse("subject_picture", args=[tournament.slug, key]))
        for key in (subject_shown(request), "event")
    )
    return next(filter(None, links), "")


@register.filter
def percent_of(forecast: Forecast, seat: SeatSummary) -> int:
    return forecast.percents[seat.side.place]

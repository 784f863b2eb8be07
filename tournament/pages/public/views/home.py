"""Serves the home page."""

from dataclasses import replace
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules_engine.games import GAMES
from scoring.transfer.services.deletion import deleted_by
from tournament.accounts.selectors import links_held, site_owner, tournaments_of
from tournament.core.selectors.paging import page_of, whole_number
from tournament.core.selectors.site import is_on_the_internet
from tournament.core.selectors.tournaments import listed_series, listed_tournaments, matching
from tournament.core.words.masks import masked
from tournament.models import Series, Tournament
from tournament.pages.public.selectors.home import Card, EventPhase, own_series, page_of_cards
from tournament.rosters.names import clean
from tournament.series.services.hiding import mask_of
from tournament.stages.selectors.progress import Step

FEW = 12  # a list of so many needs no search


def home(request: HttpRequest) -> HttpResponse:
    text, game = clean(request.GET.get("q", "")[:100]), request.GET.get("game", "")
    asked = {name: value for name, value in {"q": text, "game": game if game in GAMES else ""}.items() if value}
    wanted = matching(text) & (Q(game=game) if "game" in asked else Q())
    all_own = tournaments_of(request.user)
    own = all_own.filter(wanted).exclude(is_historical=True, series__isnull=False)  # their series lists those
    public = listed_tournaments().filter(wanted).exclude(pk__in=all_own.values("pk"))
    listings = {
        "own": _listing(request, own, "own", is_own=True),
        "public": _listing(request, public, "page", is_own=False),
    }
    has_many = any(each["page"].total > FEW for each in listings.values())
    owner, games = site_owner(), [game.title for game in GAMES.values()]
    context = {
        **listings,
        "series": page_of(_series(request, wanted), whole_number(request.GET.get("series")), FEW),
        "offers_search": has_many or bool(asked) or settings.IS_OPEN_SITE,
        "search": {"text": text, "games": [(each, each.name == game) for each in GAMES.values()]},
        "kept_query": urlencode(asked),
        "has_deleted": isinstance(request.user, User) and bool(deleted_by(request.user)),
        "heading": _("Championships of %(games)s") % {"games": get_text_list(games, _("and"))},
        "judged": {link.tournament for link in links_held(request.session)},
        "is_in_a_hall": not is_on_the_internet(),
        "is_site_owner": request.user == owner,
        "can_stop": bool(settings.RUN_KEY),
        "awaits_setup": not (owner and owner.has_usable_password()),
    }
    return render(request, "tournament/pages/public/home.html", context)


def _series(request: HttpRequest, wanted: Q) -> QuerySet[Series]:
    """Returns the visitor's own series, and then the listed ones, the latest first."""
    listed = listed_series(wanted)
    if not request.user.is_authenticated:
        return listed.order_by("-pk")
    own_ids = list(own_series(request.user, wanted).values_list("pk", flat=True))
    return (listed | Series.objects.filter(pk__in=own_ids)).order_by(
        Case(When(pk__in=own_ids, then=0), default=1), "-pk"
    )


def _listing(
    request: HttpRequest, tournaments: QuerySet[Tournament], parameter: str, *, is_own: bool
) -> dict[str, Any]:
    headings = {
        EventPhase.LIVE: pgettext("tournaments", "Being played"),
        EventPhase.UPCOMING: pgettext("tournaments", "Coming up"),
        EventPhase.FINISHED: pgettext("tournaments", "Finished"),
    }
    page = page_of_cards(tournaments, whole_number(request.GET.get(parameter)))
    shelves = [
        (headings[phase], phase.name.lower(), [(_masked(card), _next_step(card) if is_own else None) for card in cards])
        for phase, cards in groupby(page, key=lambda card: card.phase)
    ]
    return {"page": page, "shelves": shelves, "parameter": parameter, "is_own": is_own}


def _masked(card: Card) -> Card:
    if not (mask := mask_of(card.tournament)):
        return card
    outline = replace(card.outline, champion=mask(card.outline.champion), leader=mask(card.outline.leader))
    return replace(card, outline=outline, scores=masked(card.scores, mask))


def _next_step(card: Card) -> tuple[str, str] | None:
    """Returns the label and the address of an organizer's next step in a tournament."""
    slug, step, stage = card.tournament.slug, card.outline.next_step.step, card.outline.next_step.stage
    if card.tournament.is_archived or stage is None:
        has_ended = card.outline.champion or card.tournament.is_archived
        return (_("Copy for next year"), reverse("copy", args=[slug])) if has_ended else _to_the_desk(slug)
    if step is Step.ENTER_PAIRS:
        return _("Add the pairs"), reverse("add_list", args=[slug])
    labels = {
        Step.DRAW: _("Pair the next round") if stage.is_published else _("Choose who is in the draw"),
        Step.PUBLISH: _("Check the draw and publish it"),
        Step.SETTLE_TIE: _("Settle a tie"),
    }
    return (labels[step], reverse("stage", args=[slug, stage.number])) if step in labels else _to_the_desk(slug)


def _to_the_desk(slug: str) -> tuple[str, str]:
    return _("Go to the desk"), reverse("desk", args=[slug])

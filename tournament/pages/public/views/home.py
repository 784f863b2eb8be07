"""Serves the home page."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules_engine.games import GAMES
from scoring.transfer.services.deletion import deleted_by
from tournament.accounts.selectors import links_held, site_owner, tournaments_of
from tournament.core.selectors.paging import whole_number
from tournament.core.words.masks import masked
from tournament.models import Series, Tournament
from tournament.pages.public.selectors.home import Card, EventPhase, page_of_cards
from tournament.series.services.hiding import mask_of
from tournament.stages.selectors.progress import Step


def home(request: HttpRequest) -> HttpResponse:
    own = tournaments_of(request.user).exclude(is_historical=True, series__isnull=False)  # their series lists those
    public = Tournament.objects.filter(is_public=True, is_historical=False).exclude(pk__in=own.values("pk"))
    owner, games = site_owner(), [game.title for game in GAMES.values()]
    context = {
        "own": _listing(request, own, "own", is_own=True),
        "public": _listing(request, public, "page", is_own=False),
        "series": Series.objects.filter(Q(tournaments__is_public=True) | Q(owners=request.user.pk or 0)).distinct(),
        "has_deleted": isinstance(request.user, User) and bool(deleted_by(request.user)),
        "heading": _("Championships of %(games)s") % {"games": get_text_list(games, _("and"))},
        "judged": {link.tournament for link in links_held(request.session)},
        "is_in_a_hall": not settings.BEHIND_PROXY,
        "is_site_owner": request.user == owner,
        "can_stop": bool(settings.RUN_KEY),
        "awaits_setup": not (owner and owner.has_usable_password()),
    }
    return render(request, "tournament/pages/public/home.html", context)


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
        Step.DRAW: _("Pair the next round") if stage.is_published else _("Make the draw"),
        Step.PUBLISH: _("Check the draw and publish it"),
        Step.SETTLE_TIE: _("Settle a dead tie"),
    }
    return (labels[step], reverse("stage", args=[slug, stage.number])) if step in labels else _to_the_desk(slug)


def _to_the_desk(slug: str) -> tuple[str, str]:
    return _("Go to the desk"), reverse("desk", args=[slug])

"""Decorators for the judge's pages."""

import secrets
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.models import Sheet
from scoring.sheets.selectors.sheets import sheet_with_key, side_of_pair
from scoring.sheets.services.sheets import check_friendlies_allowed
from scoring.tablet.selectors import held_before
from tournament.accounts.selectors import SESSION_LINKS, Scorer, pair_as_scorer, pair_links_held, scorer_in
from tournament.accounts.views.guards import View
from tournament.core.errors import Forbidden, Gone
from tournament.core.selectors.prepared import first_or_404
from tournament.core.selectors.tournaments import tournaments_with_slug
from tournament.models import JudgeLink, Tournament


@dataclass(frozen=True, slots=True)
class Visit:
    """Describes somebody who may write on a sheet, at one of their devices."""

    sheet: Sheet
    scorer: Scorer
    device: str


def judge_page(view: View) -> View:
    """Lets in whoever may score in the tournament, as `view(request, tournament, scorer, …)`.

    A pair is sent to its own page instead.
    """

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        tournament = first_or_404(tournaments_with_slug(slug))
        scorer = scorer_in(tournament, request.user, request.session)
        if scorer is None:
            if not (links := pair_links_held(tournament, request.session)):
                raise _no_access(request, tournament)
            if request.method == "GET":
                return redirect(links[0])
            scorer = pair_as_scorer(links[0].entrant)  # it has no tables, so it is given no match
        with timezone.override(tournament.zone):
            return view(request, tournament, scorer, **kwargs)

    return guarded


def sheet_page(view: View) -> View:
    """Lets in whoever may write on the sheet, as `view(request, visit, …)`.

    A friendly is open to all who have its address.
    """

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, key: UUID, **kwargs: Any) -> HttpResponse:
        sheet = sheet_with_key(key)
        if sheet is None:
            message = _(
                "This score sheet is gone, perhaps because a backup was restored. Open the match again from your list."
            )
            raise Gone("no_sheet", message)
        if sheet.tournament is None:
            check_friendlies_allowed()
            return view(request, Visit(sheet, Scorer(_("Judge")), device_of(request)), **kwargs)
        visit = Visit(sheet, _scorer_of(request, sheet, sheet.tournament), device_of(request))
        with timezone.override(sheet.tournament.zone):
            return view(request, visit, **kwargs)

    return guarded


def device_of(request: HttpRequest) -> str:
    device: str = request.session.setdefault("device", secrets.token_hex(8))
    return device


def other_table() -> Forbidden:
    return Forbidden("other_table", _("That match is not at one of your tables, or not of your group."))


def link_not_valid() -> Forbidden:
    return Forbidden(
        "no_access", _("This link is not valid, or has been revoked. Ask the organizer for a new QR code.")
    )


def _scorer_of(request: HttpRequest, sheet: Sheet, tournament: Tournament) -> Scorer:
    scorer = scorer_in(tournament, request.user, request.session)
    covers = scorer is not None and scorer.covers(sheet.match)
    links = [] if scorer and covers and not scorer.is_player else pair_links_held(tournament, request.session)
    for link in links:
        if side_of_pair(sheet, link.entrant.number):
            return pair_as_scorer(link.entrant)
    if scorer and (covers or _may_deliver(sheet, device_of(request))):
        return scorer
    if links:
        raise Forbidden("other_match", _("That match is not one of your pair's."))
    raise other_table() if scorer else _no_access(request, tournament)


def _may_deliver(sheet: Sheet, device: str) -> bool:
    """Returns whether a device may still deliver its taps, as whoever was scoring a match may after it is moved or
    drawn again.

    A sheet whose match is gone is at no table and takes no entry, so any tablet that kept it may ask what became of it.
    """
    return sheet.holder == device or sheet.match is None or held_before(sheet.match, device)


def _no_access(request: HttpRequest, tournament: Tournament) -> Exception:
    if JudgeLink.objects.filter(pk__in=request.session.get(SESSION_LINKS, {}), tournament=tournament).exists():
        return link_not_valid()
    if not tournament.is_public and "slug" in (request.resolver_match.kwargs if request.resolver_match else ()):
        return Http404()  # a stranger may guess its address, but not a sheet's
    return Forbidden("no_access", _("This browser has no session here, or it has ended. Scan your QR code, or log in."))

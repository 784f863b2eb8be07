"""Serves the pages where a series' organizers say who is who."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, series_owners_page
from tournament.core.errors import Conflict
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import answer_button, bound_data, numbers_in, posted_number, submitted
from tournament.models import Club, Entrant, Player, Series
from tournament.rosters.identities import identity_key
from tournament.series.forms import IdentityNameForm
from tournament.series.selectors import doubts
from tournament.series.selectors.careers import appearances
from tournament.series.selectors.counts import SeriesCount
from tournament.series.selectors.naming import SeriesReader
from tournament.series.services import identities
from tournament.series.services.counting import count_of

MAX_FOUND = 20
MAX_OFFERS = 100


@series_owners_page
def who_is_who(request: HttpRequest, series: Series) -> HttpResponse:
    count, public = count_of(series, private_too=True), count_of(series)
    decided = [
        (kind, names.row(row.pk), row.merged_into and names.row(row.merged_into), undoing)
        for kind, names in (("players", count.player_names), ("clubs", count.club_names))
        for row in names.register.rows.values()
        for undoing, holds in (("unmerge", row.merged_into), ("unsplit", row.is_namesake), ("show", row.is_hidden))
        if holds and not (row.is_erased or row.is_automatic)
    ]
    context = {
        "series": series,
        "title": _("Who is who"),
        "doubles": [
            ("players", doubts.double_players(count), public.players),
            ("clubs", doubts.double_clubs(count), public.clubs),
        ],
        "shared": doubts.shared_names(count),
        "told_apart": doubts.told_apart(count),
        "offers": doubts.offers(count)[:MAX_OFFERS],
        "page": page_of(decided, asked_page(request)),
    }
    return render(request, "tournament/pages/series/who_is_who.html", context)


@series_owners_page
def identity(request: HttpRequest, series: Series, kind: str, number: int) -> HttpResponse:
    reader = SeriesReader(count_of(series, private_too=True), sees_all=True)
    count, is_player = reader.count, _model(kind) is Player
    names, present = (count.player_names, count.players) if is_player else (count.club_names, count.clubs)
    register = names.register
    if number not in register.rows:
        raise Http404
    if register.root(number) != number:
        return redirect("series_identity", series.slug, kind, register.root(number))
    known, wanted = names.row(number), [identity_key(word) for word in request.GET.get("q", "")[:200].split()]
    form = IdentityNameForm(bound_data(request), known)
    if _renamed(form, count, kind, number):
        messages.success(request, _("Saved."))
        return redirect("series_identity", series.slug, kind, number)
    others = (names.row(pk) for pk in present if pk != number and wanted and names.has_words(pk, wanted))
    entries = count.entries_of(number)[::-1] if is_player else []
    context = {
        "series": series,
        "title": known.name,
        "kind": kind,
        "known": known,
        "is_player": is_player,
        "is_private": number not in (count_of(series).players if is_player else count_of(series).clubs),
        "is_hidden": number in register.hidden,
        "found": sorted(others, key=lambda row: row.key)[:MAX_FOUND],
        "form": form,
        "merged": [
            names.row(row.pk) for row in register.rows.values() if row.merged_into and register.root(row.pk) == number
        ],
        "entries": list(zip(entries, appearances(reader, entries, number), strict=True)),
    }
    return render(request, "tournament/pages/series/identity.html", context)


@series_owners_page
@require_POST
def decide(request: HttpRequest, series: Series, kind: str, number: int, action: str) -> HttpResponse:
    model, back = _model(kind), reverse("series_who", args=[series.slug])

    def row(pk: int | None) -> Any:
        return _row(series, kind, pk)

    other = posted_number(request, "other")
    actions: dict[str, tuple[Callable[[], object], str]] = {
        "merge": (lambda: identities.merge(row(number), row(other)), _("Merged. You can undo it on this page.")),
        "unmerge": (lambda: identities.unmerge(row(number)), _("They are two again.")),
        "keep-apart": (lambda: identities.keep_apart(row(number), row(other)), _("They will not be suggested again.")),
    }
    if model is Player:
        entrants = numbers_in(request.POST.getlist("entrant"), 18)
        actions |= {
            "split": (
                lambda: identities.split(row(number), entrants),
                _("They are two people now. You can undo it on this page."),
            ),
            "keep-as-one": (lambda: identities.keep_as_one(row(number), entrants), _("Saved.")),
            "unsplit": (lambda: identities.unsplit(row(number)), _("They are one again.")),
            "hide": (
                lambda: identities.set_hidden(row(number), True),
                _("The series' public pages no longer name them."),
            ),
            "show": (lambda: identities.set_hidden(row(number), False), _("The series' public pages name them again.")),
        }
    if action not in actions:
        raise Http404
    return answer_button(request, actions[action][0], back, done=actions[action][1])


@series_owners_page
@require_POST
def take_players(request: HttpRequest, series: Series) -> HttpResponse:
    ticked = Entrant.objects.filter(tournament__series=series, pk__in=numbers_in(request.POST.getlist("entrant"), 18))
    back = reverse("series_who", args=[series.slug])
    return answer_button(
        request, lambda: identities.take_players_from_names(ticked, actor(request)), back, done=_("Saved.")
    )


def _renamed(form: IdentityNameForm, count: SeriesCount, kind: str, number: int) -> bool:
    """Returns whether the form was sent and taken. It was opened from `count`, which the lock finds still true."""

    def store() -> None:
        identities.store_name(count, _row(count.series, kind, number), form.cleaned_data["name"])

    try:
        with identities.holding_to(count) if form.is_bound else nullcontext():
            return submitted(form, store)
    except Conflict as conflict:
        form.add_error(None, conflict.message)
        return False


def _row(series: Series, kind: str, pk: int | None) -> Player | Club:
    found = _model(kind).objects.filter(series=series, pk=pk or 0).first()
    if found is None:
        raise identities.changed()
    return found


def _model(kind: str) -> type[Player] | type[Club]:
    if kind not in ("players", "clubs"):
        raise Http404
    return Player if kind == "players" else Club

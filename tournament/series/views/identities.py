"""Where a series' organizers say who is who."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import answer_button, figures_in, posted_figure
from tournament.models import Club, Entrant, Player, Series
from tournament.rosters.identities import identity_key
from tournament.series.selectors import doubts
from tournament.series.selectors.careers import appearances
from tournament.series.selectors.naming import Reader
from tournament.series.services import identities
from tournament.series.services.counting import count_of
from tournament.series.views.guards import owners_page

MAX_FOUND = 20
MAX_OFFERS = 100


@owners_page
def who_is_who(request: HttpRequest, series: Series) -> HttpResponse:
    count, public = count_of(series, private_too=True), count_of(series)
    registers = {"players": count.people.players, "clubs": count.people.clubs}
    decided = [
        (kind, row, register.rows.get(row.merged_into or 0), undoing)
        for kind, register in registers.items()
        for row in register.rows.values()
        for undoing, holds in (("unmerge", row.merged_into), ("unsplit", row.is_namesake), ("show", row.is_hidden))
        if holds and not row.is_erased
    ]
    context = {
        "series": series,
        "title": _("Who is who"),
        "doubles": [
            ("players", doubts.double_players(count), public.players),
            ("clubs", doubts.double_clubs(count), public.clubs),
        ],
        "shared": doubts.shared_names(count),
        "offers": doubts.offers(count)[:MAX_OFFERS],
        "page": page_of(decided, asked_page(request)),
    }
    return render(request, "tournament/series/who_is_who.html", context)


@owners_page
def identity(request: HttpRequest, series: Series, kind: str, number: int) -> HttpResponse:
    reader = Reader(count_of(series, private_too=True), sees_all=True)
    count, is_player = reader.count, _model(kind) is Player
    register, present = (count.people.players, count.players) if is_player else (count.people.clubs, count.clubs)
    if number not in register.rows:
        raise Http404
    if register.root(number) != number:
        return redirect("series_identity", series.slug, kind, register.root(number))
    known, wanted = register.rows[number], [identity_key(word) for word in request.GET.get("q", "")[:200].split()]
    others = (register.rows[pk] for pk in present if pk != number and wanted)
    entries = count.entries_of(number)[::-1] if is_player else []
    context = {
        "series": series,
        "title": known.name,
        "kind": kind,
        "known": known,
        "is_player": is_player,
        "is_private": number not in (count_of(series).players if is_player else count_of(series).clubs),
        "is_hidden": number in register.hidden,
        "found": sorted((row for row in others if all(word in row.key for word in wanted)), key=lambda row: row.key)[
            :MAX_FOUND
        ],
        "merged": [row for row in register.rows.values() if row.merged_into and register.root(row.pk) == number],
        "entries": list(zip(entries, appearances(reader, entries), strict=True)),
    }
    return render(request, "tournament/series/identity.html", context)


@owners_page
@require_POST
def decide(request: HttpRequest, series: Series, kind: str, number: int, action: str) -> HttpResponse:
    model, back = _model(kind), reverse("series_who", args=[series.slug])

    def row(pk: int | None) -> Any:
        found = model.objects.filter(series=series, pk=pk or 0).first()
        if found is None:
            raise identities.changed()
        return found

    other = posted_figure(request, "other")
    actions: dict[str, tuple[Callable[[], object], str]] = {
        "merge": (lambda: identities.merge(row(number), row(other)), _("Merged. You can undo it on this page.")),
        "unmerge": (lambda: identities.unmerge(row(number)), _("They are two again.")),
        "keep-apart": (lambda: identities.keep_apart(row(number), row(other)), _("They will not be suggested again.")),
    }
    if model is Player:
        entrants = figures_in(request.POST.getlist("entrant"), 18)
        actions |= {
            "split": (
                lambda: identities.split(row(number), entrants),
                _("They are two people now. You can undo it on this page."),
            ),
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


@owners_page
@require_POST
def take_players(request: HttpRequest, series: Series) -> HttpResponse:
    ticked = Entrant.objects.filter(tournament__series=series, pk__in=figures_in(request.POST.getlist("entrant"), 18))
    back = reverse("series_who", args=[series.slug])
    return answer_button(
        request, lambda: identities.take_players_from_names(ticked, actor(request)), back, done=_("Saved.")
    )


def _model(kind: str) -> type[Player] | type[Club]:
    if kind not in ("players", "clubs"):
        raise Http404
    return Player if kind == "players" else Club

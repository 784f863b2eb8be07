"""Serves the page of the pairs that come from other tournaments."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer, organizer_page
from tournament.core.errors import Stale
from tournament.core.views.actions import Question, answer_button, numbers_in
from tournament.models import Tournament
from tournament.qualifiers.forms import QualifierPlacesForm
from tournament.qualifiers.selectors.asks import PlacesRequest
from tournament.qualifiers.selectors.holdings import Holding, holdings
from tournament.qualifiers.selectors.sources import SourceChange, watches
from tournament.qualifiers.services import sources
from tournament.qualifiers.views.previews import preview_or_store
from tournament.qualifiers.words import change_text, name_of, names_of, place_text

PREVIEWED = ("decline", "accept", "follow", "reopen-ties", "take-back")


@organizer_page
def qualifiers_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user = organizer(request)
    if request.method == "POST":
        sent = QualifierPlacesForm(request.POST, tournament, user)
        return preview_or_store(request, tournament, lambda: sent.asks() if sent.is_valid() else [], form=sent)
    context = {
        "tournament": tournament,
        "title": _("Bring in pairs from other tournaments"),
        "form": QualifierPlacesForm(None, tournament, user),
        "cards": sorted(map(_card, holdings(tournament, user)), key=lambda card: not card.get("needs_a_decision")),
    }
    return render(request, "tournament/qualifiers/qualifiers.html", context)


@organizer_page
@require_POST
def source_action(request: HttpRequest, tournament: Tournament, source_id: int, action: str) -> HttpResponse:
    user, back = organizer(request), reverse("qualifiers", args=[tournament.slug])
    if action == "keep":
        seen = request.POST.get("seen")
        return answer_button(request, lambda: sources.keep(tournament, source_id, user, seen), back, done=_("Saved."))
    if action == "forget":
        question = Question(_("Stop watching that tournament?"), _("Its pairs stay, as if entered by hand."))
        return answer_button(request, lambda: sources.forget(tournament, source_id, actor(request)), back, ask=question)
    if action not in PREVIEWED:
        raise Http404
    pairs = set(numbers_in(request.POST.getlist("pair")))

    def asked() -> list[PlacesRequest]:
        for watch in watches(tournament, list(tournament.sources.filter(pk=source_id)), user):
            ask = PlacesRequest(watch.source, follow=action == "follow", take_back=action == "take-back")
            ask.reopen_ties = action == "reopen-ties"
            (ask.accepted if action == "accept" else ask.declined).update(pairs)
            return [ask]
        raise Stale(_("Pairs are no longer taken from that tournament, so nothing was done."))

    # A pair that declines is a ticked box on the preview, where it can be unticked.
    return preview_or_store(request, tournament, asked, resend=[("pair", each) for each in pairs if action == "accept"])


def _card(holding: Holding) -> dict[str, Any]:
    row, watch = holding.row, holding.watch
    card = {
        "row": row,
        "watch": watch,
        "places": [(each, place_text(each.place, each.group)) for each in holding.places],
    }
    if watch is None:
        return card
    return card | {
        "change": watch.change and change_text(watch),
        "needs_a_decision": watch.needs_a_decision,
        "can_follow": watch.change is not SourceChange.REOPENED,
        "declined": [(number, name_of(watch.pairs, number)) for number in row.declined],
        "rulings": [" › ".join(names_of(watch.pairs, level) for level in ruling) for ruling in row.rulings],
    }

"""Serves the pool of players who wait for a partner."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Stale
from tournament.core.views.actions import Question, answer_button, bound_data, numbers_in, posted_number, submitted
from tournament.core.views.locking import under_lock
from tournament.entrants.selectors.entrants import left_out_of_the_draw
from tournament.entrants.services import singles as services
from tournament.entrants.words import notice_message
from tournament.models import Entrant, Tournament
from tournament.rosters.names import search_key
from tournament.singles.forms import SingleForm

MAX_NAMED = 5


@organizer_page
@under_lock
def pool(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SingleForm(bound_data(request))
    if submitted(form, lambda: services.add_singles(tournament, [form.player], actor(request))):
        for notice in form.notices:
            messages.info(request, notice_message(notice))
        return redirect("singles", tournament.slug)
    singles = list(services.singles_of(tournament))
    names = Counter(
        search_key(name) for each in tournament.entrants.all() for name in each.known_players or [each.name]
    )
    context = {
        "tournament": tournament,
        "title": _("Players with no partner"),
        "form": form,
        "singles": [(each, names[search_key(each.name)] > 1) for each in singles],
        "stamp": services.stamp_of(singles),
    }
    return render(request, "tournament/singles/pool.html", context)


@organizer_page
@require_POST
@under_lock
def pool_action(request: HttpRequest, tournament: Tournament, action: str) -> HttpResponse:
    who, back = actor(request), reverse("singles", args=[tournament.slug])
    match action:
        case "draw":
            seen = request.POST.get("stamp")
            return answer_button(request, lambda: _tell(request, services.pair_by_lot(tournament, who, seen)), back)
        case "pair":
            ids = numbers_in(request.POST.getlist("single"), 18)
            return answer_button(request, lambda: _tell(request, [services.pair_by_hand(tournament, ids, who)]), back)
        case "unpair":
            pair = _posted(request, tournament, "pair")
            question = Question(
                _("Part %(pair)s?") % {"pair": pair.name}, _("Both players then wait for a partner."), about=pair.pk
            )
            return answer_button(request, lambda: services.unpair(pair, who), back, ask=question)
    raise Http404


def _posted(request: HttpRequest, tournament: Tournament, name: str) -> Entrant:
    found = tournament.entrants.filter(pk=posted_number(request, name, 18) or 0).first()
    if found is None:
        raise Stale(_("That pair has been removed since you opened the page."))
    return found


def _tell(request: HttpRequest, pairs: list[Entrant]) -> None:
    made = ngettext("Made %(count)s pair: %(pairs)s.", "Made %(count)s pairs: %(pairs)s.", len(pairs))
    named = "; ".join([*(each.name for each in pairs[:MAX_NAMED]), *["…"] * (len(pairs) > MAX_NAMED)])
    messages.success(request, made % {"count": len(pairs), "pairs": named})
    if left_out_of_the_draw(pairs[0].tournament).exists():
        messages.warning(request, _("The draw has been made without them. Open each new pair to let it in."))

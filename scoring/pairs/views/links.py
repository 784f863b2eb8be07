"""Serves the organizer's page of pairs' private links."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.pairs import words
from scoring.pairs.forms import PairLinksForm
from scoring.pairs.selectors.links import links_by_pair
from scoring.pairs.services import links
from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.addresses import shared_origin
from tournament.core.selectors.paging import asked_page, page_of
from tournament.core.views.actions import Question, answer_button, bound_data, submitted
from tournament.core.views.locking import under_lock
from tournament.core.words.whatsapp import whatsapp_address
from tournament.models import Entrant, Tournament
from tournament.setup.services.tournaments import save_settings


@organizer_page
@under_lock
def pair_links(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = PairLinksForm(bound_data(request), instance=Tournament.objects.get(pk=tournament.pk))
    if submitted(form, lambda: save_settings(form.instance, actor(request), fields=form.changed_settings)):
        messages.success(request, _("Saved."))
        return redirect("pair_links", tournament.slug)
    links.make_missing_links(tournament)
    page = page_of(tournament.entrants.filter(status=Entrant.Status.ENTERED).order_by("number"), asked_page(request))
    origin, found, rows = shared_origin(request), links_by_pair(tournament), []
    with translation.override(tournament.language):
        for entrant in page:
            link = found.get(entrant.pk)
            text = words.invitation(entrant, origin + link.get_absolute_url()) if link else ""
            rows.append((entrant, text, whatsapp_address(text, entrant.phone)))
    context = {"tournament": tournament, "title": _("Pairs' private links"), "form": form, "page": page, "rows": rows}
    return render(request, "scoring/pairs/links.html", context | {"is_local": not settings.PUBLIC_URL})


@organizer_page
@require_POST
def link_action(request: HttpRequest, tournament: Tournament, number: int, action: str) -> HttpResponse:
    entrant = get_object_or_404(tournament.entrants, number=number, status=Entrant.Status.ENTERED)
    if action not in ("revoke", "renew"):
        raise Http404
    title = _("Revoke the link of %(judge)s?") if action == "revoke" else _("Give %(judge)s a new link?")
    question = Question(title % {"judge": entrant.name}, _("The present link stops working at once. Its results stay."))
    return answer_button(
        request,
        lambda: links.revoke_link(entrant, actor(request), renew=action == "renew"),
        reverse("pair_links", args=[tournament.slug]),
        ask=question if entrant.links.filter(is_revoked=False).exists() else None,
    )

"""Serves the public sign-up form, and its settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.accounts.views.guards import actor, organizer_page, visible_tournament
from tournament.core.addresses import client_address, shared_origin
from tournament.core.selectors.published import needs_a_server
from tournament.core.views.actions import bound_data, form_page, submitted
from tournament.core.views.locking import under_lock
from tournament.core.words.masks import mask_reply
from tournament.entrants.words import notice_message
from tournament.event.words import doubt_about_closing
from tournament.models import Entrant, Tournament
from tournament.series.services.hiding import mask_of
from tournament.setup.services.tournaments import save_settings
from tournament.signups.forms import SignupForm, SignupSettingsForm
from tournament.signups.services import is_full, is_signup_open, sign_up


@needs_a_server
def signup(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    form = SignupForm(bound_data(request))

    def store() -> None:
        is_single = form.cleaned_data["needs_a_partner"]
        entrant = sign_up(tournament, form.pair, client_address(request), is_single=is_single)
        texts = {
            Entrant.Status.WAITING: _("%(pair)s is on the waiting list."),
            Entrant.Status.APPLIED: _("%(pair)s is signed up, once the organizer approves it."),
            Entrant.Status.SINGLE: _("%(pair)s is on the list of players who wait for a partner."),
        }
        text = texts[Entrant.Status(entrant.status)]
        messages.success(request, text % {"pair": entrant.name})
        for notice in form.notices:
            messages.info(request, notice_message(notice))

    is_open = is_signup_open(tournament)
    if is_open and submitted(form, store):
        return redirect("signup", slug)
    context = {"tournament": tournament, "title": _("Sign up"), "form": form, "is_full": is_full(tournament)}
    page = render(request, "tournament/signups/signup.html", context | {"is_open": is_open})
    return page if form.is_bound else mask_reply(page, mask_of(tournament))  # what was typed comes back as it was


@organizer_page
@under_lock
def signup_settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = SignupSettingsForm(bound_data(request), instance=tournament)
    if submitted(form, lambda: save_settings(tournament, actor(request), fields=form.changed_settings)):
        messages.success(request, _("Saved."))
        if doubt := doubt_about_closing(tournament):
            messages.warning(request, doubt)
        return redirect("entrants", tournament.slug)
    address = shared_origin(request) + reverse("signup", args=[tournament.slug])
    lead = _("While it is open, pairs sign up at %(address)s and you approve each one.") % {"address": address}
    if not tournament.is_public:
        lead = _("This tournament is private, so nobody can reach its sign-up form. Make it public in its settings.")
    return form_page(
        request,
        tournament,
        form,
        title=_("Public sign-up"),
        lead=lead,
        submit=_("Save"),
        back=reverse("entrants", args=[tournament.slug]),
    )

"""The public sign-up form."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournament.addresses import client_address
from tournament.forms.entrants import SignupForm
from tournament.models import Entrant
from tournament.services.signups import is_full, is_signup_open, sign_up
from tournament.views.actions import bound_data, submitted
from tournament.views.guards import visible_tournament
from tournament.wording.rosters import notice_message


def signup(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = visible_tournament(request, slug)
    form = SignupForm(bound_data(request))

    def store() -> None:
        entrant = sign_up(tournament, form.pair, client_address(request))
        waits = entrant.status == Entrant.Status.WAITING
        text = (
            _("%(pair)s is on the waiting list.")
            if waits
            else _("%(pair)s is signed up, once the organizer approves it.")
        )
        messages.success(request, text % {"pair": entrant.name})
        for notice in form.notices:
            messages.info(request, notice_message(notice))

    if submitted(form, store):
        return redirect("signup", slug)
    context = {"tournament": tournament, "title": _("Sign up"), "form": form, "is_full": is_full(tournament)}
    return render(request, "tournament/signup.html", context | {"is_open": is_signup_open(tournament)})

"""Serves the pages that the launcher opens, and the one that stops the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tournament.accounts.selectors import setup_secret
from tournament.accounts.services.accounts import ensure_site_owner, lift_lockouts
from tournament.accounts.views.first_login import choose_password
from tournament.accounts.views.guards import site_owners_page
from tournament.core import runs
from tournament.core.addresses import client_address
from tournament.core.errors import Conflict, Forbidden, storage_problem
from tournament.core.views.actions import Question, unanswered
from tournament.laptop.selectors import matches_on


@never_cache
def first_step(request: HttpRequest, secret: str) -> HttpResponse:
    _check_is_the_launchers(request, secret)
    setup = setup_secret(ensure_site_owner())
    return HttpResponseRedirect(
        reverse("setup", args=[setup]) if setup else reverse("home"), headers={runs.HEADER: "1"}
    )


@never_cache
@sensitive_post_parameters()
def new_password(request: HttpRequest, secret: str) -> HttpResponse:
    _check_is_the_launchers(request, secret)
    owner = ensure_site_owner()
    response = choose_password(request, owner, _("Choose a new password"))
    if request.method == "POST" and request.user == owner:
        lift_lockouts(owner)
    return response


def _check_is_the_launchers(request: HttpRequest, secret: str) -> None:
    is_here = client_address(request).removeprefix("::ffff:") in ("127.0.0.1", "::1", settings.LISTEN_HOST)
    if not (is_here and settings.RUN_KEY and constant_time_compare(secret, settings.RUN_KEY)):
        raise Forbidden("link_used", _("This link no longer works. Use the Tanteo window again."))


@site_owners_page
def stop(request: HttpRequest) -> HttpResponse:
    if not settings.RUN_KEY:
        raise Conflict("not_stoppable", _("This site is run by another program. Stop it there."))
    count = matches_on().count()
    playing = ngettext("%(count)s match is being played.", "%(count)s matches are being played.", count)
    question = Question(
        _("Stop Tanteo?"),
        _("Everything is saved. Nobody can open the site until it is started again on its own computer."),
        [playing % {"count": count}] * bool(count),
        about=salted_hmac("tanteo.run", "", settings.RUN_KEY).hexdigest(),  # an old page does not stop a later run
    )
    if asking := unanswered(request, question, reverse("home")):
        return asking
    try:
        runs.order_stop(settings.DATA_DIR)
    except OSError as error:
        raise storage_problem(error) from error
    return render(request, "tournament/laptop/stopped.html", {"title": _("Tanteo is stopping")})

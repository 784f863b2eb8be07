"""Serves the two links in a pair's mails. Each acts only when its button is pressed, since mail programs open links."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.pairs.selectors.news import link_with_email_secret
from scoring.pairs.services import mails
from tournament.core.errors import Gone


@never_cache
def confirm(request: HttpRequest, secret: str) -> HttpResponse:
    link = link_with_email_secret(secret)
    if link is None:
        raise _no_address()
    if request.method == "POST":
        mails.confirm_address(link)
        return redirect(request.path)
    if link.is_email_confirmed:
        return _page(request, _("Your address is confirmed"), _("We will write to %(email)s.") % {"email": link.email})
    text = _(
        "We will write to %(email)s when something waits for your answer, when a match moves, and the day before "
        "you play."
    )
    return _page(request, _("Be told of your matches by e-mail?"), text % {"email": link.email}, _("Yes, write to me"))


@never_cache
def stop(request: HttpRequest, secret: str) -> HttpResponse:
    link = link_with_email_secret(secret)
    if link is None:
        raise _no_address()
    if request.method == "POST":
        mails.forget_address(link)
        return _page(request, _("The e-mails have stopped"), _("Your address has been deleted."))
    return _page(request, _("Stop these e-mails?"), link.email, _("Stop the e-mails"))


def _no_address() -> Gone:
    message = _("No e-mails go to that address now. To get them, give it again at your pair's private link.")
    return Gone("not_found", message)


def _page(request: HttpRequest, title: str, text: str, button: str = "") -> HttpResponse:
    response = render(request, "scoring/pairs/mails.html", {"title": title, "text": text, "button": button})
    response["X-Robots-Tag"] = "noindex"
    return response

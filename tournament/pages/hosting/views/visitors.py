"""Serves an open site's terms and privacy notice, and its form for reporting a page."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournament.accounts.selectors import site_settings
from tournament.accounts.services import quotas
from tournament.accounts.views.guards import only_if
from tournament.core.addresses import client_address
from tournament.core.views.actions import submitted
from tournament.models import AbuseReport
from tournament.pages.hosting.forms import ReportForm
from tournament.pages.hosting.services import add_report

if_open = only_if(lambda: settings.IS_OPEN_SITE)


@if_open
@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    limits = _(
        "An account holds up to %(tournaments)s tournaments, %(series)s series, %(pairs)s pairs in all and "
        "%(megabytes)s MB of pictures."
    )
    figures = {"tournaments": quotas.MAX_TOURNAMENTS, "series": quotas.MAX_SERIES, "pairs": quotas.MAX_PAIRS_IN_ALL}
    facts = [
        _("An organizer answers for the names and texts that they publish."),
        limits % (figures | {"megabytes": quotas.MAX_PICTURE_MEGABYTES}),
        _("The site's owner can suspend or delete an account or a tournament."),
    ]
    return _text_page(request, _("Terms of use"), site_settings().terms, facts)


@if_open
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    facts = [
        _("Of an organizer, the site stores a name, an e-mail address and a hash of the password."),
        _("Pairs' names and results are as public as their tournament. Phones, addresses and documents never are."),
        _("An organizer can download all their data, erase a player, and delete their account."),
        _("The site's owner can read all that is stored. What is deleted stays in the site's backups while they last."),
        _("Cookies keep your session and your language, and protect forms. None tracks you."),
    ]
    return _text_page(request, _("Privacy notice"), site_settings().privacy_notice, facts)


@if_open
@never_cache
def report(request: HttpRequest) -> HttpResponse:
    is_sent = request.method == "POST"
    form = ReportForm(request.POST) if is_sent else ReportForm(initial={"page": request.GET.get("page", "")})
    if is_sent and submitted(form, lambda: add_report(AbuseReport(**form.cleaned_data), client_address(request))):
        messages.success(request, _("Thank you. The site's owner will see your report."))
        return redirect("home")
    lead = _("Tell the site's owner of a page that is abusive, or that shows your name against your will.")
    context = {"title": _("Report a page"), "lead": lead, "form": form, "submit": _("Send the report")}
    return render(request, "form_page.html", context)


def _text_page(request: HttpRequest, title: str, text: str, facts: list[str]) -> HttpResponse:
    return render(request, "tournament/pages/hosting/text.html", {"title": title, "text": text, "facts": facts})

"""Serves the pages that help tablets and phones reach the laptop."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from segno.helpers import make_wifi_data

from tournament.accounts.selectors import site_settings, tournaments_of
from tournament.core import addresses
from tournament.core.selectors.site import is_on_the_internet
from tournament.core.views.actions import answer_button, bound_data, submitted
from tournament.core.views.locking import under_lock
from tournament.core.views.printed_codes import outdated_codes
from tournament.laptop.forms import WifiForm
from tournament.laptop.services import awake, network
from tournament.laptop.services.arrivals import arrivals_by_host

TEMPLATE = "tournament/laptop/connect.html"


@login_required
@never_cache
@under_lock
def connect(request: HttpRequest) -> HttpResponse:
    if is_on_the_internet():  # its adapters, and any wifi, are no organizer's business
        public = {"title": _("Connect the tablets"), "origin": settings.PUBLIC_URL}
        return render(request, "tournament/laptop/on_the_internet.html", public)
    if "HX-Request" in request.headers:
        return render(request, f"{TEMPLATE}#live", _network_now(request))
    if "host" in request.POST:
        return answer_button(request, lambda: network.choose_address(request.POST["host"]), request.path)
    site = site_settings()
    form = WifiForm(bound_data(request), initial={"wifi_name": site.wifi_name, "wifi_key": site.wifi_key})
    if submitted(form, lambda: network.save_wifi(**form.cleaned_data)):
        messages.success(request, _("Saved."))
        if any(typed != typed.strip() for typed in form.cleaned_data.values()):
            messages.warning(request, _("The name or the password begins or ends with a space. Check that it should."))
        return redirect("connect")
    context = {"title": _("Connect the tablets"), "form": form, **_wifi(), **_network_now(request)}
    return render(request, TEMPLATE, context)


@login_required
@never_cache
def wifi_card(request: HttpRequest) -> HttpResponse:
    wifi = _wifi()
    if is_on_the_internet() or not wifi:
        return redirect(f"{reverse('connect')}#wifi")
    return render(request, "tournament/laptop/wifi_card.html", {"title": _("Join the wifi"), **wifi})


def _wifi() -> dict[str, str]:
    site = site_settings()
    name, key = site.wifi_name, site.wifi_key
    code = make_wifi_data(name, key or None, "WPA" if key else "nopass")
    return {"wifi_name": name, "wifi_key": key, "wifi_code": code} if name else {}


def _network_now(request: HttpRequest) -> dict[str, Any]:
    origin, arrivals = addresses.shared_origin(request), arrivals_by_host()
    host = urlsplit(origin).hostname or ""
    found = [] if settings.PUBLIC_URL else addresses.connections(settings.LISTEN_HOST)
    printed = tournaments_of(request.user).filter(is_archived=False).exclude(printed_origin="")
    in_use = next((each for each in found if each.host == host), None)
    return {
        "origin": origin,
        "is_unreachable": addresses.is_unreachable(origin),
        "listens_everywhere": settings.LISTEN_HOST in addresses.EVERY_INTERFACE,
        "is_doubtful": in_use and not in_use.is_likely,
        "arrivals": arrivals.get(host),
        "is_reached_elsewhere": any(each.host in arrivals for each in found),
        "connections": [(each, each is in_use, each.host in arrivals) for each in found],
        "is_chosen": addresses.chosen_among(found),
        "outdated": outdated_codes(request, printed),
        "sleep_blocker": awake.is_on_duty() and awake.sleep_blocker,
    }

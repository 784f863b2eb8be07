"""Notices other devices, whichever page they ask for."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

from tournament.core.addresses import client_address
from tournament.laptop.services.arrivals import note_arrival

View = Callable[[HttpRequest], HttpResponse]


def noting_arrivals(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        note_arrival(client_address(request), split_domain_port(request.META.get("HTTP_HOST", ""))[0].strip("[]"))
        return get_response(request)

    return middleware

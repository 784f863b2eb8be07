"""Notices other devices, whichever page they ask for."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from tournament.core.addresses import asked_host, client_address, is_from_this_computer
from tournament.laptop.services.arrivals import note_arrival

View = Callable[[HttpRequest], HttpResponse]


def noting_arrivals(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_from_this_computer(request):
            note_arrival(client_address(request), asked_host(request))
        return get_response(request)

    return middleware

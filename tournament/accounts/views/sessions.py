"""Logs a user in. If their session ended in the middle of a form, what they sent is kept and offered again."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from tournament.accounts.forms import LoginForm
from tournament.core.addresses import client_address
from tournament.core.errors import Forbidden, TooMany
from tournament.core.services.rates import Rate, network_of
from tournament.core.views.failures import is_from_this_site, posted_fields, problem_page

View = Callable[[HttpRequest], HttpResponse]

TEMPLATE = "tournament/accounts/login.html"
SALT = "tanteo.unsent"
LOGINS = Rate("logins", 200)  # under any names


class Login(LoginView):
    template_name = TEMPLATE
    form_class = LoginForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if settings.IS_OPEN_SITE and not LOGINS.take(network_of(client_address(request))):
            raise TooMany("too_many_logins", _("Too many logins have been tried from here. Try again in an hour."))
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(unsent=self.request.POST.get("unsent"), **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _going_on(self.request, super().form_valid(form)["Location"])


def dead_end_middleware(get_response: View) -> View:
    """Replaces the 403 and 405 answers that would be a dead end in a browser with a page that leads on."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.path.startswith("/api/"):
            return response
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET":  # a button's address
            return HttpResponseRedirect(_page_above(request.path))
        if response.status_code == HTTPStatus.FORBIDDEN and _is_a_second_login(request):
            return _going_on(request, Login(request=request).get_success_url())
        if not response.get("Location", "").startswith(f"{reverse('login')}?"):
            return response
        if "HX-Request" in request.headers:
            message = _("Your session has ended, so this page no longer updates or saves. Reload it to log in again.")
            return problem_page(request, Forbidden("session_ended", message))
        return _login_keeping_the_form(request) if request.method == "POST" else response

    return middleware


def _is_a_second_login(request: HttpRequest) -> bool:
    """Returns whether the request is from a tab left at the login form, whose token died when another tab logged in."""
    return request.path == reverse("login") and request.user.is_authenticated and is_from_this_site(request)


def _going_on(request: HttpRequest, onwards: str) -> HttpResponse:
    try:
        address, fields, had_a_file = signing.loads(request.POST.get("unsent", ""), salt=SALT)
    except signing.BadSignature:
        return HttpResponseRedirect(onwards)
    if had_a_file:
        messages.warning(request, _("Your session had ended, so the file was not taken. Choose it again."))
        return HttpResponseRedirect(address)
    context = {
        "title": _("You are logged in again"),
        "consequence": _("What you sent when your session had ended has not been saved yet."),
        "submit": _("Send it now"),
        "address": address,
        "resend": fields,
        "back": onwards,
    }
    return render(request, "confirm.html", context)


def _login_keeping_the_form(request: HttpRequest) -> HttpResponse:
    """Returns the login page, with the post hidden in its form, so that a stranger leaves nothing on the server."""
    sent = [request.get_full_path(), posted_fields(request), bool(request.FILES)]
    unsent = signing.dumps(sent, salt=SALT, compress=True)
    context = {"form": LoginForm(request), "next": request.get_full_path(), "unsent": unsent}
    return render(request, TEMPLATE, context, status=HTTPStatus.FORBIDDEN)


def _page_above(path: str) -> str:
    while path != "/":
        path = path.rstrip("/").rpartition("/")[0] + "/"
        if is_valid_path(path):
            break
    return escape_uri_path(path)

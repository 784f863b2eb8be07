"""Serves the link at which the site's owner chooses a first password."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tournament.accounts.forms import AccountForm
from tournament.accounts.selectors import setup_secret, site_owner
from tournament.accounts.services.accounts import change_password
from tournament.core.errors import Forbidden
from tournament.core.services.lock import write_lock

MODEL_BACKEND = "django.contrib.auth.backends.ModelBackend"


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    with write_lock():
        owner = site_owner()
        if not (owner and (expected := setup_secret(owner)) and constant_time_compare(expected, secret)):
            raise Forbidden("link_used", _("This link has been used: the password is chosen. Log in with it."))
        return choose_password(request, owner, _("Choose your password"))


def choose_password(request: HttpRequest, owner: User, title: str) -> HttpResponse:
    """Asks the owner for a password. The form shows their name too, which they may also have forgotten."""
    is_the_first = not owner.has_usable_password()  # then only `tanteo token` can have made a token
    form = AccountForm(request.POST or None, instance=owner)
    if form.is_valid():
        with write_lock():
            owner.save(update_fields=["username"])
            change_password(owner, form.cleaned_data["password1"], keep_tokens=is_the_first)
            login(request, owner, MODEL_BACKEND)
        return redirect("home")
    return render(request, "form_page.html", {"form": form, "title": title, "submit": _("Save and enter")})

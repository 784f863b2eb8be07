"""The home page, and getting in."""

from django.contrib.auth import login
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from tournament.errors import Forbidden
from tournament.forms.accounts import AccountForm
from tournament.models import Tournament
from tournament.selectors.access import links_held, setup_secret, site_owner, site_settings
from tournament.services.lock import writing

MODEL_BACKEND = "django.contrib.auth.backends.ModelBackend"
LISTED_TOURNAMENTS = 100


def home(request: HttpRequest) -> HttpResponse:
    newest_first = Tournament.objects.order_by("is_archived", "-created_at")
    own = newest_first.filter(owners=request.user.pk) if request.user.pk else newest_first.none()
    owner = site_owner()
    context = {
        "own": own,
        "public": newest_first.filter(is_public=True).exclude(pk__in=own.values("pk"))[:LISTED_TOURNAMENTS],
        "judged": {link.tournament for link in links_held(request.session)},
        "allows_friendlies": site_settings().allows_friendlies,
        "awaits_setup": not (owner and owner.has_usable_password()),
    }
    return render(request, "tournament/home.html", context)


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


@never_cache
@sensitive_post_parameters()
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    with writing():
        owner = site_owner()
        if not (owner and (expected := setup_secret(owner)) and constant_time_compare(expected, secret)):
            raise Forbidden("link_used", _("This link has been used. Log in, or run “tanteo password” for a new one."))
        form = AccountForm(request.POST or None, instance=owner)
        if form.is_valid():
            login(request, form.save(), MODEL_BACKEND)
            return redirect("home")
    return render(
        request, "form_page.html", {"form": form, "title": _("Choose your password"), "submit": _("Save and enter")}
    )

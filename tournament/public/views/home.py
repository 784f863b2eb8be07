"""The home page."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournament.accounts.selectors import links_held, site_owner, site_settings, tournaments_of
from tournament.models import Series, Tournament

LISTED_TOURNAMENTS = 100


def home(request: HttpRequest) -> HttpResponse:
    newest_first = Tournament.objects.order_by("is_archived", "-created_at")
    own = tournaments_of(request.user).order_by("is_archived", "-created_at")
    owner = site_owner()
    context = {
        "own": own,
        "public": newest_first.filter(is_public=True).exclude(pk__in=own.values("pk"))[:LISTED_TOURNAMENTS],
        "series": Series.objects.filter(Q(tournaments__is_public=True) | Q(owners=request.user.pk or 0)).distinct(),
        "judged": {link.tournament for link in links_held(request.session)},
        "allows_friendlies": site_settings().allows_friendlies,
        "awaits_setup": not (owner and owner.has_usable_password()),
    }
    return render(request, "tournament/public/home.html", context)

"""A match that needs no tournament."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.models import Sheet
from scoring.sheets.services.sheets import check_friendlies_allowed, start_friendly
from scoring.tablet.forms import FriendlyForm, presets
from tournament.core.views.actions import bound_data, submitted

REMEMBERED = 5


def friendly(request: HttpRequest) -> HttpResponse:
    check_friendlies_allowed()
    form, earlier = FriendlyForm(bound_data(request)), request.session.get("friendlies", [])
    started = []

    def start() -> None:
        chosen = form.cleaned_data
        started.append(start_friendly(*presets()[chosen["preset"]], chosen["name_a"], chosen["name_b"]))

    if submitted(form, start):
        request.session["friendlies"] = [str(started[0].key), *earlier][:REMEMBERED]
        return redirect(started[0])
    context = {"title": _("Score a friendly match"), "form": form, "submit": _("Begin")}
    return render(
        request,
        "scoring/tablet/friendly.html",
        context | {"earlier": Sheet.objects.filter(key__in=earlier).order_by("-pk")},
    )

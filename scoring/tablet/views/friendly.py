"""Starts a match that needs no tournament."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rules_engine.sides import Side
from scoring.models import Sheet
from scoring.sheets.services.sheets import check_friendlies_allowed, start_friendly
from scoring.tablet.forms import FriendlyForm, presets
from scoring.tablet.views import messages
from tournament.core.views.actions import bound_data, submitted
from tournament.rosters.names import clean
from tournament.rosters.roster import MAX_NAME

REMEMBERED = 5


def friendly(request: HttpRequest) -> HttpResponse:
    check_friendlies_allowed()
    form, earlier = FriendlyForm(bound_data(request)), request.session.get("friendlies", [])
    started = []

    def start() -> None:
        chosen = form.cleaned_data
        started.append(start_friendly(*presets()[chosen["preset"]], chosen["name_a"], chosen["name_b"]))

    if submitted(form, start):
        _remember(request, started[0].key)
        return redirect(started[0])
    context = {"title": _("Score a friendly match"), "form": form, "submit": _("Begin")}
    return render(
        request,
        "scoring/tablet/friendly.html",
        context | {"earlier": Sheet.objects.filter(key__in=earlier).order_by("-pk")},
    )


@require_POST
def begun_offline(request: HttpRequest) -> HttpResponse:
    """Stores a friendly that a tablet began by itself. Its play is made, so its names are taken however they clean."""
    sent = messages.read(request, messages.BegunFriendly)
    if sent.preset not in presets():
        raise messages.unreadable()
    names = (clean(name)[:MAX_NAME] or side for name, side in zip((sent.name_a, sent.name_b), Side, strict=True))
    start_friendly(*presets()[sent.preset], next(names), next(names), sent.key)
    _remember(request, sent.key)
    return messages.reply({"key": str(sent.key)})


def _remember(request: HttpRequest, key: UUID) -> None:
    request.session["friendlies"] = list(dict.fromkeys([str(key), *request.session.get("friendlies", [])]))[:REMEMBERED]

"""Handles the buttons that make a stage's groups divisions, and put them in order."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem, WouldChangeOutcome
from tournament.core.views.actions import confirmed_in, outcome_preview, posted_number
from tournament.core.views.locking import under_lock
from tournament.models import Tournament
from tournament.stages.services import divisions
from tournament.stages.services.draws import stage_changed


@organizer_page
@require_POST
@under_lock
def divisions_action(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    sent = request.POST
    stage = tournament.stages.filter(number=number, pk=posted_number(request, "stage", 18) or 0).first()

    back = reverse("stage", args=[tournament.slug, number]) if stage else reverse("stages", args=[tournament.slug])

    def change() -> None:
        if stage is None:  # it has been moved or removed since the page was opened
            raise stage_changed()
        if "group" in sent:
            divisions.put_above(stage, sent["group"], sent.get("above", ""), actor(request), confirmed_in(request))
        else:
            divisions.rank_groups(stage, sent.get("ranked") == "yes", actor(request), confirmed_in(request))

    try:
        change()
    except WouldChangeOutcome as error:
        return outcome_preview(request, error, back=back)
    except Problem as problem:
        messages.error(request, problem.message)
    else:
        messages.success(request, _("Saved."))
    return redirect(back)

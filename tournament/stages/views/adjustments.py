"""Serves the page on which wins or games are added to a pair's, or taken from them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import WouldChangeOutcome
from tournament.core.staleness import check_seen
from tournament.core.views.actions import (
    Question,
    answer_button,
    bound_data,
    confirmed_in,
    doubted,
    outcome_preview,
    posted_number,
    submitted,
)
from tournament.core.views.locking import under_lock
from tournament.models import Stage, Tournament
from tournament.stages.forms import AdjustmentForm
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import adjustments
from tournament.stages.services.draws import stage_changed
from tournament.stages.views.warnings import warn_of_differences
from tournament.stages.words.standings import adjustment_text


@organizer_page
@under_lock
def adjustments_page(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    table = Progress(tournament).standings(stage)
    form = AdjustmentForm(bound_data(request), table)

    def save() -> None:
        check_seen(request.POST.get("stage"), str(stage.pk), stage_changed().message)
        entrant = get_object_or_404(tournament.entrants, number=form.cleaned_data["entrant"])
        adjustments.adjust(stage, entrant, **form.decided, actor=actor(request), confirmed=confirmed_in(request))

    if asking := doubted(request, form, lambda: _doubt_on_repeating(stage, form)):
        return asking
    try:
        if submitted(form, save):
            messages.success(request, _("Saved."))
            warn_of_differences(request, tournament)
            return redirect(request.path)
    except WouldChangeOutcome as error:
        return outcome_preview(request, error, _("No result changes, but the places do:"))
    context = {
        "tournament": tournament,
        "title": _("Penalty or bonus"),
        "stage": stage,
        "table": table,
        "form": form,
        "made": [
            (each.pk, table.members[each.entrant_id], adjustment_text(each, tournament.game))
            for each in table.adjustments
        ],
    }
    return render(request, "tournament/stages/adjustments.html", context)


@organizer_page
@require_POST
@under_lock
def remove_adjustment(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage, pk = get_object_or_404(tournament.stages, number=number), posted_number(request, "adjustment") or 0
    found = stage.adjustments.filter(pk=pk).first()

    def remove() -> None:
        adjustments.remove_adjustment(stage, pk, actor(request))
        warn_of_differences(request, tournament)

    shown = f"{found.entrant}: {adjustment_text(found, tournament.game)}" if found else ""
    question = Question(_("Remove this penalty or bonus?"), shown) if found else None
    back = reverse("adjustments", args=[tournament.slug, number])
    return answer_button(request, remove, back, done=_("Saved."), ask=question)


def _doubt_on_repeating(stage: Stage, form: AdjustmentForm) -> Question | None:
    same = stage.adjustments.filter(entrant__number=form.cleaned_data["entrant"], **form.decided).first()
    if same is None:
        return None
    words = {"pair": same.entrant.name, "adjustment": adjustment_text(same, stage.tournament.game)}
    return Question(_("Apply it a second time?"), _("%(pair)s has this one already: %(adjustment)s.") % words)

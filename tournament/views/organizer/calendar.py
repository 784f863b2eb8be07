"""A stage's rounds: their dates and venues, and which is open."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.calendar_text import read_calendar
from tournament.forms.stages import CalendarForm, RoundForm
from tournament.forms.staleness import check_not_stale
from tournament.models import Round, Tournament
from tournament.services import calendars, schedule
from tournament.services.lock import changing
from tournament.views.actions import Question, act, posted_figure, submitted
from tournament.views.guards import actor, organizer_page


@organizer_page
def calendar(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    pasted = CalendarForm(request.POST if "text" in request.POST else None)
    dates = request.POST if "dates" in request.POST else None
    rounds = [(each, _round_form(each, dates)) for each in stage.rounds.all()]

    def paste() -> None:
        calendars.apply_calendar(
            stage, read_calendar(pasted.cleaned_data["text"], tournament.time_zone), actor(request)
        )

    saved = submitted(pasted, paste)
    for _round, form in rounds:
        check_not_stale(form)
    if dates and not any(form.errors for _round, form in rounds):
        with changing(tournament):
            for each, form in rounds:
                if form.is_bound and form.has_changed():
                    schedule.set_round(stage, each.number, **form.cleaned_data, actor=actor(request))
        saved = True
    if saved:
        messages.success(request, _("Saved."))
        return redirect("stage_calendar", tournament.slug, number)
    context = {
        "tournament": tournament,
        "title": _("Dates and venues"),
        "stage": stage,
        "rounds": rounds,
        "pasted": pasted,
    }
    return render(request, "tournament/organizer/calendar.html", context)


def _round_form(night: Round, dates: QueryDict | None) -> RoundForm:
    """A round that an old page lacked is left as it is."""
    prefix = f"r{night.number}"
    was_shown = dates is not None and any(name.startswith(f"{prefix}-") for name in dates)
    return RoundForm(dates if was_shown else None, prefix=prefix, initial=vars(night))


@organizer_page
@require_POST
def open_round(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    round_number = posted_figure(request, "round") or 0
    done, back = _("Round %(number)s is open.") % {"number": round_number}, reverse("desk", args=[tournament.slug])
    unplayed = schedule.left_behind(stage, round_number).count()
    question = Question(
        _("Open round %(number)s now?") % {"number": round_number},
        _("The open round has matches that have not begun (%(count)s). They will be postponed.") % {"count": unplayed},
    )
    who = actor(request)
    return act(
        request,
        lambda: schedule.open_round(stage, round_number, who),
        back,
        done=done,
        ask=question if unplayed else None,
    )

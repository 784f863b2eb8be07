"""Handles the buttons of a stage. Each says what its sender saw, and those that destroy something ask first."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.staleness import check_seen
from tournament.core.views.actions import Question, answer_button, consent_given, numbers_in, posted_number
from tournament.core.views.locking import under_lock
from tournament.models import Entrant, Stage, Tournament
from tournament.stages.selectors.progress import Progress
from tournament.stages.services import drafts, draw_edits, draws, remedies, rounds, stages, ties
from tournament.stages.services.lots import keeping_the_lot
from tournament.stages.views.warnings import tell_of_dates
from tournament.stages.words.dates import dates_at_stake


@organizer_page
@require_POST
def stage_action(request: HttpRequest, tournament: Tournament, number: int, action: str) -> HttpResponse:
    stage = tournament.stages.filter(number=number).first()
    if stage and action == "pair-round":  # long work, which takes the lock and makes its own check at the end
        here = reverse("stage", args=[tournament.slug, number])
        return answer_button(request, lambda: rounds.draft_next_round(stage, actor(request)), here)
    return _act(request, tournament, number=number, action=action)


@under_lock
def _act(request: HttpRequest, tournament: Tournament, number: int, action: str) -> HttpResponse:
    who, consent = actor(request), consent_given(request)
    here, overview = reverse("stage", args=[tournament.slug, number]), reverse("stages", args=[tournament.slug])
    stage = tournament.stages.filter(number=number).first()
    if stage is None:  # it was removed, or its play-off called off, since the page was opened
        messages.error(request, draws.stage_changed().message)
        return redirect(overview)

    def pair(field: str) -> Entrant:
        return get_object_or_404(tournament.entrants, number=posted_number(request, field))

    def do(change: Callable[[], None], back: str = here, done: str = "", ask: Question | None = None) -> HttpResponse:
        return answer_button(request, draws.as_seen(stage, request.POST.get("seen"))(change), back, done=done, ask=ask)

    match action:
        case "draw":
            return do(lambda: drafts.draft_at_once(stage, who))
        case "publish":
            desk = reverse("desk", args=[tournament.slug])
            return do(lambda: draws.publish(stage, who), desk, _("The draw is published."))
        case "swap":
            return do(
                lambda: tell_of_dates(request, draw_edits.swap(stage, pair("one"), pair("other"), who)),
                done=_("Saved."),
            )
        case "bye":
            return do(lambda: draw_edits.give_bye(stage, pair("one"), who), done=_("Saved."))
        case "take-back":
            back = overview if stage.is_playoff else here
            return do(lambda: draws.take_back(stage, who, consent), back, ask=_taking_back(stage))
        case "follow-correction":
            return do(lambda: remedies.follow_correction(stage, who, consent), done=_("Saved."))
        case "redraw":
            return do(lambda: remedies.redraw(stage, who, consent), ask=_discarding(stage))
        case "redraw-with":
            late = pair("one")
            check_seen(request.POST.get("pair"), str(late.pk), draws.stage_changed().message)
            return do(lambda: remedies.redraw_with(stage, late, who, consent), ask=_discarding(stage))
        case "keep":
            return do(lambda: remedies.keep(stage, who), done=_("Saved."))
        case "undo-decision":
            tied = numbers_in(request.POST.get("tied", "").split(","))
            question = Question(
                _("Undo this decision?"),
                _("If the pairs are still level, you will settle their tie again. The audit trail keeps both."),
            )
            return do(lambda: ties.undo_decision(stage, tied, who), ask=question)
        case "earlier":
            return do(keeping_the_lot(tournament)(lambda: stages.move_earlier(stage, who)), overview)
        case "remove":
            question = Question(
                _("Remove the stage “%(stage)s”?") % {"stage": stage}, _("The stage and its settings are deleted.")
            )
            return do(keeping_the_lot(tournament)(lambda: stages.remove_stage(stage, who)), overview, ask=question)
    raise Http404


def _taking_back(stage: Stage) -> Question | None:
    last = stage.matches.aggregate(last=Max("round__number"))["last"] or 0
    if stage.system.pairs_by_round and last > 1:
        consequence = _("Its matches and its bye go, and the standings are as before it.")
        at_stake = dates_at_stake(stage.matches.filter(round__number=last))
        return Question(_("Cancel the last round?"), f"{consequence} {at_stake}".strip())
    return _discarding(stage)


def _discarding(stage: Stage) -> Question | None:
    consequences = [_("Its matches leave the tables and the public page, and you can draw again.")]
    consolations = draws.consolations_from(Progress(stage.tournament), stage)
    at_stake = dates_at_stake(stage.matches.all())
    if stage.matches.filter(has_play=True).exists() and not (consolations or at_stake):
        return None  # the list of what it would void is the question
    consequences += (_("“%(stage)s” was drawn from it, and goes too.") % {"stage": each} for each in consolations)
    return Question(_("Take the draw back?"), " ".join(filter(None, [*consequences, at_stake])))

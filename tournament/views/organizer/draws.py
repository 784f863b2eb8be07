"""One stage: drawing it, editing the draw, and settling its ties."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.errors import Problem
from tournament.formats.draw import bracket_clashes, group_clashes
from tournament.formats.resolve import State
from tournament.forms.stages import DrawForm
from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.names import clean, sort_key
from tournament.selectors.brackets import bracket_parts, draw_parts
from tournament.selectors.entrants import by_name
from tournament.selectors.matches import match_cards
from tournament.selectors.progress import Progress, Step, entered
from tournament.services import draw_edits, draws, stages, swiss, ties
from tournament.services.lock import changing
from tournament.views.actions import Question, act, consent_given, figures_in, posted_figure, submitted
from tournament.views.guards import actor, organizer_page


@organizer_page
def stage_page(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    is_drawing = request.method == "POST" and "method" not in request.POST
    form = DrawForm(request.POST if is_drawing else None, instance=stage)
    chosen = figures_in(request.POST.getlist("entrant"))
    context: dict[str, Any] = {"tournament": tournament, "title": str(stage), "stage": stage, "form": form}

    def draw() -> None:
        with changing(tournament):
            stage.save(update_fields=form.Meta.fields)
            draws.draft(stage, actor(request), chosen, form.cleaned_data["given_seed"])

    if submitted(form, draw):
        return redirect("stage", tournament.slug, number)
    if "method" in request.POST:
        try:
            _settle_tie(request, stage)
            return redirect("desk", tournament.slug)
        except Problem as problem:
            context |= {"error": problem.message, "reason": request.POST.get("reason", "")}
    stage.refresh_from_db()
    progress = Progress(tournament)
    if progress.can_be_drawn(stage):
        context |= _candidates(request, progress, stage, chosen if is_drawing else None)
    if stage.status != Stage.Status.PLANNED:
        context |= _draw_as_it_stands(progress, stage)
    return render(request, "tournament/organizer/stage.html", context)


@organizer_page
@require_POST
def stage_action(request: HttpRequest, tournament: Tournament, number: int, action: str) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    who, back = actor(request), reverse("stage", args=[tournament.slug, number])
    overview = reverse("stages", args=[tournament.slug])

    def pair(field: str) -> Entrant:
        return get_object_or_404(tournament.entrants, number=posted_figure(request, field))

    match action:
        case "publish":
            desk = reverse("desk", args=[tournament.slug])
            return act(request, lambda: draws.publish(stage, who), desk, done=_("The draw is published."))
        case "pair-round":
            return act(request, lambda: swiss.draft_next_round(stage, who), back)
        case "swap":
            return act(request, lambda: draw_edits.swap(stage, pair("one"), pair("other"), who), back, done=_("Saved."))
        case "bye":
            return act(request, lambda: draw_edits.give_bye(stage, pair("one"), who), back, done=_("Saved."))
        case "take-back":
            back = overview if stage.role == Stage.Role.PLAYOFF else back
            return act(
                request, lambda: draws.take_back(stage, who, consent_given(request)), back, ask=_taking_back(stage)
            )
        case "remove":
            question = Question(
                _("Remove the stage “%(stage)s”?") % {"stage": stage}, _("The stage and its settings are deleted.")
            )
            return act(request, lambda: stages.remove_stage(stage, who), overview, ask=question)
    raise Http404


def _taking_back(stage: Stage) -> Question:
    if stage.format == Stage.Format.SWISS:
        return Question(
            _("Cancel the last round?"), _("Its matches and its bye go, and the standings are as before it.")
        )
    return Question(
        _("Take the draw back?"), _("Its matches leave the tables and the public page, and you can draw again.")
    )


def _settle_tie(request: HttpRequest, stage: Stage) -> None:
    method = request.POST["method"]
    if method not in ("playoff", "lots", "decision"):
        raise Http404
    numbers = figures_in(request.POST.getlist("order" if method == "decision" else "tied"))
    ties.settle(stage, method, numbers, clean(request.POST.get("reason", ""))[:300], actor(request))


def _candidates(request: HttpRequest, progress: Progress, stage: Stage, chosen: list[int] | None) -> dict[str, Any]:
    entrants = {entrant.pk: entrant for entrant in stage.tournament.entrants.all()}
    candidates = [entrants[each.entrant] for each in progress.proposal(stage)]
    if chosen is None and "present" in request.GET:
        chosen = [entrant.number for entrant in candidates if entrant.checked_in]
    ticked = set(chosen if chosen is not None else stage.drawn_from or [entrant.number for entrant in candidates])
    is_first = not progress.feeders(stage)
    return {
        "can_be_drawn": True,
        "candidates": [(entrant, entrant.number in ticked) for entrant in candidates],
        "is_first": is_first,
        "some_are_absent": is_first and 0 < sum(entrant.checked_in for entrant in candidates) < len(candidates),
    }


def _draw_as_it_stands(progress: Progress, stage: Stage) -> dict[str, Any]:
    table, step = progress.standings(stage), progress.step_in(stage)
    drafts = stage.matches.filter(is_draft=True).order_by("number")
    is_swiss = stage.format == Stage.Format.SWISS
    return {
        "table": table,
        "is_draft": drafts.exists(),
        "needs_round": is_swiss and step is not None and step.step is Step.DRAW,
        "parts": draw_parts(stage, bracket_parts(stage)) if stage.is_elimination else (),
        "pairings": match_cards(drafts, [stage]) if is_swiss else (),
        "members": sorted(table.members.values(), key=lambda member: sort_key(member.name)),
        "has_byes": (drafts if is_swiss else stage.matches)
        .filter(state=State.BYE.value, slots__origin="seed")
        .exists(),
        "clashes": 0 if stage.is_published else _clashes(stage, list(table.members)),
        "ties": [(tie, [table.members[pk] for pk in tie.entrants]) for tie in progress.ties(stage)],
        "qualifiers_differ": progress.qualifiers_differ(stage),
        "latecomers": _latecomers(progress, stage),
        "has_begun": stage.matches.filter(has_play=True).exists(),
    }


def _latecomers(progress: Progress, stage: Stage) -> list[Entrant]:
    """Those who could be in a published stage and are not: late to the hall, or late to lose their first match."""
    table = progress.standings(stage)
    if not stage.is_published or table.is_complete or stage.role == Stage.Role.PLAYOFF:
        return []
    missing = {each.entrant for each in progress.proposal(stage)} - set(table.members)
    return by_name(entered(stage.tournament).filter(pk__in=missing))


def _clashes(stage: Stage, order: list[int]) -> int:
    if stage.is_elimination:
        return bracket_clashes(order, stage.tournament.club_keys())
    return group_clashes(order, stage.tournament.club_keys(), stage.group_count) if stage.group_count > 1 else 0

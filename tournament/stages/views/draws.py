"""Serves one stage's page, which draws it, shows where it differs from the results, and settles its ties."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import Problem
from tournament.core.views.actions import numbers_in, submitted
from tournament.core.views.locking import under_lock
from tournament.formats.qualifiers import Tie
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import match_summaries
from tournament.models import Entrant, Stage, Tournament
from tournament.rosters.names import clean, sort_key
from tournament.stages.forms import DrawForm
from tournament.stages.selectors.brackets import bracket_parts, draw_parts
from tournament.stages.selectors.differences import Difference, Kind, Remedy, differences_in, stamp_of
from tournament.stages.selectors.group_tables import tie_decisions
from tournament.stages.selectors.progress import Progress, Step, entered
from tournament.stages.selectors.standings import StageStandings
from tournament.stages.services import drafts, draws, ties
from tournament.stages.services.draw_edits import pairs_to_meet_late
from tournament.stages.words.dates import dates_at_stake
from tournament.stages.words.differences import difference_lines, difference_text, remedy_label, unopposed_text
from tournament.stages.words.stages import how_drawn, ticking_advice


@organizer_page
@under_lock
def stage_page(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    stage = get_object_or_404(tournament.stages, number=number)
    was_given = stage.has_given_groups
    is_drawing = request.method == "POST" and "method" not in request.POST
    form = DrawForm(request.POST if is_drawing else None, instance=stage)
    chosen = numbers_in(request.POST.getlist("entrant"))
    context: dict[str, Any] = {
        "tournament": tournament,
        "title": str(stage),
        "round_count": None,
        "stage": stage,
        "form": form,
    }

    def draw() -> None:
        with draws.as_seen(stage, request.POST.get("seen")):
            if was_given and not stage.has_given_groups:  # what was said of those groups is not true of these
                stage.ranked_groups = None
            stage.save(update_fields=[*form.Meta.fields, "ranked_groups"])
            drafts.draft(stage, actor(request), chosen, form.cleaned_data["given_seed"])

    if submitted(form, draw):
        return redirect("stage", tournament.slug, number)
    if "method" in request.POST:
        try:
            messages.success(request, _settle_tie(request, stage))
            return redirect("desk", tournament.slug)
        except Problem as problem:
            context["error"] = problem.message
    stage.refresh_from_db()
    progress = Progress(tournament)
    context |= {
        "stamp": stamp_of(progress, stage),
        "differences": [_shown(each) for each in differences_in(progress, stage)],
        "may_have_lost_dates": stage.was_redrawn and stage.rounds.exclude(starts_at=None).exists(),
        "unopposed": unopposed_text(progress, stage),
    }
    if progress.can_be_drawn(stage):
        context |= _candidates(request, progress, stage, chosen if is_drawing else None)
    elif form.non_field_errors():  # the form that would say so is gone
        context["error"] = form.non_field_errors()[0]
    if stage.is_drawn:
        context |= _draw_as_it_stands(progress, stage)
        context["ties"] = [_tie_form(request, progress, stage, tie) for tie in progress.ties(stage)]
    return render(request, "tournament/stages/stage.html", context)


def _shown(difference: Difference) -> dict[str, Any]:
    slug, stage = difference.stage.tournament.slug, difference.stage
    pages = {
        Remedy.CHANGE: reverse("edit_stage", args=[slug, stage.number]),
        Remedy.FINISH_EARLIER: reverse("stage", args=[slug, (difference.earlier or stage).number]),
    }
    return {
        "text": difference_text(difference),
        "lines": difference_lines(difference),
        "tied": ",".join(str(member.number) for member in difference.pairs) if difference.kind is Kind.DECISION else "",
        "remedies": [
            (remedy.value, remedy_label(difference, remedy), pages.get(remedy)) for remedy in difference.remedies
        ],
    }


def _settle_tie(request: HttpRequest, stage: Stage) -> str:
    """Returns what was stored, in words."""
    method = request.POST["method"]
    if method not in ("playoff", "lots", "decision"):
        raise Http404
    numbers = numbers_in(request.POST.getlist("order" if method == "decision" else "tied"))
    ties.settle(stage, method, numbers, clean(request.POST.get("reason", ""))[:300], actor(request))
    if method == "playoff":
        return _("The play-off is drawn.")
    order = StageStandings(stage).numbered(stage.tie_decisions[-1]["order"])
    return _("The tie is settled: %(pairs)s") % {
        "pairs": "; ".join(f"{n}. {each.name}" for n, each in enumerate(order, 1))
    }


def _candidates(request: HttpRequest, progress: Progress, stage: Stage, chosen: list[int] | None) -> dict[str, Any]:
    entrants = {entrant.pk: entrant for entrant in stage.tournament.entrants.all()}
    candidates = [entrants[each.entrant] for each in progress.proposal(stage)]
    if chosen is None and "present" in request.GET:
        chosen = [entrant.number for entrant in candidates if entrant.checked_in]
    if chosen is not None and "offered" in request.POST:  # a pair that the old page lacked has not been unticked
        offered = set(numbers_in(request.POST["offered"].split(",")))
        chosen = [*chosen, *(entrant.number for entrant in candidates if entrant.number not in offered)]
    ticked = set(chosen if chosen is not None else stage.drawn_from or [entrant.number for entrant in candidates])
    is_first = not progress.feeders(stage)
    return {
        "can_be_drawn": True,
        "candidates": [(entrant, entrant.number in ticked) for entrant in candidates],
        "offered": ",".join(str(entrant.number) for entrant in candidates),
        "awaited": len(progress.early_losers(stage).awaited) if stage.role == Stage.Role.CONSOLATION else 0,
        "is_first": is_first,
        "ticking_advice": ticking_advice(stage, is_first=is_first),
        "some_are_absent": is_first and 0 < sum(entrant.checked_in for entrant in candidates) < len(candidates),
    }


def _draw_as_it_stands(progress: Progress, stage: Stage) -> dict[str, Any]:
    table, step = progress.standings(stage), progress.step_in(stage)
    drafts = stage.matches.filter(is_draft=True).order_by("number")
    warns_of_clashes = not (stage.is_published or stage.has_given_groups)
    return {
        "table": table,
        "round_count": table.round_count,
        "is_draft": drafts.exists(),
        "how_drawn": how_drawn(stage),
        "dates_at_stake": "" if stage.is_published else dates_at_stake(stage.matches.all()),
        "needs_round": stage.system.pairs_by_round and step is not None and step.step is Step.DRAW,
        "parts": draw_parts(stage, bracket_parts(stage)) if stage.system.is_bracket else (),
        "pairings": match_summaries(drafts, [stage]) if stage.system.pairs_by_round else (),
        "members": sorted(table.members.values(), key=lambda member: sort_key(member.name)),
        "has_byes": (drafts if stage.system.pairs_by_round else stage.matches)
        .filter(state=State.BYE.value, slots__origin="seed")
        .exists(),
        "clashes": stage.system.club_clashes(stage, list(table.members)) if warns_of_clashes else 0,
        "decisions": [(each, ",".join(str(member.number) for member in each.pairs)) for each in tie_decisions(table)],
        "latecomers": _latecomers(progress, stage),
        "has_room": lambda: not stage.system.is_bracket or bool(pairs_to_meet_late(stage)),
    }


def _tie_form(request: HttpRequest, progress: Progress, stage: Stage, tie: Tie) -> dict[str, Any]:
    """Returns the context of a tie's form.

    One that was refused keeps the order and the reason that it was sent with.
    """
    tied = [progress.standings(stage).members[pk] for pk in tie.entrants]
    numbers, sent = [member.number for member in tied], numbers_in(request.POST.getlist("order"))
    was_sent = sorted(numbers_in(request.POST.getlist("tied"))) == sorted(numbers) and len(sent) == len(tied)
    playoffs = (progress.standings(other) for other in progress.stages if other.settles_id == stage.pk)
    return {
        "tie": tie,
        "group_name": tied[0].group_name if tie.group and stage.group_count > 1 else "",
        "tied": tied,
        "order": sent if was_sent else numbers,
        "was_sent": was_sent,
        "reason": request.POST.get("reason", "") if was_sent else "",
        "had_playoff": any(table.is_complete and table.members.keys() >= set(tie.entrants) for table in playoffs),
    }


def _latecomers(progress: Progress, stage: Stage) -> list[Entrant]:
    """Returns the pairs that could be in a published stage and are not.

    They came late to the hall, or lost their first match late.
    """
    table = progress.standings(stage)
    if not stage.is_published or table.is_complete or stage.is_playoff:
        return []
    missing = {each.entrant for each in progress.proposal(stage)} - set(table.members)
    return sorted(entered(stage.tournament).filter(pk__in=missing), key=lambda entrant: sort_key(entrant.name))

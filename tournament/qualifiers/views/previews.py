"""Shows every change first, and then stores it as it was shown."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournament.accounts.views.guards import organizer
from tournament.core.errors import Problem, WouldVoidPlay
from tournament.core.views.actions import TO_THE_FORM, check_not_declined, consent_given, voiding_preview
from tournament.core.views.failures import posted_fields
from tournament.entrants.views.groups import telling_of_redraws
from tournament.models import Tournament
from tournament.qualifiers.forms import amend
from tournament.qualifiers.selectors.asks import PlacesRequest, RevisedSource
from tournament.qualifiers.selectors.holdings import group_names
from tournament.qualifiers.selectors.lines import QualifierFate, QualifierLine
from tournament.qualifiers.selectors.plans import QualifierPlan, plan_for
from tournament.qualifiers.services.bringing import MAX_REASON, bring_in
from tournament.qualifiers.words import line_text, name_of, names_of, place_text, tie_text
from tournament.rosters.names import clean


def preview_or_store(
    request: HttpRequest, tournament: Tournament, asked: Callable[[], list[PlacesRequest]], **context: Any
) -> HttpResponse:
    """Stores if the form brings the stamp of a preview. Otherwise, or if that is refused, it shows the plan."""
    user, back, error, plan = organizer(request), reverse("qualifiers", args=[tournament.slug]), "", None
    reason, seen = clean(request.POST.get("reason", ""))[:MAX_REASON], request.POST.get("seen")
    try:
        asks = [amend(ask, request.POST) for ask in asked()]
        if asks:
            plan = plan_for(tournament, asks, user)
        if plan and seen:
            check_not_declined(request.POST)
            with telling_of_redraws(request, tournament):
                done = bring_in(tournament, asks, user, reason=reason, seen=seen, consent=consent_given(request))
            _tell(request, done)
            return redirect(back)
    except WouldVoidPlay as refused:
        return voiding_preview(request, refused, TO_THE_FORM)
    except Problem as problem:
        error = problem.message
    groups = group_names([each.ask.source for each in plan.revisions]) if plan else {}
    context |= {"tournament": tournament, "title": _("Check before saving"), "error": error, "reason": reason}
    context |= {"plan": plan, "cards": [_card(plan, each, groups) for each in plan.revisions] if plan else []}
    context["has_rulings"] = plan and any(each.ties for each in plan.revisions)
    context["resend"] = [*context.get("resend", ()), *_not_shown(request, plan)]
    return render(request, "tournament/qualifiers/preview.html", context)


def _not_shown(request: HttpRequest, plan: QualifierPlan | None) -> list[tuple[str, str]]:
    """Returns what was ticked or typed on an earlier preview, and has no field on this one."""
    kept = ("apart:", "declined:", "order:", "reason") if plan is None else ("apart:",) if plan.has_ties else ()
    return [(name, value) for name, value in posted_fields(request) if name.startswith(kept)]


def _tell(request: HttpRequest, plan: QualifierPlan) -> None:
    messages.success(request, _("Saved."))
    for notice in plan.notices:
        messages.warning(request, notice)
    for line in plan.lines:
        if line.fate is QualifierFate.STAYS or line.looks_alike:
            messages.info(request, f"{line.name}: {line_text(plan, line)}")


def _card(plan: QualifierPlan, revision: RevisedSource, groups: dict[tuple[int, str], str]) -> dict[str, Any]:
    ask, pairs = revision.ask, revision.pairs

    def shown(line: QualifierLine) -> dict[str, Any]:
        place = place_text(line.place, groups.get((ask.source.pk, line.place.table), ""))
        return {
            "line": line,
            "place": place if line.holds_a_place else "",
            "text": line_text(plan, line),
            "may_decline": line.number and line.holds_a_place,
            "may_differ": line.holds_a_place and (line.looks_alike or line.number in ask.apart),
            "is_apart": line.number in ask.apart,
        }

    def tied(tie: list[int]) -> dict[str, Any]:
        return {
            "text": tie_text(ask.source, names_of(pairs, tie)),
            "is_open": any(set(each) <= set(tie) for each in revision.after.ties),
            "pairs": [(number, name_of(pairs, number), ask.order.get(number, "")) for number in tie],
        }

    return {
        "source": ask.source,
        "is_kept": bool(revision.row.kept),
        "lines": [shown(line) for line in plan.lines if line.revision is revision],
        "ties": [tied(tie) for tie in revision.ties],
        "declining": [(number, name_of(pairs, number)) for number in sorted(ask.declined)],
    }

"""Serves the page on which pairs are moved between the groups that they name."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.accounts.views.guards import actor, organizer_page
from tournament.core.errors import WouldChangeOutcome
from tournament.core.staleness import check_seen, fingerprint
from tournament.core.views.actions import answer_button, confirmed_in, numbers_in, outcome_preview, submitted
from tournament.core.views.locking import under_lock
from tournament.entrants.forms.groups import MoveForm, RenameForm
from tournament.entrants.services import groups
from tournament.matches.words import given_group_name
from tournament.models import Stage, Tournament
from tournament.stages.selectors.given_groups import named_groups
from tournament.stages.selectors.progress import entered
from tournament.stages.words.dates import dates_at_stake


@organizer_page
@under_lock
def groups_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    named, who, ticked = named_groups(tournament), actor(request), numbers_in(request.POST.getlist("entrant"))
    is_renaming = "new" in request.POST
    moving = MoveForm(request.POST if request.method == "POST" and not is_renaming else None, named, ticked)
    renaming = RenameForm(request.POST if is_renaming else None, named)

    numbering = fingerprint(list(entered(tournament).order_by("pk").values_list("pk", "number")))

    def move() -> None:
        check_seen(request.POST.get("seen"), numbering, _("The pairs have changed since. Check which are ticked."))
        with telling_of_redraws(request, tournament):
            groups.move_pairs(tournament, ticked, moving.cleaned_data["group"], who)

    def rename() -> None:
        names = renaming.cleaned_data
        groups.rename_group(tournament, names["old"], names["new"], who, confirmed_in(request))

    try:
        if submitted(moving, move) or submitted(renaming, rename):
            messages.success(request, _("Saved."))
            return redirect("groups", tournament.slug)
    except WouldChangeOutcome as error:
        return outcome_preview(request, error)
    first, ungrouped = tournament.stages.all()[0], list(entered(tournament).filter(group=""))
    cards = [(given_group_name(name), pairs) for name, pairs in named.items()]
    context = {
        "tournament": tournament,
        "title": _("Groups"),
        "cards": [(_("No group"), ungrouped), *cards] if ungrouped else cards,
        "has_groups": bool(named),
        "ticked": set(ticked),
        "numbering": numbering,
        "form": moving,
        "renaming": renaming,
        "stage": first,
        "are_played": tournament.stages.filter(draw=Stage.Draw.GIVEN).exists(),
    }
    return render(request, "tournament/entrants/groups.html", context)


@organizer_page
@require_POST
def play_groups(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    back = reverse("stage", args=[tournament.slug, tournament.stages.all()[0].number])
    return answer_button(request, lambda: groups.play_in_named_groups(tournament, actor(request)), back)


@contextmanager
def telling_of_redraws(request: HttpRequest, tournament: Tournament) -> Iterator[None]:
    """Says so if a change of groups has cost the organizer a draft."""
    drafts = tournament.stages.filter(status=Stage.Status.DRAFT).annotate(last_match=Max("matches"))
    before = {stage: stage.last_match for stage in drafts.all()}
    at_stake = {stage: dates_at_stake(stage.matches.all()) for stage in before}
    yield
    after = {stage: stage.last_match for stage in drafts.all()}
    for stage in before:
        if stage not in after:
            message = _("The draft of “%(stage)s” does not fit these groups, and was discarded. Make the draw again.")
            messages.warning(request, message % {"stage": stage})
        elif after[stage] != before[stage]:
            message = _("The draft of “%(stage)s” was drawn again, and lost any changes made to it by hand.")
            messages.warning(request, message % {"stage": stage})
        if at_stake[stage] and after.get(stage) != before[stage]:
            messages.warning(request, at_stake[stage])

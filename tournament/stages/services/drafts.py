"""Draws a stage as a draft, and draws it again when what it was drawn from changes."""

import secrets
from collections.abc import Collection, Sequence
from contextlib import suppress

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.selectors.prepared import prepared
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.formats.pairing_process import MAX_PAIRED_IN_PLACE
from tournament.formats.registry import formats_where
from tournament.formats.resolve import State
from tournament.hall.services.tables import call_next
from tournament.models import Match, Stage, Tournament
from tournament.stages.selectors.differences import Kind, differences_in
from tournament.stages.selectors.divisions import are_divisions
from tournament.stages.selectors.drawing import field_misfit, has_choices_to_make, seed_order
from tournament.stages.selectors.given_groups import groups_of
from tournament.stages.selectors.progress import NextStep, Progress, Step
from tournament.stages.selectors.standings import CHAIN_ROLES
from tournament.stages.services.layout import clear_stage, reseed_groups, store_seeds, store_whole_stage
from tournament.stages.services.rounds import draft_first_round, draft_next_round

RANDOM_SEEDS = 1_000_000_000  # short enough to be read out in the hall
ITSELF = "Tanteo"  # in the audit trail, for what follows from a change by itself


def draft(stage: Stage, actor: str, chosen: Collection[int] | None = None, random_seed: int | None = None) -> None:
    """Draws a stage, or draws it again while it is a draft. `chosen` holds the numbers of those who take part."""
    tournament = stage.tournament
    with tournament_lock(tournament):
        stage.refresh_from_db()
        progress = Progress(tournament)
        _check_turn(progress, stage)
        numbers = dict(tournament.entrants.values_list("pk", "number"))
        proposal = progress.proposal(stage)
        field = [each for each in proposal if chosen is None or numbers[each.entrant] in chosen]
        if strangers := set(chosen or ()) - {numbers[each.entrant] for each in field}:
            message = _("Pair number %(number)s cannot be drawn in this stage.")
            raise Problem("not_eligible", message % {"number": min(strangers)})
        is_unopposed = stage.is_unopposed_with(len(field))
        if is_unopposed:
            undraw(stage)
        elif problem := field_misfit(stage, [each.entrant for each in field]):
            raise _with_remedy(problem, stage) if progress.feeders(stage) else problem
        stage.proposed = [numbers[each.entrant] for each in proposal]
        stage.drawn_from = [numbers[each.entrant] for each in field]
        if is_unopposed:
            stage.save(update_fields=["proposed", "drawn_from"])
            audit(tournament, actor, "stage_unopposed", stage=str(stage))
            return
        stage.random_seed = None
        if stage.draw in (Stage.Draw.RANDOM, Stage.Draw.MIXED):
            stage.random_seed = secrets.randbelow(RANDOM_SEEDS) if random_seed is None else random_seed
        lay_out(stage, seed_order(stage, field, is_fed=stage.role in CHAIN_ROLES and bool(progress.feeders(stage))))
        audit(tournament, actor, "stage_drawn", stage=str(stage), random_seed=stage.random_seed or "–")


def draft_at_once(stage: Stage, actor: str) -> None:
    """Draws a stage as it is set up. It never replaces a draft, which may have been changed by hand."""
    with tournament_lock(stage.tournament):
        stage.refresh_from_db()
        if not stage.is_drawn and not has_choices_to_make(stage):
            draft(stage, actor)


def lay_out(stage: Stage, order: Sequence[int]) -> None:
    """Stores a draft with the pairs in this seed order. Call it under the lock."""
    stage.status, stage.edited_by_hand, stage.was_redrawn = Stage.Status.DRAFT, False, False
    stage.tie_decisions, stage.spares_absentees = [], True
    given = groups_of(stage, order) if stage.has_given_groups else {}
    if given:
        stage.group_count, order = len(given), [entrant for members in given.values() for entrant in members]
        stage.group_order = list(given) if are_divisions(stage, given) else stage.group_order
    stage.save()
    if reseed_groups(stage, order):
        return
    clear_stage(stage)
    store_seeds(stage, order, given)
    if stage.system.pairs_by_round:
        draft_first_round(stage)
    else:
        store_whole_stage(stage, len(order))
        stage.rounds.filter(matches=None).delete()


def undraw(stage: Stage) -> None:
    """Takes a stage back to its plan. Call it under the lock, with consent for any play that it holds."""
    clear_stage(stage)
    if stage.is_playoff:
        stage.delete()
        return
    stage.status, stage.random_seed, stage.was_redrawn = Stage.Status.PLANNED, None, False
    stage.proposed, stage.left_before, stage.drawn_from, stage.tie_decisions = [], [], [], []
    stage.save()


def draw_again(stage: Stage, actor: str, returned: Collection[int] = ()) -> None:
    """Draws a stage by the same random seed, without the pairs that were left out. Call it under the lock.

    Where it cannot be drawn now, it is left to be drawn when it can. `returned` holds pairs' numbers.
    """
    random_seed, drawn = stage.random_seed, set(stage.seeds.values_list("entrant__number", flat=True))
    left_out = set(stage.proposed) - drawn
    undraw(stage)
    progress, numbers = Progress(stage.tournament), dict(stage.tournament.entrants.values_list("pk", "number"))
    if not progress.can_be_drawn(stage):
        return
    proposed = {numbers[each.entrant] for each in progress.proposal(stage)}
    chosen = proposed - left_out if progress.feeders(stage) else proposed & {*drawn, *returned}
    field = [pk for pk, number in numbers.items() if number in chosen]
    if stage.is_unopposed_with(len(chosen)) or not field_misfit(stage, field):
        draft(stage, actor, chosen, random_seed)


def follow_results(tournament: Tournament, scored: Stage | None) -> None:
    """Draws outdated drafts again, and calls off play-offs that nobody needs or has begun.

    `tournament_lock` calls it as it ends. `scored` is the stage that is being written on: an undo there must not take
    its match from under the writer.
    """
    has_begun = Q(has_play=True) | Q(state=State.DONE.value)
    for stage in _stages_that_may_differ(tournament.pk):
        stage.tournament = tournament
        kinds = {each.kind for each in differences_in(Progress(tournament), stage)}
        if Kind.DRAFT in kinds:
            renew_draft(stage)
        elif Kind.PLAYOFF in kinds and stage != scored and not stage.matches.filter(has_begun).exists():
            audit(
                tournament,
                ITSELF,
                "playoff_called_off",
                pairs=", ".join(str(seed.entrant) for seed in stage.seeds.all()),
            )
            undraw(stage)
            call_next(tournament)


@prepared
def _stages_that_may_differ(tournament: int) -> QuerySet[Stage]:
    drafted = Match.objects.filter(stage=OuterRef("pk"), state=State.READY.value, is_draft=True)
    has_a_drafted_round = Q(format__in=formats_where(lambda each: each.pairs_by_round)) & Q(Exists(drafted))
    may_differ = Q(status=Stage.Status.DRAFT) | Q(role=Stage.Role.PLAYOFF) | has_a_drafted_round
    return Stage.objects.filter(may_differ, tournament=tournament, tournament__is_archived=False)


def renew_draft(stage: Stage, returned: Collection[int] = ()) -> None:
    """Replaces an outdated draft.

    Call it under the lock. A large round is left for the organizer to pair, so that no judge waits for it.
    """
    audit(stage.tournament, ITSELF, "draft_outdated", stage=str(stage))
    if not stage.is_published:
        draw_again(stage, ITSELF, returned)
    else:
        stage.matches.filter(is_draft=True).delete()
        if stage.seeds.count() <= MAX_PAIRED_IN_PLACE:
            with suppress(Conflict):  # a match is open again, or no round can be paired: the desk says which
                draft_next_round(stage, ITSELF)
    Stage.objects.filter(pk=stage.pk).update(was_redrawn=True)


def not_now(next_step: NextStep) -> Conflict:
    if next_step.step is Step.ENTER_PAIRS:
        return Conflict("too_few_entrants", _("A draw needs at least two pairs."))
    if next_step.step is Step.SETTLE_TIE:
        return Conflict("tie_at_cut", _("A dead tie must be settled first: by a play-off, lots or a decision."))
    if next_step.step is Step.FINISHED:
        return Conflict("nothing_left", _("Nothing is left to draw."))
    return Conflict("matches_open", _("“%(stage)s” must be finished first.") % {"stage": next_step.stage})


def _check_turn(progress: Progress, stage: Stage) -> None:
    if stage.is_published:
        raise Conflict("already_drawn", _("That draw has been published. Take it back to draw again."))
    if not progress.can_be_drawn(stage):
        raise not_now(progress.next_step)


def _with_remedy(problem: Problem, stage: Stage) -> Problem:
    remedy = _("Change or remove the stage “%(stage)s”, under “Format and draw”.") % {"stage": stage}
    return type(problem)(problem.code, f"{problem.message} {remedy}")

"""Drawing a stage as a draft, publishing it, and taking it back."""

import secrets
from collections.abc import Collection, Sequence

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournament.errors import Conflict, Problem
from tournament.formats.draw import draw_bracket, draw_groups, draw_order, draw_qualifiers
from tournament.formats.qualifiers import Qualifier
from tournament.formats.swiss import most_rounds
from tournament.models import Match, Stage, Tournament
from tournament.selectors.matches import match_cards
from tournament.selectors.progress import NextStep, Progress, Step
from tournament.selectors.standings import CHAIN_ROLES
from tournament.services.layout import clear_stage, store_seeds, store_whole_stage
from tournament.services.lock import audit, changing
from tournament.services.seating import NO_CONSENT, Consent, allow_voiding
from tournament.services.stages import check_fits
from tournament.services.swiss import draft_first_round, draft_next_round
from tournament.services.tables import call_next

RANDOM_SEEDS = 1_000_000_000  # short enough to be read out in the hall


def advance(tournament: Tournament, actor: str) -> None:
    """Draws and publishes what comes next."""
    next_step = Progress(tournament).next_step
    stage = next_step.stage
    if stage is None or next_step.step not in (Step.DRAW, Step.PUBLISH):
        raise _not_now(next_step)
    if next_step.step is Step.DRAW and stage.is_published:
        draft_next_round(stage, actor)
    with changing(tournament):
        stage.refresh_from_db()
        if stage.status == Stage.Status.PLANNED:
            draft(stage, actor)
        publish(stage, actor)


def draft(stage: Stage, actor: str, chosen: Collection[int] | None = None, random_seed: int | None = None) -> None:
    """Draws a stage, or draws it again while it is a draft. `chosen` holds the numbers of those who take part."""
    tournament = stage.tournament
    with changing(tournament):
        stage.refresh_from_db()
        progress = Progress(tournament)
        _check_turn(progress, stage)
        stage.proposed = []
        numbers = dict(tournament.entrants.values_list("pk", "number"))
        proposal = progress.proposal(stage)
        field = [each for each in proposal if chosen is None or numbers[each.entrant] in chosen]
        if strangers := set(chosen or ()) - {numbers[each.entrant] for each in field}:
            message = _("Pair number %(number)s cannot be drawn in this stage.")
            raise Problem("not_eligible", message % {"number": min(strangers)})
        check_fits(stage, len(field))
        stage.proposed = [numbers[each.entrant] for each in proposal]
        stage.drawn_from = [numbers[each.entrant] for each in field]
        stage.random_seed = None
        if stage.draw != Stage.Draw.SEEDED:
            stage.random_seed = secrets.randbelow(RANDOM_SEEDS) if random_seed is None else random_seed
        is_fed = stage.role in CHAIN_ROLES and bool(progress.feeders(stage))
        lay_out(stage, _order(stage, field, is_fed=is_fed))
        audit(tournament, actor, "stage_drawn", stage=str(stage), random_seed=stage.random_seed or "–")


def lay_out(stage: Stage, order: Sequence[int]) -> None:
    """Stores a draft with the pairs in this seed order. Call it under the lock."""
    clear_stage(stage)
    if stage.format == Stage.Format.SWISS and not stage.swiss_rounds:
        stage.swiss_rounds = min((len(order) - 1).bit_length(), most_rounds(len(order)))
    stage.status, stage.edited_by_hand, stage.tie_decisions = Stage.Status.DRAFT, False, []
    stage.save()
    store_seeds(stage, order)
    if stage.format == Stage.Format.SWISS:
        draft_first_round(stage)
    else:
        store_whole_stage(stage, len(order))
        stage.rounds.filter(matches=None).delete()


def publish(stage: Stage, actor: str) -> None:
    with changing(stage.tournament):
        if not stage.matches.filter(is_draft=True).update(is_draft=False):
            raise Conflict("nothing_to_publish", _("There is no draft to publish. Someone may just have published it."))
        stage.status = Stage.Status.PUBLISHED
        stage.save(update_fields=["status"])
        audit(stage.tournament, actor, "stage_published", stage=str(stage))
        call_next(stage.tournament)


def take_back(stage: Stage, actor: str, consent: Consent = NO_CONSENT) -> None:
    """Undoes the last draw made in a stage: a Swiss stage's last round, or else all of it."""
    tournament = stage.tournament
    with changing(tournament):
        stage.refresh_from_db()
        progress = Progress(tournament)
        if stage.status == Stage.Status.PLANNED:
            raise Conflict("not_drawn", _("That stage has not been drawn."))
        if progress.has_fed_a_draw(stage):
            raise Conflict("later_stage_drawn", _("A later stage has been drawn. Take that one back first."))
        last_round = stage.matches.aggregate(last=Max("round__number"))["last"]
        if stage.format == Stage.Format.SWISS and last_round > 1:
            _discard(stage.matches.filter(round__number=last_round), progress, consent)
            audit(tournament, actor, "round_cancelled", stage=str(stage), round=last_round)
        else:
            _discard(tournament.matches.filter(stage__in=[stage, *stage.playoffs.all()]), progress, consent)
            audit(tournament, actor, "draw_taken_back", stage=str(stage))
            _reset(stage)
        call_next(tournament)


def _reset(stage: Stage) -> None:
    clear_stage(stage)
    if stage.role == Stage.Role.PLAYOFF:
        stage.delete()
        return
    stage.status, stage.random_seed, stage.proposed, stage.drawn_from = Stage.Status.PLANNED, None, [], []
    stage.save()


def _discard(matches: QuerySet[Match], progress: Progress, consent: Consent) -> None:
    allow_voiding(progress.tournament, match_cards(matches.filter(has_play=True), progress.stages), consent)
    matches.delete()


def _check_turn(progress: Progress, stage: Stage) -> None:
    if stage.is_published:
        raise Conflict("already_drawn", _("That draw has been published. Take it back to draw again."))
    if not progress.can_be_drawn(stage):
        raise _not_now(progress.next_step)


def _not_now(next_step: NextStep) -> Conflict:
    if next_step.step is Step.ENTER_PAIRS:
        return Conflict("too_few_entrants", _("A draw needs at least two pairs."))
    if next_step.step is Step.SETTLE_TIE:
        return Conflict("tie_at_cut", _("A dead tie must be settled first: by a play-off, lots or a decision."))
    if next_step.step is Step.FINISHED:
        return Conflict("nothing_left", _("Nothing is left to draw."))
    return Conflict("matches_open", _("“%(stage)s” must be finished first.") % {"stage": next_step.stage})


def _order(stage: Stage, field: Sequence[Qualifier], *, is_fed: bool) -> Sequence[int]:
    entrants = [each.entrant for each in field]
    clubs = stage.tournament.club_keys()
    groups = stage.group_count if stage.format == Stage.Format.GROUPS else None
    seeded = {Stage.Draw.SEEDED: None, Stage.Draw.RANDOM: 0, Stage.Draw.MIXED: stage.seeded}[Stage.Draw(stage.draw)]
    random_seed = stage.random_seed or 0
    if stage.format == Stage.Format.SWISS or groups == 1:
        return draw_order(entrants, seeded=seeded, random_seed=random_seed)
    if is_fed and seeded is None:
        return draw_qualifiers(field, clubs, groups=groups).order
    if is_fed and len({each.group for each in field}) > 1:  # group-mates matter more than clubmates
        clubs = {each.entrant: str(each.group) for each in field}
    if groups:
        return draw_groups(entrants, clubs, groups, seeded=seeded, random_seed=random_seed).order
    return draw_bracket(entrants, clubs, seeded=seeded, random_seed=random_seed).order

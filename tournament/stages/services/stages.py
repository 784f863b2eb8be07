"""Adds, changes, moves and removes a tournament's stages."""

from collections.abc import Sequence

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit, audit_settings
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import Confirmed
from tournament.hall.services.tables import call_next, leave_tables
from tournament.matches.selectors.days import first_round_in_hand
from tournament.models import Group, Stage, Tournament
from tournament.models.settings import setting_of, settings_of
from tournament.stages.selectors.divisions import order_to_keep
from tournament.stages.selectors.drawing import misfit
from tournament.stages.selectors.given_groups import named_groups
from tournament.stages.selectors.progress import entered
from tournament.stages.services.options import checked_layers
from tournament.stages.services.outcomes import guarding_outcome

MAX_STAGES = 20
STATE_FIELDS = [field.attname for field in Stage._meta.concrete_fields if not setting_of(field)]


def replace_plan(tournament: Tournament, stages: Sequence[Stage], actor: str) -> None:
    with tournament_lock(tournament):
        if tournament.stages.exclude(status=Stage.Status.PLANNED).exists():
            raise _already_drawn()
        tournament.stages.all().delete()
        for stage in stages:
            save_stage(tournament, stage, actor)


def save_stage(tournament: Tournament, stage: Stage, actor: str, *, confirmed: Confirmed = False) -> None:
    """Adds a stage at the end, or changes one. Only a change can raise `WouldChangeOutcome`."""
    with guarding_outcome(tournament, actor, confirmed=confirmed or not stage.pk):
        if tournament.is_historical:
            raise Conflict("historical", _("This past edition has only its final places, and nothing to draw."))
        stage.tournament = tournament
        if not stage.system.has_groups:
            stage.group_count, stage.legs, stage.best_runners_up = 1, 1, 0
        if not stage.system.has_table:
            stage.league_points = stage.walkover_score = None
        if stage.role != Stage.Role.CONSOLATION:
            stage.consolation_for = ""
        stage.format_options = stage.option_values
        if stage.has_given_groups:
            _count_given_groups(stage)
        stage.options, stage.late_options, stage.final_options = checked_layers(tournament, stage)
        _check_table_terms(stage)
        if stage.pk:
            stored = Stage.objects.get(pk=stage.pk)
            _check_change(stage, stored)
            audit_settings(tournament, actor, stored, stage, settings_of(Stage))
        else:
            stage.number = next_stage_number(tournament)
        is_first = not tournament.stages.filter(number__lt=stage.number).exists()
        if is_first and stage.role != Stage.Role.MAIN:
            raise Problem("bad_stage", _("The first stage must be part of the main competition."))
        size = stage.seeds.count() if stage.pk else 0
        size = size or (entered(tournament).count() if is_first else 0)
        if size > 1 and (problem := misfit(stage, size)):  # said at set-up, rather than in the fifth round
            raise problem
        stage.group_order = order_to_keep(stage)
        stage.save()
        if not stage.opens_by_round:
            stage.rounds.update(is_open=True)
        elif not stage.is_published:
            stage.rounds.filter(number__gt=1).update(is_open=stage.later_rounds_start_open)
        elif not stage.system.pairs_by_round and not stage.rounds.filter(is_open=False).exists():
            _keep_one_round_open(stage)
        audit(tournament, actor, "stage_saved", stage=str(stage))
        call_next(tournament)


def remove_stage(stage: Stage, actor: str) -> None:
    tournament = stage.tournament
    with tournament_lock(tournament):
        stage.refresh_from_db()
        if stage.is_drawn:
            raise _already_drawn()
        rest = tournament.stages.exclude(pk=stage.pk)
        if not rest or rest[0].role != Stage.Role.MAIN:
            raise Conflict("bad_stage", _("The first stage must be part of the main competition."))
        audit(tournament, actor, "stage_removed", stage=str(stage))
        stage.delete()
        for number, other in enumerate(rest, 1):
            Stage.objects.filter(pk=other.pk).update(number=number)


def move_earlier(stage: Stage, actor: str) -> None:
    """Swaps a stage with the one before it, while neither is drawn."""
    tournament = stage.tournament
    with tournament_lock(tournament):
        stage.refresh_from_db()
        before = tournament.stages.filter(number__lt=stage.number).last()
        if before is None:
            raise _already_drawn()
        if refusal := refusal_to_swap(before, stage):
            raise refusal
        for each, number in ((before, 0), (stage, before.number), (before, stage.number)):
            Stage.objects.filter(pk=each.pk).update(number=number)
        audit(tournament, actor, "stage_saved", stage=str(stage))


def refusal_to_swap(before: Stage, stage: Stage) -> Conflict | None:
    """Returns why a stage cannot change places with the one before it, if it cannot."""
    if {before.status, stage.status} != {Stage.Status.PLANNED}:
        return _already_drawn()
    if before.number == 1 and stage.role != Stage.Role.MAIN:
        return Conflict("bad_stage", _("The first stage must be part of the main competition."))
    return None


def fixed_fields(stage: Stage) -> tuple[str, ...]:
    """Returns the settings that have shaped a drawn stage's matches, and so cannot change."""
    if not stage.is_drawn:
        return ()
    fixed = tuple(name for name, each in settings_of(Stage).items() if each.shapes_the_draw)
    return (*fixed, "advance") if stage.system.stops_at_qualifiers else fixed


def next_stage_number(tournament: Tournament) -> int:
    last: int = tournament.stages.aggregate(last=Max("number"))["last"] or 0
    if tournament.stages.exclude(role=Stage.Role.PLAYOFF).count() >= MAX_STAGES:
        raise Problem("too_many_stages", _("There can be at most %(limit)s stages.") % {"limit": MAX_STAGES})
    return last + 1


def _check_table_terms(stage: Stage) -> None:
    points, score = stage.league_points, stage.walkover_score
    if points and points["win"] < max(points["loss"], points["absent"]):
        raise Problem("bad_stage", _("A win cannot give fewer league points than a loss or a no-show."))
    if score and score[0] < score[1]:
        raise Problem("bad_stage", _("In a walkover, the pair that came cannot get fewer points than the absent one."))


def _keep_one_round_open(stage: Stage) -> None:
    if number := first_round_in_hand(stage):
        stage.rounds.exclude(number=number).update(is_open=False)
        leave_tables(stage.tournament, Q(stage=stage))


def _count_given_groups(stage: Stage) -> None:
    if not stage.system.has_groups:
        raise Problem("bad_stage", _("Only a stage of groups can take its groups as given."))
    drawn = Group.objects.filter(stage=stage.pk).count() if stage.pk else 0
    stage.group_count = drawn or len(named_groups(stage.tournament)) or 1


def _already_drawn() -> Conflict:
    return Conflict("already_drawn", _("A stage has been drawn. Take the draw back before changing the format."))


def _check_change(stage: Stage, stored: Stage) -> None:
    for name in STATE_FIELDS:
        setattr(stage, name, getattr(stored, name))  # not the form's to change, and perhaps newer than it
    if not stored.is_drawn:
        return
    if any(getattr(stage, name) != getattr(stored, name) for name in fixed_fields(stored)):
        raise _already_drawn()
    paired = stage.matches.aggregate(last=Max("round__number"))["last"] or 0
    round_count = stage.system.round_count(stage, stage.seeds.count())
    if round_count is not None and round_count < paired:
        raise Problem("too_few_rounds", _("%(rounds)s rounds have been paired already.") % {"rounds": paired})

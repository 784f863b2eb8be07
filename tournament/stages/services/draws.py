"""Publishes a draw, and takes it back."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Conflict, Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.services.rows import delete_rows, save_fields
from tournament.core.staleness import check_seen
from tournament.hall.services.tables import call_next
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.services import cancel_fixtures, revive_fixtures
from tournament.models import Match, Stage, Tournament
from tournament.stages.selectors.differences import Kind, differences_in, stamp_of
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.services.drafts import draft, not_now, undraw
from tournament.stages.services.layout import plan_ahead
from tournament.stages.services.rounds import next_round_drafted
from tournament.stages.services.seating import allow_voiding


@contextmanager
def as_seen(stage: Stage, stamp: str | None) -> Iterator[None]:
    """Holds the lock, once it is sure that the stage is as its sender saw it. Without a stamp nothing is checked."""
    with tournament_lock(stage.tournament):
        progress = Progress(stage.tournament)
        current = next((each for each in progress.stages if each == stage), None)
        if current is None:
            raise stage_changed()
        if stamp:
            check_seen(stamp, stamp_of(progress, current), stage_changed().message)
        yield


def stage_changed() -> Stale:
    return Stale(_("That stage has changed since you saw it, so nothing was done. Look at it again."))


def advance(tournament: Tournament, actor: str) -> None:
    """Draws and publishes what comes next. A whole stage is drawn in one lock and published in another."""
    progress = Progress(tournament)
    next_step = progress.next_step
    stage = next_step.stage
    if stage is None or next_step.step not in (Step.DRAW, Step.PUBLISH):
        raise not_now(next_step)
    if next_step.step is Step.DRAW and stage.is_published:
        with next_round_drafted(progress.standings(stage), actor):
            _publish_draft(stage, actor)
        return
    if next_step.step is Step.DRAW:
        plan_ahead(stage, len(progress.proposal(stage)))
        with tournament_lock(tournament):
            stage.refresh_from_db()
            if not stage.is_drawn:
                draft(stage, actor)
    publish(stage, actor)


def publish(stage: Stage, actor: str) -> None:
    tournament = stage.tournament
    with tournament_lock(tournament):
        stage.refresh_from_db()
        if any(each.kind is Kind.DRAFT for each in differences_in(Progress(tournament), stage)):
            raise Stale(_("The results or the pairs have changed since this draft. Draw it again."))
        _publish_draft(stage, actor)


def _publish_draft(stage: Stage, actor: str) -> None:
    """Publishes a draft that is known to be up to date. Call it under the lock."""
    tournament, drafts = stage.tournament, stage.matches.filter(is_draft=True)
    revive_fixtures(tournament, drafts)
    if not drafts.update(is_draft=False):
        raise Conflict("nothing_to_publish", _("There is no draft to publish. Someone may just have published it."))
    if not stage.is_published:
        stage.left_before = list(tournament.entrants.filter(withdrawn=True).values_list("number", flat=True))
    stage.status, stage.was_redrawn = Stage.Status.PUBLISHED, False
    save_fields(stage, "status", "was_redrawn", "left_before")
    audit(tournament, actor, "stage_published", stage=str(stage))
    call_next(tournament)


def take_back(stage: Stage, actor: str, consent: Consent = NO_CONSENT) -> None:
    """Undoes the last draw made in a stage: a Swiss stage's last round, or else all of it."""
    tournament = stage.tournament
    with tournament_lock(tournament):
        stage.refresh_from_db()
        progress = Progress(tournament)
        _check_can_be_taken_back(progress, stage)
        last_round = stage.matches.aggregate(last=Max("round__number"))["last"]
        if stage.system.pairs_by_round and last_round > 1:
            _discard(stage.matches.filter(round__number=last_round), progress, consent)
            audit(tournament, actor, "round_cancelled", stage=str(stage), round=last_round)
        else:
            discard_draw(progress, stage, actor, consent)
            undraw(stage)
        call_next(tournament)


def discard_draw(progress: Progress, stage: Stage, actor: str, consent: Consent) -> None:
    """Deletes a stage's matches, its play-offs and the consolation draws made from it. Call it under the lock."""
    _check_can_be_taken_back(progress, stage)
    consolations = consolations_from(progress, stage)
    _discard(
        stage.tournament.matches.filter(stage__in=[stage, *stage.playoffs.all(), *consolations]), progress, consent
    )
    for each in (*consolations, stage):
        audit(stage.tournament, actor, "draw_taken_back", stage=str(each))
    for consolation in consolations:
        undraw(consolation)


def consolations_from(progress: Progress, stage: Stage) -> Sequence[Stage]:
    drawn = (each for each in progress.stages if each.is_drawn)
    return [each for each in drawn if each.role == Stage.Role.CONSOLATION and stage in progress.feeders(each)]


def _check_can_be_taken_back(progress: Progress, stage: Stage) -> None:
    if not stage.is_drawn:
        raise Conflict("not_drawn", _("That stage has not been drawn."))
    if progress.has_fed_a_draw(stage):
        raise Conflict("later_stage_drawn", _("A later stage has been drawn. Take that one back first."))


def _discard(matches: QuerySet[Match], progress: Progress, consent: Consent) -> None:
    allow_voiding(progress.tournament, match_summaries(matches.filter(has_play=True), progress.stages), consent)
    cancel_fixtures(progress.tournament, matches)
    delete_rows(matches)

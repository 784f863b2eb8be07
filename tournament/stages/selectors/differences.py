"""Checks each draw, draft, play-off and tie decision against what the results give now. Nothing else does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from django.db.models import Max

from tournament.core.staleness import fingerprint
from tournament.models import Stage
from tournament.stages.selectors.drawing import field_misfit
from tournament.stages.selectors.given_groups import has_moved_pairs
from tournament.stages.selectors.progress import Progress, Step, entered
from tournament.stages.selectors.qualifier_changes import QualifierChanges
from tournament.stages.selectors.rounds import has_outdated_draft, paired_on_other_wins
from tournament.stages.selectors.standing_rows import Member
from tournament.stages.selectors.standings import CHAIN_ROLES


class Kind(StrEnum):
    REOPENED = "reopened"  # a stage that it was drawn from has something to play again
    TIE = "tie"  # or has a dead tie at its cut
    QUALIFIERS = "qualifiers"
    PLACES = "places"  # the same pairs, placed otherwise
    DRAFT = "draft"
    ROUND = "round"  # the round in play was paired on other wins
    PLAYOFF = "playoff"  # its tie is gone, or is between other pairs
    DECISION = "decision"  # its pairs are no longer level
    MISFIT = "misfit"  # the next stage to draw cannot be played by the pairs that reach it


class Remedy(StrEnum):
    """Names what an organizer can do about a difference.

    But for the first two, each value is the last part of its address, on the pages and in the API.
    """

    FINISH_EARLIER = "finish-earlier"
    CHANGE = "change"
    FOLLOW = "follow-correction"
    REDRAW = "redraw"
    TAKE_BACK = "take-back"
    UNDO_DECISION = "undo-decision"
    REMOVE = "remove"
    KEEP = "keep"


@dataclass(frozen=True, slots=True)
class Difference:
    kind: Kind
    stage: Stage
    remedies: Sequence[Remedy]
    earlier: Stage | None = None  # the stage to finish
    leaving: Sequence[Member] = ()
    joining: Sequence[Member] = ()
    pairs: Sequence[Member] = ()  # any others that it is about
    reason: str = ""


def differences(progress: Progress) -> list[Difference]:
    return [difference for stage in progress.stages for difference in differences_in(progress, stage)]


def differences_in(progress: Progress, stage: Stage) -> Iterator[Difference]:
    if stage.is_playoff:
        yield from _of_playoff(progress, stage)
    elif not stage.is_drawn:
        yield from _of_plan(progress, stage)
    else:
        for each in (*_of_draw(progress, stage), *_of_paired_round(progress, stage)):
            barred = (Remedy.REDRAW, Remedy.TAKE_BACK) if progress.has_fed_a_draw(stage) else ()  # that one goes first
            yield replace(each, remedies=[remedy for remedy in each.remedies if remedy not in barred])
        yield from _of_decisions(progress, stage)


def stamp_of(progress: Progress, stage: Stage) -> str:
    """Returns a fingerprint of all that an organizer weighs before acting on a draw, so that an old page is noticed."""
    last = stage.matches.aggregate(match=Max("pk"), round=Max("round__number"))
    swapped = stage.slots.filter(match__round__number=last["round"]) if stage.system.pairs_by_round else ()
    return fingerprint(
        (stage.pk, stage.status, last, stage.matches.filter(is_draft=True).exists(), stage.tie_decisions),
        list(progress.standings(stage).members),
        _numbering(progress, stage),
        [each.pk for each in progress.standings(stage).adjustments],
        sorted((slot.pk, slot.source_number) for slot in swapped),
        [each.entrant for each in progress.proposal(stage)] if progress.can_be_drawn(stage) else [],
        [(each.kind, each.leaving, each.joining, each.pairs) for each in differences_in(progress, stage)],
    )


def _numbering(progress: Progress, stage: Stage) -> list[tuple[int, int]]:
    """Returns each pair's id and number, until the stage is published.

    Its buttons name pairs by number, and those can change until then.
    """
    return [] if stage.is_published else list(entered(progress.tournament).order_by("pk").values_list("pk", "number"))


def _of_plan(progress: Progress, stage: Stage) -> Iterator[Difference]:
    is_due = stage.role in CHAIN_ROLES and progress.feeders(stage) and progress.can_be_drawn(stage)
    field = [each.entrant for each in progress.proposal(stage)] if is_due else []
    if is_due and (problem := field_misfit(stage, field)):
        remedies = [Remedy.REMOVE] if len(field) < 2 else [Remedy.CHANGE, Remedy.REMOVE]
        yield Difference(Kind.MISFIT, stage, remedies, reason=problem.message)


def _of_draw(progress: Progress, stage: Stage) -> Iterator[Difference]:
    is_fed = bool(progress.feeders(stage))
    waits_for = progress.open_feeder(stage) if stage.role in CHAIN_ROLES else None
    changes = QualifierChanges(progress, stage) if is_fed and not waits_for else None
    if not stage.is_published:
        left = [member for member in progress.standings(stage).members.values() if member.has_left]
        if left or waits_for or (changes and changes.is_any) or has_moved_pairs(stage):
            yield Difference(Kind.DRAFT, stage, [Remedy.REDRAW])
    elif waits_for:
        kind = Kind.TIE if waits_for.step is Step.SETTLE_TIE else Kind.REOPENED
        yield Difference(kind, stage, [Remedy.FINISH_EARLIER], earlier=waits_for.stage)
    elif changes and changes.is_any:
        yield Difference(
            Kind.QUALIFIERS if changes.leaving or changes.joining else Kind.PLACES,
            stage,
            [*([Remedy.FOLLOW] if changes.can_be_followed else []), Remedy.REDRAW, Remedy.KEEP],
            leaving=changes.named(changes.leaving),
            joining=changes.named(changes.joining),
            pairs=changes.named([pk for pk in changes.moves if pk not in changes.joining]),
        )


def _of_paired_round(progress: Progress, stage: Stage) -> Iterator[Difference]:
    if not stage.system.pairs_by_round or not stage.is_published:
        return
    table = progress.standings(stage)
    if has_outdated_draft(table):
        yield Difference(Kind.DRAFT, stage, [Remedy.REDRAW])
    if pairs := paired_on_other_wins(table):
        yield Difference(Kind.ROUND, stage, [Remedy.TAKE_BACK, Remedy.KEEP], pairs=pairs)


def _of_decisions(progress: Progress, stage: Stage) -> Iterator[Difference]:
    table = progress.standings(stage)
    for decision in stage.tie_decisions:
        pairs = table.numbered(decision["order"])
        if table.is_complete and not table.are_any_level([member.entrant_id for member in pairs]):
            yield Difference(Kind.DECISION, stage, [Remedy.UNDO_DECISION], pairs=pairs)


def _of_playoff(progress: Progress, playoff: Stage) -> Iterator[Difference]:
    """Finds a play-off that is no longer needed.

    While a match of its stage is open again, as in the middle of a correction, it is too soon to say.
    """
    settled = next(progress.standings(stage) for stage in progress.stages if stage.pk == playoff.settles_id)
    table = progress.standings(playoff)
    if playoff.is_kept or not settled.is_complete:
        return
    if table.is_complete:
        is_needed, remedies = settled.are_any_level(list(table.members)), [Remedy.TAKE_BACK, Remedy.KEEP]
    else:
        present = {pk for pk, member in table.members.items() if not member.has_left}
        ties = (set(tie.entrants) for tie in progress.ties(settled.stage))
        is_needed, remedies = any(present <= tied <= table.members.keys() for tied in ties), [Remedy.TAKE_BACK]
    if not is_needed:
        yield Difference(Kind.PLAYOFF, playoff, remedies, pairs=list(table.members.values()))

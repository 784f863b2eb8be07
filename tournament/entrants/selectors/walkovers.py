"""The walkovers that a withdrawn pair has given, and which of them its return would open again."""

from dataclasses import dataclass

from django.db.models import Max

from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Entrant, Slot, Stage
from tournament.stages.selectors.progress import Progress


@dataclass(frozen=True, slots=True)
class Return:
    reopened: list[MatchSummary]
    standing: list[MatchSummary]


def return_of(progress: Progress, entrant: Entrant, *, rejoin: bool) -> Return:
    """A walkover stands once a later round or stage is drawn from it. To `rejoin`, so do those of rounds under way."""
    given = entrant.slots.filter(forfeit=Slot.Forfeit.UNDOABLE).values("match")
    summaries = match_summaries(progress.tournament.matches.filter(pk__in=given).order_by("pk"), progress.stages)
    stages = {summary.stage for summary in summaries}
    last = {stage: _last_round_that_stands(progress, stage, rejoin=rejoin) for stage in stages}
    return Return(
        [summary for summary in summaries if summary.round > last[summary.stage]],
        [summary for summary in summaries if summary.round <= last[summary.stage]],
    )


def is_closed(progress: Progress, stage: Stage) -> bool:
    """A published draw rests on it."""
    return any(stage in progress.feeders(later) and later.is_published for later in progress.chain)


def _last_round_that_stands(progress: Progress, stage: Stage, *, rejoin: bool) -> int:
    rounds = progress.standings(stage).rounds_played
    if is_closed(progress, stage):
        return rounds
    if stage.is_swiss:
        return rounds if rejoin else rounds - 1
    if not rejoin or stage.is_elimination:
        return 0
    return stage.matches.filter(has_play=True).aggregate(last=Max("round__number"))["last"] or 0

"""Works out what a withdrawal bears on: the walkovers that a return would reopen, and the tables to annul."""

from dataclasses import dataclass

from tournament.matches.selectors.days import day_start, tomorrow_in
from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import UNFINISHED, MatchSummary
from tournament.models import Entrant, Slot, Stage
from tournament.stages.selectors.progress import Progress


@dataclass(frozen=True, slots=True)
class Return:
    reopened: list[MatchSummary]
    standing: list[MatchSummary]


def return_of(progress: Progress, entrant: Entrant, *, rejoin: bool) -> Return:
    """Returns which of a pair's walkovers its return would open again, and which stand.

    A walkover stands once a later round or stage is drawn from it. To `rejoin`, so do those of rounds under way. A
    match whose result was reported was not missed, so rejoining treats it as undoing does.
    """
    given = entrant.slots.filter(forfeit=Slot.Forfeit.UNDOABLE).values("match")
    summaries = match_summaries(progress.tournament.matches.filter(pk__in=given).order_by("pk"), progress.stages)
    stages = {summary.stage for summary in summaries}
    reported = set(given.filter(match__awaits_confirmation=True).values_list("match", flat=True))
    last = {stage: _last_round_that_stands(progress, stage, rejoin=rejoin) for stage in stages}
    by_date = {stage for stage in stages if stage.system.has_groups and not is_closed(progress, stage)}
    tomorrow = tomorrow_in(progress.tournament)

    def stands(summary: MatchSummary) -> bool:
        if summary.id in reported:
            return summary.round <= _last_round_that_stands(progress, summary.stage, rejoin=False)
        is_ahead = summary.stage in by_date and summary.starts_at is not None and summary.starts_at >= tomorrow
        return summary.round <= last[summary.stage] and not is_ahead

    return Return([each for each in summaries if not stands(each)], [each for each in summaries if stands(each)])


def is_closed(progress: Progress, stage: Stage) -> bool:
    """Returns whether a later stage's published draw rests on this stage."""
    return any(stage in progress.feeders(later) and later.is_published for later in progress.chain)


def _last_round_that_stands(progress: Progress, stage: Stage, *, rejoin: bool) -> int:
    rounds = progress.standings(stage).rounds_played
    if is_closed(progress, stage):
        return rounds
    if stage.system.pairs_by_round:
        return rounds if rejoin else rounds - 1
    if not rejoin or stage.system.is_bracket:
        return 0
    return _last_round_under_way(stage)


def _last_round_under_way(stage: Stage) -> int:
    """Returns the number of the last round that is under way.

    A match that was played ahead of its time does not put its round under way, nor those before it.
    """
    today, tomorrow, last = day_start(stage.tournament), tomorrow_in(stage.tournament), 0
    played = set(stage.matches.filter(has_play=True).values_list("round", flat=True))
    pending = set(stage.matches.filter(state__in=UNFINISHED, is_postponed=False).values_list("round", flat=True))
    for night in stage.rounds.order_by("number"):
        if night.starts_at and night.starts_at >= tomorrow:
            break
        if night.pk in played:
            last = night.number
        elif night.pk in pending and not (night.starts_at and night.starts_at < today):
            break
    return last


def tables_to_annul(progress: Progress, entrant: Entrant) -> list[Stage]:
    """Returns the pair's stages with a table that no published draw rests on, or else the last that it played."""
    tables = (stage for stage in progress.published if stage.system.has_table and not stage.is_playoff)
    own = [stage for stage in tables if entrant.pk in progress.standings(stage).members]
    return [stage for stage in own if not is_closed(progress, stage)] or own[-1:]

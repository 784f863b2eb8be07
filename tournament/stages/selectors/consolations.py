"""Finds the consolations' winners, and those that are still to be played, which the title does not wait for."""

from tournament.models import Stage
from tournament.stages.selectors.progress import Progress, Step
from tournament.stages.selectors.standing_rows import Member


def unfinished_consolations(progress: Progress) -> list[Stage]:
    """Returns those that wait for a draw, or have matches to play."""
    steps = ((stage, progress.step_in(stage)) for stage in progress.consolations)
    return [stage for stage, step in steps if step and (step.step is Step.PLAY or _waiting_for(progress, stage))]


def waiting_consolations(progress: Progress) -> list[tuple[Stage, int]]:
    """Returns each consolation that waits for its draw or next round, with how many pairs it has."""
    return [(stage, count) for stage in progress.consolations if (count := _waiting_for(progress, stage))]


def _waiting_for(progress: Progress, consolation: Stage) -> int:
    """Returns how many pairs wait for a consolation's draw or next round, if they are enough and all are there."""
    step = progress.step_in(consolation)
    if step is None or step.step not in (Step.DRAW, Step.PUBLISH):
        return 0
    losers = progress.early_losers(consolation)
    count = consolation.seeds.count() or (0 if losers.awaited else len(losers.out))
    return count if count > 1 else 0


def consolation_winners(progress: Progress) -> list[tuple[Stage, Member]]:
    """Returns the winner of each consolation that has ended with one."""
    ended = (each for each in progress.consolations if each.is_published and not progress.step_in(each))
    return [(stage, winner) for stage in ended if (winner := _winner_of(progress, stage))]


def _winner_of(progress: Progress, consolation: Stage) -> Member | None:
    if consolation.system.is_bracket:
        return progress.winner_of_final(consolation)
    table = progress.standings(consolation)
    firsts = [table.members[entrant] for entrant, rank in table.ranks.items() if rank == 1]
    return firsts[0] if len(firsts) == 1 else None

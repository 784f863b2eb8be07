"""Finds who may play a consolation draw: those who went out of the main competition early."""

from collections.abc import Collection
from typing import NamedTuple

from rules_engine.state import Ending
from tournament.formats.plan import Section
from tournament.matches.selectors.summary import UNFINISHED
from tournament.stages.selectors.standings import StageStandings


class EarlyLosers(NamedTuple):
    out: list[int]
    awaited: set[int]  # they may yet be among them: their first match, or whether they go on, is still open


def left_in_the_groups(table: StageStandings, barred: Collection[int], undecided: Collection[int]) -> EarlyLosers:
    """Returns the pairs that do not go on from a stage, best first, and those of whom that is not yet known."""
    rows = sorted((row for rows in table.tables.values() for row in rows), key=lambda row: row.rank)
    pairs = [row.entrant for row in rows if row.entrant not in barred]
    return EarlyLosers([each for each in pairs if each not in undecided], set(pairs) & set(undecided))


def first_match_losers(table: StageStandings, barred: Collection[int], undecided: Collection[int]) -> EarlyLosers:
    """Returns the pairs that lost their first match, and those that still may.

    `undecided` may still go on in the main competition. A bye or a walkover is not a played match.
    """
    lost_first: dict[int | None, bool] = {}
    for summary in sorted(table.summaries if table.stage.is_published else [], key=lambda summary: summary.round):
        if summary.is_done and summary.ending != Ending.WALKOVER:
            for seat in summary.seats:
                lost_first.setdefault(seat.entrant_id, not seat.won)
    pairs = [entrant for entrant in table.members if entrant not in barred]
    return EarlyLosers(
        [entrant for entrant in pairs if lost_first.get(entrant) and entrant not in undecided],
        {entrant for entrant in pairs if lost_first.get(entrant, True) and entrant in undecided},
    )


def still_in_bracket(table: StageStandings) -> set[int]:
    """Returns the pairs that can still win a bracket, or go on from it."""
    for_third = {summary.number for summary in table.summaries if summary.section == Section.THIRD_PLACE}
    waits_for_a_match = any(summary.state in UNFINISHED for summary in table.summaries)
    return {
        each.entrant
        for each in table.placings
        if each.rank <= (table.cut or 0) or (each.still_in and waits_for_a_match and each.match not in for_third)
    }

"""Works out a tournament's leaders, from the tallies of its finished matches."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.measures import Measure
from scoring.sheets.selectors.sheets import seating_of
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary, SeatSummary
from tournament.models import Tournament

LEADERS_SHOWN = 5


class PairTallies(NamedTuple):
    summary: MatchSummary
    seat: SeatSummary
    counts: dict[str, int]


@dataclass(frozen=True, slots=True)
class Leader:
    rank: int
    seat: SeatSummary
    total: int
    matches: int  # that the pair's total rests on
    summary: MatchSummary  # where a record was set


@dataclass(frozen=True, slots=True)
class LeaderBoard:
    measure: Measure
    leaders: list[Leader]
    also_level: int  # with the last one shown, and left out for room


@dataclass(frozen=True, slots=True)
class Statistics:
    boards: list[LeaderBoard]
    counted: int
    finished: int


def statistics_of(tournament: Tournament) -> Statistics:
    """Returns each table of leaders. Only a match's current sheet counts, and only if it was scored play by play."""
    done = listed_matches(tournament).filter(state=State.DONE.value)
    sheets = tournament.sheets.filter(tallies__isnull=False, kept_by_players=False)
    rows = sheets.values_list("match", "seating", "tallies")
    stored = {(match, seating): each for match, seating, each in rows if each and any(each.values())}
    finished = match_summaries(done, tournament.stages.all()) if stored else []
    counted = [(summary, each) for summary in finished if (each := stored.get((summary.id, seating_of(summary))))]
    tallies = [PairTallies(summary, seat, each[seat.side.value]) for summary, each in counted for seat in summary.seats]
    made = {key for _summary, both in counted for own in both.values() for key in own}
    measures = (each for each in tournament.engine.measures if not each.is_optional or made.intersection(each.keys))
    boards = [_board(measure, tallies) for measure in measures]
    return Statistics(boards, len(counted), len(finished) or done.count())


def _board(measure: Measure, tallies: Sequence[PairTallies]) -> LeaderBoard:
    played = Counter(tally.seat.entrant_id for tally in tallies)
    best: dict[int | None, tuple[int, PairTallies]] = {}
    for tally in tallies:
        total = sum(tally.counts.get(key, 0) for key in measure.keys)
        so_far = best.get(tally.seat.entrant_id, (0, tally))[0]
        if total > (so_far if measure.is_record else 0):
            best[tally.seat.entrant_id] = (total if measure.is_record else so_far + total), tally
    ordered = sorted(best.values(), key=lambda each: (-each[0], played[each[1].seat.entrant_id]))
    counts = [total for total, _tally in ordered]
    leaders = [
        Leader(counts.index(total) + 1, tally.seat, total, played[tally.seat.entrant_id], tally.summary)
        for total, tally in ordered[:LEADERS_SHOWN]
    ]
    return LeaderBoard(measure, leaders, counts[LEADERS_SHOWN:].count(leaders[-1].total) if leaders else 0)

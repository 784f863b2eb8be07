"""Reads each game's points out of many logs. A match stores only their totals."""

from collections import defaultdict
from collections.abc import Sequence

from rules_engine.ledger import FinishedGame, Row, game_scores
from scoring.models import LogEntry
from scoring.sheets.selectors.sheets import current_sheets, rules_of
from tournament.core.cache import MemoryCache
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.processes import Limits, run_in_process

ROWS_REPLAYED_IN_PLACE = 3000
SHEETS_A_QUERY = 200
BYTES_A_MATCH = 500
REPLAY_LIMITS = Limits(seconds=600, megabytes=2048, is_background=True)

_scores: MemoryCache[list[FinishedGame]] = MemoryCache(megabytes=8)


def scores_by_match(tournament: Tournament, summaries: Sequence[MatchSummary]) -> dict[int, list[FinishedGame]]:
    """Returns the games of the matches that have points. Long logs are replayed in a process of their own."""
    scored = [each for each in summaries if any(each.points)]
    sheets = current_sheets(tournament, scored)
    keys = {
        each.id: (sheets[each.id].key, sheets[each.id].length, each.scored_at) for each in scored if each.id in sheets
    }
    found = {match: scores for match, key in keys.items() if (scores := _scores.get(key)) is not None}
    missing = [match for match in keys if match not in found]
    rows = _rows_of([sheets[match].pk for match in missing])
    logs = [(rules_of(sheets[match]), rows[sheets[match].pk][: sheets[match].length]) for match in missing]
    plain = [(rules.game, dict(rules.options), rules.version, log) for rules, log in logs]
    is_long = sum(map(len, rows.values())) > ROWS_REPLAYED_IN_PLACE
    replayed = run_in_process(game_scores, plain, limits=REPLAY_LIMITS) if is_long else game_scores(plain)
    for match, scores in zip(missing, replayed, strict=True):
        found[match] = scores
        _scores.set(keys[match], scores, BYTES_A_MATCH)
    return found


def _rows_of(sheets: Sequence[int]) -> dict[int, list[Row]]:
    rows: dict[int, list[Row]] = defaultdict(list)
    for first in range(0, len(sheets), SHEETS_A_QUERY):
        log = LogEntry.objects.filter(sheet__in=sheets[first : first + SHEETS_A_QUERY]).order_by("sheet", "position")
        for sheet, action, target, line, tap in log.values_list("sheet", "action", "target", "line", "client_id"):
            rows[sheet].append((action, target, line, tap))
    return rows

"""Enters many results at once, as the same rows that typing each from paper would write."""

import uuid
from collections.abc import Sequence
from typing import NamedTuple

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from rules_engine.acta import entries_in_force
from rules_engine.entries import UNDO
from rules_engine.match import State
from rules_engine.tallies import tallies_of
from scoring.models import LogEntry, Sheet
from scoring.sheets.selectors.sheets import seating_key
from scoring.sheets.services.log import Tap, enter, locked, open_sheet
from tournament.accounts.selectors import Scorer
from tournament.core.services.rows import NewRows, among
from tournament.matches.selectors.summary import SeatSummary
from tournament.models import Match, Stage, Tournament
from tournament.stages.services.seating import Report, report_results

ROWS_AT_ONCE = 400  # so that the statements of a long sheet are never all in memory


class ImportedResult(NamedTuple):
    match_id: int
    seats: Sequence[SeatSummary]
    voidings: int
    state: State  # as the engine left it, from the start of the match

    @property
    def seating(self) -> str:
        return seating_key(self.seats[0].number, self.seats[1].number, self.voidings)

    @property
    def lines(self) -> list[str]:
        return [str(entry) for entry in entries_in_force(self.state)]


def import_results(stage: Stage, results: Sequence[ImportedResult]) -> None:
    """Enters results in matches that are ready and have no play. Call it under the tournament's lock."""
    sheets = Sheet.objects.filter(match__in=among(each.match_id for each in results))
    opened = set(sheets.values_list("match", "seating"))
    fresh = [each for each in results if (each.match_id, each.seating) not in opened]
    if fresh:
        for first in range(0, len(fresh), ROWS_AT_ONCE):
            _insert_logs(stage.tournament, fresh[first : first + ROWS_AT_ONCE])
        report_results(stage, {each.match_id: Report.of(each.state) for each in fresh})
    for each in results:
        if (each.match_id, each.seating) in opened:
            replace_result(stage, each)


def _insert_logs(tournament: Tournament, results: Sequence[ImportedResult]) -> None:
    now = timezone.now()
    lines = [each.lines for each in results]
    columns: dict[str, Sequence[object]] = {
        "match_id": [each.match_id for each in results],
        "seating": [each.seating for each in results],
        "name_a": [str(each.seats[0]) for each in results],
        "name_b": [str(each.seats[1]) for each in results],
        "options": [dict(each.state.rules.options) for each in results],
        "tallies": [tallies_of(each.state) for each in results],
        "length": [*map(len, lines)],
    }
    shared = {"tournament": tournament, "game": tournament.game, "keeper": Sheet.Keeper.JUDGE.value}
    NewRows.of(Sheet, columns, created_at=now, **shared).insert()
    sheets = Sheet.objects.filter(match__in=among(each.match_id for each in results))
    ids = {(match, seating): pk for pk, match, seating in sheets.values_list("pk", "match", "seating")}
    rows = [
        (ids[each.match_id, each.seating], position, line)
        for each, own in zip(results, lines, strict=True)
        for position, line in enumerate(own, 1)
    ]
    columns = dict(zip(("sheet_id", "position", "line"), zip(*rows, strict=True), strict=True))
    NewRows.of(LogEntry, columns, client_id=uuid.uuid4().hex, author=_author(tournament), created_at=now).insert()


def replace_result(stage: Stage, result: ImportedResult) -> None:
    """Undoes whatever play a match has, which stays on record in its log, and enters a result."""
    sheet = open_sheet(Match.objects.get(pk=result.match_id))
    with locked(sheet) as reading:
        has_play = reading.state.has_play or reading.state.suspended
        undone = [str(UNDO)] * len(reading.ledger.origins) * has_play
        tap = Tap(uuid.uuid4().hex, [*undone, *result.lines], replaces_walkover=reading.is_given_up)
        enter(sheet, tap, Scorer(_author(stage.tournament), is_organizer=True))


def _author(tournament: Tournament) -> str:
    """Returns what signs an imported entry, on its acta too. The audit trail says who imported it."""
    with translation.override(tournament.language):
        return _("Imported from a spreadsheet")

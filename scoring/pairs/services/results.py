"""Stores a result that the pairs report, agree on or dispute, and the secretary's last word on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.utils.translation import gettext as _

from rules_engine.entries import UNDO
from rules_engine.sides import Side
from scoring.models import MAX_LINE, Sheet
from scoring.pairs.selectors.fixtures import can_be_discarded
from scoring.pairs.services.mails import queue_news_of
from scoring.sheets.selectors.sheets import SheetReading, side_of_pair
from scoring.sheets.services import log
from scoring.sheets.services.paper_results import enter_result, typed_at_the_end
from tournament.accounts.selectors import Scorer, pair_as_scorer
from tournament.core.errors import Conflict, Forbidden, Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import mark_outline_changed
from tournament.core.services.rows import save_fields
from tournament.core.staleness import check_seen
from tournament.models import Entrant, Match


def report_result(match: Match, entrant: Entrant, text: str, position: int | None) -> None:
    """Enters a pair's report. A pair may correct its own, but can only confirm or dispute its rival's."""
    with _own_sheet(match, entrant, position) as (reading, _side):
        log.check_writable(reading, pair_as_scorer(entrant))
        enter_result(match, text, position, pair_as_scorer(entrant), undoing=typed_at_the_end(reading.state))
        queue_news_of(match)


def confirm(match: Match, entrant: Entrant, position: int | None) -> None:
    """Records that the pair stands by the result, as it was at `position`. Said twice, it counts once."""
    with _own_sheet(match, entrant, position) as (reading, side):
        sheet = reading.sheet
        if side in sheet.vouched_by:
            return
        _check_reported(reading)
        sheet.vouched_by += side
        save_fields(sheet, "vouched_by")
        if len(sheet.vouched_by) == len(Side):
            _set_dispute(match, "")
        audit(match.tournament, entrant.name, "result_agreed", match=str(reading.summary))
        if len(sheet.vouched_by) == len(Side) and sheet.tournament and sheet.tournament.two_pairs_suffice:
            log.confirm_result(sheet, position, entrant.name)


def dispute(match: Match, entrant: Entrant, reason: str, position: int | None) -> None:
    with _own_sheet(match, entrant, position) as (reading, side):
        _check_reported(reading)
        sheet = reading.sheet
        sheet.vouched_by = sheet.vouched_by.replace(side, "")
        save_fields(sheet, "vouched_by")
        _set_dispute(match, f"{entrant.name}: {reason}"[:MAX_LINE])
        audit(match.tournament, entrant.name, "result_disputed", match=str(reading.summary), reason=reason)
        queue_news_of(match)


def take_back(match: Match, entrant: Entrant, position: int | None) -> None:
    """Undoes a pair's own report: the result that it typed, or else the entry that ended the match."""
    with _own_sheet(match, entrant, position) as (reading, side):
        _check_reported(reading)
        if not reading.sheet.vouched_by.startswith(side):
            raise Forbidden("not_own_report", _("Only the pair that reported a result can take it back."))
        _undo(reading, typed_at_the_end(reading.state) or 1, pair_as_scorer(entrant))
        audit(match.tournament, entrant.name, "report_taken_back", match=str(reading.summary))


def discard(match: Match, position: int | None, actor: str) -> None:
    """Undoes a reported result, or the play of a stalled match. Play before a typed result stays."""
    with log.locked(log.open_sheet(match)) as reading:
        check_seen(position, reading.ledger.length, _has_changed())
        if not (reading.summary and can_be_discarded(reading.summary)):
            raise Conflict("nothing_to_discard", _("That match has no reported result or unfinished play to discard."))
        count = typed_at_the_end(reading.state) or len(reading.ledger.origins)
        _undo(reading, count, Scorer(actor, is_organizer=True))
        audit(match.tournament, actor, "report_discarded", match=str(reading.summary))


def overrule(match: Match, text: str, position: int | None, actor: str) -> None:
    """Enters the secretary's result, which takes the place of whatever the sheet has and counts at once."""
    with log.locked(log.open_sheet(match)) as reading:
        is_over = reading.state.is_over
        enter_result(
            match, text, position, Scorer(actor, is_organizer=True), undoing=len(reading.ledger.origins) * is_over
        )
        if reading.sheet.kept_by_players:
            log.confirm_result(reading.sheet, None, actor)


@contextmanager
def _own_sheet(match: Match, entrant: Entrant, position: int | None) -> Iterator[tuple[SheetReading, Side]]:
    with log.locked(log.open_sheet(match)) as reading:
        side = side_of_pair(reading.sheet, entrant.number)
        if side is None:
            raise Forbidden("other_match", _("That match is not one of your pair's."))
        check_seen(position, reading.ledger.length, _has_changed())
        if reading.is_superseded:
            raise Stale(_has_changed())
        yield reading, side


def _undo(reading: SheetReading, count: int, scorer: Scorer) -> None:
    after = log.enter(reading.sheet, log.Tap(uuid4().hex, [str(UNDO)] * count), scorer)
    if scorer.is_player and (after.sheet.keeper or after.sheet.agreed_at):
        return  # players cannot wipe the mark of their take-over, or of rules that they agreed
    if not after.state.has_play:  # nothing is left for the desk to confirm, or for a judge to keep
        Sheet.objects.filter(pk=reading.sheet.pk).update(kept_by_players=False, keeper="")


def _has_changed() -> str:
    return _("The result has changed since you opened this page, so nothing was saved.")


def _set_dispute(match: Match, text: str) -> None:
    Match.objects.filter(pk=match.pk).update(dispute=text)
    mark_outline_changed(match.tournament_id)


def _check_reported(reading: SheetReading) -> None:
    if reading.summary and reading.summary.is_done:
        raise Conflict("confirmed", _("This result counts already. Only the organizer can change it."))
    if not (reading.summary and reading.summary.is_reported):
        raise Conflict("nothing_to_confirm", _("That match has no result waiting to be confirmed."))

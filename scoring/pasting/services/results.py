"""Stores a pasted sheet's dates and results in a stage, all or nothing."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from scoring.pasting.selectors.results import PlannedResult, SheetPlan, plan_sheet
from scoring.sheets.services.imported_results import ImportedResult, import_results, replace_result
from tournament.core.errors import Problem, Stale, WouldVoidPlay
from tournament.core.services.audit import audit
from tournament.core.services.venues import public_venue
from tournament.entrants.services.withdrawals import withdraw
from tournament.fixtures.calendar_lines import CalendarLine
from tournament.fixtures.date_text import at_line
from tournament.fixtures.services.calendars import check_previewed, locked_with, store_plan
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import with_seats
from tournament.models import Stage

FAULTS_NAMED = 5


def store_sheet(
    stage: Stage, lines: Sequence[CalendarLine], actor: str, previewed: str | None = None, correct: Collection[int] = ()
) -> SheetPlan:
    """Stores every line or none, unless its sender has seen in a preview which of them are left out.

    `correct` has the ids of the matches whose stored result is to be replaced.
    """

    def planning() -> tuple[SheetPlan, str]:
        plan = plan_sheet(stage, lines)
        return plan, "" if previewed is None else plan.fingerprint()  # which judges need not wait for either

    with locked_with(stage, planning) as (plan, present):
        if previewed is None:
            refuse_faults(plan)
        else:
            check_previewed(previewed, present)
        store_plan(plan.calendar)
        for each in plan.corrections:
            if each.match_id in correct:
                _correct(stage, each, actor)
        enter_results(stage, plan.new)
        withdraw_pairs(plan, actor)
        note_sheet(plan, lines, actor)
    return plan


def refuse_faults(plan: SheetPlan) -> None:
    if refused := plan.calendar.refused:
        problem = Problem(
            "bad_calendar", " ".join(at_line(note.line or 0, note.message) for note in refused[:FAULTS_NAMED])
        )
        problem.details = {"lines": [note.line for note in refused]}
        raise problem


def enter_results(stage: Stage, results: Sequence[PlannedResult]) -> None:
    """Enters new results. In a bracket, each round of them seats the next."""
    while results:
        ready = _seated(stage, results) if stage.system.is_bracket else results
        if not ready:
            raise Stale(_("A correction changes who plays later matches of this sheet. Store it by itself first."))
        import_results(stage, [*map(_imported, ready)])
        entered = {each.match_id for each in ready}
        results = [each for each in results if each.match_id not in entered]


def withdraw_pairs(plan: SheetPlan, actor: str) -> None:
    for pair, is_annulled in plan.withdrawals.items():
        # It left while the stage was being played, though its walkovers are entered by now.
        plan.calendar.stage.seeds.filter(entrant=pair).update(withdrawn=True)
        withdraw(pair, actor, annul=is_annulled or None)


def note_sheet(plan: SheetPlan, lines: Sequence[CalendarLine], actor: str) -> None:
    stage = plan.calendar.stage
    for typed in dict.fromkeys(line.typed_venue for line in lines if line.typed_venue != line.venue):
        public_venue(stage.tournament, typed)
    audit(stage.tournament, actor, "calendar_pasted", stage=str(stage))
    if plan.new:
        audit(stage.tournament, actor, "results_imported", stage=str(stage), count=len(plan.new))


def _correct(stage: Stage, result: PlannedResult, actor: str) -> None:
    if stage.system.is_bracket and not _seated(stage, [result], any_state=True):
        raise Stale(_("A correction changes who plays later matches of this sheet. Store it by itself first."))
    try:
        replace_result(stage, _imported(result))
    except WouldVoidPlay as error:
        message = _("That correction would void later matches. Make it on the match's own page.")
        raise Problem("would_void_play", at_line(result.line, message)) from error
    audit(stage.tournament, actor, "entry_corrected", match=str(result.fixture.summary))


def _seated(stage: Stage, results: Sequence[PlannedResult], *, any_state: bool = False) -> list[PlannedResult]:
    matches = stage.matches.all() if any_state else stage.matches.filter(state=State.READY.value)
    seats = set(with_seats(matches).values_list("pk", "A__entrant_id", "B__entrant_id"))
    return [each for each in results if (each.match_id, *each.fixture.pairs) in seats]


def _imported(result: PlannedResult) -> ImportedResult:
    return ImportedResult(result.match_id, result.fixture.seats, result.fixture.summary.voidings, result.state)

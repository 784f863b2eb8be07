"""Sends a sheet as a tablet keeps it: the facts that `rules_engine.screen` draws from, and its log."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.rules.views import rules_url
from scoring.sheets.selectors.sheets import SheetReading, acta_details, digest, read_sheet, side_of_pair, stored_rows
from scoring.sheets.selectors.warnings import warnings_elsewhere
from scoring.sheets.services import sheets
from scoring.sheets.services.log import open_sheet
from scoring.sheets.words import hold_text, walkover_text
from scoring.tablet.selectors import friends_in, held_before, match_in_place_of, players_in
from scoring.tablet.words import own_report_text
from tournament.accounts.selectors import Scorer
from tournament.core.errors import Conflict
from tournament.core.words.whatsapp import whatsapp_address

if TYPE_CHECKING:
    from scoring.tablet.views.schemas import HeldCopy

Json = dict[str, Any]


def facts_of(reading: SheetReading, scorer: Scorer, device: str) -> Json:
    sheet, summary, rules = reading.sheet, reading.summary, reading.state.rules
    tournament, lock = sheet.tournament, _lock(reading, scorer, device)
    agreed = (
        f"{question}: {answer}." for question, answer in reading.words.questions_and_answers(sheet.agreed_options)
    )
    agreement = _("Rules agreed: see or change them") if sheet.agreed_at else _("Agree the rules")
    facts = {
        "key": str(sheet.key),
        "game": sheet.game,
        "options": dict(rules.options),
        "version": rules.version,
        "names": {side.value: name for side, name in reading.names.items()},
        "players": players_in(summary) if summary else friends_in(reading.names),
        "terms": reading.terms,
        "title": summary.title if summary else "",
        "table": sheet.match.judges_table if sheet.match and summary else None,
        "lock": lock,
        "walkover": walkover_text(summary.as_played()) if summary and lock == "walkover" else "",
        "hold": _hold(reading, scorer) if lock == "held" else None,
        "awaits_confirmation": bool(summary and summary.awaits_confirmation),
        "tell": whatsapp_address(report) if (report := own_report_text(reading, scorer)) else "",
        "agreed": " ".join([*agreed, sheet.agreed_text]).strip(),
        "agreement": agreement if sheets.can_agree(sheet) else "",
        "details": acta_details(reading),
        "rules_page": rules_url(rules),
        "is_a_players": scorer.is_player,
        "starts_simple": scorer.is_player or tournament is None,
        "clock": summary.match_clock.for_a_browser if summary and summary.match_clock else None,
        "wait": summary.wait.for_a_browser if summary and summary.wait and not scorer.is_player else None,
        "warnings": warnings_elsewhere(tournament, summary) if tournament and summary else {},
        **_pages(tournament.slug if tournament else "", summary.id if summary else 0),
        "successor": _successor(reading, scorer, device) if reading.is_superseded else None,
    }
    return facts | {"stamp": digest(facts)}


def update_of(reading: SheetReading, facts: Json, held: "HeldCopy") -> Json:
    """Returns what a tablet lacks. The `rows` follow the first `kept` of its own."""
    update: Json = {"facts": facts} if facts["stamp"] != held.stamp else {}
    if (held.length, held.head) == (reading.ledger.length, reading.ledger.head):
        return update | {"kept": held.length, "rows": []}
    rows = stored_rows(reading.sheet, held.length) if held.length else []
    if rows and rows[0].client_id == held.head:
        return update | {"kept": held.length, "rows": rows[1:]}
    return update | {"kept": 0, "rows": stored_rows(reading.sheet)}


def _lock(reading: SheetReading, scorer: Scorer, device: str) -> str:
    """Returns why nothing can be entered, if it cannot."""
    applies = {
        "walkover": reading.is_given_up,
        "superseded": reading.is_superseded,
        "confirmed": reading.is_closed_to(scorer),
        "held": reading.needs_take_over(device, scorer),
    }
    return next((name for name, does in applies.items() if does), "")


def _hold(reading: SheetReading, scorer: Scorer) -> Json:
    """Returns why the tablet must take over, with the one flag that says what would follow."""
    kind = "is_between_equals"
    if reading.would_change_hands(scorer):
        kind = "is_a_judges" if scorer.is_player else "was_taken"
    return {"text": hold_text(reading.sheet, scorer), kind: True}


@lru_cache(maxsize=1024)
def _pages(slug: str, match: int) -> dict[str, str]:
    return {
        "list_page": reverse("judge_matches", args=[slug]) if slug else reverse("scorekeeper"),
        "neighbours": reverse("sheets_at_hand", args=[slug]) if slug else "",
        "upload_page": reverse("upload_acta", args=[slug, match]) if match else "",
    }


def _successor(reading: SheetReading, scorer: Scorer, device: str) -> Json | None:
    """Returns the sheet of its match as that is seated or drawn now. Taps made on the old one may belong there."""
    sheet = reading.sheet
    match = sheet.match or match_in_place_of(sheet)
    if match is None or not (scorer.pair or scorer.covers(match) or held_before(match, device)):
        return None
    try:
        successor = read_sheet(open_sheet(match))
    except Conflict:  # it has not both its pairs
        return None
    if successor.is_superseded:  # once more, meanwhile
        return None
    if scorer.pair and not side_of_pair(successor.sheet, scorer.pair):
        return None
    return facts_of(successor, scorer, device) | {"rows": [list(row) for row in stored_rows(successor.sheet)]}

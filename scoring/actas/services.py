"""Enters on a match's sheet what an acta adds to it."""

import uuid

from django.utils.translation import gettext as _

from rules_engine.entries import UNDO
from scoring.actas.selectors import Acta, Comparison, compare, replayed
from scoring.models import MAX_LINE, Sheet
from scoring.sheets.services.log import Tap, enter, open_sheet
from scoring.sheets.services.sheets import agree
from tournament.accounts.selectors import Scorer
from tournament.core.consent import NO_CONSENT, Consent
from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.models import Match


def upload_acta(
    match: Match, text: str, actor: str, *, replacing: int | None = None, consent: Consent = NO_CONSENT
) -> Comparison:
    """Enters what the sheet lacks of an acta, all of it or nothing. Returns how the two compared before.

    Entries that the acta does not have are undone only if `replacing` is the log's length, as the organizer saw it.
    """
    acta, scorer = replayed(text), Scorer(actor, is_organizer=True)
    with tournament_lock(match.tournament):
        comparison = compare(match, acta)
        if comparison.is_same:
            return comparison
        if comparison.differs and replacing is None:
            raise Conflict("acta_differs", _("The acta and the score sheet differ, so nothing was entered."))
        sheet = open_sheet(match)
        if not sheet.length:
            _take_headers(sheet, acta, scorer)
        entries = [UNDO] * len(comparison.only_on_the_sheet) + comparison.only_in_the_acta
        # One tap, so that the match never passes through "no winner" on the way.
        entered = enter(sheet, Tap(uuid.uuid4().hex, [*map(str, entries)], position=replacing), scorer, consent)
        action = "acta_replaced" if comparison.differs else "acta_uploaded"
        audit(match.tournament, actor, action, match=str(entered.summary))
    return comparison


def _take_headers(sheet: Sheet, acta: Acta, scorer: Scorer) -> None:
    """Gives an empty sheet the acta's rules and their version, so that it has the same result here."""
    sheet.rules_version = acta.state.rules.version
    sheet.save(update_fields=["rules_version"])
    agreed = acta.details.get("agreed", "")
    if len(agreed) > MAX_LINE:
        raise Problem("too_long", _("An entry holds at most %(limit)s characters.") % {"limit": MAX_LINE})
    if agreed and not sheet.agreed_at:
        agree(sheet, {}, agreed, scorer)

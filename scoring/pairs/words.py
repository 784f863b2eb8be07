"""Messages that the secretary copies and sends."""

import re
from urllib.parse import quote

from django.utils.translation import gettext as _

from scoring.pairs.selectors.fixtures import ReportedMatch
from tournament.core.words.pairs import told_apart
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Entrant

# It is dialled only from within the country. Italy's numbers keep theirs.
_TRUNK_ZERO = re.compile(r"^(\(?(?:\+|00) ?(?:593|(?!39)[0-9]{2,3}(?=[ ().-]))[ ().-]*)0")


def invitation(entrant: Entrant, address: str) -> str:
    message = _(
        "%(pair)s: this is your private link for “%(tournament)s”. It has your matches, and there you report results "
        "and ask for another date. Do not pass it on. %(link)s"
    )
    return message % {"pair": entrant.name, "tournament": entrant.tournament.name, "link": address}


def whatsapp_address(text: str, phone: str = "") -> str:
    """Returns the app's own address, which takes the text to no web server and into no browser's history.

    Without its country's code a number could be anybody's, so the sender then picks the contact.
    """
    whole = re.fullmatch(r"(?:\+|00)([0-9]{8,15})", re.sub(r"[\s().-]", "", _TRUNK_ZERO.sub(r"\1", phone)))
    return "whatsapp://send?" + (f"phone={whole[1]}&" if whole else "") + f"text={quote(text)}"


def pairs_of(summary: MatchSummary) -> str:
    """Names a match's pairs, with the result between them if there is one."""
    a, b = (told_apart(seat, summary.stage.tournament) for seat in summary.seats)
    between = "{}-{}".format(*summary.games) if summary.is_done or summary.is_reported else "–"
    return f"{a} {between} {b}"


def line_of(fixture: ReportedMatch) -> str:
    summary = fixture.summary
    details = [summary.remark] if summary.is_done else [summary.status_name, summary.when, summary.venue]
    return " · ".join(filter(None, [summary.title, pairs_of(summary), *details]))


def reminder(kind: str, fixture: ReportedMatch, link: str = "") -> str:
    """Writes a reminder. `link` is that of the one pair that it goes to: a reminder for both holds none."""
    messages = {
        "disputed": _("The two pairs disagree on this result. Please send me your score sheet: %(match)s"),
        "awaiting": _("Please confirm or dispute this result: %(match)s"),
        "stalled": _("This match was begun and has no result. Please finish it, or report the result: %(match)s"),
        "overdue": _("This match has no result yet. Please report it, or agree on a new date: %(match)s"),
        "coming": _("Your next match: %(match)s"),
        "played": _("Result: %(match)s"),
    }
    return f"{messages[kind] % {'match': line_of(fixture)}} {link}".strip()

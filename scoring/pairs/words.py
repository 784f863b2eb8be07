"""Messages that the secretary and the pairs send."""

from django.utils.translation import gettext as _

from scoring.pairs.selectors.fixtures import ReportedMatch
from scoring.sheets.words import line_of, report_text
from tournament.core.words.dates import day_and_time
from tournament.models import Entrant


def invitation(entrant: Entrant, address: str) -> str:
    message = _(
        "%(pair)s: this is your private link for “%(tournament)s”. It has your matches, and there you report results "
        "and ask for another date. Do not pass it on. %(link)s"
    )
    return message % {"pair": entrant.name, "tournament": entrant.tournament.name, "link": address}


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
    return f"{messages[kind] % {'match': line_of(fixture.summary)}} {link}".strip()


def proposal_of(fixture: ReportedMatch) -> str:
    """Returns the date and venue that are proposed, in the active time zone."""
    proposal = fixture.proposal
    return " · ".join(filter(None, [day_and_time(proposal.starts_at), proposal.venue])) if proposal else ""


def news_from(pair: Entrant, action: str, fixture: ReportedMatch) -> str:
    """Writes what a pair tells the others after an action, or nothing if they need not hear of it. It holds no link."""
    if action == "report":
        return report_text(fixture.summary, pair.name)
    messages = {
        "dispute": _("%(pair)s: we do not agree with this result. %(match)s. %(dispute)s"),
        "take_back": _("%(pair)s: we have taken back the result that we sent in. %(match)s"),
        "propose": _("%(pair)s: we propose to play on %(date)s. Please answer at your private link. %(match)s"),
        "accept": _("%(pair)s: we accept the new date. %(match)s"),
        "drop": _("%(pair)s: the date stays as it was. %(match)s"),
    }
    values = {
        "pair": pair.name,
        "match": line_of(fixture.summary),
        "date": proposal_of(fixture),
        "dispute": fixture.dispute,
    }
    return messages.get(action, "") % values

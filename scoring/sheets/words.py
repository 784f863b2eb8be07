"""Words what a sheet says that no log holds."""

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.accounts.selectors import Scorer
from tournament.core.words.pairs import told_apart
from tournament.matches.selectors.summary import MatchSummary
from tournament.stages.words.moves import was_text


def walkover_text(summary: MatchSummary) -> str:
    winner = summary.winning_seat
    return _("Match to %(pair)s by walkover") % {"pair": winner} if winner else _("Neither pair turned up")


def hold_text(sheet: Sheet, scorer: Scorer) -> str:
    """Returns why that scorer must take the sheet over before writing on it."""
    if scorer.is_player and sheet.keeper == Sheet.Keeper.JUDGE:
        return _("A judge is scoring this match.")
    if not scorer.is_player and sheet.keeper == Sheet.Keeper.TAKEN:
        return _("The players have taken this match over from its judge.")
    if not sheet.match_id:
        return _("Another device is scoring this match.")
    return _("Another tablet (%(judge)s) is scoring this match.") % {"judge": sheet.holder_name}


def pairs_of(summary: MatchSummary) -> str:
    """Names a match's pairs, with the result between them if there is one."""
    a, b = (told_apart(seat, summary.stage.tournament) for seat in summary.seats)
    between = "{}-{}".format(*summary.games) if summary.is_done or summary.is_reported else "–"
    return f"{a} {between} {b}"


def line_of(summary: MatchSummary) -> str:
    details = (
        [summary.remark] if summary.is_done else [summary.status_name, summary.when, summary.venue, was_text(summary)]
    )
    return " · ".join(filter(None, [summary.title, pairs_of(summary), *details]))


def report_text(summary: MatchSummary, pair: str) -> str:
    """Writes the message that follows a report, by that pair or, with none, by a table's players."""
    from_a_pair = _("%(pair)s: we have sent in this result. Please confirm it at your private link. %(match)s")
    from_a_table = _("Please confirm or dispute this result: %(match)s")
    return (from_a_pair if pair else from_a_table) % {"pair": pair, "match": line_of(summary)}

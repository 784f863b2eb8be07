"""Words what a sheet says that no log holds."""

from django.utils.translation import gettext as _

from scoring.models import Sheet
from tournament.accounts.selectors import Scorer
from tournament.matches.selectors.summary import MatchSummary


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

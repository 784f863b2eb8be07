"""A result that no log holds, in words."""

from django.utils.translation import gettext as _

from tournament.matches.selectors.summary import MatchSummary


def walkover_text(summary: MatchSummary) -> str:
    winner = summary.winning_seat
    return _("Match to %(pair)s by walkover") % {"pair": winner} if winner else _("Neither pair turned up")

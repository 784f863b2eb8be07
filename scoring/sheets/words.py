"""A result that no log holds, in words."""

from django.utils.translation import gettext as _

from tournament.matches.selectors import MatchCard


def walkover_text(card: MatchCard) -> str:
    winner = card.winning_seat
    return _("Match to %(pair)s by walkover") % {"pair": winner} if winner else _("Neither pair turned up")

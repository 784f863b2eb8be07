"""Why one row stands above the next."""

from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.formats.standings import Reason
from tournament.formats.tiebreaks import Tiebreak

TIEBREAKS = {
    Tiebreak.WINS: gettext_lazy("matches won"),
    Tiebreak.GAMES_WON: gettext_lazy("games won"),
    Tiebreak.GAME_DIFFERENCE: gettext_lazy("difference in games"),
    Tiebreak.POINT_DIFFERENCE: gettext_lazy("difference in points"),
    Tiebreak.POINTS_FOR: gettext_lazy("points scored"),
    Tiebreak.SWEEPS: gettext_lazy("wins without losing a game"),
    Tiebreak.HEAD_TO_HEAD: gettext_lazy("head to head"),
    Tiebreak.BUCHHOLZ: gettext_lazy("opponents' wins (Buchholz)"),
}


def reason_text(reason: Reason | None) -> str:
    if reason is None:
        return ""
    if reason.criterion is None:
        return _("Level on everything, and placed above by a play-off, lots or a decision")
    params = {
        "criterion": TIEBREAKS[reason.criterion],
        "above": _figure(reason.above),
        "below": _figure(reason.below),
        "count": len(reason.among),
    }
    if len(reason.among) > 2:
        return (
            _("Ahead in the matches among the %(count)s tied pairs, on %(criterion)s: %(above)s to %(below)s") % params
        )
    if reason.among:
        return _("Ahead head to head, on %(criterion)s: %(above)s to %(below)s") % params
    return _("Ahead on %(criterion)s: %(above)s to %(below)s") % params


def _figure(figure: int | Fraction) -> str:
    return str(figure) if figure.denominator == 1 else number_format(round(float(figure), 2), 2)

"""Says why one row stands above the next, and what was added to it or taken from it."""

from fractions import Fraction
from functools import lru_cache

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext_lazy, ngettext
from django.utils.translation import gettext as _

from tournament.core.words.games import game_terms
from tournament.formats.standings import Reason
from tournament.formats.tiebreaks import Tiebreak
from tournament.models import Adjustment

TIEBREAKS = {
    Tiebreak.LEAGUE_POINTS: gettext_lazy("league points"),
    Tiebreak.WINS: gettext_lazy("matches won"),
    Tiebreak.GAMES_WON: gettext_lazy("%(games)s won"),
    Tiebreak.GAME_DIFFERENCE: gettext_lazy("difference in %(games)s"),
    Tiebreak.POINT_DIFFERENCE: gettext_lazy("difference in points"),
    Tiebreak.POINTS_FOR: gettext_lazy("points scored"),
    Tiebreak.SWEEPS: gettext_lazy("wins without losing a %(game)s"),
    Tiebreak.HEAD_TO_HEAD: gettext_lazy("head to head"),
    Tiebreak.BUCHHOLZ: gettext_lazy("their rivals' wins"),
}


def tiebreak_name(tiebreak: Tiebreak, game: str) -> str:
    return str(TIEBREAKS[tiebreak]) % game_terms(game)


def reason_text(reason: Reason | None, game: str) -> str:
    return reason_text_in(reason, game, get_language()) if reason else ""


@lru_cache(maxsize=1024)
def reason_text_in(reason: Reason, game: str, _active_language: str | None) -> str:
    """Words a reason once: few in a table differ, and each takes two translations."""
    if reason.criterion is None:
        return _("Level on everything, and placed above by a play-off, lots or a decision")
    params = {
        "criterion": tiebreak_name(reason.criterion, game),
        "above": _amount(reason.above),
        "below": _amount(reason.below),
        "count": len(reason.among),
    }
    if len(reason.among) > 2:
        return (
            _("Ahead in the matches among the %(count)s tied pairs, on %(criterion)s: %(above)s to %(below)s") % params
        )
    if reason.among:
        return _("Ahead head to head, on %(criterion)s: %(above)s to %(below)s") % params
    return _("Ahead on %(criterion)s: %(above)s to %(below)s") % params


def adjustment_text(adjustment: Adjustment, game: str) -> str:
    return f"{amount_text(adjustment.figure, adjustment.amount, game)} ({adjustment.reason})"


def amount_text(figure: str, amount: int, game: str) -> str:
    count = abs(amount)
    if figure == Adjustment.Figure.WINS:
        text = ngettext("%(amount)s win", "%(amount)s wins", count)
    elif figure == Adjustment.Figure.LEAGUE_POINTS:
        text = ngettext("%(amount)s league point", "%(amount)s league points", count)
    else:
        text = "%(amount)s " + game_terms(game)["game" if count == 1 else "games"]
    return text % {"amount": f"{amount:+}".replace("-", "\N{MINUS SIGN}")}


def _amount(value: int | Fraction) -> str:
    return str(value) if value.denominator == 1 else number_format(round(float(value), 2), 2)

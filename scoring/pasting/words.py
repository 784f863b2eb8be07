"""Names the columns of a calendar or of a sheet of results, and says what a sheet was read as."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from tournament.core.words.games import game_words
from tournament.models import Tournament

MEANINGS = {
    "round": pgettext_lazy("league", "Round"),
    "date": gettext_lazy("Date"),
    "hour": gettext_lazy("Hour"),
    "venue": gettext_lazy("Venue"),
    "home": gettext_lazy("Home pair"),
    "away": gettext_lazy("Away pair"),
    "pairs": gettext_lazy("Both pairs"),
    "result": gettext_lazy("Result"),
    "home_score": gettext_lazy("Home pair's score"),
    "away_score": gettext_lazy("Away pair's score"),
    "winner": gettext_lazy("Winner"),
    "loser": gettext_lazy("Loser"),
    "remarks": gettext_lazy("Remarks"),
    "withdrawn": gettext_lazy("Withdrawn from the tournament"),
    "terms": gettext_lazy("Ranking terms"),
    "group": gettext_lazy("Group"),
    "stage": gettext_lazy("Stage"),
    "ignored": gettext_lazy("Leave out"),
}


def rules_guessed(tournament: Tournament) -> str:
    words = game_words(tournament.game)
    answers = (f"{question}: {answer}" for question, answer in words.questions_and_answers(tournament.options))
    message = _("These results were not played under the usual rules, so the league takes these: %(rules)s.")
    return message % {"rules": "; ".join([words.preset(tournament.preset), *answers])}


def lookalike(name: str, other: str) -> str:
    return _("“%(name)s” may be “%(other)s”, spelt another way.") % {"name": name, "other": other}

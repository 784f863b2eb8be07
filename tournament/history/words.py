"""Puts the preview of past editions into words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from tournament.core.words.games import games_titles
from tournament.entrants.words import COLUMNS
from tournament.history.selectors import RECORD_TITLES, EditionStatus, PlannedEdition
from tournament.rosters.roster import Column

MEANINGS = {
    "season": gettext_lazy("Year"),
    "title": gettext_lazy("Tournament"),
    "first": gettext_lazy("Champions"),
    "second": gettext_lazy("Second place"),
    "third": gettext_lazy("Third place"),
    "fourth": gettext_lazy("Fourth place"),
    "place": gettext_lazy("Final place"),
    **{str(column): COLUMNS[column] for column in (Column.NAME, Column.PLAYER, Column.CLUB)},
    **RECORD_TITLES,
    "ignored": COLUMNS[Column.IGNORED],
}


def meanings(game: str | None) -> dict[str, StrOrPromise]:
    """Returns `MEANINGS`, in the game's own words if the series has one yet."""
    own = dict(zip(("games_won", "games_lost"), games_titles(game), strict=True)) if game else {}
    return {**MEANINGS, **own}


def status_text(planned: PlannedEdition) -> str:
    texts = {
        EditionStatus.NEW: "",
        EditionStatus.SAME: _("It is here already."),
        EditionStatus.DIFFERS: _("Replace the places that “%(name)s” has now."),
        EditionStatus.PLAYED_HERE: _("Add it, though this season already has “%(name)s”."),
    }
    return texts[planned.status] % {"name": planned.stored}


def stored_text(count: int) -> str:
    return ngettext("Stored %(count)s edition.", "Stored %(count)s editions.", count) % {"count": count}

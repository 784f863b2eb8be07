"""What a pair is called where people read it beside others."""

from typing import Protocol

from django.utils.translation import gettext as _

from tournament.models import Tournament

NO_BREAK_SPACE = "\xa0"


class Named(Protocol):
    """An entrant, a member of a stage or a seat."""

    @property
    def number(self) -> int | None: ...

    @property
    def name(self) -> str | None: ...


def told_apart(pair: Named, tournament: Tournament) -> str:
    """Its name, with its number if another pair has that name. An empty seat says whom it waits for."""
    return with_number(pair) if pair.number in tournament.namesakes else pair.name or str(pair)


def with_number(pair: Named) -> str:
    which = _("pair %(number)s") % {"number": pair.number}
    return f"{pair.name} ({which.replace(' ', NO_BREAK_SPACE)})"

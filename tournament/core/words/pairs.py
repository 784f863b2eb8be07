"""Names a pair where people read it beside others."""

from collections import Counter
from typing import Protocol

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.core.selectors.prepared import prepared
from tournament.models import Entrant, Tournament
from tournament.rosters.names import pair_key

NO_BREAK_SPACE = "\xa0"


class Named(Protocol):
    """Stands for an entrant, a member of a stage or a seat."""

    @property
    def number(self) -> int | None: ...

    @property
    def name(self) -> str | None: ...


def told_apart(pair: Named, tournament: Tournament) -> str:
    """Returns a pair's name, with its number if another pair has that name. An empty seat says whom it waits for."""
    return with_number(pair) if pair.number in namesakes_in(tournament) else pair.name or str(pair)


def with_number(pair: Named) -> str:
    which = _("pair %(number)s") % {"number": pair.number}
    return f"{pair.name} ({which.replace(' ', NO_BREAK_SPACE)})"


def namesakes_in(tournament: Tournament) -> frozenset[int]:
    """Returns the numbers of the entered pairs whose name another one has too. It reads them once for each instance."""
    known: dict[str, frozenset[int]] = vars(tournament)
    if "_namesakes" not in known:
        keys = {number: pair_key(name) for number, name in _entered_names(tournament.pk)}
        counts = Counter(keys.values())
        known["_namesakes"] = frozenset(number for number, key in keys.items() if counts[key] > 1)
    return known["_namesakes"]


@prepared
def _entered_names(tournament: int) -> QuerySet[Entrant, tuple[int, str]]:
    return Entrant.objects.filter(tournament=tournament, status="entered").values_list("number", "name")

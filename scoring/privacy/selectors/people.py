"""Finds who is to be erased, and from where."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from tournament.core.errors import Gone
from tournament.models import Entrant, Erasure, Series, Slot, Tournament
from tournament.models.erasure import stamp_of
from tournament.rosters.identities import identity_key
from tournament.series.selectors.counts import SeriesCount
from tournament.series.selectors.spellings import as_typed


@dataclass(frozen=True)
class Person:
    name: str
    names: list[str]  # every way to write them; none once they are erased
    is_them: Callable[[int, str], bool]  # given an entrant's id and one of its names
    tournaments: list[Tournament] = field(default_factory=list)  # to search, besides those of the series
    count: SeriesCount | None = None  # of the series, if all of that is searched
    player: int | None = None  # their row in it, if they have one

    @property
    def series(self) -> Series | None:
        return self.count.series if self.count else None


def person_of(count: SeriesCount, player: int) -> Person:
    """Returns a series' player, with every name that is merged into them."""
    register = count.people.players
    if register.rows[player].is_erased:
        return Person(register.rows[player].name, [], _nobody, count=count)
    own = [row for row in register.rows.values() if register.root(row.pk) == player]
    names = [name for row in own for name in (as_typed(row), row.chosen_name) if name]
    return Person(
        count.player_names[player],
        names,
        lambda entrant, name: count.people.player(entrant, name) == player,
        count=count,
        player=player,
    )


def person_in(entrant: Entrant, name: str, count: SeriesCount | None) -> Person:
    """Returns whoever has this name in a pair. `count` is that of its tournament's series, if it has one.

    A substitute who never played is no player of the series, but a full name is the same person all through it.
    """
    key, tournament = identity_key(name), entrant.tournament
    if key not in map(identity_key, people_of(entrant)):
        raise Gone("not_in_the_pair", _("“%(name)s” is not in that pair.") % {"name": name})
    if count and (player := count.people.player(entrant.pk, name)):
        return person_of(count, player)
    if any(stamp_of(tournament) in each.tournaments for each in Erasure.objects.filter(stand_in=name)):
        return Person(name, [], _nobody, [tournament])
    if count and " " in name:
        return Person(name, [name], lambda _entrant, typed: identity_key(typed) == key, count=count)
    return Person(name, [name], lambda pk, typed: pk == entrant.pk and identity_key(typed) == key, [tournament])


def people_of(entrant: Entrant) -> list[str]:
    """Returns everybody whom a pair lists or has fielded, or else its own name."""
    lineups = Slot.objects.filter(entrant=entrant, lineup__isnull=False).order_by("pk").values_list("lineup", flat=True)
    fielded = (name for lineup in lineups for name in lineup["players"])
    return list(
        filter(None, dict.fromkeys([*(entrant.known_players or [entrant.name]), *entrant.substitutes, *fielded]))
    )


def _nobody(_entrant: int, _name: str) -> bool:
    return False

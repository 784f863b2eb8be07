"""Reads a tournament's pictures, without their bytes."""

from dataclasses import dataclass

from tournament.core.cache import RevisionCache
from tournament.models import Picture, Tournament
from tournament.rosters.names import search_key, sort_key


@dataclass(frozen=True, slots=True)
class Pictures:
    logo: Picture | None
    sponsors: list[Picture]
    crests: dict[str, Picture]  # by the `search_key` of their clubs


_shown: RevisionCache[Pictures] = RevisionCache()
_of_pairs: RevisionCache[dict[int, str]] = RevisionCache()


def pictures_of(tournament: Tournament) -> Pictures:
    pictures = list(tournament.pictures.all())
    logos, sponsors, crests = ([each for each in pictures if each.kind == kind] for kind in Picture.Kind)
    return Pictures(next(iter(logos), None), sponsors, {search_key(each.name): each for each in crests})


def shown_pictures(tournament: Tournament) -> Pictures:
    """Returns a tournament's pictures from the cache, for pages that many read."""
    return _shown.get(tournament, lambda: pictures_of(tournament))


def crests_of_pairs(tournament: Tournament) -> dict[int, str]:
    """Returns the address of each pair's crest, by its number. A page asks for every row, so its instance keeps it."""
    known: dict[str, dict[int, str]] = vars(tournament)
    if "_crests" not in known:
        known["_crests"] = _of_pairs.get(tournament, lambda: _read_crests(tournament))
    return known["_crests"]


def _read_crests(tournament: Tournament) -> dict[int, str]:
    addresses = {key: each.get_absolute_url() for key, each in shown_pictures(tournament).crests.items()}
    clubs = tournament.entrants.exclude(club="").values_list("number", "club") if addresses else ()
    return {number: address for number, club in clubs if (address := addresses.get(search_key(club)))}


def logo_of(tournament: Tournament) -> Picture | None:
    """Returns the logo, if there is one. Its bytes are read only if its `data` is asked for."""
    return tournament.pictures.filter(kind=Picture.Kind.LOGO).first()


def clubs_of(tournament: Tournament) -> list[str]:
    clubs = tournament.entrants.exclude(club="").values_list("club", flat=True)
    return sorted({search_key(club): club for club in clubs}.values(), key=sort_key)

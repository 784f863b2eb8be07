"""Reads the groups that pairs name, for a stage that takes them as given."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from tournament.core.errors import Problem
from tournament.formats.groups import SMALLEST_GROUP
from tournament.matches.words import given_group_name
from tournament.models import Entrant, Group, Stage, Tournament
from tournament.rosters.groups import by_group
from tournament.rosters.names import search_key

MAX_NAMED = 5


def named_groups(tournament: Tournament) -> dict[str, list[Entrant]]:
    """Returns the entered pairs by the group that each names."""
    pairs = tournament.entrants.filter(status=Entrant.Status.ENTERED, withdrawn=False).exclude(group="")
    chosen = tournament.stages.values_list("group_order", flat=True).first() or ()
    return by_group(((entrant.group, entrant) for entrant in pairs), chosen)


def groups_of(stage: Stage, entrants: Sequence[int]) -> dict[str, list[int]]:
    """Returns these pairs by group. Each group keeps their order."""
    names = dict(stage.tournament.entrants.values_list("pk", "group"))
    return by_group(((names[pk], pk) for pk in entrants), stage.group_order)


def unplayable(stage: Stage, entrants: Collection[int], groups: dict[str, list[int]]) -> Problem | None:
    """Returns why these pairs cannot play in the groups that they name, if they cannot."""
    if ungrouped := set(entrants).difference(*groups.values()):
        names = [name for pk, name in stage.tournament.entrants.values_list("pk", "name") if pk in ungrouped]
        message = _("These pairs have no group: %(pairs)s. Give them one, or leave them out of the draw.")
        return Problem("no_group", message % {"pairs": _some(names)})
    if lonely := [given_group_name(name) for name, members in groups.items() if len(members) < SMALLEST_GROUP]:
        message = _("These groups have only one pair: %(groups)s. Check how they are spelt, or move their pairs.")
        return Problem("group_too_small", message % {"groups": _some(lonely)})
    return None


def has_moved_pairs(stage: Stage) -> bool:
    """Returns whether a pair names another group than the one that it was drawn in."""
    seeds = stage.seeds.values_list("group__name", "entrant__group") if stage.has_given_groups else ()
    return any(search_key(drawn) != search_key(named) for drawn, named in set(seeds))


def group_called(stage: Stage, name: str) -> Group | None:
    return next((group for group in stage.groups.all() if search_key(group.name) == search_key(name)), None)


def _some(names: Sequence[str]) -> str:
    return "; ".join([*names[:MAX_NAMED], *["…"] * (len(names) > MAX_NAMED)])

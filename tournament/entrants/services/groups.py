"""Moves pairs between the groups that they name, renames a group, and has the first stage play those groups."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem, Stale
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock
from tournament.core.staleness import Confirmed
from tournament.formats.registry import ALL_PLAY_ALL
from tournament.models import Entrant, Group, Stage, Tournament
from tournament.rosters.names import search_key
from tournament.stages.selectors.divisions import divisions_of
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.outcomes import guarding_outcome
from tournament.stages.services.stages import save_stage


def move_pairs(tournament: Tournament, numbers: Collection[int], group: str, actor: str) -> None:
    """Puts pairs in a group, new or not, or with no name in none. A draft of given groups is drawn again."""
    with tournament_lock(tournament):
        wanted = set(numbers)
        chosen = [
            entrant
            for entrant in tournament.entrants.only("number", "name", "group", "tournament")
            if entrant.number in wanted
        ]
        if len(chosen) < len(wanted):
            raise Stale(_("One of those pairs has been removed since, so nothing was done."))
        moved = [entrant for entrant in chosen if search_key(entrant.group) != search_key(group)]
        if moved:
            _check_can_move(Progress(tournament), moved, group)
            Entrant.objects.filter(pk__in=[entrant.pk for entrant in moved]).update(group=group)
            audit(
                tournament, actor, "pairs_moved", group=group or "–", pairs="; ".join(each.name for each in moved)[:500]
            )


def rename_group(tournament: Tournament, old: str, new: str, actor: str, confirmed: Confirmed = False) -> None:
    """Renames a group for its pairs and in every draw.

    An ordinal in the name ranks a division, so in a stage that has ended it can raise `WouldChangeOutcome`.
    """
    with guarding_outcome(tournament, actor, confirmed=confirmed):
        pairs = list(tournament.entrants.exclude(group=""))
        drawn = list(Group.objects.filter(stage__tournament=tournament).exclude(name=""))
        keys = {search_key(name) for name in (*(each.group for each in pairs), *(each.name for each in drawn))}
        if search_key(old) not in keys:
            raise Problem("no_such_group", _("There is no such group."))
        if search_key(new) in keys - {search_key(old)}:
            message = _("There is already a group called “%(name)s”. To join the two, move their pairs.")
            raise Conflict("group_exists", message % {"name": new})
        spellings = {
            name
            for name in {each.group for each in pairs} | {each.name for each in drawn}
            if search_key(name) == search_key(old)
        }
        _rename_in_decisions(tournament, old, new)
        tournament.entrants.filter(group__in=spellings).update(group=new)
        Group.objects.filter(stage__tournament=tournament, name__in=spellings).update(name=new)
        audit(tournament, actor, "group_renamed", one=old, other=new)


def play_in_named_groups(tournament: Tournament, actor: str) -> None:
    """Makes the first stage one of groups as given."""
    with tournament_lock(tournament):
        stage = tournament.stages.all()[0]
        if not stage.system.has_groups:
            stage.advance = None  # it counted the whole stage's qualifiers, and would now count each group's
        stage.format, stage.draw = ALL_PLAY_ALL, Stage.Draw.GIVEN
        save_stage(tournament, stage, actor)


def _rename_in_decisions(tournament: Tournament, old: str, new: str) -> None:
    """Keeps a division's rank under its new name, and the places that lead to it or from it."""

    def renamed(name: str) -> str:
        return new if search_key(name) == search_key(old) else name

    for stage in tournament.stages.filter(draw=Stage.Draw.GIVEN):
        if (divisions := divisions_of(stage)).are_ranked:
            stage.ranked_groups, stage.group_order = True, list(map(renamed, divisions.names))
            stage.save(update_fields=["ranked_groups", "group_order"])
    for source in tournament.sources.all():
        for place in source.places:
            place["into"] = renamed(place["into"])
        for link in (each for each in source.entered if "moved_from" in each):
            link["moved_from"] = renamed(link["moved_from"])
        source.save(update_fields=["places", "entered"])


def _check_can_move(progress: Progress, entrants: list[Entrant], group: str) -> None:
    tables = (progress.standings(stage) for stage in progress.published if stage.has_given_groups)
    for table in (table for table in tables if not table.is_complete):
        for member in (table.members[each.pk] for each in entrants if each.pk in table.members):
            if search_key(member.group_given) != search_key(group):
                message = _(
                    "%(pair)s is playing in “%(group)s”, whose draw is published. "
                    "Swap it with a pair of the other group, or take the draw back."
                )
                raise Conflict("already_drawn", message % {"pair": member.name, "group": member.group_name})

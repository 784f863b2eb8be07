"""Deciding who is who. Each decision is stored, and can be taken back."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem
from tournament.core.services.audit import audit
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.models import Club, Entrant, Player, Series, Split
from tournament.rosters.identities import identity_key
from tournament.rosters.names import people_in
from tournament.series.selectors.counts import Count
from tournament.series.services.counting import count_of
from tournament.series.services.series import series_lock


def merge(one: Player | Club, into: Player | Club) -> None:
    """The second's name is the one shown. Done twice, it counts once."""
    with deciding(one.series) as count:
        register = count.people.players if isinstance(one, Player) else count.people.clubs
        if not {one.pk, into.pk} <= register.rows.keys():
            raise changed()
        root, other = register.root(one.pk), register.root(into.pk)
        if root == other == into.pk:
            return
        if (root, other) != (one.pk, into.pk):
            raise changed()
        if register.rows[root].is_erased or register.rows[other].is_erased:
            raise Conflict("erased", _("A player who was erased cannot be merged."))
        if isinstance(one, Player):
            _check_never_at_one_table(count, root, other)
        type(one).objects.filter(pk=root).update(merged_into=other)


def unmerge(one: Player | Club) -> None:
    with series_lock(one.series):
        type(one).objects.filter(pk=one.pk).update(merged_into=None)


def keep_apart(one: Player | Club, other: Player | Club) -> None:
    """They are not suggested as doubles again."""
    with series_lock(one.series):
        one.refresh_from_db()
        one.unlike = sorted({*one.unlike, other.key})
        one.save(update_fields=["unlike"])


def split(player: Player, entrants: Collection[int]) -> Player:
    """In these pairs it is somebody else of the same name, whom it returns."""
    with deciding(player.series) as count:
        entries = {entry.typed.entrant: entry for entry in count.entries_of(player.pk)}
        if not set(entrants) <= entries.keys():
            raise changed()
        if not 0 < len(set(entrants)) < len(entries):
            raise Problem("bad_split", _("Tick the pairs in which it is the other person, but not all of them."))
        known = count.people.players.rows[player.pk]
        number = player.series.players.filter(key=known.key).count() + 1
        name = f"{known.name[:160]} ({number})"
        namesake = player.series.players.create(
            key=known.key, name=name, is_namesake=True, is_hidden=player.pk in count.people.players.hidden
        )
        for entrant in set(entrants):
            typed = count.editions[entries[entrant].tournament].edition.names()
            for key in {identity_key(name) for name in typed if count.people.player(entrant, name) == player.pk}:
                Split.objects.update_or_create(
                    entrant_id=entrant, key=key, player__series=player.series, defaults={"player": namesake}
                )
        return namesake


def unsplit(namesake: Player) -> None:
    """If either was hidden, the one that they become is."""
    with series_lock(namesake.series):
        this = Player.objects.filter(pk=namesake.pk, is_namesake=True)
        if this.filter(is_hidden=True).exists():
            namesake.series.players.filter(key=namesake.key, is_namesake=False).update(is_hidden=True)
        this.delete()


def carry_splits(copies: Mapping[int, Entrant]) -> None:
    """A namesake stays who they are in a copy of their pair. `copies` is by the original's id."""
    for each in Split.objects.filter(entrant__in=copies).select_related("player__series"):
        with series_lock(each.player.series):
            Split.objects.create(player=each.player, entrant=copies[each.entrant_id], key=each.key)


def set_hidden(player: Player, is_hidden: bool) -> None:
    """With every name that is merged into them."""
    with deciding(player.series) as count:
        register = count.people.players
        if player.pk not in register.rows:
            raise changed()
        names = [pk for pk in register.rows if register.root(pk) == register.root(player.pk)]
        Player.objects.filter(pk__in=names, is_erased=False).update(is_hidden=is_hidden)


def take_players_from_names(entrants: QuerySet[Entrant], actor: str) -> None:
    """ "Ana y Luis" gets Ana and Luis as its players, unless it has some by now."""
    with write_lock():
        for entrant in entrants.select_related("tournament"):
            with tournament_lock(entrant.tournament, even_archived=True):
                entrant.refresh_from_db(fields=["name", "players"])
                if not entrant.players and len(people := people_in(entrant.name)) == 2:
                    entrant.players = people
                    entrant.save(update_fields=["players"])
                    audit(entrant.tournament, actor, "pair_changed", pair=entrant.name)


@contextmanager
def deciding(series: Series) -> Iterator[Count]:
    """Locks the series, with a count that was made before the lock and that no decision has overtaken."""
    count = count_of(series, private_too=True)
    with series_lock(series):
        if not Series.objects.filter(pk=series.pk, revision=count.series.revision + 1).exists():
            raise changed()
        yield count


def changed() -> Conflict:
    return Conflict("stale", _("Who is who has changed since you opened this page, so nothing was saved."))


def _check_never_at_one_table(count: Count, one: int, other: int) -> None:
    were_partners = any(other in entry.players for entry in count.entries_of(one) if one in entry.players)
    if were_partners or any(other in team for step in count.ratings.steps(one) for team in step.played.teams):
        raise Conflict("two_people", _("They have sat at the same table, so they are two people."))

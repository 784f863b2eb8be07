"""Stores who is who. Each decision can be taken back."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournament.core.errors import Conflict, Problem, Stale
from tournament.core.services.audit import audit
from tournament.core.services.copies import discard_copies
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.models import Club, Entrant, Player, Series, Split
from tournament.models.revocation import record_hidden
from tournament.rosters.identities import identity_key
from tournament.rosters.names import people_in
from tournament.series.selectors.counts import SeriesCount, SeriesEntry
from tournament.series.services.counting import add_namesake, count_of
from tournament.series.services.series import series_lock


def merge(one: Player | Club, into: Player | Club) -> None:
    """Merges one into the other, whose name is then shown. Done twice, it counts once."""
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
            settle_namesakes(count, root, other)
        type(one).objects.filter(pk=root).update(merged_into=other)


def unmerge(one: Player | Club) -> None:
    with series_lock(one.series):
        type(one).objects.filter(pk=one.pk).update(merged_into=None)


def keep_apart(one: Player | Club, other: Player | Club) -> None:
    """Stops two from being suggested as doubles again."""
    with series_lock(one.series):
        one.refresh_from_db()
        one.unlike = sorted({*one.unlike, other.key})
        one.save(update_fields=["unlike"])


def rename(one: Player | Club, name: str) -> None:
    with deciding(one.series) as count:
        store_name(count, one, name)


def store_name(count: SeriesCount, one: Player | Club, name: str) -> None:
    """Has the series show this name or, with none, the commonest spelling. No tournament's record changes.

    Another name becomes theirs as a merge would make it, so that a pair which is typed with it finds them. Call it
    while `deciding`.
    """
    is_player = isinstance(one, Player)
    register, present = (count.people.players, count.players) if is_player else (count.people.clubs, count.clubs)
    if one.pk not in register.rows or register.root(one.pk) != one.pk:
        raise changed()
    if register.rows[one.pk].is_erased:
        raise Conflict("erased", _("This player has been erased."))
    key, rows = identity_key(name), type(one).objects.filter(series=one.series)
    if (owner := register.keyed(key)) != one.pk and owner in present:
        message = _("“%(name)s” is another's name in this series. If they are the same, merge them.")
        raise Conflict("name_taken", message % {"name": name})
    if is_player:
        settle_namesakes(count, one.pk)
    if owner is None and key:
        rows.create(series=one.series, key=key, name=name, merged_into_id=one.pk)
    elif owner not in (None, one.pk):
        rows.filter(pk=register.by_key[key].pk).update(merged_into=one.pk)
    rows.filter(pk=one.pk).update(chosen_name=name)


def settle_namesakes(count: SeriesCount, *players: int) -> None:
    """Stores where the namesakes of these players are, so that a decision cannot pass from one of them to another.

    Call it while `deciding`.
    """
    register, settled = count.people.players, set(players)
    keys = {row.key for row in register.rows.values() if register.root(row.pk) in players}
    for (entrant, key), player in count.people.told_apart.items():
        if key in keys:
            _store_split(count.series, entrant, key, player)
            settled.add(player)
    for player in settled:
        automatic = Player.objects.filter(pk=player, is_automatic=True)
        automatic.update(is_automatic=False, is_hidden=player in register.hidden)
    count.series.players.filter(key__in=keys, is_automatic=True).delete()  # those who are nowhere now


def keep_as_one(player: Player, entrants: Collection[int]) -> None:
    """Says that it is the same person in all these pairs, so that nobody is asked again."""
    with deciding(player.series) as count:
        entries = _entries_among(count, [player.pk], entrants)
        settle_namesakes(count, player.pk)
        for entry in entries:
            for key in _keys_in(count, entry, [player.pk]):
                _store_split(player.series, entry.typed.entrant, key, player.pk)


def split(player: Player, entrants: Collection[int]) -> Player:
    """Records that in these pairs it is somebody else of the same name, and returns that player."""
    with deciding(player.series) as count:
        register = count.people.players
        if player.pk not in register.rows:
            raise changed()
        known, own = register.rows[player.pk], {entry.typed.entrant for entry in count.entries_of(player.pk)}
        # Unless it divides the player's own pairs, it says which of two who have met is the second.
        met = [] if set(entrants) < own or known.is_namesake else register.automatic_namesakes(known.key)
        family = [player.pk, *met]
        entries = _entries_among(count, family, entrants)
        if not 0 < len(entries) < sum(len(count.entries_of(pk)) for pk in family):
            raise Problem("bad_split", _("Tick the pairs in which it is the other person, but not all of them."))
        is_hidden = player.pk in register.hidden
        if met:
            Player.objects.filter(pk=met[0]).update(is_automatic=False, is_hidden=is_hidden)
            namesake = Player.objects.get(pk=met[0])
        else:
            settle_namesakes(count, player.pk)
            first = register.by_key.get(known.key, known)
            namesake = add_namesake(player.series, first, is_hidden=is_hidden)
        for entry in entries:
            for key in _keys_in(count, entry, family):
                _store_split(player.series, entry.typed.entrant, key, namesake.pk)
        return namesake


def unsplit(namesake: Player) -> None:
    """Joins a namesake to the first of that name again. If either was hidden, the joined player is."""
    with series_lock(namesake.series):
        this = Player.objects.filter(pk=namesake.pk, is_namesake=True)
        if this.filter(is_automatic=True).exists():
            raise _two_people()
        if this.filter(is_hidden=True).exists():
            namesake.series.players.filter(key=namesake.key, is_namesake=False).update(is_hidden=True)
        this.delete()


def carry_splits(copies: Mapping[int, Entrant], organizer: User) -> None:
    """Keeps a namesake who they are in a copy of their pair, in the organizer's own series.

    `copies` is by the original's id.
    """
    for each in Split.objects.filter(entrant__in=copies, player__series__owners=organizer).select_related(
        "player__series"
    ):
        with series_lock(each.player.series):
            Split.objects.create(player=each.player, entrant=copies[each.entrant_id], key=each.key)


def set_hidden(player: Player, is_hidden: bool) -> None:
    """Hides or shows a player, with every name that is merged into them."""
    with deciding(player.series) as count:
        register = count.people.players
        if player.pk not in register.rows:
            raise changed()
        settle_namesakes(count, register.root(player.pk))
        names = [pk for pk in register.rows if register.root(pk) == register.root(player.pk)]
        Player.objects.filter(pk__in=names, is_erased=False).update(is_hidden=is_hidden)
        record_hidden(player.series)
        tournaments = list(player.series.tournaments.order_by("pk"))
        for each in tournaments:
            with tournament_lock(each, even_archived=True):
                pass  # its open pages are drawn again
    if is_hidden:
        discard_copies(tournaments)


def take_players_from_names(entrants: QuerySet[Entrant], actor: str) -> None:
    """Gives a pair called "Ana y Luis" Ana and Luis as its players, unless it has some by now."""
    with write_lock():
        for entrant in entrants.select_related("tournament").order_by("tournament", "pk"):
            with tournament_lock(entrant.tournament, even_archived=True):
                entrant.refresh_from_db(fields=["name", "players"])
                if not entrant.players and len(people := people_in(entrant.name)) == 2:
                    entrant.players = people
                    entrant.save(update_fields=["players"])
                    audit(entrant.tournament, actor, "pair_changed", pair=entrant.name)


@contextmanager
def deciding(series: Series) -> Iterator[SeriesCount]:
    """Locks the series, with a count that was made before the lock and that no decision has overtaken."""
    with holding_to(count := count_of(series, private_too=True)):
        yield count


@contextmanager
def holding_to(count: SeriesCount) -> Iterator[None]:
    """Locks a count's series, unless a decision has overtaken that count."""
    with series_lock(count.series):
        if not Series.objects.filter(pk=count.series.pk, revision=count.series.revision + 1).exists():
            raise changed()
        yield


def changed() -> Stale:
    return Stale(_("Who is who has changed since you opened this page, so nothing was saved."))


def _check_never_at_one_table(count: SeriesCount, one: int, other: int) -> None:
    were_partners = any(other in entry.players for entry in count.entries_of(one) if one in entry.players)
    if were_partners or any(other in team for step in count.ratings.steps(one) for team in step.played.teams):
        raise _two_people()


def _two_people() -> Conflict:
    return Conflict("two_people", _("They have sat at the same table, so they are two people."))


def _entries_among(count: SeriesCount, players: Sequence[int], entrants: Collection[int]) -> list[SeriesEntry]:
    entries = {entry.typed.entrant: entry for player in players for entry in count.entries_of(player)}
    if not set(entrants) <= entries.keys():
        raise changed()
    return [entries[entrant] for entrant in sorted(set(entrants))]


def _keys_in(count: SeriesCount, entry: SeriesEntry, players: Sequence[int]) -> set[str]:
    """Returns the keys of the names that, in this pair, are these players'."""
    typed = count.editions[entry.tournament].spellings
    return {identity_key(name) for name in typed if count.people.player(entry.typed.entrant, name) in players}


def _store_split(series: Series, entrant: int, key: str, player: int) -> None:
    Split.objects.update_or_create(entrant_id=entrant, key=key, player__series=series, defaults={"player_id": player})

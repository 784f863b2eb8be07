"""Keeps each series counted. Only what has changed is read again, and the results are always the only source."""

import threading
from collections.abc import Collection, Hashable, Iterable
from copy import copy
from dataclasses import dataclass, field
from itertools import count as counting

from tournament.core.cache import MemoryCache
from tournament.core.selectors.published import once_in_a_copy
from tournament.core.selectors.snapshot import read_snapshot
from tournament.core.services.lock import write_lock
from tournament.models import Club, Entrant, Player, Series, Tournament
from tournament.rosters.identities import care_in_spelling, identity_key
from tournament.rosters.names import is_respelling
from tournament.series.selectors.counts import CountedEdition, SeriesCount
from tournament.series.selectors.editions import Edition, players_named, read_edition
from tournament.series.selectors.namesakes import tell_apart
from tournament.series.selectors.people import IdentityRow, People, Register
from tournament.series.selectors.seasons import start_of

# What each takes in memory, with its ratings and rankings. A test compares them with what Python has allocated.
BYTES_A_TOURNAMENT, BYTES_A_PAIR, BYTES_A_MATCH, BYTES_A_NAME = 16_000, 2000, 1500, 700
ROWS_A_WRITE = 500  # judges get their turn between two


@dataclass(slots=True)
class _Kept:
    lock: threading.Lock = field(default_factory=threading.Lock)
    revision: int = 0
    people: People | None = None
    editions: dict[Hashable, Edition] = field(default_factory=dict)  # each by its tournament's `_stamp`
    counted: dict[Hashable, CountedEdition] = field(default_factory=dict)
    counts: dict[bool, SeriesCount] = field(default_factory=dict)  # by whether it has any private tournament

    def size(self) -> int:
        """Estimates the bytes that it takes."""
        names = len(self.people.players.rows) + len(self.people.clubs.rows) if self.people else 0
        played = sum(
            len(each.pairs) * BYTES_A_PAIR + len(each.matches) * BYTES_A_MATCH for each in self.editions.values()
        )
        return (1 + len(self.editions)) * BYTES_A_TOURNAMENT + names * BYTES_A_NAME + played * max(1, len(self.counts))


_kept: MemoryCache[_Kept] = MemoryCache(megabytes=256)
_kept_lock = threading.Lock()  # so that the first two readers of a series share one count


def count_of(series: Series, *, private_too: bool = False) -> SeriesCount:
    """Returns a series as it stands now.

    Never call it under the write lock: a first count takes seconds in a large series.
    """
    return once_in_a_copy((SeriesCount, series.pk, private_too), lambda: _count_now(series, private_too))


def _count_now(series: Series, private_too: bool) -> SeriesCount:
    key = series.pk, series.created_at
    with _kept_lock:
        if (kept := _kept.get(key)) is None:
            _kept.set(key, kept := _Kept(), 0)
    with kept.lock:
        series = Series.objects.get(pk=series.pk)
        tournaments = list(series.tournaments.order_by("pk"))
        people = _catch_up(kept, series, tournaments)
        shown = [kept.counted[_stamp(each)] for each in tournaments if private_too or each.is_on_lists]
        has_private = any(not each.tournament.is_on_lists for each in shown)
        count = kept.counts.get(has_private)
        if count is None or count.people is not people or set(count.editions.values()) != set(shown):
            count = kept.counts[has_private] = SeriesCount(series, people, shown, count)
            _kept.set(key, kept, kept.size())
        return count


def _stamp(tournament: Tournament) -> Hashable:
    return tournament.pk, tournament.created_at, tournament.outline_revision, tournament.is_on_lists, tournament.season


def _catch_up(kept: _Kept, series: Series, tournaments: list[Tournament]) -> People:
    if kept.people is None or kept.revision != series.revision:
        kept.people, kept.revision, kept.counted = People(series), series.revision, {}
    now = {_stamp(each): each for each in tournaments}
    kept.editions = {stamp: kept.editions.get(stamp) or _read(each) for stamp, each in now.items()}
    may_have_changed = not now or now.keys() != kept.counted.keys()
    if may_have_changed and _drop_unused(series, kept.people, kept.editions.values()):
        kept.people, kept.revision, kept.counted = People(series), series.revision, {}
    new = [kept.editions[stamp] for stamp in now if stamp not in kept.counted]
    players = _register(series, Player, kept.people.players, (name for each in new for name in each.names()))
    clubs = _register(series, Club, kept.people.clubs, (pair.club for each in new for pair in each.pairs))
    people = People(series) if players or clubs else kept.people
    if players and _hide_respellings(series, kept, people):
        people = People(series)
    if new or now.keys() != kept.counted.keys():
        people = _with_namesakes(series, people, [(each, kept.editions[stamp]) for stamp, each in now.items()])
        if people.told_apart != kept.people.told_apart:
            kept.counted = {}
    kept.people = people
    kept.counted = {
        stamp: kept.counted.get(stamp) or CountedEdition(each, kept.editions[stamp], people)
        for stamp, each in now.items()
    }
    return people


def _drop_unused(series: Series, people: People, editions: Collection[Edition]) -> bool:
    """Deletes the rows that nothing refers to, such as a name's that was corrected. Returns whether there was any."""
    typed = {key for each in editions for key in each.pairs_by_name}
    players = _unused(people.players, typed | {key for _entrant, key in people.splits})
    clubs = _unused(people.clubs, map(identity_key, {pair.club for each in editions for pair in each.pairs}))
    if players or clubs:
        spared = _keys_that_may_return(series)
        players = [pk for pk in players if people.players.rows[pk].key not in spared]
        clubs = [pk for pk in clubs if people.clubs.rows[pk].key not in spared]
    if not (players or clubs):
        return False
    with write_lock():
        # The new revision makes other processes read the rows again. A decision made meanwhile may refer to these.
        if not Series.objects.filter(pk=series.pk, revision=series.revision).update(revision=series.revision + 1):
            return False
        for rows, unused in ((series.players, players), (series.clubs, clubs)):
            for first in range(0, len(unused), ROWS_A_WRITE):
                rows.filter(pk__in=unused[first : first + ROWS_A_WRITE]).delete()
    series.revision += 1
    return True


def _keys_that_may_return(series: Series) -> set[str]:
    """Returns the names in its organizers' tournaments that have left a series. Put back, they keep their addresses."""
    left = Tournament.objects.filter(series=None, owners__series=series).exclude(season="")
    pairs = Entrant.objects.filter(tournament__in=left).values_list("name", "players", "club")
    return {identity_key(each) for name, players, club in pairs for each in (*players_named(name, players), club)}


def _unused(register: Register, typed: Iterable[str]) -> list[int]:
    """Returns the rows of the names that are typed nowhere, and that no decision is about."""
    keys = set(typed)
    for row in register.rows.values():
        if row.merged_into or row.unlike or row.chosen_name or row.is_hidden or row.is_erased:
            keys.update([row.key, register.rows[row.merged_into or row.pk].key, *row.unlike])
    return [row.pk for row in register.rows.values() if row.key not in keys]


def _with_namesakes(series: Series, people: People, editions: list[tuple[Tournament, Edition]]) -> People:
    """Gives a row to each player whom only a match tells from another. No private tournament sways a public one."""
    editions.sort(key=lambda each: (not each[0].is_on_lists, start_of(each[0], each[1].first_day)))
    found = tell_apart([edition for _tournament, edition in editions], people)
    wanted = {(key, each.nth) for (_entrant, key), each in found.items() if each.player is None}
    if missing := [key for key, nth in sorted(wanted) if nth >= len(people.players.automatic_namesakes(key))]:
        with write_lock():
            for key in missing:
                add_namesake(series, people.players.by_key[key], is_automatic=True)
        people = People(series)
    rows = {key: people.players.automatic_namesakes(key) for key, _nth in wanted}
    told_apart = {(entrant, key): each.player or rows[key][each.nth] for (entrant, key), each in found.items()}
    if told_apart != people.told_apart:
        people = copy(people)  # other threads may be reading it
        people.told_apart = told_apart
    return people


def add_namesake(series: Series, first: IdentityRow, **marks: bool) -> Player:
    """Stores another player of that name, with the lowest number that is free. Call it under the lock."""
    taken = {name.rpartition(" ")[2] for name in series.players.filter(key=first.key).values_list("name", flat=True)}
    number = next(number for number in counting(2) if f"({number})" not in taken)
    return series.players.create(key=first.key, name=f"{first.name[:160]} ({number})", is_namesake=True, **marks)


def _hide_respellings(series: Series, kept: _Kept, people: People) -> bool:
    """Hides a name that has just taken the place of a hidden one like it, since it is that person's, corrected."""
    register, known = people.players, kept.people.players.rows if kept.people else {}
    hidden = [row for row in register.rows.values() if register.root(row.pk) in register.hidden]
    in_use = {identity_key(name) for each in kept.editions.values() for name in each.names()} if hidden else set()
    gone = [row.name for row in hidden if row.key not in in_use]
    new = (row for row in register.rows.values() if row.pk not in known)
    mended = [row.pk for row in new if any(is_respelling(row.name, name) for name in gone)]
    if mended:
        with write_lock():
            series.players.filter(pk__in=mended).update(is_hidden=True)
    return bool(mended)


def _read(tournament: Tournament) -> Edition:
    with read_snapshot():
        return read_edition(tournament)


def _register(series: Series, model: type[Player] | type[Club], known: Register, names: Iterable[str]) -> bool:
    """Gives a row to each new name, and its fullest spelling to each old one. Returns whether there was any."""
    best: dict[str, str] = {}
    for name in dict.fromkeys(names):
        if key := identity_key(name):
            best[key] = max(best.get(key, name), name, key=care_in_spelling)
    new = [model(series=series, key=key, name=name) for key, name in best.items() if key not in known.by_key]
    better = [
        (row, name)
        for key, name in best.items()
        if (row := known.by_key.get(key)) and care_in_spelling(name) > care_in_spelling(row.name)
    ]
    for first in range(0, len(new), ROWS_A_WRITE):
        with write_lock():
            model.objects.bulk_create(new[first : first + ROWS_A_WRITE], ignore_conflicts=True)  # type: ignore[arg-type]
    for row, name in better:
        with write_lock():
            model.objects.filter(pk=row.pk, key=row.key).update(name=name)
    return bool(new or better)

"""Finds pairs and their matches, and notices those that are entered twice."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from rules_engine.sides import Side
from tournament.formats.registry import formats_where
from tournament.models import Entrant, Match, Slot, Stage, Tournament
from tournament.models.privacy import Holds, fields_holding
from tournament.rosters.names import pair_key, players_of, search_key, sort_key
from tournament.rosters.private import Sieve
from tournament.rosters.roster import Pair
from tournament.rosters.search import finds
from tournament.stages.selectors.progress import entered

NameKey = tuple[str, ...]  # "pair" or "player", and then the name's key


def matching(entrants: Iterable[Entrant], query: str) -> list[Entrant]:
    """Returns the pairs that a query finds: by number, or by all its words in a pair's, player's or club's name."""
    words = search_key(query).split()
    return [entrant for entrant in entrants if words == [str(entrant.number)] or has_words(entrant, words)]


def has_words(pair: Entrant | Pair, words: Sequence[str]) -> bool:
    """Returns whether a pair's names hold every one of the words of a `search_key`."""
    return not words or finds(words, " ".join([pair.name, *pair.players, *pair.substitutes, pair.club]))


def searched(matches: QuerySet[Match], tournament: Tournament, query: str) -> QuerySet[Match]:
    """Returns the matches of the pairs that `query` finds. A number also finds that table's."""
    found = [entrant.pk for entrant in matching(tournament.entrants.all(), query)]
    condition = Q(pk__in=Slot.objects.filter(entrant__in=found).values("match"))
    is_number = query.isascii() and query.isdigit() and len(query) < 6
    return matches.filter(condition | Q(table__number=query) if is_number else condition)


def by_name(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: sort_key(entrant.name))


def repeated_names(pairs: Sequence[Entrant | Pair]) -> set[NameKey]:
    """Returns the keys that more than one pair has."""
    counts = Counter(key for pair in pairs for key in name_keys(pair))
    return {key for key, count in counts.items() if count > 1}


def name_keys(pair: Entrant | Pair) -> dict[NameKey, str]:
    """Maps the keys of a pair's name and of its players' to the names as they were written."""
    return {("pair", *pair_key(pair.name)): pair.name} | {
        ("player", search_key(name)): name for name in players_of(pair.name, pair.players)
    }


def same_pair_among(others: Iterable[Entrant], pair: Entrant | Pair) -> Entrant | None:
    """Returns another pair that has this one's name, or its players in any order."""
    return next((other for other in others if not _identities(other).isdisjoint(_identities(pair))), None)


def _identities(pair: Entrant | Pair) -> set[tuple[str, ...]]:
    return {pair_key(pair.name), pair_key(" / ".join(pair.players) or pair.name)}


def as_pair(entrant: Entrant) -> Pair:
    """Returns a stored pair with its home and its private details, and without its number or its group."""
    names = (*fields_holding(Entrant, Holds.CONTACT), "venue", "home_day", "home_hour")
    details = {name: getattr(entrant, name) for name in names}
    return Pair(entrant.name, tuple(entrant.players), entrant.club, tuple(entrant.substitutes), **details)


def exposed_details(tournament: Tournament) -> dict[int, list[str]]:
    """Returns the phones, addresses and documents that stand in pairs' public names and venues, by entrant."""
    found = {}
    rows = tournament.entrants.values_list("pk", "name", "club", "venue", "players", "substitutes")
    for pk, name, club, venue, players, substitutes in rows:
        sieve = Sieve()
        sieve.each_public([name, *players, *substitutes, club, venue])
        if sieve.caught:
            found[pk] = sieve.caught
    return found


def left_out_of_the_draw(tournament: Tournament) -> QuerySet[Entrant]:
    """Returns the pairs that were entered since the first stage was drawn, or were not present for it."""
    if not tournament.stages.exclude(status=Stage.Status.PLANNED).exists():
        return tournament.entrants.none()
    return entered(tournament).filter(seeds=None)


def hosted_by(entrant: Entrant) -> QuerySet[Match]:
    seats = entrant.slots.filter(side=Side.A.value, stage__format__in=formats_where(lambda each: each.has_home_sides))
    return Match.objects.filter(pk__in=seats.values("match"))

"""Works out what becomes of each pair that gains, holds or loses a place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.contrib.auth.models import User

from tournament.accounts.selectors import owns
from tournament.models import Entrant, QualifierSource, Seed, Tournament
from tournament.models.privacy import Holds, fields_holding
from tournament.qualifiers.selectors.asks import RevisedSource
from tournament.qualifiers.selectors.places import Place, outcome_of
from tournament.rosters.names import pair_key, search_key


class Lookalikes:
    """Finds a pair among others by its players.

    A name alone is enough only where players and clubs do not say otherwise, since every town has its "Els Cunyats".
    """

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self._by_players: dict[tuple[str, ...], list[Entrant]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Entrant]] = defaultdict(list)
        for entrant in entrants:
            self.add(entrant)

    def add(self, entrant: Entrant) -> None:
        self._by_name[pair_key(entrant.name)].append(entrant)
        self._by_players[_players_key(entrant)].append(entrant)

    def of(self, pair: Entrant) -> Iterator[Entrant]:
        if len(pair.players) > 1:
            yield from self._by_players[_players_key(pair)]
        for other in (*self._by_name[pair_key(pair.name)], *self._by_players[pair_key(pair.name)]):
            has_other_players = pair.players and other.players and _players_key(pair) != _players_key(other)
            has_another_club = pair.club and other.club and search_key(pair.club) != search_key(other.club)
            if not (has_other_players or has_another_club):
                yield other


def _players_key(pair: Entrant) -> tuple[str, ...]:
    return pair_key(" / ".join(pair.players) or pair.name)


class QualifierFate(StrEnum):
    ENTERS = "enters"
    RETURNS = "returns"  # it is here, withdrawn
    PRESENT = "present"  # it was entered by hand
    TWICE = "twice"  # it holds another place too
    MOVES = "moves"  # to another group
    HOLDS = "holds"  # as before
    REMOVED = "removed"  # by hand, since it was brought in
    VACANT = "vacant"
    LEAVES = "leaves"
    GOES_BACK = "goes_back"  # it loses the place that had moved it, and returns to its own group
    STAYS = "stays"  # it loses this place, but holds another or was entered by hand


@dataclass(eq=False, slots=True)
class QualifierLine:
    revision: RevisedSource
    place: Place
    fate: QualifierFate
    number: int | None = None  # in the source
    entrant: Entrant | None = None  # here. Unsaved, if it has yet to enter
    group: str = ""  # the one that it is put in
    moved_from: str = ""  # its own group, while a place keeps it in another
    replaces: "QualifierLine | None" = None
    is_drawn: bool = False
    looks_alike: bool = False  # it was taken for a pair that is here, by its names alone

    @property
    def name(self) -> str:
        pair = self.entrant or self.revision.pairs.get(self.number or 0)
        return pair.name if pair else ""

    @property
    def holds_a_place(self) -> bool:
        return self.fate not in (QualifierFate.LEAVES, QualifierFate.GOES_BACK, QualifierFate.STAYS)


def links_of(row: QualifierSource) -> dict[int, int]:
    """Maps each pair's number in the source to its number here."""
    return {link["pair"]: link["entrant"] for link in row.entered}


def added_by(rows: Iterable[QualifierSource]) -> set[int]:
    """Returns the numbers of the pairs that were brought in, and not entered by hand."""
    return {link["entrant"] for row in rows for link in row.entered if link["is_added"]}


class Roll:
    """Holds the tournament's pairs, as a plan adds to them. They are told apart by `id`, since some are unsaved."""

    def __init__(
        self, tournament: Tournament, revisions: Sequence[RevisedSource], rows: Sequence[QualifierSource], user: User
    ) -> None:
        self.tournament, self.revisions = tournament, revisions
        self.added = added_by(rows)
        self.here = {each.number: each for each in Entrant.objects.filter(tournament=tournament)}
        self.groups = {search_key(each.group): each.group for each in self.here.values()}
        self.owned = {each.row.slug for each in revisions if owns(user, each.ask.source)}
        self.known = {each.row.slug: self._linked(each.stored) for each in revisions}
        self.claimed = {slug: set(map(id, known.values())) for slug, known in self.known.items()}
        self.held_before = {each.row.slug: each.before.pairs for each in revisions}
        self.lookalikes = Lookalikes(self.here.values())
        revised = {each.stored.pk: each.after for each in revisions}
        self.placed: set[int] = set()  # those with a place: as they had it, or from an earlier line
        for row in rows:
            linked, held = self._linked(row), outcome_of(row).pairs.keys()
            still = held & revised[row.pk].pairs.keys() if row.pk in revised else held
            self.placed.update(id(linked[pair]) for pair in still if pair in linked)

    def lines(self) -> list[QualifierLine]:
        places = [(each, place) for each in self.revisions for place in each.after.holders]
        places.sort(key=lambda each: each[1].precedence)
        firsts = {(each.row.slug, place) for each in self.revisions for place in each.after.pairs.values()}
        lines = [self._holding(each, place, is_first=(each.row.slug, place) in firsts) for each, place in places]
        lines += [line for revision in self.revisions for line in self._losing(revision)]
        drawn = set(Seed.objects.filter(stage__tournament=self.tournament).values_list("entrant", flat=True))
        for line in lines:
            line.is_drawn = bool(line.entrant and line.entrant.pk in drawn)
        return lines

    def _linked(self, row: QualifierSource) -> dict[int, Entrant]:
        return {pair: self.here[number] for pair, number in links_of(row).items() if number in self.here}

    def _holding(self, revision: RevisedSource, place: Place, *, is_first: bool) -> QualifierLine:
        slug, number = revision.row.slug, revision.after.holders[place]
        if number is None or (number not in revision.pairs and number not in self.known[slug]):
            return QualifierLine(revision, place, QualifierFate.VACANT)
        line = QualifierLine(revision, place, QualifierFate.TWICE, number, self.known[slug].get(number))
        if not is_first:
            return line
        held = self.held_before[slug].get(number)
        if held and line.entrant:
            line.moved_from = self._own_group(revision, number, line.entrant)
            into = place.into or line.moved_from
            stays_put = search_key(held.into) == search_key(into)
            line.fate = (
                QualifierFate.MOVES if not stays_put and _is_elsewhere(line.entrant, into) else QualifierFate.HOLDS
            )
        elif held and place not in revision.ask.places:
            line.fate = QualifierFate.REMOVED
        else:
            self._admit(line, revision.pairs[number] if line.entrant is None else line.entrant, number)
        if line.fate in (QualifierFate.ENTERS, QualifierFate.RETURNS, QualifierFate.MOVES):
            line.group = place.into or line.moved_from
        if line.fate is QualifierFate.MOVES and line.entrant:
            line.moved_from = line.moved_from or line.entrant.group
        return line

    def _own_group(self, revision: RevisedSource, number: int, entrant: Entrant) -> str:
        """Returns the group that a pair would be in without the place that it held, unless it was moved by hand since.

        One that was in the place's group already has the group that it played in, if that is here too.
        """
        into = revision.before.pairs[number].into
        if not into or _is_elsewhere(entrant, into) or entrant.number in self.added:
            return ""
        moved = {link["pair"]: link.get("moved_from") for link in revision.stored.entered}
        there = revision.pairs[number].group if number in revision.pairs else ""
        return moved.get(number) or self.groups.get(search_key(there), "")

    def _admit(self, line: QualifierLine, pair: Entrant, number: int) -> None:
        slug = line.revision.row.slug
        if line.entrant is None and number not in line.revision.ask.apart:
            alike = (each for each in self.lookalikes.of(pair) if id(each) not in self.claimed[slug])
            line.entrant = next(alike, None)
            line.looks_alike = line.entrant is not None
        if line.entrant is None:
            line.entrant, line.fate = _copy(pair, with_private_details=slug in self.owned), QualifierFate.ENTERS
            self.lookalikes.add(line.entrant)
        elif id(line.entrant) in self.placed:
            line.fate = QualifierFate.TWICE
        elif line.entrant.withdrawn:
            line.fate = QualifierFate.RETURNS
        else:
            line.fate = QualifierFate.MOVES if _is_elsewhere(line.entrant, line.place.into) else QualifierFate.PRESENT
        self.known[slug][number] = line.entrant
        self.claimed[slug].add(id(line.entrant))
        self.placed.add(id(line.entrant))

    def _losing(self, revision: RevisedSource) -> Iterator[QualifierLine]:
        holding = revision.after.pairs
        for number, place in revision.before.pairs.items():
            if number not in holding and (entrant := self.known[revision.row.slug].get(number)):
                line = QualifierLine(revision, place, QualifierFate.STAYS, number, entrant)
                if id(entrant) not in self.placed:
                    self._send_off(line, number, entrant)
                yield line

    def _send_off(self, line: QualifierLine, number: int, entrant: Entrant) -> None:
        if entrant.number in self.added:
            line.fate = QualifierFate.LEAVES
        elif _is_elsewhere(entrant, own := self._own_group(line.revision, number, entrant)):
            line.fate, line.group = QualifierFate.GOES_BACK, own
        if line.fate is not QualifierFate.STAYS:
            self.placed.add(id(entrant))  # or it would go once for each source


def _copy(pair: Entrant, *, with_private_details: bool) -> Entrant:
    public = ("name", "players", "substitutes", "club", "venue", "home_day", "home_hour")
    names = (*public, *fields_holding(Entrant, Holds.CONTACT)) if with_private_details else public
    return Entrant(**{name: getattr(pair, name) for name in names})


def _is_elsewhere(entrant: Entrant, group: str) -> bool:
    return bool(group) and search_key(entrant.group) != search_key(group)

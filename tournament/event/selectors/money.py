"""Adds up a tournament's fees, and works out the prizes that are shares of them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournament.models import Entrant, Tournament
from tournament.stages.selectors.progress import Progress
from tournament.stages.selectors.standing_rows import Member

_PERCENT = r"(?<![0-9.,])(?P<percent>[0-9]{1,3}(?:[.,][0-9]{1,2})?) ?%"
_OF_THE_POT = (
    r" (?:del|de la|de lo|de las?|of the) (?:bote|pozo|pot|fondo|fons|recaud\w+|recapta\w+|inscripcion\w*|fees)"
)
_SHARE = re.compile(rf"{_PERCENT}(?:{_OF_THE_POT}|(?=\W*$))", re.IGNORECASE)
_PLACE = re.compile(r"\W*([0-9]{1,3})(?![0-9]|(?:[.,][0-9]+)? ?%)")
_ORDINALS = (
    "primer|campe[oó]n|campi[oó]|first|champion|winner",
    "segun|segon|subcamp|second|runner",
    "tercer|third",
    "[cq]uart|fourth",
)


class Payer(NamedTuple):
    entrant: Entrant
    name: str
    cents: int
    has_paid: bool

    @property
    def plays(self) -> bool:
        return self.entrant.status == Entrant.Status.ENTERED and not self.entrant.withdrawn


@dataclass(frozen=True, slots=True)
class Fees:
    """Holds who has paid and who owes. Sums are in cents.

    One that paid and then withdrew, or still waits for a place or a partner, has paid. Only those who play owe.
    """

    payers: list[Payer]

    @property
    def paid(self) -> int:
        return sum(each.cents for each in self.payers if each.has_paid)

    @property
    def owing(self) -> list[Payer]:
        return [each for each in self.payers if not each.has_paid]

    @property
    def owed(self) -> int:
        return sum(each.cents for each in self.owing)

    @property
    def pot(self) -> int:
        """Returns the fees of those who play, and what was paid by those who withdrew."""
        return sum(each.cents for each in self.payers if each.entrant.status == Entrant.Status.ENTERED)


class PrizeShare(NamedTuple):
    line: int  # of the prizes' text, from 0
    end: int  # of its words in that line
    place: int | None  # none for a prize that is not for a place, such as the best dressed pair's
    percent: Decimal

    def of(self, pot: int) -> int:
        return int(pot * self.percent / 100)


class Winning(NamedTuple):
    place: int
    member: Member
    cents: int


def payers_in(entrant: Entrant) -> list[tuple[bool, str]]:
    """Returns whether each of a pair's two players has paid, with their name."""
    names = [*entrant.known_players, _("First player"), _("Second player")]
    names = names[:2] if len(entrant.known_players) != 1 else [names[0], names[2]]
    return list(zip(entrant.players_paid, names, strict=True))


def _named_payers(entrant: Entrant) -> list[tuple[bool, str]]:
    """Returns `payers_in`, with the pair's name before a player whose own is not known."""
    known = entrant.known_players
    return [(paid, name if name in known else f"{entrant.name}: {name}") for paid, name in payers_in(entrant)]


def fees_of(tournament: Tournament) -> Fees | None:
    if not (fee := tournament.fee_cents):
        return None
    payers = []
    for entrant in tournament.entrants.order_by("number"):
        if entrant.status == Entrant.Status.SINGLE:
            payers.append(Payer(entrant, entrant.name, fee if tournament.fee_is_per_player else fee // 2, entrant.paid))
        elif tournament.fee_is_per_player:
            payers += [Payer(entrant, name, fee, has_paid) for has_paid, name in _named_payers(entrant)]
        elif entrant.paid_alone:  # two singles were paired, and each pays half
            halves = zip(_named_payers(entrant), (fee // 2, fee - fee // 2), strict=True)
            payers += [Payer(entrant, name, half, has_paid) for (has_paid, name), half in halves]
        else:
            payers.append(Payer(entrant, entrant.name, fee, entrant.paid))
    return Fees([each for each in payers if each.has_paid or each.plays])


def shares_in(prizes: str) -> list[PrizeShare]:
    """Returns the prizes that are shares of the pot: a line that says so, or a place's that ends in a percentage."""
    shares = []
    for number, line in enumerate(prizes.splitlines()):
        found, place = _SHARE.search(line), _place_in(line)
        if found and (not found[0].endswith("%") or (place and len(line[: found.start()].split()) <= 2)):
            shares.append(PrizeShare(number, found.end(), place, Decimal(found["percent"].replace(",", "."))))
    return shares


def _place_in(line: str) -> int | None:
    if found := _PLACE.match(line):
        return int(found[1])
    return next((place for place, words in enumerate(_ORDINALS, 1) if re.match(rf"(?i)\W*({words})", line)), None)


def winnings_of(tournament: Tournament, pot: int) -> Iterator[Winning]:
    """Yields what each pair is owed, once there is a champion. Level pairs split the shares of their places."""
    progress, shares = Progress(tournament), shares_in(tournament.prizes)
    ranking = progress.ranking if shares and progress.champion else []
    level = Counter(each.rank for each in ranking)
    for each in ranking:
        places = range(each.rank, each.rank + level[each.rank])
        if cents := sum(share.of(pot) for share in shares if share.place in places) // len(places):
            yield Winning(each.rank, each.member, cents)

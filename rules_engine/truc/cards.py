"""Defines the deck: which card takes a trick, and what a hand counts for the envido."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from rules_engine.errors import Code, Refusal
from rules_engine.options import Rules
from rules_engine.sides import Side, leader
from rules_engine.truc.table import CARDS_RULE, ENVIDO_RULE, SUIT_BONUS

SUITS = "oceb"
AMO, MADONA = "11b", "10o"

_WILD = {AMO: 8, MADONA: 7}  # each counts this for the envido, and pairs with any card
_FIRST_COURT_CARD = 10
_HIGH_TO_LOW = (  # of all the decks together
    (AMO,),
    (MADONA,),
    ("1e",),
    ("1b",),
    ("7e",),
    ("7o",),
    *(tuple(f"{figure}{suit}" for suit in SUITS) for figure in (3, 2)),
    ("1o", "1c"),
    *(tuple(card for suit in SUITS if (card := f"{figure}{suit}") not in _WILD) for figure in (12, 11, 10)),
    ("7c", "7b"),
    *(tuple(f"{figure}{suit}" for suit in SUITS) for figure in (6, 5, 4)),
)
_STRENGTH = {card: -rank for rank, cards in enumerate(_HIGH_TO_LOW) for card in cards}
_TANTOS = {  # by deck, the first and last of each run of counts that a hand can have
    "22": ((3, 7), (24, 33)),
    "26": ((2, 7), (23, 33)),
    "36": ((0, 1), (3, 7), (20, 21), (23, 35)),
}


def card_order(rules: Rules) -> list[tuple[str, ...]]:
    """Returns the cards in groups of equal strength, the strongest first."""
    return [cards for cards in _HIGH_TO_LOW if _is_in_the_deck(cards[0], rules["deck"])]


def _is_in_the_deck(card: str, deck: str) -> bool:
    if card == "1o" or int(card[:-1]) >= _FIRST_COURT_CARD:
        return deck == "36"
    return deck == "26" or card[:-1] != "2"


def check_cards(rules: Rules, cards: Iterable[str]) -> None:
    deck = {card for equals in card_order(rules) for card in equals}
    seen = set()
    for card in cards:
        if card not in deck:
            raise Refusal(Code.NO_SUCH_CARD, CARDS_RULE, card=card)
        if card in seen:
            raise Refusal(Code.CARD_REPEATED, CARDS_RULE, card=card)
        seen.add(card)


def trick_winner(cards: Sequence[str]) -> Side | None:
    """Returns who takes a trick, from the cards of A1, B1, A2 and B2, or None for a parda."""
    return leader((max(_STRENGTH[card] for card in cards[0::2]), max(_STRENGTH[card] for card in cards[1::2])))


def envido_points(cards: Sequence[str]) -> int:
    pairs = (two for two in combinations(cards, 2) if two[0][-1] == two[1][-1] or not _WILD.keys().isdisjoint(two))
    return max([SUIT_BONUS + sum(map(_worth, two)) for two in pairs] or map(_worth, cards))


def _worth(card: str) -> int:
    """Returns what a card counts for the envido. One that no deck has is refused elsewhere."""
    number = int(card[:-1])
    return _WILD.get(card, 0 if number >= _FIRST_COURT_CARD else number)


def check_tantos(rules: Rules, tantos: int) -> None:
    runs = _TANTOS[rules["deck"]]
    if not any(first <= tantos <= last for first, last in runs):
        allowed = ", ".join(f"{first}–{last}" for first, last in runs)
        raise Refusal(Code.IMPOSSIBLE_TANTOS, ENVIDO_RULE, tantos=tantos, allowed=allowed)

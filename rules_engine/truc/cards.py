"""Defines the deck: which card takes a trick, and what a hand counts for the envido."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from rules_engine.errors import Code, Refusal
from rules_engine.options import Rules
from rules_engine.sides import Side, leader
from rules_engine.truc.table import CARDS_RULE, ENVIDO_RULE, SUIT_BONUS

SUITS = "oceb"

_HIGH_TO_LOW = (
    ("1e",),
    ("1b",),
    ("7e",),
    ("7o",),
    *(tuple(f"{figure}{suit}" for suit in SUITS) for figure in (3, 2)),
    ("7c", "7b"),
    *(tuple(f"{figure}{suit}" for suit in SUITS) for figure in (6, 5, 4)),
)
_STRENGTH = {card: -rank for rank, cards in enumerate(_HIGH_TO_LOW) for card in cards}


def card_order(rules: Rules) -> list[tuple[str, ...]]:
    """Returns the cards in groups of equal strength, the strongest first."""
    return [cards for cards in _HIGH_TO_LOW if rules["deck"] == "26" or not cards[0].startswith("2")]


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
    suited = [SUIT_BONUS + int(one[0]) + int(other[0]) for one, other in combinations(cards, 2) if one[1] == other[1]]
    return max(suited or [int(card[0]) for card in cards])


def check_tantos(rules: Rules, tantos: int) -> None:
    lowest = 2 if rules["deck"] == "26" else 3
    if not (lowest <= tantos <= 7 or SUIT_BONUS + 1 + lowest <= tantos <= SUIT_BONUS + 7 + 6):
        allowed = f"{lowest}–7, {SUIT_BONUS + 1 + lowest}–33"
        raise Refusal(Code.IMPOSSIBLE_TANTOS, ENVIDO_RULE, tantos=tantos, allowed=allowed)

"""What Truc's forms offer, and what the cards shown in one say."""

from rules_engine.board import Blank, Situation
from rules_engine.entries import Entry
from rules_engine.sides import Side
from rules_engine.truc.cards import card_order, check_cards, trick_winner
from rules_engine.truc.envido import best_tantos
from rules_engine.truc.hand import State
from rules_engine.truc.table import SEATS
from rules_engine.words import Words


def form_values(now: Situation) -> dict[str, object]:
    words = now.words
    seats = ({"seat": seat, "side": seat[0], "pair": words.names[Side(seat[0])]} for seat in SEATS)
    deck = (card for equals in card_order(now.state.rules) for card in equals)
    return {
        "seats": [seat | {"player": words.player(seat["seat"])} for seat in seats],
        "deck": [{"card": card, "figure": card[:-1], "suit": card[-1], "name": words.card(card)} for card in deck],
    }


def blanks(words: Words) -> list[Blank]:
    halves = ((side, half) for half in ("envido", "truc") for side in Side)
    figure = words.verb("piedras")
    return [
        Blank(f"{figure}: {words.verb(half)}, {words.names[side]}", f"piedras {side} {half} {{}}", (figure,))
        for side, half in halves
    ]


def verdict(state: State, entry: Entry, words: Words) -> str:
    if len(entry.words) != len(SEATS):
        return ""
    if entry.verb == "tantos":
        winner: Side | None = best_tantos(state, entry.words)
    else:
        check_cards(state.rules, entry.words)
        winner = trick_winner(entry.words)
    shown = words.entry_title(entry)
    if winner is None:
        return shown
    return words.gettext("%(shown)s: %(pair)s wins.") % {"shown": shown, "pair": words.names[winner]}

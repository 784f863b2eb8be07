"""Builds the rows that correct an entry or a whole hand, and finds the later plays that this would move to another
game.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules_engine.board import HandForm
from rules_engine.entries import UNDO, Entry
from rules_engine.errors import Code, Refusal
from rules_engine.games import GAMES
from rules_engine.ledger import Action, Ledger
from rules_engine.match import State, attempt, expand, replay
from rules_engine.state import ASIDES, NOT_PLAY
from rules_engine.taps import NewRow
from rules_engine.words import Words

_SET_A_GAMES_SCORE = ("marcador", "parcial", "sancion", "premio", "suma")


@dataclass(slots=True)
class Spill:
    """Describes what a correction does to later plays by moving the end of a game. Games are numbered from 1."""

    places: list[int] = field(default_factory=list)  # of the plays of a game that now ends before them
    rows: list[NewRow] = field(default_factory=list)  # that drop those
    game: int = 0  # the first that ends sooner
    unfinished: int = 0  # the first that no longer ends where it did, and so takes plays of the next


def hands_in(state: State) -> list[list[int]]:
    """Returns each hand as the places of its plays among the entries in force. A note or an award is of no hand."""
    syntax = GAMES[state.rules.game].syntax
    hands: list[list[int]] = [[]]
    for place, (entry, after) in enumerate(_moves(state)):
        if entry.verb in NOT_PLAY or (entry.verb == "premio" and not _closes_a_hand(after)):
            continue
        if entry.verb in syntax:
            hands[-1].append(place)
        if entry.verb not in syntax or _closes_a_hand(after):
            hands.append([])
    return [hand for hand in hands if hand]


def hand_with(ledger: Ledger, target: int) -> list[int]:
    """Returns the hand that has the entry which that row wrote. Raises `Refusal` if none has."""
    place = ledger.origins.index(target)
    for hand in hands_in(ledger.state):
        if place in hand:
            return hand
    raise Refusal(Code.MALFORMED, case="no_hand").in_game(ledger.state.rules.game)


def hand_form_of(ledger: Ledger, action: str, target: int, words: Words) -> HandForm | None:
    """Returns the questions that give a hand in place of the target's, or before it."""
    form, hand, moves = GAMES[ledger.state.rules.game].hand_form, hand_with(ledger, target), _moves(ledger.state)
    played = [moves[place] for place in hand] if action == Action.AMEND else []
    return form(ledger.before(hand[0]), played, words) if form else None


def hand_rows(ledger: Ledger, action: str, target: int, lines: Sequence[str]) -> list[NewRow]:
    """Returns the rows that void the target's hand, or put `lines` in its place or before it."""
    hand = hand_with(ledger, target)
    old = [ledger.origins[place] for place in hand]
    if action == Action.VOID:
        return [(Action.VOID.value, origin, "") for origin in old]
    state = ledger.before(hand[0])
    new: list[str] = []
    for line in lines:
        entries = [not_an_undo(entry) for entry in expand(state, line)]
        state, new = replay(state, entries), [*new, *map(str, entries)]
    is_followed = hand != hands_in(ledger.state)[-1] and _closes_a_hand(ledger.before(hand[-1] + 1))
    if (is_followed or action == Action.INSERT) and not _closes_a_hand(state):
        raise Refusal(Code.HAND_IN_PROGRESS, case="unfinished").in_game(state.rules.game)
    replaced = old if action == Action.AMEND else []
    extra = max(0, len(new) - len(replaced))
    return [
        *((Action.INSERT.value, old[0], line) for line in new[:extra]),
        *((Action.AMEND.value, origin, line) for origin, line in zip(replaced, new[extra:], strict=False)),
        *((Action.VOID.value, origin, "") for origin in replaced[len(new) :]),
    ]


def spill_of(ledger: Ledger, rows: Sequence[NewRow]) -> Spill:
    """Replays a correction without the plays that would spill, as far as its entries are legal."""
    game, moves, spill = GAMES[ledger.state.rules.game], _moves(ledger.state), Spill()
    state, entries = ledger.edited([(*row, "") for row in rows])
    for origin, entry, place in entries:
        after = attempt(state, [entry])
        is_of_a_game = entry.verb in (*game.syntax, *_SET_A_GAMES_SCORE) and entry.verb not in ASIDES
        if place is not None and is_of_a_game:
            was = moves[place][1]
            made_in = min(len(was.results), len((was.previous or was).results)) + 1
            reopens_it = after and game.reopens(entry) and place - 1 not in spill.places
            if made_in <= len(state.results) and not reopens_it:
                dealer = _keeping_the_dealer(state, was)
                spill.places.append(place)
                spill.rows += [(Action.INSERT.value, origin, str(each)) for each in dealer]
                spill.rows.append((Action.VOID.value, origin, ""))
                spill.game, after = spill.game or made_in, replay(state, dealer)
            elif made_in > len(state.results) + 1 and not state.is_over:
                spill.unfinished = spill.unfinished or len(state.results) + 1
        if after is None:
            break
        state = after
    return spill


def _keeping_the_dealer(state: State, was: State) -> list[Entry]:
    """Returns an entry that keeps the next game's dealer, since dropped hands were dealt all the same."""
    if not was.effect.closed_game or state.hand == was.hand:
        return []
    dealers = (entry for entry in GAMES[state.rules.game].buttons if entry.verb == "reparte")
    return [entry for entry in dealers if (after := attempt(state, [entry])) and after.hand == was.hand]


def _closes_a_hand(after: State) -> bool:
    return after.effect.closed_hand or bool(after.effect.closed_game)


def _moves(state: State) -> list[tuple[Entry, State]]:
    return list(state.history())[::-1]


def not_an_undo(entry: Entry) -> Entry:
    if entry == UNDO:
        raise Refusal(Code.MALFORMED, case="undo_as_correction")
    return entry

"""Puts an envido that is tapped after its hand's truc into that hand.

Tantos are shown when the cards are down, so people tap a hand's two figures in either order.
"""

from dataclasses import dataclass, replace

from rules_engine.entries import UNDO, Entry
from rules_engine.state import NOT_PLAY
from rules_engine.truc.hand import State
from rules_engine.truc.whole_hand import EnvidoWon, Play, paying, recording

Move = tuple[Entry, State]


@dataclass(frozen=True, slots=True)
class LastHand:
    """Describes the hand that was entered last, with room made in it for an envido."""

    making_room: list[Entry]  # these undo it, and lead to `start`
    start: State
    plays: list[Entry]
    asides: list[Entry]  # that were entered since
    ended_the_cama: bool

    def with_envido(self, play: Play, envido: EnvidoWon) -> list[Entry]:
        entries = paying(play, self.start, recording(self.start, envido), self.plays)
        return [*self.making_room, *entries, *self.asides]

    def scores_as_the_next(self, now: State, envido: EnvidoWon) -> bool:
        """Returns whether the envido gives the same score in this hand as in the next."""
        pays = envido.pays(now)
        if self.ended_the_cama or pays is None or pays != envido.pays(self.start):
            return False
        return now.score[envido.winner.place] + pays < now.rules.target


def last_hand(state: State) -> LastHand | None:
    """Returns the last hand, if the next has not begun and an envido can be of it.

    Somebody who always taps the truc first has each envido stored a hand late, which changes no score. Those move back
    one hand each, as far as the first hand that has none.
    """
    if state.hand.begun or state.suspended:
        return None
    moves = list(state.history())
    asides = _take_asides(moves)
    ended_the_cama = bool(moves and moves[0][1].effect.closed_game)
    *earlier, last = _hands_back_to_one_with_no_envido(moves) or [[]]
    if not last:
        return None
    before, plays = _split(last)
    redone: list[Entry] = []
    for hand, following in zip(earlier, [*earlier, last][1:], strict=True):
        leading, own = _split(hand)
        redone += _entries([*leading, _split(following)[1][0], *_without_envido(own)])
    plays = _without_envido(plays)
    start = plays[0][1].previous or state
    undos = [UNDO] * (len(asides) + sum(map(len, [*earlier, last])))
    return LastHand(
        [*undos, *redone, *_entries(before)],
        replace(start, hand=start.hand.dropped()),
        _entries(plays),
        _entries(asides),
        ended_the_cama,
    )


def making_room_for_another(play: Play, state: State) -> list[Entry]:
    """Returns the entries that move the open hand's envido to the last hand, if it is all that the open hand has.

    A second envido with no truc between shows that the first was tapped late.
    """
    before, paid = state.previous, state.hand.envido
    last = last_hand(before) if before and state.entry and state.entry.verb == "piedras" else None
    if not (before and last and paid.winner):
        return []
    envido = EnvidoWon(paid.winner, paid.amounts[-1])
    return [UNDO, *last.with_envido(play, envido)] if last.scores_as_the_next(before, envido) else []


def _take_asides(moves: list[Move]) -> list[Move]:
    asides: list[Move] = []
    while moves and moves[0][0].verb in NOT_PLAY:
        asides.insert(0, moves.pop(0))
    return asides


def _hands_back_to_one_with_no_envido(moves: list[Move]) -> list[list[Move]]:
    """Returns those hands of one cama, oldest first, or none if an envido on the way cannot have been tapped late."""
    hands: list[list[Move]] = []
    while moves and moves[0][1].effect.closed_hand and not (hands and moves[0][1].effect.closed_game):
        hand = [moves.pop(0)]
        while moves and not (moves[0][1].effect.closed_hand or moves[0][1].effect.closed_game):
            hand.insert(0, moves.pop(0))
        hands.insert(0, hand)
        plays = _split(hand)[1]
        if hand[-1][0].verb not in ("piedras", "gana", "pardas", "baza", "no-quiero", "me-voy"):
            break
        if not any(map(_pays_an_envido, hand)):
            return hands
        if len(plays) < 2 or plays[0][0].verb != "piedras" or not _pays_an_envido(plays[0]):
            break
    return []


def _split(hand: list[Move]) -> tuple[list[Move], list[Move]]:
    """Returns what was entered before a hand began, such as its dealer, and the rest."""
    first = next((place for place, (_entry, after) in enumerate(hand) if after.hand.begun), len(hand) - 1)
    return hand[:first], hand[first:]


def _pays_an_envido(move: Move) -> bool:
    return any(award.reason == "envido" for award in move[1].effect.awards)


def _without_envido(plays: list[Move]) -> list[Move]:
    return [move for move in plays if not _pays_an_envido(move)]


def _entries(moves: list[Move]) -> list[Entry]:
    return [entry for entry, _after in moves]

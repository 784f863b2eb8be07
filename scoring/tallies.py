"""What a finished match adds to the statistics."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rules_engine.cuarenta.count import piles_of
from rules_engine.entries import Entry
from rules_engine.match import State
from rules_engine.sides import Side
from rules_engine.state import ASIDES
from rules_engine.truc.table import RUNGS, rung_worth

BEST_CARTON = "best_carton"
CALLED_TRUCS = "called_trucs"
COMEBACK = "comeback"
ZAPATERIAS = "zapaterias"
UNCALLED_WORTH = rung_worth(0) or 0

Moves = Sequence[tuple[Entry, State]]  # oldest first, each with the state after it


def tallies_of(state: State) -> dict[str, Any]:
    """For each side, how many times it scored for each reason, and its feats. Empty for a result with no plays."""
    moves = _moves_that_stand(state)
    has_plays = any(after.effect.awards for _, after in moves)
    return {side.value: _tally(moves, side) if has_plays else {} for side in Side}


def _moves_that_stand(state: State) -> Moves:
    """A capture that a veo annulled stays in the log, but did not happen."""
    moves: list[tuple[Entry, State]] = []
    for entry, after in reversed(list(state.history())):
        if entry.verb == "veo" and "anula" in entry.words:
            moves.pop()
        if entry.verb not in ASIDES:
            moves.append((entry, after))
    return moves


def _tally(moves: Moves, side: Side) -> dict[str, int]:
    awards = (award for _, after in moves for award in after.effect.awards)
    counts = Counter(award.reason for award in awards if award.side is side and award.points >= 0)
    feats = {
        BEST_CARTON: max(_cartons(moves, side), default=0),
        CALLED_TRUCS: sum(winner is side for winner in _called_trucs(moves)),
        COMEBACK: max(_deficits_overcome(moves, side), default=0),
        ZAPATERIAS: sum(game.zapateria and game.winner is side for game in moves[-1][1].results),
    }
    return dict(counts) | {name: figure for name, figure in feats.items() if figure}


def _cartons(moves: Moves, side: Side) -> Iterator[int]:
    for entry, after in moves:
        if any(award.reason == "carton" and award.side is side for award in after.effect.awards):
            yield piles_of(entry)[side.place]


def _called_trucs(moves: Moves) -> Iterator[Side]:
    """Their winners. A hand that was written down as piedras alone shows a call only by its worth."""
    was_called = False
    for entry, after in moves:
        was_called = was_called or entry.verb in RUNGS
        for award in after.effect.awards:
            if award.reason == "truc" and (was_called or award.points > UNCALLED_WORTH):
                yield award.side
        was_called = was_called and not after.effect.closed_hand


def _deficits_overcome(moves: Moves, side: Side) -> Iterator[int]:
    worst = 0
    for _, after in moves:
        if closed := after.effect.closed_game:
            yield worst if closed.winner is side else 0
            worst = 0
        else:
            worst = max(worst, after.score[side.rival.place] - after.score[side.place])

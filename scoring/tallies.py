"""What a finished match adds to the statistics."""

from collections import Counter
from typing import Any

from rules_engine.match import State
from rules_engine.sides import Side


def tallies_of(state: State) -> dict[str, Any]:
    """For each side, how many times it scored for each reason."""
    awards = [award for _, after in state.history() for award in after.effect.awards]
    return {side.value: Counter(award.reason for award in awards if award.side is side) for side in Side}

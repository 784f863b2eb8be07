"""Counts what a match of Truc adds to the statistics."""

from collections.abc import Iterator

from rules_engine.measures import COMEBACK, HOUSE_AWARDS, Measure, Moves, common_tally
from rules_engine.sides import Side
from rules_engine.truc.table import RUNGS
from rules_engine.vocabulary import gettext_noop as _

CALLED_TRUCS = "called_trucs"
UNCALLED_WORTH = 1

MEASURES = (
    Measure(_("Envidos won"), _("Accepted or refused"), ("envido",)),
    Measure(_("Trucs won"), _("Hands won after a truc was called"), (CALLED_TRUCS,)),
    Measure(_("Greatest comeback"), _("Piedras behind in a cama that they won"), (COMEBACK,), is_record=True),
    HOUSE_AWARDS,
)


def tally(moves: Moves, side: Side) -> dict[str, int]:
    return common_tally(moves, side, **{CALLED_TRUCS: sum(winner is side for winner in _called_trucs(moves))})


def _called_trucs(moves: Moves) -> Iterator[Side]:
    """Yields the winner of each hand in which a truc was called.

    A hand written as piedras alone shows that by its worth.
    """
    was_called = False
    for entry, after in moves:
        was_called = was_called or entry.verb in RUNGS
        for award in after.effect.awards:
            if award.reason == "truc" and (was_called or award.points > UNCALLED_WORTH):
                yield award.side
        was_called = was_called and not after.effect.closed_hand

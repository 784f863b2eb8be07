"""Defines what statistics are made of: the counts that a match leaves, and the tables that add them up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules_engine.entries import Entry
from rules_engine.sides import Side
from rules_engine.state import MatchState
from rules_engine.vocabulary import gettext_noop as _

COMEBACK = "comeback"

Moves = Sequence[tuple[Entry, MatchState[Any]]]  # oldest first, each with the state after it


@dataclass(frozen=True, slots=True)
class Measure:
    """Describes one table of leaders. Its texts are marked, and not yet translated."""

    title: str
    explanation: str
    keys: tuple[str, ...]  # of the tallies that it adds
    is_record: bool = False  # the best single count, rather than a total
    name: str = ""  # of one player's count, where the title would not do
    is_news: bool = False  # a chronicle names its leaders
    is_optional: bool = False  # few matches can have it, so it is shown only once somebody does

    @property
    def for_one(self) -> str:
        return self.name or self.title


HOUSE_AWARDS = Measure(_("Most house awards"), _("Of any kind"), ("premio",), name=_("House awards"), is_optional=True)


def common_tally(moves: Moves, side: Side, **feats: int) -> dict[str, int]:
    """Returns how many times a side scored for each reason, its greatest comeback, and those of its feats that
    happened.
    """
    awards = (award for _entry, after in moves for award in after.effect.awards)
    counts = Counter(award.reason for award in awards if award.side is side and award.points >= 0)
    feats[COMEBACK] = max(_deficits_overcome(moves, side), default=0)
    return dict(counts) | {name: count for name, count in feats.items() if count}


def _deficits_overcome(moves: Moves, side: Side) -> Iterator[int]:
    worst = 0
    for _entry, after in moves:
        if closed := after.effect.closed_game:
            yield worst if closed.winner is side else 0
            worst = 0
        else:
            worst = max(worst, after.score[side.rival.place] - after.score[side.place])

"""Works out the final ranking of a whole tournament."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from math import inf


class Role(StrEnum):
    MAIN = "main"
    REPECHAJE = "repechaje"
    CONSOLATION = "consolation"


@dataclass(frozen=True, slots=True)
class StageRanks:
    ranks: Mapping[int, int]  # by entrant; groups that stand side by side each count from 1
    role: Role = Role.MAIN
    qualified: Collection[int] = ()  # so that they stay above a repechaje until their next stage is drawn


@dataclass(frozen=True, slots=True)
class OverallPlace:
    rank: int
    entrant: int
    stage: int  # the last one that it was drawn in, from 1, a consolation draw aside


def final_ranking(stages: Sequence[StageRanks]) -> list[OverallPlace]:
    """Ranks the pairs by the last stage reached, then the rank in it.

    A consolation draw only separates pairs that are level.
    """
    reached: dict[int, tuple[float, int]] = {}
    last_stage: dict[int, int] = {}
    consolation: dict[int, int] = {}
    for number, stage in enumerate(stages, 1):
        if stage.role is Role.CONSOLATION:
            consolation.update(stage.ranks)
            continue
        waiting = _next_main_stage(stages, number) - 0.5
        for entrant, rank in stage.ranks.items():
            reached[entrant] = (-waiting if entrant in stage.qualified else -number, rank)
            last_stage[entrant] = number
    keys = {entrant: (*progress, consolation.get(entrant, inf)) for entrant, progress in reached.items()}
    places: list[OverallPlace] = []
    for _key, level in groupby(sorted(keys, key=keys.__getitem__), key=keys.__getitem__):
        rank = len(places) + 1
        places += [OverallPlace(rank, entrant, last_stage[entrant]) for entrant in level]
    return places


def _next_main_stage(stages: Sequence[StageRanks], after: int) -> int:
    later = (number for number, stage in enumerate(stages, 1) if number > after and stage.role is Role.MAIN)
    return next(later, len(stages) + 1)

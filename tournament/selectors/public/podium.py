"""The first three places, once there is a champion."""

from dataclasses import dataclass

from tournament.selectors.matches import UNFINISHED
from tournament.selectors.progress import Progress
from tournament.selectors.standings import Member

MOST_ON_A_STEP = 2  # losing semifinalists share third place; a wider tie is left to the standings


@dataclass(frozen=True, slots=True)
class Podium:
    champion: Member
    second: list[Member]
    third: list[Member]


def podium_of(progress: Progress) -> Podium | None:
    champion = progress.champion
    if champion is None:
        return None
    steps: dict[int, list[Member]] = {2: [], 3: []}
    for row in progress.standings(progress.chain[-1]).rows[1]:
        is_settled = not (row.last_match and row.last_match.state in UNFINISHED)
        if row.rank in steps and is_settled and row.member != champion:
            steps[row.rank].append(row.member)
    second, third = (members if len(members) <= MOST_ON_A_STEP else [] for members in steps.values())
    return Podium(champion, second, third)

"""Works out a pair's form from its results: its runs, and how it does at home and away."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from tournament.formats.tiebreaks import Result

LATEST = 5


@dataclass(slots=True)
class RecentForm:
    outcomes: list[bool] = field(default_factory=list)  # whether it won, in order of play
    at_home: list[bool] = field(default_factory=list)
    away: list[bool] = field(default_factory=list)

    @property
    def latest(self) -> list[bool]:
        return self.outcomes[-LATEST:]

    @property
    def streak(self) -> int:
        """Returns the length of the present run. A run of losses is negative."""
        for won, run in groupby(reversed(self.outcomes)):
            return len(list(run)) * (1 if won else -1)
        return 0

    @property
    def best_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(self.outcomes) if won), default=0)

    @property
    def home_record(self) -> tuple[int, int]:
        return self.at_home.count(True), self.at_home.count(False)

    @property
    def away_record(self) -> tuple[int, int]:
        return self.away.count(True), self.away.count(False)


def forms_of(results: Iterable[Result]) -> defaultdict[int, RecentForm]:
    """Returns each pair's form, from results in order of play. Side A is at home."""
    forms: defaultdict[int, RecentForm] = defaultdict(RecentForm)
    for result in results:
        if result.b is not None:
            for entrant, record in ((result.a, forms[result.a].at_home), (result.b, forms[result.b].away)):
                forms[entrant].outcomes.append(result.winner == entrant)
                record.append(result.winner == entrant)
    return forms

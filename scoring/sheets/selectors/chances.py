"""Works out each pair's chance of winning a live match, as the public is shown it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules_engine.chances import EVEN, Chances, has_chances, is_decided
from rules_engine.options import Rules
from rules_engine.sides import Score
from scoring.sheets.selectors.sheets import rules_in_play
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.series.services import matches as series


@dataclass(frozen=True, slots=True)
class Forecast:
    summary: MatchSummary
    rules: Rules
    chances: Chances
    is_rated: bool

    @property
    def percents(self) -> Score:
        return self.percents_at(self.summary.score, self.summary.games)

    def percents_at(self, score: Score, games: Score) -> Score:
        percent = round(100 * self.chances.at(score, games))
        if not is_decided(self.rules, games):  # until then nothing is certain
            percent = min(max(percent, 1), 99)
        return percent, 100 - percent


def forecasts(
    tournament: Tournament, summaries: Sequence[MatchSummary], rules: Mapping[int, Rules] | None = None
) -> dict[int, Forecast]:
    """Returns the forecasts of the matches that have one, by id.

    `rules` are each match's own, if the caller has read them.
    """
    live = [summary for summary in summaries if summary.is_live]
    if not (live and tournament.shows_chances):
        return {}
    if rules is None:
        rules = rules_in_play(tournament, live)
    before = series.chances_before(tournament, live)
    return {
        each.id: Forecast(each, own, Chances(own, before.get(each.id, EVEN)), each.id in before)
        for each in live
        if (own := rules.get(each.id)) and has_chances(own)
    }

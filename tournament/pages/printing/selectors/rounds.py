"""Reads a published stage's matches, a round at a time."""

from dataclasses import dataclass
from itertools import groupby

from tournament.matches.selectors.matches import match_summaries
from tournament.matches.selectors.summary import PLAYABLE, MatchSummary
from tournament.matches.words import numbered_round
from tournament.models import Stage


@dataclass(frozen=True, slots=True)
class PaperRound:
    number: int
    summaries: list[MatchSummary]
    resting: list[str]  # pairs' names

    @property
    def title(self) -> str:
        names = dict.fromkeys(summary.round_name for summary in self.summaries)
        return " · ".join(names) or numbered_round(self.number)

    @property
    def venue(self) -> str:
        """Returns the venue that all the round's matches share, or nothing."""
        venues = {summary.venue for summary in self.summaries}
        return venues.pop() if len(venues) == 1 else ""

    @property
    def to_play(self) -> list[MatchSummary]:
        return [summary for summary in self.summaries if summary.state in PLAYABLE]

    @property
    def played(self) -> list[MatchSummary]:
        return [summary for summary in self.summaries if summary.is_done]


def paper_rounds(stage: Stage) -> list[PaperRound]:
    matches = stage.matches.filter(is_draft=False).order_by("round__number", "group__number", "number")
    members = dict(stage.seeds.filter(withdrawn=False).values_list("entrant_id", "entrant__name"))
    group_of = dict(stage.seeds.values_list("entrant_id", "group__number"))
    rounds = []
    for number, found in groupby(match_summaries(matches, [stage]), key=lambda summary: summary.round):
        summaries = list(found)
        real = [summary for summary in summaries if not summary.is_bye]
        playing = {seat.entrant_id for summary in real for seat in summary.seats}
        groups = {summary.group for summary in summaries}  # a smaller group has ended by the last rounds
        in_groups = {pk for pk in members if group_of[pk] in groups}
        seated = {seat.entrant_id for summary in summaries for seat in summary.seats}
        present = in_groups if stage.system.has_table else seated
        if real:
            resting = [name for pk, name in members.items() if pk in present and pk not in playing]
            rounds.append(PaperRound(number, real, resting))
    return rounds

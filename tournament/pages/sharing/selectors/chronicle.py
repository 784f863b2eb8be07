"""Gathers the facts that a chronicle is made of."""

from dataclasses import dataclass

from rules_engine.measures import COMEBACK
from tournament.formats.resolve import State
from tournament.matches.selectors.matches import listed_matches, match_summaries
from tournament.matches.selectors.summary import MatchSummary
from tournament.models import Tournament
from tournament.pages.public.selectors.podium import Podium, podium_of
from tournament.pages.public.selectors.statistics import Leader, LeaderBoard, statistics_of
from tournament.stages.selectors.shared import shared_progress
from tournament.stages.selectors.standing_rows import Member


@dataclass(frozen=True, slots=True)
class Facts:
    pairs: int
    played: int
    podium: Podium | None
    group_winners: list[Member]  # but for the champion
    players: list[str]  # the champions'
    path: list[MatchSummary]
    closest: MatchSummary | None
    routs: list[MatchSummary]  # ended in a way of the game's own, such as a zapatería
    comeback: Leader | None
    feats: list[LeaderBoard]
    with_plays: int  # the matches that those two rest on


def facts_of(tournament: Tournament) -> Facts:
    progress = shared_progress(tournament)
    podium, statistics = podium_of(progress), statistics_of(tournament)
    boards = statistics.boards
    ended = (
        listed_matches(tournament).filter(state=State.DONE.value).order_by("stage__number", "round__number", "number")
    )
    summaries = [each for each in match_summaries(ended, progress.stages) if not each.is_annulled]
    played = [each for each in summaries if each.winner and not each.is_walkover]
    champion = podium.champion.entrant_id if podium else 0
    return Facts(
        pairs=len({entrant for stage in progress.published for entrant in progress.standings(stage).members}),
        played=len(played),
        podium=podium,
        group_winners=[each for each in progress.group_winners if each.entrant_id != champion],
        players=podium.steps[0][0][1] if podium else [],
        path=[each for each in summaries if champion in (each.a.entrant_id, each.b.entrant_id)],
        closest=min(filter(_was_close, reversed(played)), key=_margin, default=None),
        routs=[each for each in played if each.ending in tournament.engine.vocabulary.endings],
        comeback=next((board.leaders[0] for board in boards if COMEBACK in board.measure.keys and board.leaders), None),
        feats=[board for board in boards if board.measure.is_news and board.leaders],
        with_plays=statistics.counted,
    )


def _was_close(summary: MatchSummary) -> bool:
    """Returns whether a match can count as close: it was played to its end, with its points on record or a game to
    each.
    """
    return summary.ending == "points" and (any(summary.points) or all(summary.games))


def _margin(summary: MatchSummary) -> tuple[int, bool, int]:
    (games_a, games_b), (points_a, points_b) = summary.games, summary.points
    return abs(games_a - games_b), not any(summary.points), abs(points_a - points_b)

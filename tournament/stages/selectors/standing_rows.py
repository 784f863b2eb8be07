"""Describes a stage's pair, and its row of the standings as pages show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournament.formats.plan import Section
from tournament.formats.standings import Reason
from tournament.formats.tiebreaks import (
    Record,
    Tiebreak,
)
from tournament.matches.selectors.summary import MatchSummary
from tournament.matches.words import group_name
from tournament.models import Adjustment, Stage
from tournament.stages.words.standings import adjustment_text, reason_text

COLUMNS = {
    Tiebreak.LEAGUE_POINTS: "league-points",
    Tiebreak.WINS: "wins",
    Tiebreak.GAMES_WON: "games",
    Tiebreak.GAME_DIFFERENCE: "games",
    Tiebreak.POINT_DIFFERENCE: "points",
    Tiebreak.POINTS_FOR: "points",
}


class Member(NamedTuple):
    entrant_id: int
    number: int
    name: str
    club: str
    seed: int
    group: int
    withdrawn: bool  # from this stage
    has_left: bool  # the tournament
    is_annulled: bool = False  # none of its matches counts in this stage's table
    group_given: str = ""

    @property
    def group_name(self) -> str:
        return group_name(self.group, self.group_given)

    def left_before(self, stage: Stage | None) -> bool:
        """Returns whether the pair had left before that stage was published.

        A pair that withdraws once a draw is published had its place in it, and gives that to nobody.
        """
        return self.has_left and not (stage and stage.is_published and self.number not in stage.left_before)


@dataclass(frozen=True, slots=True)
class StandingRow:
    game: str
    rank: int
    member: Member
    record: Record
    reason: Reason | None
    last_match: MatchSummary | None  # in a stage with no table: how far it got
    adjustments: Sequence[Adjustment] = ()
    is_still_playing: bool = False
    lives_left: int | None = None

    @property
    def is_noted(self) -> bool:
        return bool(self.adjustments) or self.member.is_annulled

    @property
    def notes(self) -> list[str]:
        """Returns the reasons why the row's record is not that of its matches."""
        if self.member.is_annulled:
            return [_("Its matches are annulled, and count for nobody.")]
        return [adjustment_text(each, self.game) for each in self.adjustments]

    @property
    def absence(self) -> str:
        if not self.member.withdrawn:
            return ""
        return _("withdrawn") if self.member.has_left else _("out of this stage")

    @property
    def deciding_column(self) -> str:
        """Returns the column that puts the row above the next. It is "" where a head-to-head table does."""
        reason = self.reason
        return COLUMNS.get(reason.criterion, "") if reason and reason.criterion and not reason.among else ""

    @property
    def remark(self) -> str:
        """Returns how far the pair got or, in a table, why it is above the next."""
        if self.last_match is None:
            return reason_text(self.reason, self.game)
        is_for_third = self.last_match.section == Section.THIRD_PLACE  # whose loser is not third
        reached = _("Match for third place") if is_for_third else self.last_match.round_name
        playing = _("still playing")
        if count := self.lives_left:
            playing = ngettext("%(count)s life left", "%(count)s lives left", count) % {"count": count}
        return " · ".join([reached, *[playing] * self.is_still_playing])

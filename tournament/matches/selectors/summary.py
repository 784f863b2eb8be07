"""Describes a match and its two seats, as plain values."""

from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from operator import itemgetter
from typing import Any

from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from rules_engine.options import Rules
from rules_engine.sides import Score, Side, with_value
from rules_engine.state import Ending
from tournament.core.selectors.published import shown_venue
from tournament.core.words.dates import day_and_time
from tournament.core.words.games import game_words
from tournament.core.words.pairs import told_apart
from tournament.formats.plan import Origin
from tournament.formats.resolve import Gap, State
from tournament.formats.table_terms import walkover_points
from tournament.matches.selectors.place import PLACE_FIELDS, MatchPlace
from tournament.matches.selectors.status import Clock, Status, status_of
from tournament.matches.selectors.timing import MatchClock, Wait
from tournament.matches.words import group_name, round_name, status_name
from tournament.models import Stage

PLAYABLE = (State.READY.value, State.LIVE.value)
UNFINISHED = (State.WAITING.value, *PLAYABLE)
_SEAT_FIELDS = ("entrant_id", "entrant__number", "entrant__name", "gap", "origin", "source_number", "lineup")
_MATCH_FIELDS = (
    *PLACE_FIELDS,
    *("group__number", "group__name", "A__entrant__withdrawn", "B__entrant__withdrawn"),
    *("round__is_open", "is_resumed", "dispute", "scored_at", "calendar_id"),
    *("number", "section", "rounds_left", "is_final", "is_draft", "table__number", "called_at"),
    *("state", "winner", "ending", "has_play", "is_suspended", "awaits_confirmation", "voidings"),
    *("score_a", "score_b", "games_a", "games_b", "points_a", "points_b"),
    *("clock_started_at", "clock_paused_at", "clock_added_seconds", "pairs_are_present"),
)
SUMMARY_FIELDS = (*_MATCH_FIELDS, *(f"{side}__{name}" for side in Side for name in _SEAT_FIELDS))
_PLACES = {name: place for place, name in enumerate(SUMMARY_FIELDS)}
_FIELDS_OF_SEAT = {side: itemgetter(*(f"{side}__{name}" for name in _SEAT_FIELDS)) for side in Side}


@dataclass(slots=True)
class SeatSummary:
    side: Side
    entrant_id: int | None
    number: int | None
    name: str | None
    gap: str
    origin: str
    source_number: int
    lineup: dict[str, Any] | None
    score: int
    games: int
    won: bool
    stage: Stage = field(repr=False, compare=False)

    @property
    def fed_by(self) -> int | None:
        """Returns the number of the match whose winner sits here."""
        return self.source_number if self.origin == Origin.WINNER else None

    def __str__(self) -> str:
        if self.name is not None:
            return self.name
        if self.gap != Gap.UNKNOWN:
            return _("Bye") if self.gap == Gap.BYE else _("Nobody")
        words = _("Winner of no. %(number)s") if self.origin == Origin.WINNER else _("Loser of no. %(number)s")
        return words % {"number": self.stage.match_label(self.source_number)}


class MatchSummary(MatchPlace):
    """Holds all that a list or a bracket shows of one match."""

    def __init__(self, row: dict[str, Any], stage: Stage, clock: Clock) -> None:
        super().__init__(row, stage, clock)
        self._values = tuple(row.values())  # a third of the row's size, for a list of thousands
        self.id: int = row["id"]
        self.calendar_id: int = row["calendar_id"] or row["id"]
        self.number: int = row["number"]
        self.group: int = row["group__number"]
        self.group_given: str = row["group__name"]
        self.round_is_open: bool = row["round__is_open"]
        self.section: str = row["section"]
        self.rounds_left: int | None = row["rounds_left"]
        self.is_final: bool = row["is_final"]
        self.is_draft: bool = row["is_draft"]
        self.table: int | None = row["table__number"]
        self.called_at: datetime | None = row["called_at"]
        self.is_resumed: bool = row["is_resumed"]
        self.own_starts_at: datetime | None = row["starts_at"]
        self.scored_at: datetime | None = row["scored_at"]
        self.own_venue: str = row["venue"]
        self._has_a_pair_left = bool(row["A__entrant__withdrawn"] or row["B__entrant__withdrawn"])
        self.state: str = row["state"]
        self.winner = Side(row["winner"]) if row["winner"] else None
        self.has_play: bool = row["has_play"]
        self.is_suspended: bool = row["is_suspended"]
        self.awaits_confirmation: bool = row["awaits_confirmation"]
        self.dispute: str = row["dispute"]
        self.voidings: int = row["voidings"]
        self.ending: str = row["ending"]
        self.score: Score = row["score_a"], row["score_b"]
        self.games: Score = row["games_a"], row["games_b"]
        self.points: Score = row["points_a"], row["points_b"]
        if self.state == State.DONE and (not self.ending or self.awaits_confirmation):
            self.ending, self.score, self.points = Ending.WALKOVER.value, (0, 0), (0, 0)
            self.games = walkover_games(self.rules, self.winner)
        if stage.walkover_score and self.is_walkover:
            self.points = walkover_points(self.games, stage.walkover_score)
        self.a, self.b = (self._seat(row, side) for side in Side)

    def _seat(self, row: dict[str, Any], side: Side) -> SeatSummary:
        entrant_id, number, name, gap, origin, source, lineup = _FIELDS_OF_SEAT[side](row)
        result = self.score[side.place], self.games[side.place], self.winner is side
        return SeatSummary(side, entrant_id, number, name, gap, origin, source, lineup, *result, self.stage)

    def _value(self, name: str) -> Any:
        return self._values[_PLACES[name]]

    def as_played(self) -> "MatchSummary":
        """Returns a copy with the names that its pairs had then, for its acta.

        Lists call a pair by the name that it has now.
        """
        summary = copy(self)
        summary.a, summary.b = (
            replace(seat, name=seat.lineup["name"] or seat.name) if seat.lineup else seat for seat in self.seats
        )
        return summary

    @property
    def rules(self) -> Rules:
        """Returns the rules that its stage gives it now. A sheet with an entry keeps those that it began with."""
        return self.stage.rules(final=self.is_final, rounds_left=self.rounds_left)

    @cached_property
    def status(self) -> Status:
        return status_of(self, self.clock)

    @property
    def awaited_since(self) -> datetime | None:
        """Returns when its pairs were due at their table: at its call, but not before its hour."""
        if self.called_at and self.starts_at and self.has_hour and self.starts_at - self.called_at < timedelta(days=1):
            return max(self.called_at, self.starts_at)
        return self.called_at

    @property
    def _is_to_be_finished(self) -> bool:
        return self.is_playable and not (self.is_draft or self.is_postponed or self.awaits_confirmation)

    @cached_property
    def match_clock(self) -> MatchClock | None:
        """Returns its clock, started or not, if its stage has a time limit and it can be played now."""
        if not (self.stage.minutes and self._is_to_be_finished):
            return None
        from_its_call = None if self.stage.clocks_start_together else self.awaited_since
        allowed = timedelta(minutes=self.stage.minutes, seconds=self._value("clock_added_seconds"))
        return MatchClock(allowed, self._value("clock_started_at") or from_its_call, self._value("clock_paused_at"))

    @property
    def wait(self) -> Wait | None:
        """Returns the wait that its call began, where lateness counts. Only its log says whether play has ended it."""
        grace = self.stage.tournament.grace_minutes
        if grace is None or self._value("pairs_are_present") or not self._is_to_be_finished:
            return None
        return Wait(self.awaited_since, grace) if self.awaited_since else None

    @property
    def wait_before_play(self) -> Wait | None:
        wait = self.wait
        return wait if wait and self.is_called else None

    @property
    def shows_a_clock(self) -> bool:
        clock = self.match_clock
        return bool((clock and (clock.started_at or self.table)) or self.wait_before_play)

    def is_given_up(self, *, log_is_over: bool) -> bool:
        """Returns whether a withdrawal, and not the log, has decided the match."""
        return self.is_done and (not log_is_over or self.awaits_confirmation)

    @property
    def seats(self) -> tuple[SeatSummary, SeatSummary]:
        return self.a, self.b

    @property
    def winning_seat(self) -> SeatSummary | None:
        return self.seats[self.winner.place] if self.winner else None

    @property
    def is_playable(self) -> bool:
        return self.state in PLAYABLE

    @property
    def is_waiting(self) -> bool:
        return self.state == State.WAITING

    @property
    def is_ready(self) -> bool:
        return self.state == State.READY

    @property
    def is_live(self) -> bool:
        return self.status is Status.LIVE

    @property
    def is_called(self) -> bool:
        return self.status is Status.CALLED

    @property
    def is_reported(self) -> bool:
        """Returns whether it has a result that does not count yet, disputed or not."""
        return self.status in (Status.REPORTED, Status.DISPUTED)

    @property
    def is_half_played(self) -> bool:
        """Returns whether it has a running score, whether or not anybody is playing now."""
        return self.state == State.LIVE and not self.awaits_confirmation

    @property
    def is_done(self) -> bool:
        return self.state == State.DONE

    @property
    def is_bye(self) -> bool:
        return self.state == State.BYE

    @property
    def is_walkover(self) -> bool:
        return self.is_done and self.ending == Ending.WALKOVER

    @property
    def is_annulled(self) -> bool:
        return self._has_a_pair_left and any(seat.entrant_id in self.stage.annulled_pairs for seat in self.seats)

    @property
    def venue(self) -> str:
        return shown_venue(self.stored_venue)

    @property
    def was_at(self) -> datetime | None:
        """Returns the date that it has been moved from, until it is played."""
        was_at: datetime | None = self._value("was_at")
        is_moved = was_at and (was_at, self._value("had_hour")) != self._date
        return was_at if is_moved and self._is_to_come else None

    @property
    def was_venue(self) -> str:
        """Returns the venue that it has been moved from, until it is played."""
        was: str = self._value("was_venue")
        return shown_venue(was) if was and was != self.stored_venue and self._is_to_come else ""

    @property
    def _is_to_come(self) -> bool:
        return self.state in UNFINISHED and not self.awaits_confirmation

    @property
    def moved_from(self) -> str:
        """Returns what its date and venue were, in words, for those of them that have changed."""
        if not (was_at := self.was_at):
            return self.was_venue
        with timezone.override(self.stage.tournament.zone):
            return " · ".join(filter(None, [day_and_time(was_at, self._value("had_hour")), self.was_venue]))

    @property
    def call(self) -> str:
        """Returns a value that is new each time that it is called to a table, or nothing while it is not called."""
        is_called = self.is_called and self.called_at
        return f"{self.id}-{self.table}-{self.a.number}-{self.b.number}" if is_called else ""

    @property
    def has_begun(self) -> bool:
        """Returns whether the match has begun or ended. Its sides and its round can then no longer change."""
        return self.has_games or self.is_suspended

    @property
    def when(self) -> str:
        """Returns the match's date in words, in its tournament's time zone, or "" if it has none."""
        if self.starts_at is None:
            return ""
        with timezone.override(self.stage.tournament.zone):
            return day_and_time(self.starts_at, self.has_hour)

    @property
    def has_games(self) -> bool:
        return self.state in (State.LIVE, State.DONE)

    @property
    def table_name(self) -> str:
        """Returns the name of the table that the match is at, or has been called to."""
        is_there = self.table and self.status not in (Status.DONE, Status.OVERDUE)
        return _("Table %(number)s") % {"number": self.table} if is_there else ""

    @property
    def games_name(self) -> str:
        """Returns what its game calls the parts of a match."""
        return _(self.stage.tournament.engine.vocabulary.games)

    @property
    def shown_number(self) -> int:
        """Returns the number that readers know it by. `number` is its place in the draw, where byes count too."""
        return self.stage.shown_number(self.number)

    @property
    def label(self) -> str:
        return self.stage.match_label(self.number)

    @property
    def number_name(self) -> str:
        return "" if self.is_bye else _("No. %(number)s") % {"number": self.label}

    @property
    def status_name(self) -> str:
        """Returns its status in a word or two, or nothing where its table, date or result says it."""
        return _("Annulled") if self.is_annulled else status_name(self.status, is_suspended=self.is_suspended)

    @property
    def remark(self) -> str:
        """Returns its status, with how it ended or when it is due."""
        if self.is_done:
            return self.status_name or self.ending_name
        is_dated = self.fixture_at and (self.is_postponed or not self.has_begun)
        return " · ".join(
            filter(None, [self.status_name, self.when if is_dated or self.status is Status.SCHEDULED else ""])
        )

    @property
    def shown(self) -> object:
        """Returns a value that changes whenever anything that a page can show of the match does."""
        is_to_come = self.starts_at and (self.starts_at > self.clock.now, self.starts_at >= self.clock.tomorrow)
        timing = self.match_clock, self.wait_before_play
        return self._values, timing, self.title, self.status, self.is_annulled, self.starts_at, is_to_come, self.venue

    @property
    def ending_name(self) -> str:
        return game_words(self.stage.tournament.game).ending(self.ending)

    @property
    def round_name(self) -> str:
        two_sided = self.stage.system.has_losers_side
        return round_name(
            self.section, self.round, self.rounds_left, two_sided=two_sided, in_league=self.stage.is_league
        )

    @property
    def group_name(self) -> str:
        return group_name(self.group, self.group_given)

    @property
    def title(self) -> str:
        """Returns where the match stands in the event: "Consolation · Semifinal", "Group B · Round 2"."""
        if self.stage.group_count > 1:
            return f"{self.group_name} · {self.round_name}"
        is_plain = self.stage.role == Stage.Role.MAIN and not self.stage.name
        return self.round_name if is_plain else f"{self.stage} · {self.round_name}"

    def __str__(self) -> str:
        a, b = (told_apart(seat, self.stage.tournament) for seat in self.seats)
        return f"{self.title}: {a} – {b}"


def walkover_games(rules: Rules, winner: Side | None) -> Score:
    """Returns the score in games of a walkover that no log holds: a withdrawal's, or a Swiss bye's."""
    return with_value((0, 0), winner, rules.games_for_walkover) if winner else (0, 0)

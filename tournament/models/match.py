from typing import Any

from django.db import models
from django.urls import reverse

from rules_engine.options import Rules
from tournament.formats.plan import Origin, Section, Source
from tournament.formats.resolve import Gap, Seat, State
from tournament.models.entrant import Entrant
from tournament.models.privacy import Holds, private, public
from tournament.models.stage import Group, Round, Stage
from tournament.models.tournament import Table, Tournament

# What a match is given when it goes back to the queue, or is postponed. Its next call starts afresh.
OFF_ITS_TABLE = {
    **{"table": None, "called_at": None, "pairs_are_present": False},
    **{"clock_started_at": None, "clock_paused_at": None, "clock_added_seconds": 0},
}


class Match(models.Model):
    # Here and on `Slot`, a reference that leads a wider index has none of its own: a large draw fills every one.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches", db_index=False)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="matches", db_index=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="matches")
    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    number = models.PositiveIntegerField()  # within the stage; a feeder's is lower
    section = public(models.CharField(max_length=16, default=Section.MAIN.value), Holds.CODE)
    # In an elimination stage, how many rounds of its section follow: 0 is the final, 1 a semifinal.
    rounds_left = models.PositiveIntegerField(null=True, blank=True)
    is_final = models.BooleanField(default=False)
    is_draft = models.BooleanField(default=True)  # only organizers see it, and nobody scores it

    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="matches")
    # The table that it lost on reopening, whose judge can still score it.
    former_table = models.PositiveIntegerField(null=True, blank=True)
    called_at = models.DateTimeField(null=True, blank=True)
    # What the desk did to its clock; see `MatchClock`. With no start of its own, a clock may run from the call.
    clock_started_at = models.DateTimeField(null=True, blank=True)
    clock_paused_at = models.DateTimeField(null=True, blank=True)
    clock_added_seconds = models.IntegerField(default=0)  # pauses that have ended included
    pairs_are_present = models.BooleanField(default=False)  # the desk has said so, since its call
    is_postponed = models.BooleanField(default=False)
    starts_at = models.DateTimeField(null=True, blank=True)  # where it differs from its round's
    has_hour = models.BooleanField(default=True)  # or else `starts_at` is the start of its day
    # Where it differs from its round's, or its home pair's.
    venue = public(models.CharField(max_length=120, blank=True), Holds.VENUE)
    # The date and the venue that it was first published with, if it has moved from them.
    was_at = models.DateTimeField(null=True, blank=True)
    had_hour = models.BooleanField(default=True)
    was_venue = public(models.CharField(max_length=120, blank=True), Holds.VENUE)
    is_resumed = models.BooleanField(default=False)  # back in the queue, though its round is closed or its day far off
    voidings = models.PositiveIntegerField(default=0)  # each one starts a new score sheet
    scored_at = models.DateTimeField(null=True, blank=True)  # when its log was last written
    ended_at = models.DateTimeField(null=True, blank=True)  # when the result in its log came to count
    # What a pair says against the reported result. It goes when that result changes, or both pairs agree.
    dispute = private(models.CharField(max_length=500, blank=True), Holds.TEXT)
    # The id by which people's calendars know it, if that is not its own: it replaced a match of the same pairs.
    calendar_id = models.PositiveBigIntegerField(null=True, blank=True)

    # What follows from the seats and the log. `tanteo verify` works all of it out again.
    state = public(models.CharField(max_length=8, default=State.WAITING.value), Holds.CODE)
    winner = public(models.CharField(max_length=1, blank=True), Holds.CODE)
    has_play = models.BooleanField(default=False)
    # The log's; empty for a walkover that a withdrawal gave.
    ending = public(models.CharField(max_length=12, blank=True), Holds.CODE)
    is_suspended = models.BooleanField(default=False)
    awaits_confirmation = models.BooleanField(default=False)  # its players ended it, and the desk has not agreed yet
    score_a = models.PositiveIntegerField(default=0)
    score_b = models.PositiveIntegerField(default=0)
    games_a = models.PositiveIntegerField(default=0)
    games_b = models.PositiveIntegerField(default=0)
    points_a = models.PositiveIntegerField(default=0)
    points_b = models.PositiveIntegerField(default=0)
    warning_count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "number"], name="one_match_a_number")]
        indexes = [
            models.Index(fields=["tournament", "state"], name="match_by_state"),
            models.Index(fields=["stage", "state"], name="match_by_stage_state"),
        ]

    def __str__(self) -> str:
        return f"{self.stage_id}/{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.tournament.slug, self.pk])

    @property
    def judges_table(self) -> int | None:
        """Returns the number of the table whose judge may score it."""
        return self.table.number if self.table else self.former_table

    @property
    def rules(self) -> Rules:
        return self.stage.rules(final=self.is_final, rounds_left=self.rounds_left)


class Slot(models.Model):
    """Stores one side of a match: where its pair comes from, and who that is now."""

    class Forfeit(models.TextChoices):
        """Says that this side gave its match up with no log entry: its pair had withdrawn, or no pair reached it."""

        UNDOABLE = "undoable"  # with the withdrawal
        FINAL = "final"  # the pair has come back since, and the walkover stands

    match = models.ForeignKey(Match, models.CASCADE, related_name="slots", db_index=False)
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="slots", db_index=False)
    side = public(models.CharField(max_length=1), Holds.CODE)
    origin = public(models.CharField(max_length=16), Holds.CODE)
    source_number = models.PositiveIntegerField(default=0)
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, blank=True, related_name="slots")
    gap = public(models.CharField(max_length=8, blank=True), Holds.CODE)  # why there is no entrant
    forfeit = public(models.CharField(max_length=8, choices=Forfeit, blank=True), Holds.CODE)
    # Who played: {"name", "players"}, as recorded, or as they were when the match ended if a substitute has come in
    # since. The name is empty unless the pair's has changed. A record adds "stood_in": the places of its substitutes.
    lineup: Any = public(models.JSONField(null=True, blank=True), Holds.NAMES)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "side"], name="one_slot_a_side"),
            models.CheckConstraint(
                condition=models.Q(entrant__isnull=False, gap="")
                | (models.Q(entrant__isnull=True) & ~models.Q(gap="")),
                name="slot_has_an_entrant_or_a_gap",
            ),
        ]
        indexes = [models.Index(fields=["stage", "source_number"], name="slot_by_source")]

    def __str__(self) -> str:
        return f"{self.match_id}{self.side}"

    @property
    def source(self) -> Source:
        return Source(Origin(self.origin), self.source_number)

    @property
    def seat(self) -> Seat:
        return self.entrant_id or Gap(self.gap)

    @seat.setter
    def seat(self, seat: Seat) -> None:
        self.entrant_id, self.gap = (None, seat.value) if isinstance(seat, Gap) else (seat, "")

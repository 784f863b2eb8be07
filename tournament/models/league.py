"""Stores what a league's secretary and its pairs decide between matches."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.models.entrant import Entrant
from tournament.models.match import Match
from tournament.models.privacy import Holds, private, public
from tournament.models.stage import Stage
from tournament.models.tournament import Tournament


class Adjustment(models.Model):
    """Stores wins, games or league points that are added to a pair's in one stage's table, or taken from them."""

    class Figure(models.TextChoices):
        WINS = "wins", _("Wins")
        GAMES_WON = "games_won", _("Games won")
        LEAGUE_POINTS = "league_points", _("League points")

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="adjustments")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="adjustments")
    figure = public(models.CharField(max_length=16, choices=Figure), Holds.CODE)
    amount = models.IntegerField()
    reason = public(models.CharField(max_length=200), Holds.TEXT)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.figure}"


class DateProposal(models.Model):
    """Stores a new date that one pair asks for, until its rival answers.

    It holds only while that pair is in the match.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="proposals", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="proposals")
    starts_at = models.DateTimeField()
    venue = private(models.CharField(max_length=120, blank=True), Holds.VENUE)
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match"], name="one_proposal_a_match")]

    def __str__(self) -> str:
        return str(self.starts_at)


class CancelledFixture(models.Model):
    """Stores a dated match that a pair no longer has, so that its calendar file cancels the event.

    It is not exported.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="cancelled_fixtures")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="cancelled_fixtures")
    rival = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="+")
    calendar_id = models.PositiveBigIntegerField()
    starts_at = models.DateTimeField()
    has_hour = models.BooleanField(default=True)

    def __str__(self) -> str:
        return str(self.starts_at)

from collections.abc import Sequence

from django.db import models
from django.urls import reverse

from tournament.models.privacy import Holds, private, public
from tournament.models.tournament import Tournament
from tournament.rosters.names import MAX_PAIR_NAME, players_of


class Entrant(models.Model):
    """Stores a pair. Its phone, e-mail and identity document are for the organizer's eyes alone."""

    class Status(models.TextChoices):
        ENTERED = "entered"
        APPLIED = "applied"  # signed up, and waits for approval
        WAITING = "waiting"  # signed up past the cap
        SINGLE = "single"  # one player, who waits for a partner

    AWAITING_APPROVAL = (Status.APPLIED, Status.WAITING)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()  # fixed once it is in a published draw
    seed = models.PositiveIntegerField()  # its place in the list; lower is stronger
    name = public(models.CharField(max_length=MAX_PAIR_NAME), Holds.NAMES)
    players = public(models.JSONField(default=list), Holds.NAMES)
    substitutes = public(models.JSONField(default=list), Holds.NAMES)
    club = public(models.CharField(max_length=80, blank=True), Holds.TEXT)
    # Its name, for a stage whose groups are given.
    group = public(models.CharField(max_length=60, blank=True), Holds.TEXT)
    # Where it plays at home in a league, and when: a weekday from 0 for Monday, and "21:30".
    venue = public(models.CharField(max_length=120, blank=True), Holds.VENUE)
    home_day = models.PositiveSmallIntegerField(null=True, blank=True)
    home_hour = public(models.CharField(max_length=5, blank=True), Holds.CODE)
    phone = private(models.CharField(max_length=80, blank=True), Holds.CONTACT)
    document = private(models.CharField(max_length=80, blank=True), Holds.CONTACT)
    email = private(models.CharField(max_length=254, blank=True), Holds.CONTACT)
    status = public(models.CharField(max_length=10, choices=Status, default=Status.ENTERED), Holds.CODE)
    checked_in = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)
    paid_alone = models.PositiveSmallIntegerField(default=0)  # player 1 or 2, if only that one has paid
    withdrawn = models.BooleanField(default=False)
    # In a historical tournament: its place, and those of the `RECORD_COLUMNS` that its final table gave.
    final_place = models.PositiveIntegerField(null=True, blank=True)
    final_record = public(models.JSONField(default=dict, blank=True), Holds.CODE)

    class Meta:
        ordering = ["seed", "number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("pair", args=[self.tournament.slug, self.number])

    @property
    def is_on_the_waiting_list(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def players_paid(self) -> list[bool]:
        return [self.paid or self.paid_alone == player for player in (1, 2)]

    @players_paid.setter
    def players_paid(self, paid: Sequence[bool]) -> None:
        self.paid, self.paid_alone = all(paid), paid.index(True) + 1 if sum(paid) == 1 else 0

    @property
    def known_players(self) -> list[str]:
        """Returns the players that are listed, or else the two that the pair's name seems to hold."""
        return list(players_of(self.name, self.players))

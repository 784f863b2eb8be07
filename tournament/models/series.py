"""Stores a series and its people. The names typed in each tournament stay its record: these rows say who is who."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournament.models.entrant import Entrant
from tournament.models.privacy import Holds, private, public
from tournament.models.tournament import first_revision
from tournament.rosters.names import MAX_PAIR_NAME


class Series(models.Model):
    slug = public(models.SlugField(max_length=60, unique=True), Holds.ADDRESS)
    name = public(models.CharField(max_length=120), Holds.TEXT)
    game = public(models.CharField(max_length=20, blank=True), Holds.CODE)  # counts only while it has no tournament
    owners = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="series")
    points = public(models.JSONField(default=list), Holds.CODE)  # for each final place, from the first
    best_of = models.PositiveIntegerField(null=True, blank=True)  # how many of a season's tournaments count
    # Raised by every change to it, its players or its clubs: that write is its lock.
    revision = models.PositiveBigIntegerField(default=first_revision)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.slug])

    def present_game(self) -> str:
        """Returns its tournaments' game or, if it has none, the one that it was started with, if any."""
        return self.tournaments.values_list("game", flat=True).first() or self.game


class Identity(models.Model):
    """Stands for all the names that are written alike in a series, until an organizer says otherwise."""

    key = private(models.TextField(), Holds.NAMES)  # `identity_key` of the name
    # The fullest that was ever typed, perhaps in private.
    name = public(models.CharField(max_length=MAX_PAIR_NAME), Holds.NAMES)
    # Shown in place of the commonest spelling.
    chosen_name = public(models.CharField(max_length=MAX_PAIR_NAME, blank=True), Holds.NAMES)
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # The keys of those that it is not to be suggested with again.
    unlike = private(models.JSONField(default=list), Holds.NAMES)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class Player(Identity):
    series = models.ForeignKey(Series, models.CASCADE, related_name="players")
    is_namesake = models.BooleanField(default=False)  # another of the same name, who is only where `Split`s say
    # A namesake of whom nothing is decided yet, and who is wherever the matches say: see `tell_apart`.
    is_automatic = models.BooleanField(default=False)
    is_hidden = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["series", "key"], condition=models.Q(is_namesake=False), name="one_player_a_name"
            )
        ]


class Club(Identity):
    series = models.ForeignKey(Series, models.CASCADE, related_name="clubs")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "key"], name="one_club_a_name")]


class Split(models.Model):
    """Says that a name in one pair is this player's: a namesake's, or the first's if an organizer was asked."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="splits")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="splits")
    key = private(models.TextField(), Holds.NAMES)

    def __str__(self) -> str:
        return self.key

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules_engine.options import RULES_VERSION
from tournament.models import Match, Tournament
from tournament.models.privacy import Holds, private, public

MAX_ENTRIES = 5000
MAX_LINE = 500
MAX_CLIENT_ID = 64


class Sheet(models.Model):
    """Holds one log. A friendly has no match; a match that is reseated or voided gets a new sheet."""

    class Keeper(models.TextChoices):
        JUDGE = "judge"  # players must take it over before they write
        TAKEN = "taken"  # they have, and no judge has taken it back

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    tournament = models.ForeignKey(Tournament, models.PROTECT, null=True, blank=True, related_name="sheets")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="sheets")
    seating = public(models.CharField(max_length=60, blank=True), Holds.CODE)  # which pairs, after how many voidings
    game = public(models.CharField(max_length=20), Holds.CODE)
    name_a = public(models.CharField(max_length=170), Holds.NAMES)  # as they were when it was opened
    name_b = public(models.CharField(max_length=170), Holds.NAMES)
    options = public(models.JSONField(null=True, blank=True), Holds.CODE)  # every one, frozen at the first entry
    rules_version = models.PositiveIntegerField(default=RULES_VERSION)
    agreed_options = public(models.JSONField(default=dict), Holds.CODE)
    agreed_text = public(models.CharField(max_length=MAX_LINE, blank=True), Holds.TEXT)
    # The judge who took both pairs' assent.
    agreed_before = public(models.CharField(max_length=150, blank=True), Holds.NAMES)
    agreed_at = models.DateTimeField(null=True, blank=True)
    length = models.PositiveIntegerField(default=0)  # of its log
    # For statistics, counted from the log when the match ends.
    tallies = public(models.JSONField(null=True, blank=True), Holds.CODE)
    kept_by_players = models.BooleanField(default=False)  # they wrote on it, and the desk has not confirmed it since
    keeper = public(models.CharField(max_length=5, choices=Keeper, blank=True), Holds.CODE)
    # Of a result that the desk has yet to confirm: the sides that stand by it, the first having reported it.
    vouched_by = public(models.CharField(max_length=2, blank=True), Holds.CODE)
    holder = private(models.CharField(max_length=32, blank=True), Holds.CODE)  # the tablet that scores it
    holder_name = private(models.CharField(max_length=150, blank=True), Holds.TEXT)
    last_contact = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seating"], name="one_sheet_a_seating")]

    def __str__(self) -> str:
        return f"{self.name_a} – {self.name_b}"

    def get_absolute_url(self) -> str:
        return reverse("tablet", args=[self.key])


class LogEntry(models.Model):
    """Stores one row of a log. The database itself refuses to change or delete one."""

    class Action(models.TextChoices):
        ENTER = "enter"
        VOID = "void"
        AMEND = "amend"
        INSERT = "insert"  # before its target

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="log")
    position = models.PositiveIntegerField()  # from 1
    # The sender's own; one tap may add several rows.
    client_id = private(models.CharField(max_length=MAX_CLIENT_ID), Holds.CODE)
    action = public(models.CharField(max_length=6, choices=Action, default=Action.ENTER), Holds.CODE)
    target = models.PositiveIntegerField(null=True, blank=True)  # the position of the row that a correction is about
    line = public(models.TextField(blank=True), Holds.TEXT)  # in the acta's notation
    author = public(models.CharField(max_length=150), Holds.NAMES)  # but for a login: see `public_signature`
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["sheet", "position"], name="one_row_a_position")]
        indexes = [models.Index(fields=["sheet", "client_id"], name="row_by_client_id")]

    def __str__(self) -> str:
        return self.line


class Exemption(models.Model):
    """Lets one transaction change an append-only table. It is deleted before that ends, so no other ever sees it."""

    trigger = public(models.CharField(max_length=60), Holds.CODE)

    def __str__(self) -> str:
        return self.trigger


class Tablet(models.Model):
    """Records a device that judges in a tournament, as it last told the desk.

    It is of one install, and not exported.
    """

    class Engine(models.TextChoices):
        READY = "ready"  # it can score with no connection
        FRAGILE = "fragile"  # ready, but its browser has not promised to keep unsent taps
        LOADING = "loading"
        NONE = "none"  # its browser is too old, or cannot store
        STOPPED = "stopped"  # it has taps that it will not send until its judge decides

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tablets")
    device = private(models.CharField(max_length=32), Holds.CODE)
    judge = private(models.CharField(max_length=150), Holds.TEXT)
    engine = private(models.CharField(max_length=7, choices=Engine, default=Engine.LOADING), Holds.CODE)
    last_contact = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "device"], name="one_row_a_tablet")]

    def __str__(self) -> str:
        return self.judge

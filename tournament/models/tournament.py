import secrets
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from rules_engine.game import Game
from rules_engine.games import GAMES
from rules_engine.options import Rules
from tournament.models.privacy import Holds, private, public
from tournament.models.settings import setting
from tournament.rosters.names import search_key

MAX_TABLES = 2048
MAX_MINUTES = 600
MAX_FEE_CENTS = 999_999_999
MAX_VENUE_CONTACTS = 12000
DATETIME_SETTINGS = ("starts_at", "signup_closes_at")


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


def first_revision() -> int:
    """Returns a random first revision.

    It is far from any other tournament's, so that a page left open notices when another takes over its address.
    """
    return 1 + secrets.randbelow(2**48)


class Tournament(models.Model):
    class Phase(models.IntegerChoices):
        LIVE = 0
        UPCOMING = 1
        FINISHED = 2

    class ScoredBy(models.TextChoices):
        DESK = "desk", _("I do, from paper")
        PLAYERS = "players", _("The players, on their phones")
        JUDGES = "judges", _("Judges, with a tablet or a phone")

    slug = public(models.SlugField(max_length=60, unique=True), Holds.ADDRESS)
    game = public(models.CharField(max_length=20), Holds.CODE)
    owners = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="tournaments")
    # Its series' owners are its owners too.
    series = models.ForeignKey("Series", models.SET_NULL, null=True, blank=True, related_name="tournaments")
    season = public(models.CharField(max_length=30, blank=True), Holds.TEXT)

    name = setting(public(models.CharField(max_length=120), Holds.TEXT), _("Name"), is_copied=False)
    is_public = setting(
        models.BooleanField(default=True),
        _("Anybody can follow it"),
        _("Otherwise only its organizers and judges can see it."),
    )
    is_listed = setting(
        models.BooleanField(default=True),
        _("List it on the home page, in its series and in search engines"),
        _("Otherwise only those who have its link will find it."),
    )
    calls_by_itself = setting(
        models.BooleanField(default=True), _("Call the next match by itself when a table comes free")
    )
    # Empty until it is answered. It chooses what the desk offers, and shuts out no judge.
    scored_by = setting(
        public(models.CharField(max_length=8, blank=True), Holds.CODE),
        _("Who keeps score?"),
        _("Choosing the players switches their private links on. Changing to another answer switches them off."),
        offers=lambda: Tournament.ScoredBy.choices,
        as_radio=True,
    )
    players_keep_score = setting(
        models.BooleanField(default=False),
        _("Players keep score, from their pair's private link or their table's QR code"),
        _("A result has to be confirmed before it counts. The links are under Pairs, and table cards under Print."),
    )
    two_pairs_suffice = setting(
        models.BooleanField(default=False),
        _("A result that both pairs agree on counts without the desk"),
        _("Those that are waiting now still need your Confirm."),
        form="pair_links",
    )
    shows_chances = setting(
        models.BooleanField(default=True),
        _("Show the public each pair's chances in a live match"),
        _("Judges' tablets never show them."),
    )
    grace_minutes = setting(
        models.PositiveIntegerField(null=True, blank=True),
        _("Minutes of grace for a late pair"),
        _("A called match then shows how long it has waited. Leave it empty if lateness is not punished."),
        most=MAX_MINUTES,
    )
    language = setting(
        public(models.CharField(max_length=8, default="es"), Holds.CODE),
        _("Language for visitors whose browser asks for none of ours"),
        offers=lambda: settings.LANGUAGES,
    )
    time_zone = setting(
        public(models.CharField(max_length=64, default="UTC"), Holds.CODE), _("Time zone"), offers=_time_zones
    )
    preset = setting(public(models.CharField(max_length=30), Holds.CODE), _("Rules"), form="by_hand")
    options = setting(public(models.JSONField(default=dict), Holds.CODE), _("Rules"), form="by_hand")  # over the preset
    open_options = setting(
        public(models.JSONField(default=list), Holds.CODE),
        _("Two pairs may agree to change, for their own match"),
        form="by_hand",
    )
    signup_is_open = setting(
        models.BooleanField(default=False), _("Pairs can sign up on the public page"), form="signup", is_copied=False
    )
    signup_cap = setting(
        models.PositiveIntegerField(null=True, blank=True),
        _("Places"),
        _("Pairs past this number go on a waiting list. Leave it empty for no limit."),
        form="signup",
        least=2,
    )
    signup_closes_at = setting(
        models.DateTimeField(null=True, blank=True),
        _("Sign-up closes"),
        _("Leave it empty to close it yourself."),
        form="signup",
        is_copied=False,
    )
    starts_at = setting(
        models.DateTimeField(null=True, blank=True),
        _("When it begins"),
        _("With 00:00, only the day is shown."),
        form="event",
        is_copied=False,
    )
    venue = setting(
        public(models.CharField(max_length=120, blank=True), Holds.TEXT), _("Where it is played"), form="event"
    )
    venue_contacts = setting(
        private(models.TextField(max_length=MAX_VENUE_CONTACTS, blank=True), Holds.CONTACT),
        _("Venues' phones"),
        _("Only the organizers see them. A phone or an e-mail address that is typed in a venue is moved here."),
        form="event",
        is_copied=False,
    )
    description = setting(
        public(models.TextField(max_length=4000, blank=True), Holds.TEXT),
        _("Description"),
        _(
            "For **bold**, put two asterisks on each side. For a list, begin each line with a dash. "
            "A link goes like this: [its text](https://example.org)."
        ),
        form="event",
    )
    fee_cents = setting(
        models.PositiveIntegerField(null=True, blank=True),
        _("Fee"),
        _("The desk adds up what has been paid. With 0, entry is shown as free."),
        form="event",
        most=MAX_FEE_CENTS,
    )
    fee_is_per_player = setting(
        models.BooleanField(default=False), _("Each player pays it, and not each pair"), form="event"
    )
    currency = setting(public(models.CharField(max_length=8, blank=True), Holds.TEXT), _("Currency"), form="event")
    prizes = setting(
        public(models.TextField(max_length=600, blank=True), Holds.TEXT),
        _("Prizes"),
        _("One on each line. A share of the fees, such as “1: 50%”, is shown with its sum."),
        form="event",
    )
    contact = setting(
        public(models.CharField(max_length=120, blank=True), Holds.TEXT),
        _("Contact"),
        _("Whoever can see the tournament will see this."),
        form="event",
    )
    terms = setting(
        public(models.TextField(max_length=12000, blank=True), Holds.TEXT),
        _("Terms of entry"),
        _("Who may enter, and on what conditions. Bold, lists and links work as in the description."),
        form="event",
    )
    announcement = setting(
        public(models.CharField(max_length=300, blank=True), Holds.TEXT),
        _("Announcement on the hall's screen and the public page"),
        form="desk",
        is_copied=False,
    )

    is_archived = models.BooleanField(default=False)
    is_suspended = models.BooleanField(default=False)  # by the site's owner. It is then never public
    was_public = models.BooleanField(default=False)  # it will be again, when its suspension is lifted
    suspended_with = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The home page sorts and searches by these two, which `refresh_listing` derives.
    phase = models.PositiveSmallIntegerField(choices=Phase, default=Phase.UPCOMING)
    search_text = private(models.TextField(blank=True), Holds.CODE)
    # A past edition that is known by its pairs' final places alone. Its one stage is never drawn.
    is_historical = models.BooleanField(default=False)
    is_example = models.BooleanField(default=False)  # the demo made it, so it sends no mail
    wiped_at = models.DateTimeField(null=True, blank=True)  # when its pairs' private details last were
    # The address in the QR codes last printed.
    printed_origin = private(models.CharField(max_length=200, blank=True), Holds.CODE)
    # The same for each page of codes, by its route's name.
    printed_origins = private(models.JSONField(default=dict, blank=True), Holds.CODE)
    last_entrant_number = models.PositiveIntegerField(default=0)  # a removed pair's number is not given again
    # Raised by every change: that write is the tournament's lock, and pages poll with it.
    revision = models.PositiveBigIntegerField(default=first_revision)
    # Raised by every change but a score moving within a game, for pages that show no such score.
    outline_revision = models.PositiveBigIntegerField(default=first_revision)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.slug])

    @property
    def engine(self) -> Game[Any]:
        return GAMES[self.game]

    @property
    def rules(self) -> Rules:
        return self.engine.rules(self.preset, self.options)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_on_lists(self) -> bool:
        return self.is_public and self.is_listed

    @property
    def audience_note(self) -> str:
        """Returns the word that tells an organizer why it is on no list, if it is on none."""
        if self.is_suspended:
            return pgettext("a tournament", "suspended")
        return "" if self.is_on_lists else gettext("unlisted") if self.is_public else gettext("private")

    @property
    def takes_signups(self) -> bool:
        is_in_time = self.signup_closes_at is None or timezone.now() < self.signup_closes_at
        return self.signup_is_open and is_in_time and not self.is_archived

    @property
    def has_tables(self) -> bool:
        return self.tables.filter(in_use=True).exists()

    @cached_property
    def has_a_calendar(self) -> bool:
        """Returns whether the tournament seems to be played over days: it has dates, or its pairs play at no table."""
        is_dated = models.Q(starts_at__isnull=False, is_postponed=False) | models.Q(round__starts_at__isnull=False)
        has_no_hall = self.players_keep_score and not self.has_tables
        return has_no_hall or self.matches.filter(is_dated).exists()

    def club_keys(self) -> dict[int, str]:
        """Returns each entrant's club, spelled so that "El Pilar" and "el pilar" are one."""
        return {pk: search_key(club) for pk, club in self.entrants.values_list("pk", "club")}


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    in_use = models.BooleanField(default=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_table_a_number")]

    def __str__(self) -> str:
        return str(self.number)


class AuditEvent(models.Model):
    """Records one decision of an organizer. Rows are only ever added."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="events")
    actor = private(models.CharField(max_length=150), Holds.TEXT)
    action = private(models.CharField(max_length=40), Holds.CODE)
    details = private(models.JSONField(default=dict), Holds.TEXT)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.action

"""Ways in. None is stored in the clear: a token is kept as a digest, and a link is derived from the secret key."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tournament.models.entrant import Entrant
from tournament.models.privacy import Holds, private, public
from tournament.models.tournament import Tournament

# What a pair's link is given when its mails stop.
NO_EMAIL = {"email": "", "email_language": "", "is_email_confirmed": False}


def new_nonce() -> str:
    return secrets.token_hex(8)


def link_secret(purpose: str, identity: object, nonce: str) -> str:
    signature = salted_hmac(f"tanteo.{purpose}", f"{identity}:{nonce}", algorithm="sha256").hexdigest()[:28]
    return f"{identity}-{signature}"


class JudgeLink(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="judge_links")
    name = private(models.CharField(max_length=60), Holds.TEXT)
    tables = private(models.JSONField(default=list), Holds.CODE)  # their numbers; empty for every match
    # A delegate's: the name of the group whose matches it is limited to, or the letter of one that has no name.
    group = private(models.CharField(max_length=60, blank=True), Holds.TEXT)
    for_players = models.BooleanField(default=False)  # a table's own code, whose results the desk confirms
    # A new one ends the old link and its sessions.
    generation = private(models.CharField(max_length=16, default=new_nonce), Holds.CODE)
    is_revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("judge_link", args=[self.secret])

    @property
    def secret(self) -> str:
        return link_secret("judge", self.pk, self.generation)


class PairLink(models.Model):
    """Lets a pair in, to its own matches alone."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="links", db_index=False)
    # A new one ends the old link and its sessions.
    generation = private(models.CharField(max_length=16, default=new_nonce), Holds.CODE)
    is_revoked = models.BooleanField(default=False)
    # Where the pair has asked to be told of its matches. Those mails hold the link, so the address ends with it.
    email = private(models.CharField(max_length=254, blank=True), Holds.CONTACT)
    email_language = private(models.CharField(max_length=8, blank=True), Holds.CODE)
    is_email_confirmed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant"], name="one_link_a_pair")]

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("pair_link", args=[self.secret])

    @property
    def secret(self) -> str:
        return link_secret("pair", self.pk, self.generation)

    @property
    def email_secret(self) -> str:
        """Returns what confirms its present address, or stops the mails to it. It opens nothing else."""
        return link_secret("pair-email", self.pk, f"{self.generation}:{self.email}")


class Invitation(models.Model):
    """Lets one person become an organizer, and share the `tournament` or `series` that it names."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, blank=True, related_name="invitations")
    series = models.ForeignKey("Series", models.CASCADE, null=True, blank=True, related_name="invitations")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations")
    generation = private(models.CharField(max_length=16, default=new_nonce), Holds.CODE)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.secret])

    @property
    def secret(self) -> str:
        return link_secret("invitation", self.pk, self.generation)


class ApiToken(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = private(models.CharField(max_length=60), Holds.TEXT)
    digest = private(models.CharField(max_length=64, unique=True), Holds.CODE)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class SiteSettings(models.Model):
    """Stores the settings of the whole site, in at most one row."""

    allows_friendlies = models.BooleanField(default=False)
    # The network adapter that QR codes name, and the address that it had when it was chosen.
    adapter = private(models.CharField(max_length=256, blank=True), Holds.CODE)
    adapter_host = private(models.CharField(max_length=45, blank=True), Holds.CODE)
    wifi_name = private(models.CharField(max_length=32, blank=True), Holds.TEXT)
    wifi_key = private(models.CharField(max_length=64, blank=True), Holds.CODE)
    terms = public(models.TextField(blank=True), Holds.TEXT)
    privacy_notice = public(models.TextField(blank=True), Holds.TEXT)

    def __str__(self) -> str:
        return "site"

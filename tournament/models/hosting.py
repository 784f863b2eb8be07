"""What only a site on the internet stores."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournament.models.access import link_secret, new_nonce
from tournament.models.privacy import Holds, private


class Registration(models.Model):
    """Stores an e-mail address until it is confirmed: for a new account, or for the `user` who wants it.

    It holds neither the address nor the name against anybody else, so nothing shows whether it was of any use.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="registrations")
    username = private(models.CharField(max_length=150, blank=True), Holds.TEXT)
    password = private(models.CharField(max_length=128, blank=True), Holds.CODE)  # hashed
    email = private(models.EmailField(), Holds.CONTACT)
    generation = private(models.CharField(max_length=16, default=new_nonce), Holds.CODE)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)

    def get_absolute_url(self) -> str:
        return reverse("confirm_address", args=[self.secret])

    @property
    def secret(self) -> str:
        return link_secret("registration", self.pk, self.generation)


class AbuseReport(models.Model):
    """Stores what a visitor has told the site's owner about a page, until they have dealt with it."""

    page = private(models.CharField(max_length=200, blank=True), Holds.TEXT)
    reason = private(models.TextField(max_length=2000), Holds.TEXT)
    contact = private(models.CharField(max_length=254, blank=True), Holds.CONTACT)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.page

from base64 import b64decode

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from tournament.models.privacy import Holds, public
from tournament.models.tournament import Tournament

MAX_STORED_BYTES = 450_000
MAX_ENCODED_LENGTH = MAX_STORED_BYTES * 4 // 3


class PictureFile(models.Model):
    """Stores the bytes of a picture, once for all who show it. They are in the database, so a backup has them."""

    digest = public(models.CharField(max_length=32, unique=True), Holds.CODE)
    # A PNG or a JPEG, in base 64.
    encoded = public(models.TextField(max_length=MAX_ENCODED_LENGTH), Holds.CODE)

    def __str__(self) -> str:
        return self.digest


class Picture(models.Model):
    """Stores a tournament's logo, a sponsor or a club's crest."""

    class Kind(models.TextChoices):
        LOGO = "logo"
        SPONSOR = "sponsor"
        CREST = "crest"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pictures")
    kind = public(models.CharField(max_length=10, choices=Kind), Holds.CODE)
    name = public(models.CharField(max_length=80, blank=True), Holds.TEXT)  # the sponsor's or the club's
    # Its file's. It is empty for a sponsor that has only its name.
    digest = public(models.CharField(max_length=32, blank=True, db_index=True), Holds.CODE)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "kind", "name"], name="one_picture_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.tournament.slug, self.digest])

    @cached_property
    def encoded(self) -> str:
        return PictureFile.objects.get(digest=self.digest).encoded if self.digest else ""

    @property
    def data(self) -> bytes:
        return b64decode(self.encoded)

    @property
    def media_type(self) -> str:
        return "image/png" if self.data.startswith(b"\x89PNG") else "image/jpeg"

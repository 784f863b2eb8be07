from base64 import b64decode

from django.db import models
from django.urls import reverse

from tournament.models.tournament import Tournament

MAX_STORED_BYTES = 450_000


class Picture(models.Model):
    """A tournament's logo, a sponsor or a club's crest. It is in the database, so whatever copies that has it."""

    class Kind(models.TextChoices):
        LOGO = "logo"
        SPONSOR = "sponsor"
        CREST = "crest"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pictures")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=80, blank=True)  # the sponsor's or the club's
    # Both are empty for a sponsor that has only its name.
    digest = models.CharField(max_length=32, blank=True)
    encoded = models.TextField(max_length=MAX_STORED_BYTES * 4 // 3, blank=True)  # a PNG or a JPEG, in base 64

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "kind", "name"], name="one_picture_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.tournament.slug, self.digest])

    @property
    def data(self) -> bytes:
        return b64decode(self.encoded)

    @property
    def media_type(self) -> str:
        return "image/png" if self.data.startswith(b"\x89PNG") else "image/jpeg"

from django.db import models

from tournament.models.privacy import Holds, private


class RateCount(models.Model):
    """Counts how often somebody has done something that is limited."""

    key = private(models.CharField(max_length=64, unique=True), Holds.CODE)  # a salted digest of who and what
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

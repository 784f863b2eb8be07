from django.db import models
from django.utils import timezone

from tournament.models.privacy import Holds, private


class FormReceipt(models.Model):
    """Stores what became of a form that was sent, so that sending it again gives the same answer and does nothing."""

    # A digest of the form's own id and all that it held.
    key = private(models.CharField(max_length=64, unique=True), Holds.CODE)
    location = private(models.TextField(blank=True), Holds.CODE)  # where it led; empty while it is being worked on
    notices = private(models.JSONField(default=list), Holds.TEXT)  # each [level, HTML]
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key

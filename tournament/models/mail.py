from django.db import models
from django.utils import timezone

from tournament.models.privacy import Holds, private


class Mail(models.Model):
    """Stores that a mail is to be sent, or was. It is written as it leaves, so no row holds a name or an address."""

    key = private(models.CharField(max_length=64, unique=True), Holds.CODE)  # a digest
    composer = private(models.CharField(max_length=200, blank=True), Holds.CODE)  # a function's dotted name
    arguments = private(models.JSONField(default=list), Holds.CODE)
    language = private(models.CharField(max_length=8, blank=True), Holds.CODE)
    due_at = models.DateTimeField(null=True, db_index=True)  # empty once it has gone, or never will
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key

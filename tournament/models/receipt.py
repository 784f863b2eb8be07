from django.db import models
from django.utils import timezone


class FormReceipt(models.Model):
    """What became of a form that was sent, so that sending it again gives the same answer and does nothing."""

    key = models.CharField(max_length=64, unique=True)  # a digest of the form's own id and all that it held
    location = models.TextField(blank=True)  # where it led; empty while it is being worked on
    notices = models.JSONField(default=list)  # each [level, HTML]
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key

"""Stores what an organizer has decided to take from other tournaments."""

from django.db import models

from tournament.models.privacy import Holds, private
from tournament.models.tournament import Tournament


class QualifierSource(models.Model):
    """Names another tournament, whose places give pairs a place in this one.

    Pairs go by their numbers, never by name.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sources", db_index=False)
    # No foreign key: an export carries these two, and a later tournament at the same address is not mistaken for it.
    slug = private(models.SlugField(max_length=60), Holds.CODE)
    source_created_at = models.DateTimeField()

    places = private(models.JSONField(default=list), Holds.TEXT)  # each {"table", "place", "into"}
    # What they were taken from: by table, its pairs in levels, the best first.
    tables = private(models.JSONField(default=dict), Holds.CODE)
    declined = private(models.JSONField(default=list), Holds.CODE)
    # For each tie that was settled here, its pairs in levels.
    rulings = private(models.JSONField(default=list), Holds.CODE)
    # Each {"pair" there, "entrant" here, "is_added" and not entered by hand}, with the group that it "moved_from".
    entered = private(models.JSONField(default=list), Holds.TEXT)
    # The stamp of later results that are not to be followed.
    kept = private(models.CharField(max_length=16, blank=True), Holds.CODE)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "slug", "source_created_at"], name="one_row_a_source")
        ]

    def __str__(self) -> str:
        return self.slug

"""Manages the folder in which the site keeps the zips that it has published."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from tournament.models import Series, Tournament


def copies_folder() -> Path:
    return Path(settings.DATA_DIR, "publishing")


def folder_of(event: Tournament | Series) -> Path:
    """Returns the folder of an event's zip.

    It is not named by the slug, which can pass to another organizer's event.
    """
    return copies_folder() / f"{event._meta.model_name}-{event.pk}-{event.created_at:%Y%m%d%H%M%S%f}"


def discard_copies(tournaments: Iterable[Tournament]) -> None:
    """Deletes those of these tournaments and their series. One that is being made loses its folder, and so fails."""
    events: set[Tournament | Series] = set()
    for tournament in tournaments:
        events.update(filter(None, [tournament, tournament.series]))
    for event in events:
        shutil.rmtree(folder_of(event), ignore_errors=True)

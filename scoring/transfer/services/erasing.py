"""Takes a whole tournament out of the database: the only way in which a log's rows ever go."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.db import DEFAULT_DB_ALIAS, transaction

from scoring.models import Exemption, LogEntry
from scoring.transfer.exports.layout import LISTS, ExportPart
from tournament.core.services.lock import write_lock
from tournament.core.services.picture_files import drop_picture_files
from tournament.models import AuditEvent, CancelledFixture, Picture, Split, Tournament

ROWS_A_SLICE = 2000
PICTURES_A_SLICE = 4
PAUSE_SECONDS = 0.02  # a lock that is taken again at once never reaches those who wait for it
# No export holds these, which refer to its pairs.
_UNLISTED = (ExportPart("splits", Split, path="entrant__tournament"), ExportPart("cancelled", CancelledFixture))


def rows_a_slice(part: ExportPart) -> int:
    """Returns how many of its rows can be stored or deleted while every judge waits."""
    return PICTURES_A_SLICE if part.model is Picture else ROWS_A_SLICE


def erase(tournament: Tournament) -> None:
    """Deletes a tournament that nobody can reach, a slice at a time. If it is cut short, it can be run again."""
    for part in (*_UNLISTED, *reversed(LISTS)):
        rows = part.model._default_manager.filter(**{part.path: tournament.pk})
        ids, size = list(rows.order_by("-pk").values_list("pk", flat=True)), rows_a_slice(part)
        for first in range(0, len(ids), size):
            _delete_slice(part, ids[first : first + size])
            if len(ids) > size:
                time.sleep(PAUSE_SECONDS)
    with write_lock():
        tournament.delete()


def _delete_slice(part: ExportPart, ids: list[int]) -> None:
    """Deletes by SQL: Django would load every row first."""
    rows, is_guarded = part.model._default_manager.filter(pk__in=ids), part.model in (LogEntry, AuditEvent)
    digests = list(rows.values_list("digest", flat=True)) if part.model is Picture else []
    with write_lock(), without_trigger(part.model._meta.db_table, "delete") if is_guarded else nullcontext():
        rows._raw_delete(DEFAULT_DB_ALIAS)
        drop_picture_files(digests)


@contextmanager
def without_trigger(table: str, change: str) -> Iterator[None]:
    """Lifts an append-only trigger within one transaction. Unlike dropping it, this holds up no other."""
    with transaction.atomic():
        exemption = Exemption.objects.create(trigger=f"{table}_no_{change}")
        yield
        exemption.delete()

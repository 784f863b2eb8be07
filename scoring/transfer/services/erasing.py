"""Takes a whole tournament out of the database: the only way in which a log's rows ever go."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.db import connection, transaction

from scoring.models import Exemption, LogEntry
from scoring.transfer.exports.layout import LISTS, Part
from tournament.core.services.picture_files import drop_picture_files
from tournament.models import AuditEvent, Picture, Split, Tournament

ROWS_A_SLICE = 2000
PICTURES_A_SLICE = 4


def rows_a_slice(part: Part) -> int:
    """Returns how many of its rows can be stored or deleted while every judge waits."""
    return PICTURES_A_SLICE if part.model is Picture else ROWS_A_SLICE


def erase(tournament: Tournament) -> None:
    """Deletes a tournament and all its rows.

    By SQL: Django would load every row first, while all judges wait. Call it under the lock.
    """
    digests = list(tournament.pictures.values_list("digest", flat=True))
    with ExitStack() as stack, connection.cursor() as cursor:
        for model in (LogEntry, AuditEvent):
            stack.enter_context(without_trigger(model._meta.db_table, "delete"))
        Split.objects.filter(entrant__tournament=tournament).delete()  # they are its series', and in no list
        for part in reversed(LISTS):
            rows = part.model._default_manager.filter(**{part.path: tournament.pk}).order_by().values("pk")
            ids, parameters = rows.query.sql_with_params()
            cursor.execute(f"DELETE FROM {part.model._meta.db_table} WHERE id IN ({ids})", parameters)
    drop_picture_files(digests)
    tournament.delete()


@contextmanager
def without_trigger(table: str, change: str) -> Iterator[None]:
    """Lifts an append-only trigger within one transaction. Unlike dropping it, this holds up no other."""
    with transaction.atomic():
        exemption = Exemption.objects.create(trigger=f"{table}_no_{change}")
        yield
        exemption.delete()

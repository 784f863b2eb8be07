"""Stores an erasure's edits: the only way in which a row of a log or an audit trail ever changes."""

from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db.models import F, Model, QuerySet
from django.utils.text import slugify

from rules_engine.match import parse
from scoring.models import LogEntry
from scoring.privacy.selectors.plans import Edits
from scoring.privacy.selectors.texts import Text
from scoring.transfer.services.erasing import without_trigger
from tournament.core.selectors.slugs import first_free
from tournament.core.services.rows import update_rows
from tournament.models import AuditEvent, Club, Player, QualifierSource, Series, Tournament
from tournament.models.privacy import Holds, fields_holding
from tournament.rosters.identities import identity_key


def store_edits(edits: Edits) -> None:
    """Stores edited texts. Call it under the lock of their tournament or series."""
    plain: dict[tuple[type[Model], str], dict[int, list[Any]]] = defaultdict(dict)
    with ExitStack() as stack:
        for model in {LogEntry, AuditEvent} & {text.model for text, _new in edits.changes}:
            stack.enter_context(without_trigger(model._meta.db_table, "update"))
        for text, new in edits.changes:
            longest = text.model._meta.get_field(text.field).max_length  # type: ignore[union-attr]
            value = new[:longest] if longest else new
            if text.model is LogEntry:
                _store_in_log(text, value)
            elif text.field in fields_holding(text.model, Holds.ADDRESS):
                _move(edits.event, value)
            elif text.model in (Player, Club) and text.field == "name":
                _rename_row(text.model._default_manager.filter(series=edits.event.pk), text.pk, value)
            else:
                plain[text.model, text.field][text.pk] = [value]
        for (changed, field), rows in plain.items():
            update_rows(changed, (field,), rows)


def _store_in_log(text: Text, new: str) -> None:
    if text.field == "author":
        LogEntry.objects.filter(sheet=text.pk, author=text.value).update(author=new)
        return
    row = LogEntry.objects.select_related("sheet__tournament").get(pk=text.pk)
    assert row.sheet.tournament
    LogEntry.objects.filter(pk=row.pk).update(line=str(replace(parse(row.sheet.tournament.rules, row.line), text=new)))
    # A process checks the log that it remembers by its last row's time.
    row.sheet.log.update(created_at=F("created_at") + timedelta(microseconds=1))


def _move(event: Tournament | Series, words: str) -> None:
    rows = type(event).objects.all()
    slug = first_free(slugify(words)[:50].strip("-"), rows)
    rows.filter(pk=event.pk).update(slug=slug)
    if isinstance(event, Tournament):
        QualifierSource.objects.filter(slug=event.slug, source_created_at=event.created_at).update(slug=slug)


def _rename_row(rows: QuerySet[Any], pk: int, name: str) -> None:
    """Renames one of a series' players or clubs. It goes if another has that name."""
    row, key = rows.get(pk=pk), identity_key(name)
    if isinstance(row, Player):
        row.splits.all().delete()
    if rows.filter(key=key).exists():
        row.delete()
    else:
        rows.filter(pk=pk).update(key=key, name=name)
    for other, unlike in rows.exclude(unlike=[]).values_list("pk", "unlike"):
        if row.key in unlike:
            rows.filter(pk=other).update(unlike=sorted({*unlike, key} - {row.key}))

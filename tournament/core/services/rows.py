"""Writes that spend as little time as they can under the lock, which on SQLite is the whole site's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import CASCADE, SET_NULL, Field, Model, QuerySet
from django.db.models.expressions import RawSQL

MANY_ROWS = 60
MAX_PARAMETERS = 4000  # in one statement; SQLite takes 32,766

Row = TypeVar("Row", bound=Model)


def update_row(model: type[Model], pk: int, **values: Any) -> None:
    """Does what `filter(pk=pk).update(…)` does, for plain values. A reference is given by its id."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(model, tuple(values))
    stored = (field.get_db_prep_save(value, database) for field, value in zip(fields, values.values(), strict=True))
    with database.cursor() as cursor:
        cursor.execute(sql, [*stored, pk])


def update_rows(model: type[Model], names: tuple[str, ...], rows: Mapping[int, Sequence[Any]]) -> None:
    """Does what `bulk_update` does, in one statement. `rows` has the plain values of each row, by its id."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(model, names)
    columns = map(_as_stored, fields, zip(*rows.values(), strict=True))
    with database.cursor() as cursor:
        cursor.executemany(sql, list(zip(*columns, rows, strict=True)))


def among(ids: Iterable[int]) -> RawSQL:
    """Returns what `__in` takes, for thousands of ids. The ORM would make an expression of each."""
    return RawSQL(", ".join(f"{pk:d}" for pk in ids) or "NULL", ())


def save_fields(row: Model, *names: str) -> None:
    """Does what `save(update_fields=names)` does, with less work."""
    update_row(type(row), row.pk, **{name: getattr(row, name) for name in names})


def insert_row(row: Row) -> Row:
    """Does what `save()` does for a new row, with less work."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert(type(row))
    with database.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields])
        row.pk = cursor.lastrowid if database.vendor == "sqlite" else cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def delete_rows(rows: QuerySet[Any]) -> None:
    """Deletes rows without reading them first. The database refuses if a protected row refers to one."""
    for relation in rows.model._meta.related_objects:
        referring = relation.related_model._default_manager.filter(**{f"{relation.field.name}__in": rows})
        if relation.on_delete is SET_NULL:
            referring.update(**{relation.field.name: None})
        elif relation.on_delete is CASCADE:
            delete_rows(referring)
    rows._raw_delete(DEFAULT_DB_ALIAS)


@dataclass(frozen=True, slots=True)
class NewRows:
    """Does what `bulk_create` does, with no model built for a row.

    Make them before taking the lock, and `insert` under it.
    """

    statements: list[tuple[str, list[Any]]]

    @classmethod
    def of(cls, model: type[Model], columns: Mapping[str, Sequence[Any]], **shared: Any) -> "NewRows":
        """Prepares the statements.

        `columns` has a value for each row. Any other field is as in `shared`, or has its default.
        """
        database, quoted = connections[DEFAULT_DB_ALIAS], connections[DEFAULT_DB_ALIAS].ops.quote_name
        given = {_field(model, name): values for name, values in columns.items()}
        count = len(next(iter(given.values())))
        rest = [field for field in model._meta.concrete_fields if field not in given and not field.primary_key]
        made = (field for field in rest if field.has_default() and callable(field.default) and field.name not in shared)
        given |= {field: [field.get_default() for _ in range(count)] for field in made}
        varying, fixed = list(given), [field for field in rest if field not in given]
        example = model(**shared)
        constants = [field.get_db_prep_save(getattr(example, field.attname), database) for field in fixed]
        names = ", ".join(quoted(str(field.column)) for field in (*fixed, *varying))
        blank = "?" if database.vendor == "sqlite" else "%s"
        picked = ", ".join([blank] * len(fixed) + [_picked(place, field) for place, field in enumerate(varying, 1)])
        start = f"INSERT INTO {quoted(model._meta.db_table)} ({names}) SELECT {picked} FROM (VALUES "
        blanks = f"({', '.join([blank] * len(varying))})"
        rows = list(zip(*map(_as_stored, varying, given.values()), strict=True))
        return cls(
            [
                (f"{start}{','.join([blanks] * len(batch))}) AS given", [*constants, *chain.from_iterable(batch)])
                for batch in _batches(rows, MAX_PARAMETERS // len(varying))
            ]
        )

    def insert(self) -> None:
        """Inserts through the driver, since Django would go over each long statement with a regular expression."""
        database = connections[DEFAULT_DB_ALIAS]
        database.ensure_connection()
        with database.wrap_database_errors:
            for sql, parameters in self.statements:
                database.connection.execute(sql, parameters)


def refresh_statistics(new_rows: int, *models: type[Model]) -> None:
    """Tells PostgreSQL of many new rows. Planning as if they were not there, it can take minutes over one query."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql" and new_rows >= MANY_ROWS:
        with database.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(model._meta.db_table for model in models)}")


def _field(model: type[Model], name: str) -> Field[Any, Any]:
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    return field


@cache
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Field[Any, Any]]]:
    quoted, fields = connections[DEFAULT_DB_ALIAS].ops.quote_name, [_field(model, name) for name in names]
    changes = ", ".join(f"{quoted(str(field.column))} = %s" for field in fields)
    return f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE id = %s", fields


@cache
def _insert(model: type[Model]) -> tuple[str, list[Field[Any, Any]]]:
    database = connections[DEFAULT_DB_ALIAS]
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    names = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    sql = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
    return sql if database.vendor == "sqlite" else f"{sql} RETURNING id", fields


def _picked(place: int, field: Field[Any, Any]) -> str:
    """Returns a column of VALUES, cast where needed.

    PostgreSQL takes one that holds only nulls for text, and a cast to a width would cut text short.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite" or field.get_internal_type() in ("CharField", "SlugField"):
        return f"column{place}"
    return f"column{place}::{field.cast_db_type(database)}"


def _as_stored(field: Field[Any, Any], values: Sequence[Any]) -> Sequence[Any]:
    if field.get_internal_type() not in ("JSONField", "DateTimeField", "UUIDField"):
        return values
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for value in values]


def _batches(rows: list[tuple[Any, ...]], size: int) -> Iterator[list[tuple[Any, ...]]]:
    return (rows[first : first + size] for first in range(0, len(rows), size))

"""Queries whose SQL is built once. The ORM takes ten times as long to build a small query as the database to run it.

It is only for those that every entry, table of standings or Swiss round runs: a plain queryset reads better.
"""

import inspect
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache, wraps
from importlib import import_module
from itertools import chain
from typing import Any, ParamSpec, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, QuerySet
from django.db.models.base import ModelState
from django.http import Http404

MAX_INTEGER = 2**63 - 1
MAX_ARGUMENTS = 127  # of a function in SQLite

Given = ParamSpec("Given")
Row = TypeVar("Row")


def prepared(build: Callable[Given, QuerySet[Any, Row]]) -> Callable[Given, list[Row]]:
    """Makes a query whose SQL is built once. `build` gives models, or a `values_list` of tuples.

    It is called once, with a blank for each argument. So it may only pass them to filters, and they must be integers,
    text or datetimes, given by position and never None. An integer too large for the database finds nothing.
    """

    @cache
    def statement() -> _Statement:
        blanks: Any = map(_Blank, range(len(inspect.signature(build).parameters)))
        return _Statement(build(*blanks))  # type: ignore[call-arg]

    @wraps(build)
    def run(*values: Given.args, **_named: Given.kwargs) -> list[Row]:
        return statement().rows(values)

    return run


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def first_or_404(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def _as_stored(when: datetime) -> object:
    return connection.ops.adapt_datetimefield_value(when)


class _Blank(Expression):
    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        # By name: for SQLite, Django would rewrite unnamed ones with a regular expression at every run.
        self.parameters = {f"p{place}": each for place, each in enumerate(parameters)}
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.parameters)
        self.compiler, self.is_json = compiler, connection.vendor == "sqlite"
        if self.is_json:
            self.sql = _as_json(self.sql, len(compiler.select))
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.model = None if queryset.query.selected else queryset.model
        if self.model:
            self.builder = _ModelBuilder(compiler.klass_info, compiler.select)

    def rows(self, values: Sequence[Any]) -> list[Any]:
        if any(isinstance(value, int) and value > MAX_INTEGER for value in values):  # an address can hold any
            return []
        values = [_as_stored(each) if isinstance(each, datetime) else each for each in values]
        parameters = {
            name: values[each.place] if isinstance(each, _Blank) else each for name, each in self.parameters.items()
        }
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            if not self.is_json:
                _bind_on_the_server(cursor)
            cursor.execute(self.sql, parameters)
            rows = orjson.loads(cursor.fetchone()[0]) if self.is_json else cursor.fetchall()
        if self.is_json and len(self.compiler.select) > MAX_ARGUMENTS:
            rows = [list(chain.from_iterable(parts)) for parts in rows]
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return list(map(self.builder.build if self.model else tuple, rows))


class _ModelBuilder:
    """Makes a model and its `select_related` ones from a row. It skips `__init__`, which is slower than the query."""

    def __init__(self, layout: dict[str, Any], select: Sequence[Any]) -> None:
        self.model, places = layout["model"], layout["select_fields"]
        self.names = [select[place][0].target.attname for place in places]
        self.columns = slice(places[0], places[-1] + 1)
        self.key = places[self.names.index(self.model._meta.pk.attname)]
        self.related = [
            (each["local_setter"], _ModelBuilder(each, select)) for each in layout.get("related_klass_infos", ())
        ]

    def build(self, row: Sequence[Any]) -> Any:
        if row[self.key] is None:  # an outer join found nothing
            return None
        instance, state = self.model.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self.names, row[self.columns], strict=True), _state=state)
        for set_related, builder in self.related:
            set_related(instance, builder.build(row))
        return instance


def _bind_on_the_server(cursor: Any) -> None:
    """Lets PostgreSQL keep the query's plan. It takes longer to plan these joins than to run them."""
    cursor.cursor = import_module("psycopg").Cursor(cursor.db.connection)


def _as_json(sql: str, columns: int) -> str:
    """Wraps a query so that SQLite gives all its rows as one JSON text.

    Python's driver would give up its lock at every value.
    """
    names = [f"c{place}" for place in range(columns)]
    starts = range(0, columns, MAX_ARGUMENTS)
    parts = (f"json_array({', '.join(names[start : start + MAX_ARGUMENTS])})" for start in starts)
    # Each part of a wide row is an array of its own, and `rows` joins them.
    row = next(parts) if columns <= MAX_ARGUMENTS else f"json_array({', '.join(parts)})"
    return f"WITH found({', '.join(names)}) AS ({sql}) SELECT json_group_array({row}) FROM found"

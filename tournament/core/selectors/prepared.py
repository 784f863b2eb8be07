"""Queries whose SQL is built once. The ORM takes ten times as long to build a small query as the database to run it.

It is only for those that every entry, table of standings or Swiss round runs: a plain queryset reads better.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, QuerySet
from django.db.models.base import ModelState
from django.http import Http404

MAX_FIGURE = 2**63 - 1

Given = ParamSpec("Given")
Row = TypeVar("Row")


def prepared(build: Callable[Given, QuerySet[Any, Row]]) -> Callable[Given, list[Row]]:
    """Makes a query whose SQL is built once. `build` gives models, or a `values_list` of tuples.

    It is called once, with a blank for each argument. So it may only pass them to filters, and they must be figures or
    text, given by position and never None. A figure too large for the database finds nothing.
    """
    return _prepared(build, _Statement)


def prepared_in_bulk(build: Callable[Given, QuerySet[Any, Any]]) -> Callable[Given, list[Any]]:
    """`prepared`, for many rows of plain figures and text. SQLite is quicker to give them as one JSON text."""
    return _prepared(build, _BulkStatement if connection.vendor == "sqlite" else _Statement)


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


def first_or_404(rows: Sequence[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def _prepared(build: Callable[Given, QuerySet[Any, Row]], kind: "type[_Statement]") -> Callable[Given, list[Row]]:
    @cache
    def statement() -> _Statement:
        blanks: Any = map(_Blank, range(len(inspect.signature(build).parameters)))
        return kind(build(*blanks))  # type: ignore[call-arg]

    @wraps(build)
    def run(*values: Given.args, **_named: Given.kwargs) -> list[Row]:
        return statement().rows(values)

    return run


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
        self.compiler = compiler
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.model = None if queryset.query.selected else queryset.model
        if self.model:
            self.builder = _ModelBuilder(compiler.klass_info, compiler.select)

    def rows(self, values: Sequence[Any]) -> list[Any]:
        if any(isinstance(value, int) and value > MAX_FIGURE for value in values):  # an address can hold any
            return []
        parameters = {
            name: values[each.place] if isinstance(each, _Blank) else each for name, each in self.parameters.items()
        }
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, parameters)
            rows = cursor.fetchall()
        if self.converters:
            rows = list(map(tuple, self.compiler.apply_converters(rows, self.converters)))
        return [self.builder.build(row) for row in rows] if self.model else rows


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


class _BulkStatement(_Statement):
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        super().__init__(queryset)
        assert not self.converters, "only plain figures and text come back from JSON"
        columns = ", ".join(f"c{place}" for place in range(len(self.compiler.select)))
        self.sql = f"WITH found({columns}) AS ({self.sql}) SELECT json_group_array(json_array({columns})) FROM found"

    def rows(self, values: Sequence[Any]) -> list[Any]:
        return next((orjson.loads(text) for (text,) in super().rows(values)), [])

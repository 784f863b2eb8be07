"""Copying between the site's database and a SQLite file."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from tournament.selectors.moment import one_moment

FILE_ALIAS = "backup_file"
OWN_APPS = ("scoring", "tournament")
BATCH = 2000


def copy_to_file(path: Path) -> None:
    """As it is at one moment, and at the migration that it has reached."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:  # SQLite's copy would wait for that block
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
        return
    loader = MigrationLoader(connection)
    applied = [node for node in loader.applied_migrations if node in loader.graph.nodes]
    with opened(path) as copy:
        executor = MigrationExecutor(copy)
        whole_plan = executor.migration_plan(loader.graph.leaf_nodes())
        plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in applied]
        models = executor.migrate(applied, plan).apps.get_models(include_auto_created=True)
        with one_moment(), transaction.atomic(FILE_ALIAS):
            for model in models:
                _copy_rows(model, DEFAULT_DB_ALIAS, FILE_ALIAS)


def replace_from_file(path: Path) -> None:
    """All or nothing. The file and, on PostgreSQL, the site's database must be at the last migration."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(path)) as source:
            source.backup(connection.connection)
        return
    models = apps.get_models(include_auto_created=True)
    with opened(path), transaction.atomic():
        _run(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
        for model in models:
            _copy_rows(model, FILE_ALIAS, DEFAULT_DB_ALIAS)
        _run(connection.ops.sequence_reset_sql(no_style(), models))


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file as the database `FILE_ALIAS`, in this thread."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: {}, FILE_ALIAS: file}).create_connection(FILE_ALIAS)
    connections[FILE_ALIAS] = database
    try:
        yield database
    finally:
        database.close()
        del connections[FILE_ALIAS]


def is_from_a_newer_version(loader: MigrationLoader) -> bool:
    return any(node[0] in OWN_APPS and node not in loader.graph.nodes for node in loader.applied_migrations)


def is_sound(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        try:
            is_whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            is_ours = database.execute("SELECT 1 FROM django_migrations WHERE app = 'tournament'").fetchone()
            return bool(is_whole and is_ours and not database.execute("PRAGMA foreign_key_check").fetchone())
        except sqlite3.DatabaseError:
            return False


def data_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with closing(sqlite3.connect(path)) as database:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'django_migrations' ORDER BY name"
        for (table,) in database.execute(tables).fetchall():
            for row in database.execute(f'SELECT * FROM "{table}"'):
                digest.update(repr(row).encode())
    return digest.hexdigest()


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    """By SQL, since saving a model would set its automatic dates anew."""
    database, fields = connections[target], model._meta.concrete_fields
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    table, marks = database.ops.quote_name(model._meta.db_table), ", ".join(["%s"] * len(fields))
    stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with database.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", batch)


def _run(statements: Sequence[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)

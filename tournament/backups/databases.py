"""Copies data between the site's database and a SQLite file."""

import hashlib
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import lru_cache
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from tournament.core.selectors.snapshot import read_snapshot
from tournament.models import SiteSettings

FILE_ALIAS = "backup_file"
OWN_APPS = ("scoring", "tournament")
BATCH = 2000
_ANY_READ = "SELECT count(*) FROM sqlite_master"
DATABASE_ERRORS = (DatabaseError, sqlite3.DatabaseError)  # a backup talks to SQLite without Django

Location = Path | str  # of a SQLite database: its file, or the address that `in_memory` gives


def connect(location: Location) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(location, uri=True))


@contextmanager
def in_memory() -> Iterator[str]:
    """Yields the address of an empty database, which lasts as long as the block."""
    address = f"file:{uuid.uuid4().hex}?mode=memory&cache=shared"
    with connect(address):
        yield address


def copy_to_file(path: Location) -> None:
    """Copies one snapshot of the database, at the migration that it has reached."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:  # SQLite's copy would wait for that block
        with _own_sqlite() as source:
            source.execute("VACUUM INTO ?", [str(path)])  # rows only: a copy of the pages would hold what was deleted
        return
    loader = MigrationLoader(connection)
    applied = [node for node in loader.applied_migrations if node in loader.graph.nodes]
    with opened(path) as copy:
        executor = MigrationExecutor(copy)
        whole_plan = executor.migration_plan(loader.graph.leaf_nodes())
        plan = [step for step in whole_plan if (step[0].app_label, step[0].name) in applied]
        models = executor.migrate(applied, plan).apps.get_models(include_auto_created=True)
        with read_snapshot(), transaction.atomic(FILE_ALIAS):
            for model in models:
                _copy_rows(model, DEFAULT_DB_ALIAS, FILE_ALIAS)


def replace_from_file(path: Path) -> None:
    """Replaces the database with a file, all or nothing.

    The file and, on PostgreSQL, the site's database must be at the last migration.
    """
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with connect(path) as source:
            source.backup(connection.connection)
        return
    models = apps.get_models(include_auto_created=True)
    with opened(path), transaction.atomic():
        _run(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
        for model in models:
            _copy_rows(model, FILE_ALIAS, DEFAULT_DB_ALIAS)
        _run(connection.ops.sequence_reset_sql(no_style(), models))


@contextmanager
def opened(path: Location, alias: str = FILE_ALIAS) -> Iterator[BaseDatabaseWrapper]:
    """Yields a SQLite file as the database of that alias, in this thread."""
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: {}, alias: file}).create_connection(alias)
    connections[alias] = database
    try:
        yield database
    finally:
        BaseDatabaseWrapper.close(database)  # SQLite's own keeps one in memory open
        del connections[alias]


def lacks_room_to_open() -> bool:
    """Returns whether the disk is too full to open the database as usual.

    SQLite then cannot make the file by which processes share a database, but one process alone can still read it.
    """
    if connection.vendor != "sqlite" or not Path(connection.settings_dict["NAME"]).is_file():
        return False
    try:
        with connect(connection.settings_dict["NAME"]) as database:
            database.execute(_ANY_READ)
    except sqlite3.DatabaseError as error:
        return is_disk_failure(error)
    return False


def is_disk_failure(error: BaseException | None) -> bool:
    """Returns whether SQLite or the system could not write, whatever that error was wrapped in."""
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        return code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
    return error is not None and (isinstance(error, OSError) or is_disk_failure(error.__cause__))


def is_from_a_newer_version(loader: MigrationLoader) -> bool:
    return any(node[0] in OWN_APPS and node not in loader.graph.nodes for node in loader.applied_migrations)


def is_sound(path: Path) -> bool:
    with connect(path) as database:
        try:
            is_whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            is_ours = database.execute("SELECT 1 FROM django_migrations WHERE app = 'tournament'").fetchone()
            return bool(is_whole and is_ours and not database.execute("PRAGMA foreign_key_check").fetchone())
        except sqlite3.DatabaseError:
            return False


def lacks_a_part(path: Path) -> bool:
    """Returns whether the file lacks any table, column or trigger that a new database has after the same migrations.

    Ask before migrating: SQLite would fill a missing column with its own name.
    """
    with opened(path) as database:
        loader = MigrationLoader(database)
    last_of_each_app = dict(sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys()))
    return not _parts_after(tuple(last_of_each_app.items())) <= _parts(path)


def has_table(location: Location, table: str) -> bool:
    return any(part == table for part, _column in _parts(location))


def drop_wifi(location: Location) -> None:
    """Takes the wifi out of a copy. Its name goes too, or a card would be printed for an open network."""
    table = SiteSettings._meta.db_table
    if (table, "wifi_key") in _parts(location):
        with connect(location) as copy, copy:
            copy.execute("PRAGMA secure_delete=ON")
            copy.execute(f"UPDATE {table} SET wifi_name = '', wifi_key = ''")


def data_digest(path: Location) -> str:
    digest = hashlib.sha256()
    with connect(path) as database:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'django_migrations' ORDER BY name"
        for (table,) in database.execute(tables).fetchall():
            for row in database.execute(f'SELECT * FROM "{table}"'):
                digest.update(repr(row).encode())
    return digest.hexdigest()


@contextmanager
def _own_sqlite() -> Iterator[sqlite3.Connection]:
    if not lacks_room_to_open():
        connection.ensure_connection()
        yield connection.connection
        return
    with connect(connection.settings_dict["NAME"]) as alone:
        alone.execute("PRAGMA locking_mode=EXCLUSIVE")
        alone.execute(_ANY_READ)  # fails if it is held, where a copy would wait for ever
        yield alone


def _parts(location: Location) -> set[tuple[str, str | None]]:
    with connect(location) as database:
        columns = "SELECT part.name, field.name FROM sqlite_master part LEFT JOIN pragma_table_info(part.name) field"
        return set(database.execute(f"{columns} WHERE part.type IN ('table', 'trigger')"))


@lru_cache(maxsize=8)
def _parts_after(migrations: tuple[tuple[str, str], ...]) -> frozenset[tuple[str, str | None]]:
    """Returns the parts of a new database at these migrations. They take seconds to make, and never change."""
    with in_memory() as new:
        with opened(new) as database:
            MigrationExecutor(database).migrate(list(migrations))
        return frozenset(_parts(new))


def _copy_rows(model: type[Model], source: str, target: str) -> None:
    """Copies a model's rows between two databases.

    It uses SQL, since saving a model would set its automatic dates anew.
    """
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

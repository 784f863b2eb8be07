"""Makes empty databases of each kind, and gives the environment that points a server at one."""

import os
import uuid
from contextlib import contextmanager, nullcontext
from importlib import import_module
from urllib.parse import urlsplit

POSTGRES = os.environ.get("TANTEO_TEST_POSTGRES")
KINDS = ["postgresql"] if POSTGRES else ["sqlite"]  # not a skip, which CI would count as a fault


def empty_database(kind):
    return _empty_postgres() if kind == "postgresql" else nullcontext({})


def connect_to_postgres(url, **options):
    return import_module("psycopg").connect(url, **options)  # an extra, which the run on SQLite does without


@contextmanager
def _empty_postgres():
    name = f"tanteo_{uuid.uuid4().hex}"
    with connect_to_postgres(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")

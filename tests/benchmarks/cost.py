"""What pages cost in queries and memory, which cannot be seen from outside a server.

`python -m tests.benchmarks.cost WARM_UP PATH…` asks Django for each, on the data that TANTEO_DATA names.
"""

import json
import os
import subprocess
import sys
import tracemalloc

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext


def costs(site, warm_up, *paths):
    """Of each path, in a new process that has been asked only for `warm_up` before."""
    command = [sys.executable, "-m", __name__, warm_up, *paths]
    return json.loads(subprocess.check_output(command, env=site.environment, cwd=site.cwd, timeout=120))


def _cost(client, path):
    with connection.cursor() as cursor:  # or it could be answered from what an earlier path worked out
        cursor.execute("UPDATE tournament_tournament SET outline_revision = outline_revision + 1")
    with CaptureQueriesContext(connection) as queries:
        tracemalloc.start()
        response = client.get(path)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert response.status_code == 200, path
    return {"queries": len(queries), "memory": peak}


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
    django.setup()
    client = Client()
    print(json.dumps([_cost(client, path) for path in sys.argv[1:]][1:]))

"""A throw-away PostgreSQL on loopback, which a benchmark may restart. It needs Debian's `postgresql` package."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port

USER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name))
        self.url = f"postgres://tanteo@127.0.0.1:{self.port}/postgres"

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=USER, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self.run("pg_ctl", "-l", "log", "-w", "-o", options, "start")

    def stop(self):
        """Stops it as a crash would, so that it starts again from its journal."""
        self.run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def running_cluster():
    with tempfile.TemporaryDirectory(prefix="tanteo-postgres-") as folder:
        if USER:
            shutil.chown(folder, USER)
        cluster = Cluster(folder)
        cluster.run("initdb", "-U", "tanteo", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()

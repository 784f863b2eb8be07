"""Backups with the clock wrong, the disk full, the process killed or the file incomplete."""

import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.utils import timezone, translation

from tests.factories import TournamentFactory
from tests.servers import ROOT, Site
from tournament.backups.services.backups import automatic_backups, keep_automatic_backup
from tournament.backups.services.restore import restore
from tournament.core.errors import Problem
from tournament.core.files import replacing, scratch_folder
from tournament.models import Tournament

pytestmark = pytest.mark.slow

BACKUPS = [Path(__file__).parents[2] / f"fixtures/{version}/backup.zip" for version in ("0.1.0", "0.2.0")]
# No file can grow past 1 kB, which leaves SQLite no room for its own. A pipe stands for the other disk.
ON_A_FULL_DISK = """
import resource, sys
from tournament.project.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))
sys.exit(main())
"""
KILLED_ON_REPLACING = """
import os, signal, sys
from tournament.project.cli import main
os.replace = lambda *paths: os.kill(os.getpid(), signal.SIGKILL)
sys.exit(main())
"""
MOVING_AS_WINDOWS_DOES = """
import shutil, sys, psutil
from tournament.project.cli import main
def move_unless_open(path, folder, move=shutil.move):
    assert str(path) not in [each.path for each in psutil.Process().open_files()]
    move(path, folder)
shutil.move = move_unless_open
sys.exit(main())
"""


@pytest.fixture(scope="module")
def restored_folder(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("restored") / "data")
    assert site.run("restore", BACKUPS[-1]).returncode == 0
    return site.folder


@pytest.fixture
def site(restored_folder, tmp_path):
    return Site(shutil.copytree(restored_folder, tmp_path / "data"), TANTEO_LANGUAGE="en")


def run(site, program, *arguments):
    command = [sys.executable, "-B", "-c", program, *map(str, arguments)]
    return subprocess.run(command, env=site.environment, cwd=ROOT, capture_output=True, timeout=60)


def names_in(backup, folder):
    with ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract("tanteo.sqlite3", folder))) as database:
        return [name for (name,) in database.execute("SELECT name FROM tournament_tournament")]


def edited(backup, statement, folder):
    file = io.BytesIO()
    with ZipFile(backup) as old, ZipFile(file, "w") as new:
        old.extractall(folder)
        with closing(sqlite3.connect(folder / "tanteo.sqlite3")) as database:
            database.executescript(statement)
        for name in old.namelist():
            new.write(folder / name, name)
    return io.BytesIO(file.getvalue())


def test_with_the_clock_set_back_new_backups_are_kept_and_the_owner_is_told(committed_db, desk, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "backups").mkdir()
    next_year = [timezone.now() + timedelta(days=365 + day) for day in range(30)]
    older = [tmp_path / "backups" / f"auto-{moment:%Y%m%d-%H%M%S.%f}.zip" for moment in next_year]
    for backup in older:
        backup.touch()
    TournamentFactory(name="Truc de Sant Antoni", drawn=False)
    keep_automatic_backup()
    keep_automatic_backup()
    new, *others = automatic_backups()
    assert (names_in(new, tmp_path), others) == (["Truc de Sant Antoni"], older)
    assert "dated later than this computer" in desk.get("/backup/").text


def test_with_the_data_disk_full_the_command_writes_to_another(site, tmp_path):
    done = run(site, ON_A_FULL_DISK, "backup", "/dev/stdout")
    assert done.returncode == 0, done.stderr
    (tmp_path / "stick.zip").write_bytes(done.stdout.rpartition(b"Everything is in")[0])
    assert names_in(tmp_path / "stick.zip", tmp_path) == ["Truc de falles"]
    restored = site.run("restore", tmp_path / "stick.zip")
    assert (restored.returncode, restored.stderr) == (0, "")


def test_an_upgrade_on_a_full_disk_says_that_it_is_full(site):
    shutil.copy(BACKUPS[0].with_name("tanteo.sqlite3"), site.folder)
    done = run(site, ON_A_FULL_DISK, "verify")
    assert (done.returncode, b"disk is full" in done.stderr, b"I/O" in done.stderr) == (1, True, False), done.stderr


def test_with_no_room_in_the_data_folder_the_page_gives_a_backup(committed_db, desk, settings, tmp_path):
    TournamentFactory(name="Cuarenta de Quito", drawn=False)
    settings.DATA_DIR = tmp_path / "takes-no-file"
    settings.DATA_DIR.touch()
    assert names_in(io.BytesIO(desk.post("/backup/").getvalue()), tmp_path) == ["Cuarenta de Quito"]


@pytest.mark.parametrize("killed", [("backup", "--automatic"), ("restore", BACKUPS[-1])], ids=["backup", "restore"])
def test_the_next_command_removes_what_a_killed_one_left(site, killed):
    assert run(site, KILLED_ON_REPLACING, *killed).returncode < 0
    assert list(site.folder.glob(".tanteo-*/copy.sqlite3"))
    (site.folder / "backups" / ".tanteo-of_0_1_0").write_text("a draft")
    site.run("token")
    assert list(site.folder.rglob(".tanteo-*")) == []


def test_writing_to_a_folder_removes_only_what_was_abandoned_there(tmp_path):
    with scratch_folder(tmp_path) as busy:
        abandoned, own = tmp_path / ".tanteo-unfinished-killed", tmp_path / ".tanteo-settings"
        for folder in (busy, abandoned, own):
            folder.mkdir(exist_ok=True)
            (folder / "copy.sqlite3").touch()
        with replacing(tmp_path / "night.zip") as file:
            file.write(b"PK")
        assert set(tmp_path.iterdir()) == {busy, own, tmp_path / "night.zip"}


@pytest.mark.parametrize(
    ("backup", "statement"),
    [
        (BACKUPS[-1], "DROP TABLE scoring_logentry"),
        (BACKUPS[-1], "DROP TABLE django_session"),
        (BACKUPS[-1], "ALTER TABLE tournament_entrant DROP COLUMN phone"),
        (BACKUPS[-1], "DROP TRIGGER scoring_logentry_no_delete"),
        (BACKUPS[-1], "DELETE FROM django_migrations WHERE app = 'sessions'"),
        (BACKUPS[0], "DROP TABLE tournament_slot"),
        (BACKUPS[0], "ALTER TABLE tournament_entrant DROP COLUMN phone"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.parent.name,
)
def test_a_backup_that_lacks_a_part_is_refused_and_changes_nothing(db, tmp_path, backup, statement):
    tournament = TournamentFactory(drawn=False)
    with translation.override("en"), pytest.raises(Problem, match="damaged"):
        restore(edited(backup, statement, tmp_path))
    assert Tournament.objects.get() == tournament


def test_a_backup_whose_rows_were_edited_restores_with_a_warning(site, tmp_path):
    mended = edited(BACKUPS[-1], "UPDATE tournament_tournament SET name = 'Falles'", tmp_path)
    (tmp_path / "mended.zip").write_bytes(mended.getvalue())
    done = site.run("restore", tmp_path / "mended.zip")
    assert (done.returncode, "was edited after" in done.stderr) == (0, True)


def test_a_damaged_file_is_closed_before_it_is_moved(site):
    (site.folder / "tanteo.sqlite3").write_bytes(b"ruined" * 1000)
    done = run(site, MOVING_AS_WINDOWS_DOES, "restore", BACKUPS[-1])
    assert (done.returncode, len(list(site.folder.glob("backups/damaged-*/tanteo.sqlite3")))) == (0, 1), done.stderr

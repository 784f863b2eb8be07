"""With the real commands, each on a data folder of its own."""

import io
import json
import os
import shutil
import sqlite3
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import translation

from tests.factories import TournamentFactory, UserFactory
from tests.servers import Site
from tournament.backups.rotation import outdated
from tournament.backups.services.backups import automatic_backups, keep_automatic_backup
from tournament.backups.services.restore import restore
from tournament.core.errors import Problem
from tournament.models import Tournament

FIXTURES = max(Path(__file__).parents[2].glob("fixtures/*/backup.zip")).parent
BACKUP = FIXTURES / "backup.zip"


@pytest.fixture
def site(tmp_path):
    """Yields a site that holds the fixtures' event."""
    site = Site(tmp_path / "data", TANTEO_LANGUAGE="en")
    site.folder.mkdir()
    shutil.copy(FIXTURES / "tanteo.sqlite3", site.folder)
    yield site
    site.stop()


def succeeds(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def ask(backup, statement, folder):
    with ZipFile(backup) as archive:
        return run_sql(archive.extract("tanteo.sqlite3", folder / uuid.uuid4().hex), statement)


def repacked(name, content):
    file = io.BytesIO()
    with ZipFile(BACKUP) as old, ZipFile(file, "w") as new:
        for member in old.namelist():
            new.writestr(member, content if member == name else old.read(member))
    return file.getvalue()


def test_a_backup_taken_during_play_restores_with_its_key(site, tmp_path):
    site.start("--backup-minutes", "0.05")
    [match] = site.matches(site.tournament(pairs=2))
    with ThreadPoolExecutor() as pool:
        backing_up, entered = pool.submit(succeeds, site, "backup", tmp_path / "night.zip"), 0
        while not backing_up.done() and entered < 200:
            entered = site.enter(match, "nota sigue")["position"]
        backing_up.result()
    refused = site.run("restore", BACKUP)
    assert (refused.returncode, refused.stderr) == (1, "Tanteo is running on this data. Stop it, then restore.\n")
    for _attempt in range(600):
        if list(site.folder.glob("backups/auto-*.zip")):
            break
        time.sleep(0.1)
    else:
        pytest.fail(f"No automatic backup: {site.output}")
    site.stop()

    other = Site(tmp_path / "other", TANTEO_LANGUAGE="en")
    succeeds(other, "restore", tmp_path / "night.zip")
    assert "Tournaments: 2" in succeeds(other, "verify")
    assert (other.folder / "secret-key").read_text() == (site.folder / "secret-key").read_text()


def test_restore_keeps_a_copy_of_what_it_replaces(site, tmp_path):
    database = site.folder / "tanteo.sqlite3"
    run_sql(database, "UPDATE tournament_tournament SET name = 'Later'")
    said = succeeds(site, "restore", BACKUP)
    [kept] = site.folder.glob("backups/before-restore-*.zip")
    assert str(kept) in said
    assert ask(kept, "SELECT name FROM tournament_tournament", tmp_path) == [("Later",)]
    assert run_sql(database, "SELECT name FROM tournament_tournament") == [("Truc de falles",)]
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        run_sql(database, "DELETE FROM scoring_logentry")


def test_restore_mends_a_database_that_cannot_be_opened(site):
    (site.folder / "tanteo.sqlite3").write_bytes(b"ruined" * 1000)
    succeeds(site, "restore", BACKUP)
    assert next(site.folder.glob("backups/damaged-*/tanteo.sqlite3")).read_bytes() == b"ruined" * 1000
    assert run_sql(site.folder / "tanteo.sqlite3", "SELECT slug FROM tournament_tournament") == [("falles",)]


def test_older_data_is_backed_up_before_it_is_migrated_and_newer_data_is_left_alone(db, site, tmp_path):
    database, sessions = site.folder / "tanteo.sqlite3", "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"
    run_sql(database, "DROP TABLE django_session")
    run_sql(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "A copy from before" in succeeds(site, "verify")
    [kept] = site.folder.glob("backups/before-upgrade-*.zip")
    assert ask(kept, sessions, tmp_path) == [(0,)]
    succeeds(site, "restore", kept)
    assert run_sql(database, sessions) == [(1,)]

    run_sql(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('scoring', '9999_x', '2099-01-01')")
    assert "newer version" in site.run("verify").stderr
    with translation.override("en"), pytest.raises(Problem, match="newer version"):
        restore(io.BytesIO(repacked("tanteo.sqlite3", database.read_bytes())))


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "damaged"),
        (BACKUP.read_bytes()[:-200], "damaged"),
        (BACKUP.read_bytes()[:3000] + b"spoilt" + BACKUP.read_bytes()[3006:], "damaged"),
        (repacked("tanteo.sqlite3", b"no database"), "damaged"),
        (repacked("tanteo.sqlite3", b""), "damaged"),
        (repacked("manifest.json", b"[]"), "damaged"),
        (repacked("manifest.json", json.dumps({"format": "tanteo-backup", "version": 99})), "newer version"),
        ((FIXTURES / "export.json").read_bytes(), "Import a tournament"),
    ],
    ids=["empty", "cut", "changed", "not sqlite", "no tables", "manifest", "newer", "export"],
)
def test_a_bad_backup_is_refused_and_changes_nothing(db, data, says):
    tournament = TournamentFactory(drawn=False)
    with translation.override("en"), pytest.raises(Problem, match=says):
        restore(io.BytesIO(data))
    assert Tournament.objects.get() == tournament
    assert not list(settings.DATA_DIR.glob("backups/before-restore-*"))


def test_a_backup_never_overwrites_the_database(site):
    assert "Tanteo's own data" in site.run("backup", site.folder / "tanteo.sqlite3").stderr


def test_an_automatic_backup_is_kept_only_after_a_change(committed_db):
    keep_automatic_backup()
    before = automatic_backups()
    keep_automatic_backup()
    assert automatic_backups() == before
    TournamentFactory(drawn=False)
    keep_automatic_backup()
    assert len(automatic_backups()) == len(before) + 1


def test_rotation_keeps_the_latest_twelve_and_the_last_of_thirty_days():
    backups = [Path(f"auto-202603{day:02}-{hour:02}0000.zip") for day in range(1, 32) for hour in range(24)]
    kept = sorted(set(backups) - set(outdated(dict.fromkeys(backups, 1000))))
    assert kept == [*backups[47:-24:24], *backups[-12:]]


@pytest.mark.parametrize(
    ("megabytes", "kept"), [(250, ["29-23", "30-23", "31-22", "31-23"]), (2000, ["30-23", "31-23"])]
)
def test_large_backups_lose_their_oldest_and_two_always_stay(megabytes, kept):
    sizes = {Path(f"auto-{day:02}-{hour:02}.zip"): megabytes * 2**20 for day in range(1, 32) for hour in range(24)}
    assert sizes.keys() - set(outdated(sizes)) == {Path(f"auto-{each}.zip") for each in kept}


def test_the_owner_alone_may_send_a_backup_past_the_limit(committed_db, desk, settings, monkeypatch):
    monkeypatch.setattr("tournament.server.limits.LARGE_UPLOADS", {})
    settings.RUN_KEY, settings.DATA_UPLOAD_MAX_MEMORY_SIZE = "key", 1000
    TournamentFactory(drawn=False)
    backup = desk.post(reverse("backup"), "", content_type="text/plain").getvalue()
    guest = Client()
    guest.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    replies = []
    for browser in (guest, desk):
        browser.get(reverse("backup"))
        replies.append(browser.post(reverse("backup"), {"restore": 1, "file": SimpleUploadedFile("a.zip", backup)}))
    assert [each.status_code for each in replies] == [413, 302]


def test_on_the_site_only_its_owner_takes_a_backup(committed_db, desk, tmp_path):
    TournamentFactory(slug="copa")
    assert "Download a backup" in desk.get(reverse("backup")).text
    file = io.BytesIO(desk.post(reverse("backup")).getvalue())
    assert ask(file, "SELECT slug FROM tournament_tournament", tmp_path) == [("copa",)]
    desk.force_login(UserFactory(), "django.contrib.auth.backends.ModelBackend")
    assert desk.post(reverse("backup")).status_code == 403


if os.environ.get("TANTEO_TEST_POSTGRES"):  # not a skip, which CI's run on SQLite would count as a fault
    import psycopg

    @pytest.fixture
    def postgres(tmp_path):
        server, name = os.environ["TANTEO_TEST_POSTGRES"], f"tanteo_{uuid.uuid4().hex}"
        with psycopg.connect(server, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
            yield Site(tmp_path / "postgres", DATABASE_URL=urlsplit(server)._replace(path=f"/{name}").geturl())
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def test_from_sqlite_to_postgresql_and_back(site, postgres, tmp_path):
        def exported(source):
            succeeds(source, "export", "falles", tmp_path / "export.json")
            return json.loads((tmp_path / "export.json").read_bytes())

        original = exported(site)
        succeeds(postgres, "restore", BACKUP)
        succeeds(postgres, "import", tmp_path / "export.json")  # new rows take ids past the restored ones
        succeeds(postgres, "backup", tmp_path / "both.zip")
        succeeds(postgres, "restore", tmp_path / "both.zip")  # over logs, which refuse to be deleted
        succeeds(site, "restore", tmp_path / "both.zip")
        assert exported(site) == original
        assert len(run_sql(site.folder / "tanteo.sqlite3", "SELECT slug FROM tournament_tournament")) == 2

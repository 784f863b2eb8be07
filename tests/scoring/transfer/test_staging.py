"""An import is stored a slice at a time, and is seen whole or not at all."""

import sqlite3
import sys
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection

from scoring.models import LogEntry
from scoring.transfer.services import erasing, staging, transfer
from tests.factories import TournamentFactory, play_ready
from tests.servers import Site
from tournament.models import Match, Tournament

KILLED_NEAR_THE_END = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.project.settings"
django.setup()
from scoring.transfer.services import staging, transfer
staging.Staged.reveal = lambda *_: os._exit(9)
transfer.import_tournament(open(sys.argv[1], "rb").read())
"""


@pytest.fixture
def export(owner, monkeypatch):
    monkeypatch.setattr(erasing, "ROWS_A_SLICE", 4)
    tournament = TournamentFactory(slug="liga", pairs=5, stages=[{"format": "groups"}])
    play_ready(tournament)
    return transfer.export_tournament(tournament)


def test_nobody_sees_it_until_it_is_whole(export, owner, desk):
    seen, shares = set(), []

    def look(share):
        shares.append(share)
        seen.add((desk.get("/").text.count('href="/o/'), desk.get("/t/liga-2/").status_code))
        assert list(transfer.site_differences()) == []

    before = desk.get("/").text.count('href="/o/')
    imported = transfer.import_tournament(export, owner, look).tournament
    assert seen == {(before, 404)}
    assert (shares == sorted(shares), shares[-1], len(shares) > 10) == (True, 1, True)
    assert (imported.slug, imported.matches.filter(state="done").count()) == ("liga-2", 10)
    assert (desk.get("/").text.count('href="/o/'), desk.get("/t/liga-2/").status_code) == (2 * before, 200)


def test_the_page_can_ask_how_far_it_has_got(export, desk, monkeypatch):
    told, reveal = [], staging.Staged.reveal
    monkeypatch.setattr(
        staging.Staged, "reveal", lambda *given: told.append(desk.get("/progress/").json()) or reveal(*given)
    )
    assert desk.post("/import/", {"file": SimpleUploadedFile("liga.json", export)}).status_code == 302
    assert [*told, desk.get("/progress/").json()] == [{"share": 1}, {"share": None}]


def test_a_failure_half_way_leaves_nothing(export, owner):
    def fail_after_the_logs(execute, sql, *rest):
        if sql.replace('"', "").startswith("INSERT INTO tournament_auditevent"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(fail_after_the_logs), pytest.raises(OperationalError, match="full"):
        transfer.import_tournament(export, owner)
    assert [model.objects.count() for model in (Tournament, Match, LogEntry)] == [1, 10, 10]


@pytest.mark.slow
def test_what_a_killed_import_leaves_is_swept_when_the_site_starts(export, new_site, tmp_path):
    def rows():
        with closing(sqlite3.connect(new_site.folder / "tanteo.sqlite3")) as database:
            tables = ("tournament_tournament", "tournament_match", "scoring_logentry")
            return [database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]

    (file := tmp_path / "liga.json").write_bytes(export)
    assert new_site.migrated().token
    assert Site(new_site.folder, [sys.executable, "-c", KILLED_NEAR_THE_END]).run(file).returncode == 9
    assert (rows(), new_site.run("verify").returncode) == ([1, 10, 10], 0)
    new_site.start()
    assert (rows(), new_site.request("GET", "/t/liga/")[0]) == ([0, 0, 0], 404)

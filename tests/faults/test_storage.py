"""When nothing can be written, the sender is told to try again, and trying again counts once."""

import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.faults.clients import HttpTablet, Organizer
from tests.faults.databases import KINDS, POSTGRES, connect_to_postgres, empty_database
from tests.faults.processes import full_disk
from tests.servers import Site


@contextmanager
def locked_database(site):
    if url := site.environment.get("DATABASE_URL"):
        holder, statement = connect_to_postgres(url), "SELECT 1 FROM tournament_tournament FOR UPDATE"
    else:
        holder, statement = sqlite3.connect(site.folder / "tanteo.sqlite3"), "BEGIN IMMEDIATE"
    with closing(holder):
        holder.execute(statement)
        yield


FAULTS = [(locked_database, "database_busy")] + ([] if POSTGRES else [(full_disk, "disk_full")])
each_fault = pytest.mark.parametrize(("fault", "code"), FAULTS)


@pytest.fixture(scope="module", params=KINDS)
def organizer(request, tmp_path_factory):
    settings = {"DJANGO_SETTINGS_MODULE": "tests.faults.impatient_settings", "TANTEO_LANGUAGE": "en"}
    with empty_database(request.param) as database:
        site = Site(tmp_path_factory.mktemp("storage") / "data", [sys.executable, "manage.py"], **settings, **database)
        try:
            yield Organizer(site.migrated().start())
        finally:
            site.stop()


def logged(site, match):
    return [row["entry"] for row in site.api("GET", f"/matches/{match['id']}/log")]


@each_fault
def test_a_tap_can_be_sent_again(organizer, fault, code):
    site = organizer.site
    slug = site.tournament("cuarenta", 2, language="en")
    (match,) = site.matches(slug)
    tablet = HttpTablet(site, organizer.judge_link(slug)).open_match(match)
    tablet.tap("caida A")

    with fault(site):
        refused = tablet.tap("limpia B", "tap-kept")
        assert (refused.status, refused.json()["code"]) == (503, code)
        assert "try again" in refused.json()["message"]
        assert logged(site, match) == ["caida A"]

    assert tablet.tap("limpia B", "tap-kept").is_taken
    assert tablet.tap("limpia B", "tap-kept").is_taken
    assert logged(site, match) == ["caida A", "limpia B"]


@each_fault
def test_an_entry_through_the_api_can_be_sent_again(organizer, fault, code):
    site = organizer.site
    slug = site.tournament("cuarenta", 4)
    match = site.enter(site.matches(slug)[0], "caida A")
    call = "POST", f"/matches/{match['id']}/entries", {"id": "kept", "entry": "resultado 2-0", "position": 1}

    with fault(site):
        status, refusal = site.call(*call)
        assert (status, refusal["code"]) == (503, code)
        assert "try again" in refusal["message"]
        assert site.matches(slug)[-1]["a"] is None

    assert [site.api(*call)["position"] for _ in range(2)] == [2, 2]
    assert logged(site, match) == ["caida A", "resultado 2-0"]
    assert site.matches(slug)[-1]["a"] == "P1"

"""The scorekeeper's files, on a site and as a folder, and the match that it stores."""

import json
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from rules_engine.games import GAMES
from scoring.models import Sheet
from scoring.scorekeeper.management.commands import scorekeeper
from scoring.tablet.assets import assets
from tests.refusals import refused
from tournament.accounts.services.accounts import allow_friendlies

BEGUN = {"key": "0c2f1c1e-8a5b-4f0e-9d57-3a1f6f2b7c11", "name_a": "Ana", "name_b": "Pep"}


def write(folder):
    call_command("scorekeeper", folder, stdout=StringIO())


def test_the_folder_needs_no_database_and_has_all_that_it_lists(tmp_path):
    write(tmp_path / "bar")
    write(tmp_path / "bar")
    release = json.loads((tmp_path / "bar/version.json").read_text())
    assert [(tmp_path / "bar" / each["address"]).stat().st_size for each in release["files"]] == [
        each["size"] for each in release["files"]
    ]
    page = (tmp_path / "bar/index.html").read_text(encoding="utf-8")
    loaded = re.findall(r'<(?:link|script) [^>]*(?:href|src)="([^"]+)"', page)
    assert len(loaded) > 5
    [fonts] = (address for address in loaded if address.endswith("/fonts.css"))
    rare = re.findall(r'url\("([^":]+)"', (tmp_path / "bar" / fonts).read_text())
    loaded += [fonts.replace("fonts.css", name) for name in rare]
    assert len(rare) == 3
    assert set(loaded) <= {*release["pages"], *(each["address"] for each in release["files"])}


def test_another_sites_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("Bar Pepe")
    with refused("folder_in_use"):
        write(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Bar Pepe"]


def test_nothing_is_written_by_an_install_that_lacks_pyodide(tmp_path, monkeypatch):
    monkeypatch.setattr(scorekeeper, "assets", lambda: replace(assets(), runtime=""))
    with refused("no_runtime"):
        write(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_any_site_has_it_with_every_preset_and_option(client, db):
    assert 'href="/scorekeeper/"' in client.get("/", follow=True).text
    page = client.get("/friendly/", follow=True)
    assert page.redirect_chain == [("/scorekeeper/", 302)]
    for game in GAMES.values():
        assert all(f'id="{game.name}-{option.name}"' in page.text for option in game.options)
        assert all(f'name="preset" value="{preset}"' in page.text for preset in game.presets)
    release = client.get("/scorekeeper/version.json").json()
    own = [*release["pages"][1:], *(each["address"] for each in release["files"] if each["address"][0] != "/")]
    assert {client.get(f"/scorekeeper/{name}").status_code for name in own} == {200}
    assert (release["allows_friendlies"], client.get("/scorekeeper/fr.html").status_code) == (False, 404)


@pytest.mark.parametrize("sent", [{"game": "mus"}, {"preset": "mus"}, {"game": "truc", "options": {"deck": "7"}}])
def test_a_match_with_unknown_rules_is_not_stored(client, db, sent):
    allow_friendlies(True)
    assert client.post("/friendly/begun/", BEGUN | sent, "application/json").status_code == 400
    assert not Sheet.objects.exists()

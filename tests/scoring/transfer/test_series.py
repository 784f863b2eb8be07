"""A series is exported and imported whole, or not at all."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from scoring.transfer.services import series as transfer
from tests.circuits import FIELD, JOSE, MARIA, PEP, ZOE, circuit, edition, player, players, ranking, ratings
from tests.refusals import refused
from tournament.models import Series, Tournament
from tournament.series.services import identities


@pytest.fixture
def series(owner):
    series = circuit(best_of=2)
    edition(series, season="2026")
    second = edition(series, [(MARIA, "Pepe Andrade"), *FIELD[1:]])
    edition(series, is_public=False)
    identities.merge(player(series, "Pepe Andrade"), player(series, JOSE))
    identities.split(player(series, PEP), [second.entrants.get(number=4).pk])
    identities.set_hidden(player(series, ZOE), True)
    return series


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    change(files["series.json"], files)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, document in files.items():
            archive.writestr(name, json.dumps(document))
    return packed.getvalue()


def test_on_the_site_it_comes_back_the_same(series, api, desk):
    file = SimpleUploadedFile("series.zip", desk.get("/series/circuit/export.zip").content)
    assert desk.post("/import/", {"file": file}).url == "/s/circuit-2/"
    assert (ratings(api, "circuit-2"), ranking(api, slug="circuit-2")) == (ratings(api), ranking(api))
    assert players(api, "?private=true", "circuit-2")[MARIA]["played"] == 6
    assert Series.objects.get(slug="circuit-2").best_of == 2


def test_names_and_namesakes_come_back_the_same(owner, api):
    series = circuit()
    edition(series, [(PEP, MARIA), (PEP, ZOE)])
    apart = edition(series, [(JOSE, "Ana"), ("Blai", "Carme"), (JOSE, "Dolors"), ("Empar", "Ferran")], result=None)
    identities.keep_as_one(player(series, JOSE), [apart.entrants.get(number=number).pk for number in (1, 3)])
    identities.rename(player(series, MARIA), "Mafer Guamán")
    transfer.import_series(transfer.export_series(series))
    assert ranking(api, slug="circuit-2") == {
        PEP: (1, 100),
        "Mafer Guamán": (1, 100),
        f"{PEP} (2)": (3, 70),
        ZOE: (3, 70),
    }
    assert api("get", "/series/circuit-2/shared-names").json() == []


def test_by_the_commands(series, api, tmp_path):
    call_command("export", "--series", "circuit", str(tmp_path / "all.zip"))
    call_command("import", str(tmp_path / "all.zip"))
    assert ratings(api, "circuit-2") == ratings(api)


def test_the_first_versions_file_still_opens(api):
    transfer.import_series((Path(__file__).parents[2] / "fixtures/series-1.zip").read_bytes())
    assert ranking(api)[JOSE] == (1, 100)
    assert (ZOE in players(api), players(api)[f"{PEP} (2)"]["played"]) == (False, 1)


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("newer_version", lambda manifest, _files: manifest.update(version=3, more=1)),
        ("damaged", lambda manifest, _files: manifest.update(points=["100"])),
        ("damaged", lambda manifest, _files: manifest["players"][0].update(merged_into=0)),
        ("damaged", lambda manifest, _files: manifest["players"][-1]["splits"][0].update(entrant=99)),
        ("damaged", lambda manifest, files: files.pop(manifest["tournaments"][-1])),
        ("damaged", lambda manifest, files: files[manifest["tournaments"][-1]]["log"][0].update(line="resultado 1-2")),
    ],
)
def test_a_damaged_one_stores_nothing(series, code, change):
    with refused(code):
        transfer.import_series(repacked(transfer.export_series(series), change))
    assert (Series.objects.count(), Tournament.objects.count()) == (1, 3)


def test_one_that_is_cut_short_or_fails_half_way_stores_nothing(series, monkeypatch):
    data = transfer.export_series(series)
    assert transfer.is_a_series(data[:500])
    with refused("damaged"):
        transfer.import_series(data[:500])
    monkeypatch.setattr(transfer, "create_series", None)
    with pytest.raises(TypeError):
        transfer.import_series(data)
    assert Tournament.objects.count() == 3


def test_nothing_of_it_shows_until_all_of_it_does(series):
    """So one that is killed at any moment leaves only staged rows, which the next start sweeps away."""
    data, seen = transfer.export_series(series), set()

    def look(_share):
        seen.add(
            (Tournament.objects.filter(owners__isnull=False).count(), Tournament.objects.filter(is_public=True).count())
        )

    look(0)
    transfer.import_series(data, on_progress=look)
    assert (len(seen), Tournament.objects.filter(series__slug="circuit-2").count()) == (1, 3)

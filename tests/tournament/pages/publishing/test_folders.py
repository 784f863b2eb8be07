"""`tanteo publish`: into a folder, again, and where it should not."""

import io
import json
import zipfile

import pytest
from django.core.management import call_command
from django.utils import translation

from tests.circuits import circuit
from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.published_copies import files_in, words_of
from tests.refusals import refused
from tournament.pages.publishing.services import writing as folders
from tournament.pages.publishing.services.manifest import MANIFEST
from tournament.stages.services import draws


@pytest.fixture
def event(db, time_machine):
    time_machine.move_to("2027-03-19 20:00", tick=False)
    return TournamentFactory(slug="falles", name="Falles de Sant Josep")


def publish(*arguments):
    """Runs the command, and returns what it printed and what it noted."""
    out, notes = io.StringIO(), io.StringIO()
    with translation.override("en"):
        call_command("publish", *map(str, arguments), "--language=en", stdout=out, stderr=notes)
    return out.getvalue(), notes.getvalue()


def test_it_makes_the_folder_and_tells_its_progress(event, tmp_path):
    folder = tmp_path / "Memòria USB" / "web"
    said, notes = publish("falles", folder)
    count = len(files_in(folder)) - 1
    assert said == f"Published “Falles de Sant Josep” as {count} files: {folder / 'index.html'}\n"
    assert (len(notes.split()) > 3, notes.split()[-1]) == (True, "100%")


def test_again_it_leaves_a_fresh_copy_and_other_peoples_files(event, tmp_path):
    folder = tmp_path / "web"
    publish("falles", folder)
    theirs = {"CNAME": b"example.org", "stages/cartell.pdf": b"%PDF"}
    for name, content in theirs.items():
        (folder / name).write_bytes(content)
    (folder / "index.html").write_bytes((folder / "index.html").read_bytes().replace(b"\n", b"\r\n"))  # as Git does
    draws.take_back(event.stages.get(), "owner")
    publish("falles", folder)
    publish("falles", tmp_path / "fresh")
    assert files_in(folder) == files_in(tmp_path / "fresh") | theirs
    assert not (folder / "matches").exists()


def test_a_correction_reaches_a_zip_that_was_unzipped(event, tmp_path):
    play_ready(event)
    publish("falles", tmp_path / "web.zip", "--zip")
    zipfile.ZipFile(tmp_path / "web.zip").extractall(tmp_path / "web")
    assert "Champions P1" in words_of((tmp_path / "web/index.html").read_bytes())
    enter(summaries(event)[-1], "deshacer", "resultado 0-2")
    publish("falles", tmp_path / "web")
    assert "Champions P2" in words_of((tmp_path / "web/index.html").read_bytes())


@pytest.mark.parametrize("name", ["index.html", "pairs/1.html", "pairs", MANIFEST])
def test_somebody_elses_file_is_never_replaced(event, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with refused("files_in_the_way") as refusal:
        publish("falles", tmp_path)
    assert (name in refusal.value.message, files_in(tmp_path)) == (True, {name: b"mine"})


def test_nor_is_a_page_that_was_edited_or_another_tournaments(event, tmp_path):
    publish("falles", tmp_path)
    (tmp_path / "pairs/1.html").write_text("edited")
    before = files_in(tmp_path)
    with refused("files_in_the_way"):
        publish("falles", tmp_path)
    with refused("another_copy"):
        publish(TournamentFactory().slug, tmp_path)
    assert files_in(tmp_path) == before


def test_a_list_of_files_cannot_name_one_outside_its_folder(event, tmp_path):
    publish("falles", tmp_path / "web")
    listed = json.loads((tmp_path / "web" / MANIFEST).read_bytes())
    (tmp_path / "outside.html").write_bytes((tmp_path / "web/index.html").read_bytes())
    listed["files"]["../outside.html"] = listed["files"]["index.html"]
    (tmp_path / "web" / MANIFEST).write_text(json.dumps(listed))
    with refused("files_in_the_way"):
        publish("falles", tmp_path / "web")
    assert (tmp_path / "outside.html").exists()


def test_a_stick_pulled_out_halfway_is_mended_by_publishing_again(event, tmp_path, monkeypatch):
    publish("falles", tmp_path / "web")
    play_ready(event)
    replace, allowed = folders.os.replace, iter(range(10))

    def failing(*paths):
        if next(allowed, None) is None:
            raise OSError(19, "No such device")
        replace(*paths)

    monkeypatch.setattr(folders.os, "replace", failing)
    with refused("unwritable"):
        publish("falles", tmp_path / "web")
    monkeypatch.setattr(folders.os, "replace", replace)
    for name in ("web", "fresh"):
        publish("falles", tmp_path / name)
    assert files_in(tmp_path / "web") == files_in(tmp_path / "fresh")


def test_a_wrong_name_or_folder_is_explained(event, tmp_path):
    with refused("not_found") as refusal:
        publish("fallas", tmp_path)
    assert refusal.value.message.endswith("The latest are: falles")
    (tmp_path / "file").touch()
    with refused("not_a_folder"):
        publish("falles", tmp_path / "file")


def test_a_series_with_a_tournaments_name_is_asked_for(event, tmp_path):
    circuit("falles")
    assert "add --series" in publish("falles", tmp_path / "one")[1]
    assert "Circuit de l'Horta" in publish("falles", tmp_path / "two", "--series")[0]

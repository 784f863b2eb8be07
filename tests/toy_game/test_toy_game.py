"""A third game needs its package, its template and a line in `GAMES`, and nothing else."""

import copy
import random
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import resolve

from rules_engine.games import GAMES
from scoring.demo.services import play
from scoring.transfer.services.transfer import site_differences
from tests.crawling import every_page
from tests.factories import match_of, summaries
from tests.forms import press
from tests.reading import text
from tests.tablets import TabletClient
from tests.test_routes import routes
from tests.toy_game.game import RAYUELA
from tournament.accounts.services.accounts import allow_friendlies
from tournament.models import Match, Tournament

PAIRS = ["Guamán / Villavicencio", "Els Col·legues", "Los Ñaños", "L'Espasa i el Basto", "Núria i Òscar", "La Tola"]
OF_OTHER_GAMES = re.compile(r"(?i)\b(chicas?|camas?|piedras?|ca[ií]da|envido|perros?|malas|buenas)\b")
LINKS = r"(?!.*(sheet/(truc|cuarenta)|log/([2-9]|1\d)))/([ot]/copa|judge|sheet|rules/rayuela)"


@pytest.fixture(autouse=True)
def registered(monkeypatch, settings):
    monkeypatch.setitem(GAMES, RAYUELA.name, RAYUELA)
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["DIRS"].append(Path(__file__).with_name("templates"))
    settings.TEMPLATES = templates


@pytest.fixture
def event(desk):
    """Sets a tournament up through the pages, with two groups and then a final."""
    assert "From nowhere: rayas to 7" in text(desk, "/new/")
    form = desk.get("/new/?game=rayuela")
    assert "Points in a raya" in form.text
    press(desk, form, "Create, and add the pairs", name="Copa", tables="2")
    preview = press(desk, desk.get("/o/copa/pairs/list/"), "See the preview", text="\n".join(PAIRS))
    press(desk, preview, "Add these pairs")
    press(desk, desk.get("/o/copa/stages/1/edit/"), "Save", format="groups", group_count="2", advance="1")
    press(desk, desk.get("/o/copa/stages/new/"), "Save", final_length="5")
    draw(desk, 1)
    return Tournament.objects.get()


def draw(desk, stage):
    press(desk, press(desk, desk.get(f"/o/copa/stages/{stage}/"), "Make the draw"), "Publish the draw")


def tablet_of(desk, summary):
    return desk.get(f"/judge/copa/{summary.id}/").url


def tap(desk, tablet, *lines):
    return TabletClient(desk, tablet).tap(*lines)


def test_the_tablet_scores_refuses_and_corrects_in_its_words(desk, event):
    match = summaries(event, table__number=1)[0]
    tablet, a = tablet_of(desk, match), match.a.name
    shown = str(TabletClient(desk, f"/judge/copa/{match.id}/").ask("view"))
    assert all(words in shown for words in ("Raya 1", "Throw at the line.", "Nearest coin", "rayas"))
    assert "Several coins" in desk.get(tablet).text
    press(desk, desk.get(f"{tablet}agree/"), "Save the agreement", length="5", assent_A="on", assent_B="on")
    tap(desk, tablet, "quemada A")
    assert TabletClient(desk, f"/judge/copa/{match.id}/").ask("view")["notices"] == "Well thrown."
    assert tap(desk, tablet, "quemada A")["refusal"] == {
        "code": "twice_running",
        "message": f"{a} has just burnt the line: rule of the line",
        "rule": "/rules/rayuela/?length=5#rule-line",
    }
    assert "A raya goes to 5." in text(desk, "/rules/rayuela/?length=5")
    [previewed] = TabletClient(desk, tablet).ask("preview", line="monedas A 2")["entries"]
    assert (previewed["text"], previewed["score"]) == (f"Several coins, {a} +2", "4-0")
    tap(desk, tablet, "monedas A 3")
    assert "by whitewash" in str(TabletClient(desk, tablet).ask("view"))
    preview = press(desk, desk.get(f"{tablet}log/2/amend/"), "See the new score", line="monedas A 2")
    assert "Raya 1: 4-0" in press(desk, preview, "Confirm the correction").text
    assert re.search(r"4 coins .* 73% to win", text(desk, f"/t/copa/matches/{match.id}/"))


def test_a_tournament_runs_through_every_page_and_printout(desk, event, api):
    first, second = summaries(event, table__isnull=False)
    tap(desk, tablet_of(desk, first), "quemada A", "punto A", "monedas A 4")
    play(Match.objects.get(pk=second.id), random.Random(1))
    live = summaries(event, table__isnull=False, state="ready")[0]
    tap(desk, tablet_of(desk, live), "punto B", "quemada A", "deshacer")
    pages = every_page(desk, LINKS, "/o/copa/", "/t/copa/now/")
    for each in summaries(event, state__in=["ready", "live"]):
        typed = "7-3 7-5" if each.a.number < each.b.number else "3-7 7-6 2-7"
        desk.post("/o/copa/matches/", {f"result-{each.id}": typed})
    if api("post", "/tournaments/copa/advance").status_code == 409:
        press(desk, desk.get("/o/copa/stages/1/"), "Draw lots")
        draw(desk, 2)
    acta = "game: rayuela\nlength: 5\n\nparcial 5-1\npunto B\nmonedas A 5"
    press(desk, desk.get(f"/o/copa/data/acta/{match_of(event, stage__number=2).pk}/"), "Enter the acta", text=acta)
    assert "The tournament has ended" in text(desk, "/o/copa/")
    pages |= every_page(desk, LINKS, "/o/copa/", "/t/copa/")

    assert {address: found for address, page in pages.items() if (found := OF_OTHER_GAMES.findall(page))} == {}
    assert all(words in pages["/o/copa/print/sheet/rayuela/"] for words in ("Raya 3", "Going", "Coming"))
    assert "by whitewash" in pages[f"/o/copa/print/acta/{first.id}/"]
    assert "Rayas" in pages["/t/copa/standings/"]
    assert "Most burns" in pages["/t/copa/statistics/"]
    opened = {resolve(address.partition("?")[0]).route for address in pages}
    assert {route for route in routes() if route.startswith("t/") or "/print/" in route} - opened == {
        "t/<slug:slug>/pairs/remembered/",  # only a script asks for it
        "t/<slug:slug>/pictures/<slug:digest>/",  # it has no logo
        "o/<slug:slug>/print/accounts/",  # it has no fee
        "t/<slug:slug>/signup/",  # it is closed, so nothing links to it
        "t/<slug:slug>/pairs/<int:number>/calendar.ics",  # no match has a date
    }

    desk.post("/import/", {"file": SimpleUploadedFile("copa.json", desk.get("/o/copa/data/export.json").content)})
    assert api("get", "/tournaments/copa-2/standings").json() == api("get", "/tournaments/copa/standings").json()
    assert list(site_differences()) == []


def test_a_friendly_and_its_acta(desk, tmp_path):
    allow_friendlies(True)
    assert 'value="rayuela"' in desk.get("/scorekeeper/").text
    begun = {
        "key": "0c2f1c1e-8a5b-4f0e-9d57-3a1f6f2b7c11",
        "game": "rayuela",
        "preset": "liga",
        "name_a": "Ana",
        "name_b": "Pep",
    }
    tablet = "/sheet/{key}/".format(**desk.post("/friendly/begun/", begun, "application/json").json())
    tap(desk, tablet, "punto A", "monedas B 5")
    (tmp_path / "a.acta").write_bytes(desk.get(f"{tablet}acta/").content)
    call_command("check_acta", tmp_path / "a.acta", stdout=(printed := StringIO()))
    assert "== Raya to Pep, 5-1" in printed.getvalue()


def test_a_combination_that_its_rules_forbid_is_worded_by_its_labels(desk):
    page = press(desk, desk.get("/new/?game=rayuela"), "Create, and add the pairs", name="Copa", play_all="yes")
    assert "To play all the rayas, “A raya to nil wins” must be “That raya”." in page.text

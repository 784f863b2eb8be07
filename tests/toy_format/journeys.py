"""Plays the toy format through the whole site. `test_toy_format.py` runs this file, with the format registered."""

import json
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import resolve

from scoring.transfer.services.transfer import export_tournament, import_tournament, site_differences
from tests.crawling import every_page
from tests.factories import TournamentFactory, better_seed, enter, play_ready, summaries
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tests.test_routes import routes
from tournament.models import Tournament
from tournament.setup.services.copying import copy_tournament

LINKS = r"(?!.*(print/sheet/|/matches/\d+/do/))/[ot]/copa/"


def event(pairs=5, **settings):
    stages = [{"format": "strikes", **settings}]
    return TournamentFactory(slug="copa", pairs=pairs, tables=2, stages=stages, drawn=False)


def losses(tournament):
    ended = summaries(tournament, state="done", stage__number=1)
    return Counter(seat.name for summary in ended for seat in summary.seats if not seat.won)


def play_out(api, tournament):
    while api("post", "/tournaments/copa/advance").status_code == 200:
        play_ready(tournament)


def test_it_is_set_up_played_and_shown_on_every_page(desk):
    tournament = TournamentFactory(slug="copa", pairs=5, tables=2, drawn=False)
    form = desk.get("/o/copa/stages/1/edit/")
    assert '<div data-shown-when="format" data-is="strikes">' in form.text
    assert "Give fewer strikes than pairs." in press(desk, form, "Save", format="strikes", strikes="5").text
    assert (
        "Strikes and out · Losses that put a pair out: 3"
        in press(desk, form, "Save", format="strikes", strikes="3").text
    )
    press(desk, desk.get("/o/copa/stages/1/edit/"), "Save", strikes="2")
    assert "Losses that put a pair out: from “3” to “2”" in text(desk, "/o/copa/settings/audit/")

    press(desk, press(desk, desk.get("/o/copa/stages/1/"), "Make the draw"), "Publish the draw")
    play_ready(tournament)
    assert "Waiting for the next round to be paired" in text(desk, "/t/copa/pairs/1/")
    press(desk, press(desk, desk.get("/o/copa/stages/1/"), "Pair the next round"), "Publish the draw")
    enter(summaries(tournament, state="ready")[0], "gana A")
    pages = every_page(desk, LINKS, "/o/copa/", "/t/copa/now/")
    [live] = summaries(tournament, state="live")
    enter(live, better_seed(live))
    while play_ready(tournament) and "Pair the next round" in (page := desk.get("/o/copa/stages/1/")).text:
        press(desk, press(desk, page, "Pair the next round"), "Publish the draw")

    assert "The tournament has ended" in text(desk, "/o/copa/")
    assert losses(tournament) == {"P2": 2, "P3": 2, "P4": 2, "P5": 2}
    assert "Champions!" in text(desk, "/t/copa/pairs/1/")
    assert "Knocked out: Round" in text(desk, "/t/copa/pairs/5/")
    assert "Pairs are ranked by how far they got." in text(desk, "/t/copa/standings/")
    pages |= every_page(desk, LINKS, "/o/copa/", "/t/copa/")
    opened = {resolve(address.partition("?")[0]).route for address in pages}
    assert {route for route in routes() if route.startswith("t/") or "/print/" in route} - opened == {
        "t/<slug:slug>/pairs/remembered/",  # only a script asks for it
        "t/<slug:slug>/pictures/<slug:digest>/",  # it has no logo
        "t/<slug:slug>/signup/",  # it is closed, so nothing links to it
        "t/<slug:slug>/pairs/<int:number>/calendar.ics",  # no match has a date
        "o/<slug:slug>/print/stage/<int:stage>/bracket/",  # it has none
        "o/<slug:slug>/print/accounts/",  # it has no fee
        "o/<slug:slug>/print/sheet/<slug:game>/",  # a blank sheet knows no stage
    }


def test_the_api_takes_its_option_and_its_qualifiers_go_on(api):
    stages = [{"format": "strikes", "strikes": 1, "advance": 2}, {"format": "knockout"}]
    body = {"slug": "copa", "name": "Copa", "game": "truc", "entrants": [{"name": f"P{n}"} for n in range(1, 9)]}
    refusal = api("post", "/tournaments", body | {"stages": [{"format": "strikes", "strikes": 6}]}).json()
    assert list(refusal["fields"]) == ["stages.0.strikes"]
    assert api("post", "/tournaments", body | {"stages": stages}).json()["stages"][0]["strikes"] == 1
    tournament = Tournament.objects.get()
    api("post", "/tournaments/copa/advance")
    assert api("put", "/tournaments/copa/stages/1", stages[0] | {"strikes": 2}).json()["code"] == "already_drawn"

    play_ready(tournament)
    play_out(api, tournament)
    [final] = summaries(tournament, stage__number=2)
    assert (len(losses(tournament)), {seat.name for seat in final.seats} & set(losses(tournament))) == (6, set())
    assert api("get", "/tournaments/copa").json()["champion"] == "P1"


def test_a_correction_pairs_its_draft_again_and_a_late_pair_joins(api):
    tournament = event(4, format_options={"strikes": 1})
    api("post", "/tournaments/copa/advance")
    late = api("post", "/tournaments/copa/entrants", {"name": "Tarde"}).json()
    assert api("post", "/tournaments/copa/stages/1/late-pair", {"entrant": 5}).status_code == 200, late
    play_ready(tournament)
    api("post", "/tournaments/copa/stages/1/draw")
    corrected = summaries(tournament, state="done")[0]
    enter(corrected, "deshacer", "resultado 0-2" if corrected.a.won else "resultado 2-0")
    api("post", "/tournaments/copa/advance")
    seated = set(tournament.stages.get().slots.filter(match__round__number=2).values_list("entrant__name", flat=True))
    assert seated - {None} == {"P1", "P2", "P3", "P4", "Tarde"} - set(losses(tournament))
    assert corrected.winning_seat.name not in seated


def test_a_large_round_is_paired_in_another_process(api, monkeypatch):
    monkeypatch.setattr("tournament.formats.pairing_process.MAX_PAIRED_IN_PLACE", 2)
    tournament = event(4, format_options={"strikes": 1})
    play_out(api, tournament)
    assert len(losses(tournament)) == 3


def test_an_export_and_a_copy_keep_it(api, desk, owner):
    tournament = event(format_options={"strikes": 3})
    api("post", "/tournaments/copa/advance")
    play_ready(tournament)
    api("post", "/tournaments/copa/stages/1/draw")
    desk.post("/import/", {"file": SimpleUploadedFile("copa.json", desk.get("/o/copa/data/export.json").content)})
    assert api("get", "/tournaments/copa-2/standings").json() == api("get", "/tournaments/copa/standings").json()
    assert list(site_differences()) == []
    for slug in ("copa-2", copy_tournament(tournament, "2028", owner, with_pairs=False).slug):
        [stage] = api("get", f"/tournaments/{slug}").json()["stages"]
        assert (stage["format"], stage["strikes"]) == ("strikes", 3)


@pytest.mark.parametrize("options", [{"strikes": 0}, {"lives": 2}])
def test_an_export_with_an_option_that_it_does_not_take_is_refused(db, options):
    document = json.loads(export_tournament(event()))
    document["stages"][0]["format_options"] = options
    with refused("damaged"):
        import_tournament(json.dumps(document).encode())

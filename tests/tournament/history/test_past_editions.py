"""Past editions count for titles and rankings, and are kept as any tournament is."""

import re
from pathlib import Path

import pytest
from django.test import Client

from scoring.transfer.services.series import export_series, import_series
from scoring.transfer.services.transfer import site_differences
from tests.circuits import MARIA, circuit, edition, player, players, ranking
from tests.exposure import all_that_is_stored
from tests.factories import TournamentFactory
from tests.forms import press
from tests.published_copies import pages_of, published_copy
from tests.reading import crawl, text
from tests.test_routes import routes
from tournament.models import Match, Series, Tournament

CHAMPIONS = (Path(__file__).parent / "champions.csv").read_text(encoding="utf-8")
TABLE = """Lliga 2019
Pos;Pareja;Club;Pts;PJ;PG;PP
1;Ana Rey y Eva Sol;El Pilar;9;4;3;1
2;Els Güelos;;6;4;2;2
3;La Traca;;0;4;0;4"""


@pytest.fixture
def add(api):
    api("post", "/series", {"slug": "circuit", "name": "Copa", "game": "truc", "points": [100, 70]})
    return lambda text, **more: api("post", "/series/circuit/history", {"text": text, **more}).json()


def champions(api):
    return {each["season"]: each["champion"] for each in api("get", "/series/circuit").json()["tournaments"]}


def test_a_series_starts_from_its_champions(add, api, visitor):
    assert api("post", "/series/circuit/history/preview", {"text": CHAMPIONS}).json()["stored"] == 0
    assert not Tournament.objects.exists()
    reply = add(CHAMPIONS)
    assert (reply["stored"], len(reply["notices"]), "1997" in reply["notices"][0]) == (3, 1, True)
    assert champions(api) == {
        "1995": "Pepe Mas y Vicent Bou",
        "1996": "Pepe Mas y Toni Gil",
        "1998": "Ana Rey y Eva Sol",
    }
    pepe = players(api)["Pepe Mas"]
    assert (pepe["played"], pepe["rating"], Match.objects.count()) == (0, 1500, 0)
    assert len(visitor.get(f"/s/circuit/players/{pepe['id']}/").context["career"].titles) == 2
    assert ranking(api, "&season=1998")["Toni Gil"] == (3, 70)
    assert "Copa 1995" not in visitor.get("/").text
    assert list(site_differences()) == []


def test_the_same_sheet_again_adds_only_what_is_new_and_a_change_needs_a_tick(add, api):
    add(CHAMPIONS)
    changed = (
        CHAMPIONS.replace("1995;Pepe Mas y Vicent Bou;", "1995;Ona y Nil;Pepe Mas y Vicent Bou") + "1999;Ona y Nil;"
    )
    reply = add(changed)
    assert [each["status"] for each in reply["editions"]] == ["differs", "same", "same", "new"]
    assert (reply["stored"], champions(api)["1995"]) == (1, "Pepe Mas y Vicent Bou")
    assert add(changed, take=[2], stamp=reply["stamp"])["code"] == "stale"
    assert (add(changed, take=[2])["stored"], champions(api)["1995"]) == (1, "Ona y Nil")
    assert (add(changed)["stored"], Tournament.objects.count()) == (0, 4)


def test_bad_input_stores_nothing(add, api):
    reply = add(CHAMPIONS + "1995;Otros;")
    assert (reply["code"], reply["message"][:7], Tournament.objects.count()) == ("bad_history", "Línea 6", 0)
    api("post", "/series", {"slug": "bare", "name": "Sin juego"})
    assert api("post", "/series/bare/history", {"text": CHAMPIONS}).json()["code"] == "no_game"
    assert api("post", "/series", {"slug": "mus", "name": "Mus", "game": "mus"}).status_code == 422


def test_the_pages_match_known_players_and_ask_before_a_season_that_was_played_here(desk, owner):
    series = circuit()
    edition(series, season="2027")
    sheet = f"1990 Pep y {MARIA}\n2027 Otros"
    preview = press(desk, desk.get("/series/circuit/history/"), "See the preview", text=sheet)
    words = " ".join(preview.text.split())
    assert all(each in words for each in (f"{MARIA} (known)", "Pep (new)", "Is Pep Soler", "this season already has"))
    assert "Stored 1 edition" in press(desk, preview, "Add these editions", same_as="Pep Soler").text
    assert Tournament.objects.get(is_historical=True).entrants.get().players == ["Pep Soler", MARIA]
    again = press(desk, preview, "Add these editions")
    assert ("changed since" in again.text, "1990 Pep y" in again.text, series.tournaments.count()) == (True, True, 2)


def test_a_series_is_started_by_clicking_and_columns_can_be_changed(desk):
    page = press(desk, desk.get("/new/history/"), "Continue", name="Copa", game="cuarenta")
    preview = press(desk, page, "See the preview", text="1995;El Pilar;Ana y Eva")
    preview = press(desk, preview, "Read it with these columns", column=["season", "club", "first"])
    press(desk, preview, "Add these editions")
    pair = Tournament.objects.get(game="cuarenta").entrants.get()
    assert (pair.name, pair.club, pair.final_place) == ("Ana y Eva", "El Pilar", 1)


def test_places_can_be_changed_and_nothing_can_be_drawn(add, api, desk):
    add(TABLE)
    page = desk.get("/o/copa-2019/", follow=True)
    assert "Only one pair" in press(desk, page, "Save", **{"place-2": "1"}).text
    press(desk, desk.get("/o/copa-2019/places/"), "Save", **{"place-1": "2", "place-2": "1"})
    assert champions(api) == {"2019": "Els Güelos"}
    api("put", "/tournaments/copa-2019/places", {"places": [{"entrant": 2, "place": 3}, {"entrant": 3, "place": 1}]})
    assert [each["number"] for each in api("get", "/tournaments/copa-2019/ranking").json()] == [3, 1, 2]
    for number, code in ((2, "two_champions"), (9, "no_such_pair")):
        assert (
            api("put", "/tournaments/copa-2019/places", {"places": [{"entrant": number, "place": 1}]}).json()["code"]
            == code
        )
    played_here = TournamentFactory().slug
    assert api("put", f"/tournaments/{played_here}/places", {"places": []}).json()["code"] == "not_historical"
    assert api("post", "/tournaments/copa-2019/stages", {"format": "swiss"}).json()["code"] == "historical"
    calls = [("/advance", {}), ("/stages", {"format": "knockout"})]
    assert [api("post", f"/tournaments/copa-2019{path}", body).status_code for path, body in calls] == [409, 409]


def test_every_page_of_it_opens(add, desk, visitor):
    add(TABLE)
    series = Series.objects.get()
    assert "3-1" in "".join(page for address, page in crawl(visitor, series).items() if "/clubs/" in address)
    assert "Els Güelos" in text(visitor, "/t/copa-2019/")
    assert any("La Traca" in page and "League points" in page for page in pages_of(published_copy(series)).values())
    own = (route for route in routes() if route.startswith(("o/<slug:slug>/", "t/<slug:slug>/")))
    for route in own:
        address = "/" + re.sub(r"<[^>]+>", "1", route.replace("<slug:slug>", "copa-2019"))
        assert desk.get(address).status_code < 500, address


@pytest.mark.parametrize("language", ["es", "ca", "en"])
def test_its_standings_read_back_as_the_same(add, language):
    add(TABLE)
    download = (
        Client(headers={"Accept-Language": language}).get("/t/copa-2019/standings.csv").content.decode("utf-8-sig")
    )
    reply = add(download)
    [found] = reply["editions"]
    assert (found["status"], reply["notices"], len(found["places"][0]["record"])) == ("same", [], 4)


def test_it_is_exported_erased_from_and_deleted_as_any_other(add, api):
    add(CHAMPIONS)
    add(TABLE)
    series = Series.objects.get()
    copy = import_series(export_series(series)).series
    read = [
        sorted(
            each.tournaments.values_list(
                "season", "is_historical", "entrants__name", "entrants__final_place", "entrants__final_record"
            ),
            key=str,
        )
        for each in (series, copy)
    ]
    assert (read[0], copy.game) == (read[1], "truc")
    for each in (series, copy):
        api("post", f"/series/{each.slug}/players/{player(each, 'Pepe Mas').pk}/erase?confirm=true", {})
    assert "Pepe Mas" not in all_that_is_stored()
    api("post", "/tournaments/copa-1995/delete?confirm=copa-1995")
    assert "1995" not in champions(api)

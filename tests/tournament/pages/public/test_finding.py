"""The home page's search and pages, and the sitemap."""

from html import unescape
from re import search
from xml.etree import ElementTree

import pytest

from tests.factories import TournamentFactory
from tournament.models import Tournament
from tournament.pages.public.selectors.home import CARDS_A_PAGE


def found(client, address="/", **asked):
    return sorted(card.tournament.slug for card in client.get(address, asked or None).context["public"]["page"])


@pytest.fixture
def events(owner):
    TournamentFactory(slug="a", name="Trofeu d'Alaquàs", venue="Casal de l'Horta", game="truc")
    TournamentFactory(slug="b", name="Copa 100%", venue="Quito", game="cuarenta", drawn=False)
    TournamentFactory(slug="c", name="Copa secreta", is_public=False, drawn=False)


def test_it_finds_by_name_town_and_game_however_they_are_typed(events, visitor, api):
    typed = ("ALAQUAS", "horta  trofeu", "quito", "cuarenta", "copa", "%", "_", "\0", "secreta")
    assert ["".join(found(visitor, q=each)) for each in typed] == ["a", "a", "b", "b", "b", "b", "", "ab", ""]
    assert (found(visitor, game="truc"), found(visitor, q="copa", game="truc")) == (["a"], [])
    assert "No tournament matches" in visitor.get("/?q=nada").text
    api("patch", "/tournaments/b", {"venue": "Cuenca"})
    assert (found(visitor, q="quito"), found(visitor, q="cuenca")) == ([], ["b"])


def test_the_next_page_keeps_the_search(events, visitor):
    assert 'role="search"' not in visitor.get("/").text
    rows = {"name": "Liga", "search_text": "liga truc", "game": "truc", "preset": Tournament.objects.first().preset}
    Tournament.objects.bulk_create(Tournament(slug=f"l{number}", **rows) for number in range(CARDS_A_PAGE + 1))
    assert 'role="search"' in visitor.get("/").text
    second = unescape(search(r'href="([^"]*page=2)"', visitor.get("/?q=liga&game=truc").text)[1])
    assert found(visitor, f"/{second}") == ["l0"]


def test_the_sitemap_has_what_is_listed(events, visitor, settings):
    settings.PUBLIC_URL = "https://liga.example.org"
    assert "Sitemap: https://liga.example.org/sitemap.xml" in visitor.get("/robots.txt").text
    addresses = [url[0].text for url in ElementTree.fromstring(visitor.get("/sitemap.xml").content)]
    assert addresses == [f"https://liga.example.org{path}" for path in ("/", "/t/b/", "/t/a/")]

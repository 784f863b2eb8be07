"""Winning chances in a real browser."""

import random

import pytest
from playwright.sync_api import expect

from rules_engine.games import GAMES
from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, TV
from tests.calibration.matches import EQUAL, with_cards

PAIRS = [
    "María José Fernández de Córdoba y Francisco Javier Peñaranda",
    *("Los Ñaños", "Guamán / Villavicencio", "Els Col·legues de l'Alcúdia", "L'Espasa i el Basto", "Núria i Òscar"),
    *("Peña Quiteña Los Chullas de San Roque", "Vicent Ferrandis i Marcel·lí Alòs", "La Tola", "Ángel y Begoña"),
    *("Club Social y Deportivo La Magdalena", "Toñi Ibáñez y Xesús Muñoz"),
]
SIZES = {"phone": PHONE, "tablet": TABLET, "tv": TV}
SPILLS = """() => [...document.querySelectorAll(".chance > span, .seat, html")].filter(
    (each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.outerHTML.slice(0, 80))"""


def live_matches(site, pairs):
    settings = {"stages": [{"format": "swiss", "rounds": 1}], "announcement": "La cena se sirve a las diez"}
    slug = site.tournament("cuarenta", PAIRS[:pairs], tables=6, **settings)
    matches = site.matches(slug)
    for place, match in enumerate(matches[1:]):
        site.enter(match, f"marcador {8 * place + 6}-{30 - 6 * place}")
    states = with_cards(GAMES["cuarenta"].rules(), EQUAL, random.Random(3))
    site.enter(matches[0], *(str(next(states).entry) for _ in range(46)))
    return f"{site.url}/t/{slug}/", matches[0]


def test_a_matchs_page_shows_them_and_follows_the_score(site, device, screenshot):
    address, match = live_matches(site, 2)
    for name, size in SIZES.items():
        page = device(size, "en-GB")
        page.goto(f"{address}matches/{match['id']}/")
        expect(page.locator("#chance-chart")).to_be_visible()
        assert page.evaluate(SPILLS) == []
        screenshot(page, f"chances-match-{name}")
    assert violations(page) == []
    site.enter(match, "parcial 40-20" if site.api("GET", f"/matches/{match['id']}")["games"][1] else "parcial 20-40")
    expect(page.locator(".chance b")).to_have_text(["50%", "50%"])


@pytest.mark.parametrize("pairs", [2, 12])
def test_the_halls_screen_has_room_for_them(site, device, screenshot, pairs):
    address, _ = live_matches(site, pairs)
    for name, size in SIZES.items():
        page = device(size)
        page.goto(f"{address}hall/")
        expect(page.locator(".chance")).to_have_count(pairs)
        assert page.evaluate(SPILLS) == []
        screenshot(page, f"chances-hall-{pairs}-{name}")
    assert violations(page) == []

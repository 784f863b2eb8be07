"""A secretary pastes a list with divisions, and keeps order in them, by clicking alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, click, follow

pytestmark = pytest.mark.slow

FIRST, SECOND = "Primera Divisió de la Ribera Alta", "Segona Divisió"
CANTONET, TRACA = "Els del Cantonet de l'Església de Sant Bartomeu", "La Traca"
LIST = f"""Parella;Jugador 1;Jugador 2;Suplent;Divisió;Local;Dia;Hora
{CANTONET};Marcel·lí Ferrer i Montañés;Núria Peñalver;Àngel Sanchis;{FIRST};Casal de la Mercé;divendres;21:30
{TRACA};Iñaki Muñoz;Zoe d'Alòs;;{FIRST};Bar Àngel;dissabte;18:00
Quinta del 85;María Guamán;José Andrade;;{FIRST};Bar Àngel;dilluns;22:00
Sense Espasa;Vicent Ibáñez;Empar Lluís;;{SECOND};Llar del Jubilat;dijous;20:15
Penya l'Envit;Sebastià Gómez;Adrià Martí;;{SECOND};;;
Els Cunyats;Ramón Ordóñez;Inés Castelló;;{SECOND};;;
"""
REASON = "Alineació indeguda en la tercera jornada, segons l'acord del comité"


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_from_a_list_to_a_penalty(site, device, screenshot, size):
    slug = site.tournament(pairs=0, drawn=False)
    page = device(size, "en-GB", storage_state=site.organizer)

    def look(name):
        screenshot(page, f"league-{name}-{size[0]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], name
        assert size != PHONE or violations(page) == []

    page.goto(f"{site.url}/o/{slug}/")
    follow(page, "Paste or upload a list")
    page.fill("#text", LIST)
    click(page, "See the preview")
    look("list")
    click(page, "Add these pairs")
    follow(page, "Choose who is in the draw")
    look("draw")
    follow(page, "See the groups, or move pairs")
    page.get_by_label("Els Cunyats").check()
    page.get_by_label("Move the ticked pairs to").fill(FIRST)
    look("groups")
    click(page, "Move")
    follow(page, "Choose who is in the draw")
    click(page, "Make the draw")
    click(page, "Publish the draw")
    match = next(each for each in site.matches(slug) if {each["a"], each["b"]} == {CANTONET, TRACA})
    site.enter(match, "resultado 2-1")

    follow(page, "Pairs")
    look("pairs")
    follow(page, "Quinta del 85")
    look("pair")
    click(page, "Withdraw")
    page.get_by_label("Annul them").check()
    look("withdraw")
    click(page, "Yes, go ahead")

    follow(page, "Format and draw")
    follow(page, "See the draw")
    follow(page, "Penalty or bonus")
    page.get_by_label("Pair", exact=True).select_option(label=CANTONET)
    page.get_by_label("How many").fill("2")
    page.get_by_label("Reason").fill(REASON)
    click(page, "Save")
    look("adjustments")

    page.goto(f"{site.url}/o/{slug}/matches/{match['id']}/")
    follow(page, "Who played")
    page.get_by_role("group", name=CANTONET).get_by_label("Second player").fill("Àngel Sanchis")
    look("lineups")
    click(page, "Save")
    look("desk-match")

    for name, address, words in (
        ("match", f"/t/{slug}/matches/{match['id']}/", "Àngel Sanchis (substitute)"),
        ("home", f"/t/{slug}/", REASON),
        ("standings", f"/t/{slug}/standings/", REASON),
    ):
        page.goto(site.url + address)
        expect(page.locator("main")).to_contain_text(words)
        look(name)
    page.goto(f"{site.url}/o/{slug}/print/standings/")
    expect(page.locator(".table-notes")).to_contain_text(REASON)
    screenshot(page, f"league-print-{size[0]}")

"""A league in divisions and its series, on a phone and a tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, click, follow

pytestmark = pytest.mark.slow

GOLD, SILVER = "Or de la Ribera Alta i de la Vall d'Albaida", "Argent"
CANTONET = "Els del Cantonet de l'Església de Sant Bartomeu"
LIST = f"""Parella;Jugador 1;Jugador 2;Grup
{CANTONET};Marcel·lí Ferrer i Montañés;Pepe;{GOLD}
La Traca;Iñaki Muñoz;Pepe;{GOLD}
Sense Espasa;Marcel·lí Ferrer i Montañés;Empar Lluís;{SILVER}
Penya l'Envit;Sebastià Gómez;Adrià Martí;{SILVER}
"""


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_from_a_question_to_the_roll_of_honour(site, device, screenshot, size):
    slug, series = site.tournament(pairs=0, drawn=False), f"ribera-{size[0]}"
    site.api("POST", "/series", {"slug": series, "name": "Lliga de la Ribera"})
    site.api("PATCH", f"/tournaments/{slug}", {"series": series})
    page = device(size, "en-GB", storage_state=site.organizer)

    def look(name):
        screenshot(page, f"divisions-{name}-{size[0]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], name
        assert size != PHONE or violations(page) == []

    page.goto(f"{site.url}/o/{slug}/pairs/list/")
    page.fill("#text", LIST)
    click(page, "See the preview")
    look("list")
    for box in page.locator("[name=leave_out]").all():
        box.uncheck()
    click(page, "Add these pairs")
    follow(page, "Choose who is in the draw")
    look("question")
    click(page, "Yes: the winner of the first is the champion")
    page.get_by_text("Divisions, from the top").click()
    look("order")
    click(page, "Make the draw")
    click(page, "Publish the draw")
    for match in site.matches(slug):
        site.enter(match, "resultado 2-1" if match["a"] in (CANTONET, "Sense Espasa") else "resultado 1-2")

    page.goto(f"{site.url}/t/{slug}/standings/")
    expect(page.locator("#ranking tbody tr").nth(2)).to_have_text(f"3Sense Espasa{SILVER}")
    look("standings")
    page.goto(f"{site.url}/s/{series}/")
    expect(page.locator(".champions > a")).to_have_text([CANTONET, "Sense Espasa"])
    look("honours")
    follow(page, "One person, or two?")
    look("who")
    follow(page, "Pepe (2)")
    page.get_by_label("Name that the series shows").fill("Josep Lluís Peñarroja")
    look("rename")
    click(page, "Rename")
    expect(page.locator("h2")).to_have_text("Josep Lluís Peñarroja")

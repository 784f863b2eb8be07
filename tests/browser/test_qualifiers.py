"""An organizer feeds a final from two towns, and follows a correction, by clicking alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, click, follow

pytestmark = pytest.mark.slow

CHAMPIONS = {"name": "Ses Àguiles de Sa Marjal de Son Sant Martí", "players": ["Bàrbara Bennàssar", "Sebastià Oliver"]}
MURO = [CHAMPIONS | {"club": "Cercle Mallorquí"}, "Es Revetlers de Sant Antoni", "Can Peñalver", "Sa Riba"]
INCA = ["Es Raiguer", CHAMPIONS, "Dijous Bo", "Els Cellerers de Ca n'Amer"]


def played(site, name, pairs, **settings):
    slug = site.tournament(pairs=pairs, name=name, **settings)
    while ready := site.matches(slug, "ready"):
        site.enter(ready[0], "resultado 2-0")
    return slug


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_from_two_towns_to_a_final(site, device, screenshot, size):
    towns = [f"Classificatori de {town} per a l'Open de Mallorca {size[0]}" for town in ("Muro", "Inca")]
    played(site, towns[0], MURO)
    inca = played(site, towns[1], INCA, stages=[{"format": "knockout", "third_place": True}])
    slug = site.tournament(pairs=0, drawn=False, name="Final de l'Open")
    page = device(size, "en-GB", storage_state=site.organizer)

    def look(name):
        screenshot(page, f"qualifiers-{name}-{size[0]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0], name
        assert size != PHONE or violations(page) == []

    page.goto(f"{site.url}/o/{slug}/pairs/")
    look("pairs")
    follow(page, "Bring in pairs from other tournaments")
    for town in towns:
        page.get_by_label(town).check()
    page.get_by_label("Which places").fill("1-3")
    look("form")
    click(page, "See who they are")
    page.get_by_label("Sa Riba", exact=True).fill("1")
    page.get_by_label("How the tie was settled").fill("A la carta més alta")
    look("tie")
    click(page, "See who they are")
    expect(page.locator("main")).to_contain_text("Qualifies twice")
    look("preview")
    click(page, "Save")

    third_place = next(each for each in site.matches(inca) if {each["a"], each["b"]} == set(INCA[2:]))
    site.enter(third_place, "deshacer", "resultado 0-2")
    follow(page, "Desk")
    look("desk")
    follow(page, "See the qualifiers")
    look("changed")
    click(page, "Follow the correction")
    click(page, "Save")
    expect(page.locator("main")).to_contain_text(third_place["b"])
    expect(page.locator("main")).not_to_contain_text(third_place["a"])

"""A stranded tablet's acta, from its QR code to the sheet."""

import pytest
from playwright.sync_api import expect

from rules_engine.packing import pack_acta
from tests.browser.accessibility import violations
from tests.browser.pages import PASSWORD, PHONE, TABLET, click, follow

pytestmark = pytest.mark.slow

NAMES = ["María de los Ángeles Peñaherrera y Ñusta Chiriboga", "Íñigo Etxeberría-Goikoetxeaundía i Àngels Güell"]
START = ["ronda A", "caida B", "limpia A"]
REST = ["caida A", "carton 23 14", *["caida B", "limpia A"] * 4, "parcial 40-22", "parcial 40-30"]


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_code_is_previewed_and_a_scanned_one_replaces_the_sheet(site, device, screenshot, size):
    slug = site.tournament("cuarenta", NAMES)
    match = site.enter(site.matches(slug)[0], *START)
    code = pack_acta("\n".join(["game: cuarenta", f"A: {match['a']}", f"B: {match['b']}", "", *START, *REST]))
    address = f"{site.url}/o/{slug}/data/acta/{match['id']}/?packed={code}"
    page = device(size, "en-GB")

    def look(name):
        screenshot(page, f"acta-{name}-{size[0]}")
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
        assert violations(page) == []

    page.goto(address)
    page.fill("[name=username]", "organizador")
    page.fill("[name=password]", PASSWORD)
    click(page, "Log in")
    expect(page.get_by_text(f"To be added: {len(REST)}.")).to_be_visible()
    look("preview")

    site.enter(match, "caida B", "nota La jueza se ausentó un momento")
    follow(page, "Data")
    look("data")
    follow(page, "Matches")
    look("matches")
    page.locator(f"#match-{match['id']}").click()
    follow(page, "Upload an acta")
    expect(page.locator("textarea")).to_be_focused()
    page.keyboard.type(address + "\n")
    click(page, "Enter the acta")
    expect(page.get_by_text("They differ from entry 4 on")).to_be_visible()
    look("difference")
    click(page, "Replace the sheet's with the acta's")
    expect(page.get_by_text("have been replaced")).to_be_visible()
    assert site.api("GET", f"/matches/{match['id']}/acta").partition("\n\n")[2].splitlines() == START + REST

"""A league's secretary makes the season's calendar, by clicking alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, click, follow
from tests.calendars import club_names

pytestmark = pytest.mark.slow

NAMES = club_names(6)
PASTED = (
    "Jornada\tFecha\tHora\tLugar\tLocal\tVisitante\tÁrbitro\n"
    f"1\tviernes 11 de enero de 2097\t21:30\tCasal de la Falla Plaça Major i Adjacents\t{NAMES[1]}\t{NAMES[0]}\n"
    f"2\t19/01/2097\t\tBar L'Estació\t{NAMES[2]}\tSocietat Musical d'Alcasser\n"
)


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_generating_pasting_and_editing(site, device, screenshot, size):
    slug = site.tournament(pairs=NAMES, stages=[{"format": "groups", "legs": 2}], scored_by="desk")
    page, faults = device(size, locale="en-GB", storage_state=site.organizer), []

    def look(name):
        faults.extend(violations(page))
        faults.extend([f"{name} scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth"))
        screenshot(page, f"calendar-{name}-{size[0]}")

    page.goto(f"{site.url}/o/{slug}/matches/")
    follow(page, "Fixtures")
    follow(page, "Generate the season")
    page.get_by_label("First date").fill("2097-01-11")
    page.get_by_label("Dates to skip").fill("25/01 - 02/02")
    click(page, "See the preview")
    look("season")
    click(page, "Use this calendar")

    follow(page, "Paste a calendar or results")
    page.get_by_label("Paste a calendar of your own").fill(PASTED)
    click(page, "See the preview")
    expect(page.get_by_role("alert")).to_contain_text(f"Is it “{NAMES[0]}”?")
    look("paste")
    click(page, "Use the other lines")
    look("fixtures")

    row = page.locator(".fixtures li", has_text=NAMES[1])
    row.get_by_role("link", name="Change").click()
    page.get_by_label("Venue").fill("Bar L'Estació")
    page.get_by_label(NAMES[0]).check()
    look("edit")
    click(page, "Save")
    expect(row).to_contain_text(f"{NAMES[0]} – {NAMES[1]} Fri 11/01/2097 21:30 · Bar L'Estació")
    follow(page, "Dates and venues")
    look("rounds")
    follow(page, "Desk")
    expect(page.locator(".next-step")).to_contain_text("Next match: Fri 11/01/2097")
    look("desk")
    follow(page, "Type results from paper")
    look("matches")
    page.goto(f"{site.url}/o/{slug}/matches/{site.matches(slug)[2]['id']}/")
    look("match")
    follow(page, "Date and venue")
    follow(page, "Cancel")
    expect(page.get_by_role("button", name="Postpone")).to_be_visible()
    for name, path in (("public", "calendar/"), ("round", "stages/1/"), ("pair", "pairs/1/")):
        page.goto(f"{site.url}/t/{slug}/{path}")
        look(name)
    assert faults == []

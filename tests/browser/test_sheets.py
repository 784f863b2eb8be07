"""A secretary brings half a season from a spreadsheet, and then pastes a column of results."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, click, follow, paste
from tests.calendars import club_names

pytestmark = pytest.mark.slow

A, B, C, D = club_names(4)
SHEET = (
    "LLIGA 2097\nJornada\tFecha\tHora\tLocal\tVisitante\tResultado\tÁrbitro\n"
    f"1\t11/01/2097\t9:30\t{A}\t{B}\t2-1\tAmparo\n\t\t\t{C}\t{D}\t24-18 24-9\n"
    f"2\t18/01/2097\t21:30\t{D}\t{A.replace('ss', 's')}\tNP local\n"
)


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_league_from_its_sheet(site, device, screenshot, size):
    page, faults = device(size, locale="en-GB", storage_state=site.organizer), []

    def look(name):
        faults.extend(violations(page))
        faults.extend([f"{name} scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth"))
        screenshot(page, f"sheet-{name}-{size[0]}")

    def read_again():
        with page.expect_response(lambda response: response.request.method == "POST"), page.expect_event("load"):
            page.get_by_role("button", name="Read it again").first.click()

    page.goto(f"{site.url}/new/?game=truc")
    follow(page, "I have it in a spreadsheet")
    page.get_by_label("Name", exact=True).fill(f"Lliga de {size[0]}")
    page.get_by_label("Paste the league's matches").fill(SHEET)
    click(page, "See the preview")
    page.get_by_label("In the evening").check()
    read_again()
    page.get_by_label(f"→ {A}").check()
    read_again()
    expect(page.locator("#preview")).to_contain_text("Pairs: 4. Results: 3.")
    expect(page.locator("#preview")).to_contain_text("Fri 11/01/2097 21:30")
    look("new")
    click(page, "Create this league")

    desk = page.url
    page.goto(f"{desk}stages/1/calendar/paste/")
    page.get_by_label("Paste a calendar of your own").fill(f"{A};{B};0-2\n{B};{D};2-0")
    click(page, "See the preview")
    page.get_by_label("in place of 2-1").check()
    look("correction")
    click(page, "Use this calendar")
    expect(page.get_by_text("2 results were entered.")).to_be_visible()

    page.goto(f"{desk}matches/")
    boxes = page.locator("[data-result]")
    paste(boxes.first, "2\t1\r\n24-3 24-5\r\n0-2\r\n")
    expect(page.locator("[data-not-pasted]")).to_be_visible()
    assert [box.input_value() for box in boxes.all()] == ["", ""]
    paste(boxes.first, "2\t1\r\nNP local\r\n-\r\n")
    assert [box.input_value() for box in boxes.all()] == ["2-1", "NP local"]
    look("column")
    click(page, "Save the typed results")
    expect(boxes).to_have_count(0)
    assert faults == []

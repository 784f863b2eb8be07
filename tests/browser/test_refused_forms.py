"""On a phone, a form that is refused has its first error on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, click

PRIZES = "\n".join(
    f"{place}: un pernil, un formatge i una caixa de vi de la Font de la Figuera" for place in range(1, 9)
)


@pytest.fixture
def desk(site, device):
    return device(PHONE, locale="en-GB", storage_state=site.organizer)


def expect_in_view(page, words):
    page.wait_for_load_state()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.get_by_text(words)).to_be_in_viewport(ratio=1, timeout=2000)


def test_a_sign_up_below_the_events_details(site, device):
    slug = site.tournament(drawn=False)
    site.api(
        "PATCH",
        f"/tournaments/{slug}",
        {"signup_is_open": True, "prizes": PRIZES, "venue": "Casal", "starts_at": "2099-01-09"},
    )
    page = device(PHONE, locale="en-GB")
    page.goto(f"{site.url}/t/{slug}/signup/")
    click(page, "Sign up")
    expect_in_view(page, "Give the pair's name")
    assert page.evaluate("scrollY") > 0


def test_a_field_far_down_a_form(site, desk):
    desk.goto(f"{site.url}/o/{site.tournament(drawn=False)}/pairs/1/")
    desk.get_by_label("Identity document").evaluate("(box) => box.value = '7'.repeat(90)")
    desk.locator("main form.card").evaluate("(form) => form.noValidate = true")
    click(desk, "Save")
    expect_in_view(desk, "at most 80 characters")


def test_a_form_whose_address_leads_to_another_part_of_its_page(site, desk):
    slug = site.tournament(drawn=False)
    desk.goto(f"{site.url}/o/{slug}/settings/#organizers")
    site.api("PATCH", f"/tournaments/{slug}", {"name": "Copa Nova"})
    click(desk, "Save")
    expect_in_view(desk, "This has changed since you opened the page")
    assert desk.url.endswith("#organizers")


def test_a_list_that_is_shown_again(site, desk):
    slug = site.tournament(drawn=False)
    desk.goto(f"{site.url}/o/{slug}/pairs/list/")
    desk.get_by_label("Paste or type the pairs").fill("\n".join(f"Parella {letter}" for letter in "ABCDEFGHIJ"))
    click(desk, "See the preview")
    site.api("POST", f"/tournaments/{slug}/entrants", {"name": "Tardana"})
    click(desk, "Add these pairs")
    expect_in_view(desk, "The list has changed")


def test_a_tick_that_is_sent_without_leaving_the_page(site, desk):
    slug = site.tournament(pairs=30, drawn=False)
    desk.goto(f"{site.url}/o/{slug}/pairs/")
    for old, new in ((30, 40), (1, 30)):
        site.api("PATCH", f"/tournaments/{slug}/entrants/{old}", {"number": new})
    box = desk.get_by_label("Paid: P30")
    box.click()
    expect_in_view(desk, "Number 30 now belongs to P1")
    expect(box).not_to_be_checked()

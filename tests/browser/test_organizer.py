"""The organizer's evening, by clicking alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PASSWORD, PHONE, TABLET, click, follow
from tournament.pages.public.selectors.home import CARDS_A_PAGE


def begin(site, device, game, name, pairs, tables):
    page = device(locale="en-GB", storage_state=site.organizer)
    page.goto(site.url)
    follow(page, "New tournament")
    page.get_by_role("link", name=re.compile(f"^{game}")).click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Tables", exact=True).fill(str(tables))
    click(page, "Create, and add the pairs")
    page.get_by_label("Paste or type the pairs").fill(pairs)
    click(page, "See the preview")
    click(page, "Add these pairs")
    return page


def type_results(page, result):
    """Types each result and then Enter, from the keyboard alone."""
    follow(page, "Matches")
    rows = page.locator(".result-list a > span").all_text_contents()
    page.locator("[data-result]").first.focus()
    for row in rows:
        page.keyboard.type(result(*row.split(" – ")))
        page.keyboard.press("Enter")
    expect(page.get_by_role("status").last).to_contain_text(f"Saved {len(rows)} result")


def lower_wins(a, b):
    return "2-0" if a < b else "0-2"


def test_thirty_seven_pairs_from_a_pasted_list_to_printed_table_cards(site, device, screenshot):
    pasted = "*TORNEO DE 40*\n" + "\n".join(f"{number}. Pareja {number}" for number in range(1, 38))
    page = begin(site, device, "Cuarenta", "Noche de 40", pasted, 8)
    follow(page, "Choose another format")
    screenshot(page, "adviser")
    page.locator(".advice", has_text="consolation").get_by_role("button").click()
    click(page, "Make the draw")
    screenshot(page, "draft-37")
    click(page, "Publish the draw")
    expect(page.locator(".desk-table:not(.is-free)")).to_have_count(8)
    click(page, "Judges, with a tablet or a phone")
    screenshot(page, "desk-37")
    follow(page, "Print the table cards")
    expect(page.locator(".qr")).to_have_count(8)


@pytest.mark.slow
def test_groups_a_dead_tie_and_a_knockout(site, device, screenshot):
    page = begin(site, device, "Truc", "Grups", "\n".join("ABCDEF"), 2)
    follow(page, "Format and draw")
    follow(page, "Adjust its rules")
    expect(page.get_by_label("Groups", exact=True)).to_be_hidden()
    page.get_by_label("Groups or league").check()
    page.get_by_label("Groups", exact=True).fill("2")
    page.get_by_label("Pairs that go on").fill("2")
    click(page, "Save")
    follow(page, "Add a stage")
    page.get_by_label("third place").check()
    click(page, "Save")
    follow(page, "Choose who is in the draw")
    page.get_by_label("Favourites apart: the list").check()
    click(page, "Make the draw")
    page.get_by_text("Swap two pairs").click()
    page.get_by_label("Pair", exact=True).select_option(label="C")
    page.get_by_label("Changes places with").select_option(label="D")
    click(page, "Swap")
    screenshot(page, "groups-draft")
    click(page, "Publish the draw")
    type_results(page, lambda a, b: lower_wins(b, a) if {a, b} == {"A", "E"} else lower_wins(a, b))

    follow(page, "Desk")
    follow(page, "Settle it")
    expect(page.locator(".decision li")).to_have_text(["A", "C", "E"])
    page.get_by_text("Decide it myself").click()
    screenshot(page, "tie")
    assert violations(page) == []
    page.get_by_label("Reason").fill("carta más alta")
    click(page, "Save this order")
    follow(page, "Choose who is in the draw")
    expect(page.locator(".ticks label")).to_have_count(4)
    click(page, "Make the draw")
    click(page, "Publish the draw")
    for _round in range(2):
        type_results(page, lower_wins)
    follow(page, "Desk")
    expect(page.locator(".champion strong")).to_have_text("A")


def test_check_in_with_search_and_a_tick_that_was_not_stored(site, device):
    slug = site.tournament(pairs=["Ñaños", "Oca"], drawn=False)
    page = device(PHONE, "en-GB", storage_state=site.organizer)
    page.goto(f"{site.url}/o/{slug}/pairs/")
    page.get_by_role("searchbox").fill("nanos")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_label("Present: Ñaños").check()
    expect(page.locator("#counts")).to_contain_text("Present: 1")
    page.context.set_offline(True)
    page.get_by_label("Paid: Ñaños").click()
    expect(page.locator(".stale-notice")).to_be_visible()
    expect(page.get_by_label("Paid: Ñaños")).not_to_be_checked()


def test_logging_in_and_the_api_reference_need_no_internet(site, device):
    page = device(locale="en-GB")
    page.goto(site.url)
    follow(page, "Organizers: log in")
    assert violations(page) == []
    page.get_by_label("Username").fill("organizador")
    page.get_by_label("Password").fill(PASSWORD)
    click(page, "Log in")
    follow(page, "organizador")
    follow(page, "API reference")
    expect(page.get_by_text("/api/v1/tournaments/{slug}/advance")).to_be_visible()


@pytest.mark.slow
def test_the_organizers_pages_are_accessible_and_fit_a_phone(site, device, screenshot):
    pairs = [
        {"name": f"Comissió de la Falla Plaça Major {number}", "club": "Pilar", "players": ["Ana", f"Pep {number}"]}
        for number in range(6)
    ]
    slug = site.tournament(
        pairs=pairs, tables=3, stages=[{"format": "knockout"}, {"format": "knockout", "role": "consolation"}]
    )
    match = site.enter(site.matches(slug)[0], "gana A")
    page, found = device(PHONE, storage_state=site.organizer), []
    inside = [
        "",
        "pairs/",
        "pairs/list/",
        "pairs/1/",
        "stages/",
        "stages/adviser/",
        "stages/1/",
        "stages/2/",
        "stages/2/edit/",
    ]
    inside += [
        "stages/1/calendar/",
        "matches/",
        f"matches/{match['id']}/",
        "judges/",
        "print/",
        "data/",
        "settings/",
        "settings/audit/",
    ]
    outside = [
        "",
        "new/?game=truc",
        "account/",
        "import/",
        "backup/",
        "rules/truc/",
        "rules/cuarenta/",
        "guide/organizer/",
    ]
    for address in [*(f"o/{slug}/{path}" for path in inside), *outside]:
        page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
        assert page.goto(f"{site.url}/{address}").ok
        page.evaluate("scrollTo(0, 1e6)")  # higher up, a sticky bar half covers whichever row is passing under it
        found += violations(page)
        found += [f"{address} scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
        name = re.sub(r"\W+", "-", address.replace(slug, ""))
        screenshot(page, f"phone-{name}")
        page.set_viewport_size(dict(zip(("width", "height"), TABLET, strict=True)))
        screenshot(page, f"tablet-{name}")
    assert found == []


def test_the_pager_of_a_long_home_page_is_accessible(site, device, screenshot):
    for _tournament in range(CARDS_A_PAGE + 1):
        site.tournament(pairs=2, drawn=False)
    page = device(PHONE, storage_state=site.organizer)
    page.goto(f"{site.url}/")
    expect(page.locator(".chips").first).to_be_visible()
    screenshot(page, "home-pager")
    assert violations(page) == []

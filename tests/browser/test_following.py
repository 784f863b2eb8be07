"""The public's pages in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, TV
from tests.browser.visits import first_visit

LONG_NAME = "María José Fernández de Córdoba y Francisco Javier Peñaranda"
TWO_FULL_NAMES = "María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio"
IS_CUT = "names => names.some(name => name.scrollHeight > name.clientHeight + 2 || name.scrollWidth > name.clientWidth)"


@pytest.fixture(scope="module")
def evening(site):
    """Plays out the groups, and begins a match of the knockout. Returns the tournament's address and that match."""
    groups = {"format": "groups", "groups": 2, "advance": 2}
    pairs = [{"name": name, "club": "El Pilar"} for name in (LONG_NAME, "Los Ñaños", "P3", "P4", "P5", "P6")]
    slug = site.tournament("cuarenta", pairs, tables=1, stages=[groups, {"format": "knockout"}])
    names = [pair["name"] for pair in pairs]
    for match in site.matches(slug):
        winner = "A" if names.index(match["a"]) < names.index(match["b"]) else "B"
        site.enter(match, f"caida {winner}", f"decide {winner} por tiempo")
    site.api("POST", f"/tournaments/{slug}/advance")
    live = site.enter(site.matches(slug, "ready")[0], "caida A", "limpia B", "deshacer", "carton 23 15")
    return f"{site.url}/t/{slug}/", live


def test_a_player_finds_their_pair_and_the_phone_remembers_it(site, device):
    address = f"{site.url}/t/{site.tournament(pairs=['Los Ñaños', 'Las Guaguas', 'P3', 'P4'], tables=1)}/"
    page = device(PHONE, "en-GB")
    page.goto(f"{address}pairs/2/")  # a look at a rival decides nothing
    expect(page.get_by_label("This is my pair")).not_to_be_checked()
    page.goto(address)
    page.get_by_label("Find your pair").fill("nanos")
    page.keyboard.press("Enter")
    expect(page.locator(".headline")).to_have_text("Table 1, now, against P4")
    page.goto(f"{address}pairs/2/")
    expect(page.get_by_label("This is my pair")).not_to_be_checked()
    page.goto(address)
    page.get_by_role("link", name="My pair: Los Ñaños").click()
    page.get_by_label("This is my pair").uncheck()
    page.goto(address)
    expect(page.locator(".my-pair")).to_be_hidden()
    page.get_by_label("Find your pair").fill("guaguas")
    page.keyboard.press("Enter")
    expect(page.get_by_label("This is my pair")).to_be_checked()


def test_an_update_keeps_the_readers_scroll_and_focus(site, device):
    slug = site.tournament(pairs=16, tables=2)
    first, second, *_, final = site.matches(slug)
    page, board = device((600, 740), "en-GB"), device(PHONE, "en-GB")
    page.goto(f"{site.url}/t/{slug}/")
    board.goto(f"{site.url}/t/{slug}/matches/{first['id']}/")
    link = page.locator(f"#draw-{final['id']} a")
    link.focus()
    before = link.bounding_box()
    assert page.locator(".bracket").evaluate("bracket => bracket.scrollLeft") > 0
    site.enter(first, "piedras A truc 3")
    site.enter(second, "resultado 2-0")
    expect(page.locator(f"#now-{first['id']} .points").first).to_have_text("3")
    expect(page.locator(f"#draw-{second['id']} .won")).to_have_count(1)
    expect(link).to_be_focused()
    assert link.bounding_box() == pytest.approx(before, abs=2)
    expect(board.get_by_role("status").filter(has_text="P1: 3")).to_be_visible()


def test_the_hall_turns_by_itself_and_outlives_a_restart(site, device):
    slug = site.tournament(tables=1)
    page = device(TV)
    page.clock.install()
    page.goto(f"{site.url}/t/{slug}/hall/")
    expect(page.locator(".calls .table")).to_have_count(1)
    page.clock.fast_forward(12_500)
    expect(page.locator(".bracket")).to_be_visible()
    page.locator("[data-pause]").click()
    site.stop()
    expect(page.locator(".stale-notice")).to_be_visible()
    site.start()
    site.enter(site.matches(slug)[0], "resultado 2-0")
    expect(page.locator(".bracket .won")).to_contain_text("P1")
    expect(page.locator(".stale-notice")).to_be_hidden()


def test_the_pages_read_without_javascript(evening, device):
    page = device(PHONE, "en-GB", java_script_enabled=False)
    page.goto(evening[0])
    page.locator("#now .match a").click()
    expect(page.locator(".score").first).to_have_text("12")


def test_a_first_visit_to_64_pairs_is_under_150_kb_with_its_fonts_and_nothing_moves(site, device):
    address = f"{site.url}/t/{site.tournament(pairs=64, tables=16)}/"
    page = device(PHONE)
    visit = first_visit(page, address)
    assert (60_000 < visit.bytes < 150_000, visit.fonts, visit.shift) == (True, 3, 0)
    assert page.locator("head style").count() == 1
    page.set_extra_http_headers({"Referer": address})
    later = [first_visit(page, address + path) for path in ("pairs/1/", "")]
    assert ([(each.fonts, each.shift) for each in later], page.locator("head style").count()) == ([(3, 0)] * 2, 0)


def test_a_league_remembers_my_pair_and_has_one_share_button(site, device):
    address = f"{site.url}/t/{site.tournament(stages=[{'format': 'groups'}])}/"
    page = device(PHONE, "en-GB")
    page.goto(f"{address}pairs/3/")
    page.get_by_label("This is my pair").check()
    page.goto(address)
    expect(page.locator("#mine .is-followed")).to_contain_text("P3")
    expect(page.get_by_text("Picture and text")).to_be_hidden()
    page.get_by_text("Share", exact=True).click()
    expect(page.get_by_label("Share this page")).to_have_value(address)
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(page.get_by_label("Share this page")).to_be_hidden()


@pytest.mark.parametrize(
    ("size", "paths"),
    [
        (PHONE, ["", "standings/", "pairs/", "pairs/1/", "matches/{live}/", "calendar/"]),
        (TABLET, ["statistics/", "stages/1/?round=1"]),
        (TV, ["hall/", "hall/?slide=1", "hall/?slide=2"]),
    ],
    ids=["phone", "tablet", "tv"],
)
def test_no_page_breaks_wcag_or_overflows(evening, device, size, paths):
    address, live = evening
    page = device(size)
    for path in paths:
        assert page.goto(address + path.format(live=live["id"])).ok
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == size[0], path


def test_the_podium_and_the_halls_standings_break_no_wcag_rule(site, device):
    slug = site.tournament(pairs=2, stages=[{"format": "groups"}])
    site.enter(site.matches(slug)[0], "resultado 2-1")
    page = device(TV)
    for path, shown in (
        ("", ".champion"),
        ("hall/", ".champion"),
        ("hall/?slide=1", ".standings"),
        ("hall/?slide=2", ".closing"),
    ):
        page.goto(f"{site.url}/t/{slug}/{path}")
        expect(page.locator(shown)).to_be_visible()
        assert violations(page) == []


def test_one_row_of_tabs_whole_names_a_labelled_score_and_a_reason_on_a_tap(site, device):
    slug = site.tournament(pairs=[TWO_FULL_NAMES, "Pilar A", "Pilar B", "P4"], stages=[{"format": "groups"}])
    first, second, *_ = site.matches(slug)
    site.enter(first, "resultado 2-0")
    site.enter(second, "piedras A truc 3")
    page = device(PHONE, "en-GB")
    page.goto(f"{site.url}/t/{slug}/")
    assert page.locator(".masthead").bounding_box()["height"] < PHONE[1] * 0.14
    assert len({tab.bounding_box()["y"] for tab in page.locator(".tabs a").all()}) == 1
    assert not page.locator(".cross tbody th a, .seat .name").evaluate_all(IS_CUT)
    captions = "figures => figures.map(figure => getComputedStyle(figure, '::after').content)"
    assert page.locator("#now [data-counts]").evaluate_all(captions) == ['"Camas"', '"Piedras"', "none", "none"]
    reason = page.get_by_text("Ahead on matches won")
    expect(reason).to_be_hidden()
    page.get_by_label("Why this place").first.click()
    expect(reason).to_be_visible()


def test_a_bracket_keeps_its_sector_its_round_and_the_path_marked(site, device):
    slug = site.tournament(pairs=65)  # the one opening match is in the first sector
    opening = site.matches(slug, "ready")[0]
    page = device(PHONE, "en-GB")
    page.goto(f"{site.url}/t/{slug}/stages/1/?pair=1")
    rounds = page.get_by_role("radio")
    expect(page.locator(".bracket-round:visible")).to_have_count(1)
    rounds.last.check()
    with page.expect_response(lambda reply: "shown=1%3Amain-1&rev=" in reply.url and reply.status == 200):
        site.enter(opening, "resultado 2-0")
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator(f"#draw-{opening['id']} .won")).to_have_count(1)
    expect(rounds.last).to_be_checked()
    expect(page.locator(".is-followed")).to_have_count(1)


def test_my_pair_follows_a_rename_and_a_removal_and_back_shows_the_present(site, device):
    slug = site.tournament()
    late = site.api("POST", f"/tournaments/{slug}/entrants", {"name": "Late"})["number"]
    page = device(PHONE, "en-GB")
    page.goto(f"{site.url}/t/{slug}/pairs/{late}/")
    page.get_by_label("This is my pair").check()
    page.goto(f"{site.url}/t/{slug}/pairs/")  # it does not poll
    page.goto(f"{site.url}/t/{slug}/standings/")
    site.api("PATCH", f"/tournaments/{slug}/entrants/{late}", {"name": "Renamed"})
    site.api("PATCH", f"/tournaments/{slug}/entrants/1", {"name": "First"})
    page.go_back()
    expect(page.locator(".my-pair")).to_have_text("My pair: Renamed")
    expect(page.locator(".tiles")).to_contain_text("First")
    site.api("DELETE", f"/tournaments/{slug}/entrants/{late}")
    page.reload()
    expect(page.locator(".my-pair")).to_be_hidden()

"""The hall's screen and a table's overlay, in a real browser."""

import io
from base64 import b64encode

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.names import LONG_TITLE, SPILLS, hard_names
from tests.browser.pages import TABLET, TV
from tests.pictures import picture_body
from tournament.event.services import MAX_OF_A_KIND

LONG_VENUE = "Pavelló Municipal d'Esports Verge del Carme, avinguda del Mediterrani 128, València"
POLLS = "**/hall/?*rev=*"
COVERED = """() => {
    const area = (each) => each.offsetWidth * each.offsetHeight;
    const cards = [...document.querySelectorAll(".match, .calls li, .group-table")];
    return cards.reduce((sum, card) => sum + area(card), 0) / area(document.querySelector(".slide-body"));
}"""
WATCH_THE_BAND = """() => new MutationObserver(() => window.wasStale ||= document.body.matches(".is-stale"))
    .observe(document.body, {attributes: true})"""


def hall(site, device, slug, size=TV):
    """Opens the hall's screen with the clock stopped, so that it polls and turns only when told."""
    page = device(size)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(f"{site.url}/t/{slug}/hall/")
    return page


def each_slide(page):
    first = page.get_attribute(".slide", "data-slide")
    while True:
        yield page.get_attribute(".slide", "data-slide")
        following = page.get_attribute(".slide", "data-following")
        if following == first:
            return
        page.dispatch_event("[data-turn]", "click")
        expect(page.locator(".slide")).to_have_attribute("data-slide", following)


def test_one_match_or_forty_fill_the_screen_with_every_name_whole(site, device, screenshot):
    for pairs in (2, 80):
        slug = site.tournament("truc", hard_names(pairs), tables=40, name=LONG_TITLE, stages=[{"format": "swiss"}])
        for match in site.matches(slug)[:9]:
            site.enter(match, "piedras A truc 3")
        page = hall(site, device, slug)
        for slide in each_slide(page):
            assert page.evaluate(SPILLS) == [], slide
            assert page.evaluate(COVERED) > 0.85, slide
            screenshot(page, f"hall-{pairs}-{slide}")
            if slide.startswith("standings"):
                break


def test_a_bracket_cuts_no_name_however_long_and_shows_its_numbers(site, device, screenshot):
    slug = site.tournament("truc", [" / ".join(["Ñ" * 80, "W" * 80]), *hard_names(15)], tables=2)
    site.enter(site.matches(slug)[0], "resultado 2-0")
    page = hall(site, device, slug, TABLET)
    for slide in each_slide(page):
        assert page.evaluate(SPILLS) == [], slide
        screenshot(page, f"hall-longest-{slide}")
        if slide.startswith("bracket"):
            expect(page.locator(".match-head").get_by_text("N.º 2", exact=True)).to_be_visible()


def test_a_turn_during_a_slow_poll_raises_no_alarm_and_a_hung_server_does(site, device):
    page, held = hall(site, device, site.tournament(tables=1)), []
    page.evaluate(WATCH_THE_BAND)
    page.route(POLLS, lambda route: held.append(route))

    def held_during(action):
        with page.expect_request(POLLS):
            action()
        while not held:
            page.evaluate("0")  # lets Playwright call the route's handler
        return held.pop()

    poll = held_during(lambda: page.clock.run_for(12_500))
    turn = held_during(poll.continue_)
    page.evaluate("htmx.config.timeout = 200")
    turn.continue_()
    expect(page.locator(".bracket")).to_be_visible()
    assert not page.evaluate("window.wasStale")
    page.clock.run_for(3000)
    expect(page.locator(".stale-notice")).to_be_visible()


def test_a_pause_holds_its_slide_when_the_slides_before_it_go_away(site, device):
    slug = site.tournament(pairs=2, tables=1, stages=[{"format": "groups"}])
    [match] = site.matches(slug)
    site.enter(match, "envido A")
    paused, running = hall(site, device, slug), hall(site, device, slug)
    paused.dispatch_event("[data-pause]", "click")
    site.enter(match, "decide A por tiempo")
    for page, shown in ((paused, ".is-scores .welcome"), (running, ".standings")):
        page.clock.run_for(3000)
        expect(page.locator(shown)).to_be_visible()


@pytest.mark.slow
def test_an_open_screen_takes_up_a_new_name_and_shows_every_crest(site, device, screenshot):
    slug = site.tournament(tables=1)
    page, pictures = hall(site, device, slug), f"/tournaments/{slug}/pictures"
    site.api("PATCH", f"/tournaments/{slug}", {"name": LONG_TITLE, "venue": LONG_VENUE, "starts_at": "2040-03-15"})
    site.api("PUT", pictures, picture_body("logo"))
    for number in range(MAX_OF_A_KIND["crest"]):
        site.api("PUT", pictures, picture_body("crest", f"Falla {number}", (number, 255 - 2 * number, 90)))
    for number in range(MAX_OF_A_KIND["sponsor"]):
        sponsor = picture_body("sponsor", f"Construccions Peñarroja {number}", (200, 20 * number, 0))
        site.api("PUT", pictures, sponsor if number % 3 else sponsor | {"data": None})
    page.clock.run_for(3000)
    expect(page.locator("h1")).to_have_text(LONG_TITLE)
    expect(page.locator(".event-hall")).to_contain_text(LONG_VENUE)
    expect(page.locator(".crest")).to_have_count(MAX_OF_A_KIND["crest"])
    assert page.evaluate(SPILLS) == []
    screenshot(page, "hall-crests")
    small = hall(site, device, slug, TABLET)
    assert small.evaluate(SPILLS) == []
    screenshot(small, "hall-crests-tablet")


def test_an_overlay_is_reached_from_the_settings_and_follows_its_table_over_nothing(site, device, screenshot):
    slug = site.tournament("truc", hard_names(2), tables=2, name=LONG_TITLE)
    page = device(TABLET, "en-GB", storage_state=site.organizer, color_scheme="dark")
    page.goto(f"{site.url}/o/{slug}/settings/")
    page.get_by_text("Seldom needed").click()
    page.get_by_role("link", name="Overlays for streaming").click()
    page.get_by_role("link", name="Table 1").click()
    site.enter(site.matches(slug)[0], "piedras B truc 3")
    expect(page.locator(".points")).to_have_text(["0", "3"])
    opacity = Image.open(io.BytesIO(page.screenshot(omit_background=True))).getchannel("A")
    assert opacity.histogram()[0] > 0.8 * opacity.width * opacity.height
    assert page.evaluate(SPILLS) == []
    assert violations(page) == []
    screenshot(page, "overlay")


def test_the_draw_turns_by_itself_and_sponsors_and_a_white_crest_can_be_seen(site, device, screenshot):
    slug = site.tournament("truc", [{"name": name, "club": "El Pilar"} for name in hard_names(16)], tables=2)
    white = Image.new("RGBA", (96, 96))
    white.paste("white", (24, 24, 72, 72))
    white.save(file := io.BytesIO(), "PNG")
    for kind, name in (("crest", "El Pilar"), *(("sponsor", f"Ferretería {number}") for number in range(6))):
        body = {"kind": kind, "name": name, "data": b64encode(file.getvalue()).decode()}
        site.api("PUT", f"/tournaments/{slug}/pictures", body)
    page = hall(site, device, slug)
    page.dispatch_event("[data-shows]", "click")
    for count in (1, 2, 3):
        expect(page.locator(".boxes .name")).to_have_count(count)
        assert page.evaluate(SPILLS) == []
        page.clock.run_for(4000)
    screenshot(page, "hall-draw")

    page.goto(f"{site.url}/t/{slug}/hall/?slide=sponsors-0-0-0-0-0")
    logo, name = (page.locator(f".backers {part}").first.bounding_box() for part in ("img", "strong"))
    assert (logo["width"] > TV[0] / 5, logo["height"] > TV[1] / 5, name["height"] > TV[1] / 40) == (True,) * 3

    page.goto(f"{site.url}/t/{slug}/pairs/")
    darkest, _lightest = (
        Image.open(io.BytesIO(page.locator(".crest").first.screenshot())).convert("L").crop((0, 0, 30, 16)).getextrema()
    )
    assert darkest < 180

"""A result by one tap calls the next pairs: their phone rings, on plain http, and the hall's screen chimes."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TV, click
from tests.faults.clients import Browser

LISTENING = """
window.heard = { notes: 0, buzzes: [] };
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.notes += 1; start.call(this, at); };
navigator.vibrate = (pattern) => heard.buzzes.push(pattern.length);
"""


def aim_at(key):
    """Returns a key's box once it hears taps. Hovering any sooner makes Playwright scroll at each try."""
    key.evaluate("key => Promise.all(key.closest('[data-scores]').getAnimations().map(each => each.finished))")
    key.hover()
    return key.bounding_box()


def test_a_tap_at_the_desk_rings_the_next_pair_and_the_hall(site, device, screenshot):
    slug = site.tournament(pairs=4, tables=1, scored_by="desk")
    asked, unasked, hall = device(PHONE, "en-GB"), device(PHONE, "en-GB"), device(TV, "en-GB")
    for page, path in ((asked, "pairs/2/"), (unasked, "pairs/3/"), (hall, "hall/?slide=bracket-1-0-0-0-0")):
        page.add_init_script(LISTENING)
        page.goto(f"{site.url}/t/{slug}/{path}")
    assert not asked.evaluate("isSecureContext")
    click(asked, "Ring when we are called")
    unasked.locator("h1").click()
    hall.locator("[data-sound]").click()
    expect(hall.locator("[data-sound]")).to_have_attribute("aria-pressed", "true")
    asked.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # it is behind another app

    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/")
    click(desk, "2-1")
    expect(desk.get_by_role("button", name="Undo")).to_be_enabled()
    screenshot(desk, "desk-after-a-tap")
    assert violations(desk) == []

    expect(asked).to_have_title("🔔 Your turn! Table 1", timeout=12_000)
    assert asked.evaluate("heard") == {"notes": 1 + 8, "buzzes": [1, 5]}
    expect(hall.locator(".slide.is-calls")).to_be_visible()
    assert hall.evaluate("heard") == {"notes": 1 + 3, "buzzes": []}
    expect(unasked.locator("[data-calls]")).to_be_attached(timeout=12_000)
    assert unasked.evaluate("heard") == {"notes": 0, "buzzes": []}
    assert "🔔" not in unasked.title()


def test_nothing_that_scores_comes_under_the_finger(site, device, screenshot):
    slug = site.tournament(pairs=8, tables=2, scored_by="desk")
    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/")

    def results():
        return [each["games"] for each in site.api("GET", f"/tournaments/{slug}/matches") if each["state"] == "done"]

    def places():
        return desk.locator(".pad-score").evaluate_all("keys => keys.map(key => key.getBoundingClientRect().y)")

    key = desk.get_by_role("button", name="2-0").first
    box, before = aim_at(key), places()
    key.click()
    expect(desk.locator(".answer")).to_contain_text("Won by")
    with desk.expect_response(lambda reply: "hx-request" in reply.request.headers) as poll:
        pass
    poll.value.finished()
    screenshot(desk, "desk-keeps-its-place")
    assert places() == before
    desk.mouse.click(box["x"] + 5, box["y"] + 5)
    desk.get_by_role("button", name="2-0").last.click()  # the other table's buttons still work
    expect(desk.locator("#result-bar p")).to_contain_text("0-2")
    assert results() == [[2, 0], [0, 2]]
    click(desk, "Undo")
    expect(desk.locator("main > [data-message]")).to_contain_text("Undone")
    assert results() == [[2, 0]]

    shown = desk.locator(".pad").first.get_attribute("data-scores")
    site.api("POST", f"/matches/{shown.split('-')[0]}/entries", {"id": "elsewhere", "entry": "resultado 2-1"})
    expect(desk.locator("#result-bar")).to_contain_text("The matches have changed")
    expect(desk.locator(f".pad[data-scores='{shown}']")).to_be_visible()
    click(desk, "Show what is next")
    expect(desk.locator(f".pad[data-scores='{shown}']")).to_have_count(0)


def test_a_second_tap_scores_nothing_and_a_tap_with_no_connection_is_not_lost(site, device):
    slug = site.tournament(pairs=4, tables=1, scored_by="desk")
    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    desk.add_init_script("performance.now = () => 0")  # a slow machine must not outlast the guard
    desk.goto(f"{site.url}/o/{slug}/")
    key = desk.get_by_role("button", name="2-1").first
    box = aim_at(key)
    spot = box["x"] + 5, box["y"] + 5
    desk.locator(".brand").evaluate("link => { link.href = '?'; link.style = 'position: fixed; inset: 0; z-index: 9' }")
    with desk.expect_navigation():
        desk.mouse.click(*spot)  # any press that brings up the desk
    assert aim_at(key) == box
    desk.mouse.click(*spot)
    expect(desk.locator(".answer")).to_have_count(0)

    desk.context.set_offline(True)
    click(desk.locator(".side-A"), "2-0")
    expect(desk.locator(".answer")).to_contain_text("It keeps trying")
    expect(desk.get_by_role("button", name="Show what is next")).to_be_disabled()
    desk.context.set_offline(False)
    expect(desk.locator(".answer")).to_contain_text("Now to table 1")
    desk.reload()
    expect(desk.get_by_role("button", name="Undo")).to_be_enabled()
    matches = site.api("GET", f"/tournaments/{slug}/matches")
    assert [each["games"] for each in matches if each["state"] == "done"] == [[2, 0]]


def test_a_confirmation_and_a_late_pairs_loss_keep_their_places_too(site, device, screenshot):
    slug = site.tournament(pairs=8, tables=4, scored_by="players", grace_minutes=0)
    links = {each["name"]: urlsplit(each["link"]).path for each in site.api("GET", f"/tournaments/{slug}/pair-links")}
    for match in site.api("GET", f"/tournaments/{slug}/matches")[:3]:
        pair, page = Browser(site), f"{links[match['a']]}{match['id']}/"
        assert pair.post(pair.open(page), result="resultado 2-1").status == 302
    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    for done, (page, button) in enumerate((("", "Confirm"), ("week/", "Confirm 2-1"), ("", "Loses the match")), 1):
        desk.goto(f"{site.url}/o/{slug}/{page}")
        key = desk.get_by_role("button", name=button, exact=True).first
        box = aim_at(key)
        key.click()
        expect(desk.locator(".answer:not(.error)")).to_contain_text("Saved")
        screenshot(desk, f"kept-in-place-{done}")
        assert key.bounding_box() == box
        assert [each["state"] for each in site.api("GET", f"/tournaments/{slug}/matches")].count("done") == done

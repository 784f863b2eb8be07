"""Clocks, late pairs and warnings, in browsers whose own clocks are wrong."""

import re
import time
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, TABLET, TV, Tablet, click, judge_link

pytestmark = pytest.mark.slow

NAMES = [f"Associació Cultural Falla Plaça de l'Àngel {letter}" for letter in "ABCDEF"]
SOUNDS = """
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes.push(this.frequency.value); start.call(this, when); };
"""
# The browser's clock is then moved by hand, and must not be set right by the replies.
NO_DATES = """
const header = XMLHttpRequest.prototype.getResponseHeader;
XMLHttpRequest.prototype.getResponseHeader = function (name) {
  return name === "Date" ? null : header.call(this, name);
};
"""


def set_round(site, slug, action, **more):
    site.api("POST", f"/tournaments/{slug}/stages/1/rounds/1/clock", {"action": action, **more})


def first_match(site, device, slug, **options):
    tablet = Tablet(device(locale="en-GB", **options))
    tablet.page.clock.set_system_time(time.time() - 3 * 3600)
    tablet.page.goto(judge_link(site, slug))
    tablet.page.locator(".picks .tile").first.click()
    return tablet.sent()


def minutes(count):
    """Matches a reading within the two minutes below that many."""
    return re.compile(rf"^({count}:00|({count - 1}|{count - 2}):\d\d)$")


def test_a_tablet_counts_down_offline_and_ends_the_match_on_time(site, device, screenshot):
    slug = site.tournament("cuarenta", NAMES[:2], tables=1, stages=[{"format": "knockout", "minutes": 30}])
    site.enter(site.matches(slug)[0], "parcial 40-22", "marcador 10-28")
    tablet = first_match(site, device, slug, size=PHONE, engine=True).ready()
    page, reading = tablet.page, tablet.page.locator("#clock b")
    expect(reading).to_have_text(minutes(30))
    tablet.go_offline()
    page.clock.set_system_time(time.time() + 5 * 3600)
    before = reading.text_content()
    expect(reading).not_to_have_text(before)
    expect(reading).to_have_text(minutes(30))
    page.goto(page.url.partition("#")[0])  # from the browser's cache
    expect(tablet.ready().page.locator("#clock b")).to_have_text(minutes(30))
    page.clock.fast_forward(timedelta(minutes=31) // timedelta(milliseconds=1))
    expect(page.locator("#clock")).to_contain_text("0:00")
    screenshot(page, "clock-tablet-over")
    tablet.tap(page.locator("#clock"))
    expect(page.locator("#time .notice")).to_contain_text("Play one more hand")
    expect(page.locator("#time .primary")).to_be_disabled()
    tablet.tap(page.locator("#time .close")).tap(page.locator("#board [data-line='caida B']"))
    tablet.tap(page.locator("#clock"))
    expect(page.locator("#time .notice")).to_contain_text("Àngel B, 2-1 on time")
    screenshot(page, "clock-tablet-time")
    tablet.tap("Time is up").unsent(2).go_online().sent()
    assert [site.matches(slug)[0][key] for key in ("winner", "games", "ending")] == ["B", [1, 2], "time"]


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_a_judge_sees_an_earlier_warning_and_punishes_a_late_pair(site, device, screenshot, size):
    stages = [{"format": "groups", "minutes": 30}]
    slug = site.tournament("truc", NAMES[:3], tables=1, stages=stages, grace_minutes=0)
    site.enter(site.matches(slug)[0], "amonesta A Señas", "amonesta B Insultos", "resultado 2-0")
    tablet = first_match(site, device, slug, size=size)
    page = tablet.page
    expect(page.locator("#prompt")).to_contain_text("Already warned")
    expect(page.locator("#wait .clock")).to_have_attribute("data-phase", "over")
    screenshot(page, f"clock-tablet-wait-{size[0]}")
    assert violations(page) == []
    tablet.tap(page.locator(".warned:visible"))
    expect(page.locator("#discipline .notice:visible")).to_contain_text(re.compile(r"(Señas|Insultos) \(Round 1\)"))
    screenshot(page, f"clock-tablet-warnings-{size[0]}")
    tablet.fill(side="B", reason="Móvil").tap("Warn that pair").sent()
    tablet.tap(page.locator("#wait"))
    screenshot(page, f"clock-tablet-late-{size[0]}")
    tablet.tap(page.locator("#late .side-A button").first).sent()
    assert site.matches(slug)[1]["games"] == [0, 1]
    tablet.tap(page.locator("#wait")).tap(page.locator("#late .side-A button").last).sent()
    assert site.matches(slug)[1]["ending"] == "walkover"
    tablet.tap("Not so: undo").sent()
    assert [site.matches(slug)[1][key] for key in ("state", "games")] == ["live", [0, 1]]
    assert site.api("GET", f"/tournaments/{slug}/warnings")[-1]["reason"] == "Móvil"


def test_the_desk_the_hall_and_a_pair_show_one_clock(site, device, screenshot):
    stages = [{"format": "groups", "minutes": 30, "clocks_start_together": True}]
    slug = site.tournament("cuarenta", NAMES, tables=3, stages=stages, grace_minutes=0)
    site.enter(site.matches(slug)[0], "amonesta A Señas", "caida A")
    pages = {
        f"/o/{slug}/": device(locale="en-GB", storage_state=site.organizer),
        f"/t/{slug}/hall/": device(TV),
        f"/t/{slug}/pairs/2/": device(PHONE),
    }
    desk, hall, phone = pages.values()

    def all_read(reading):
        for page in pages.values():
            expect(page.locator("[data-seconds] > [data-reading]").first).to_have_text(reading)

    for hours, (path, page) in enumerate(pages.items(), 1):
        page.clock.set_system_time(time.time() + hours * 3600)
        page.goto(site.url + path)
    all_read("30:00")
    click(desk, "Start the clock")
    all_read(re.compile(r"^2[89]:"))
    for name, page in (("desk", desk), ("hall", hall), ("pair", phone)):
        screenshot(page, f"clock-{name}")
        assert violations(page) == [], name
    click(desk, "Pause the clock")
    click(desk, "Add minutes")
    all_read("{}:{:02}".format(*divmod(site.matches(slug)[0]["paused_seconds"], 60)))
    site.api("POST", f"/matches/{site.matches(slug)[0]['id']}/clock", {"action": "restart"})
    hall.goto(f"{site.url}/t/{slug}/hall/?slide=1")
    expect(hall.locator(".hall-clocks li")).to_have_count(2)
    screenshot(hall, "clock-hall-two")
    desk.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    screenshot(desk, "clock-desk-phone")
    desk.locator(".desk-table a").last.click()
    click(desk, "Let it run")
    desk.locator("#discipline summary").click()
    screenshot(desk, "clock-desk-match")
    assert site.matches(slug)[2]["ends_at"]


def test_the_hall_sounds_at_five_minutes_and_at_the_end(site, device):
    slug = site.tournament("cuarenta", 4, tables=2, stages=[{"format": "knockout", "minutes": 30}])
    hall = device(TV)
    hall.clock.install()
    hall.add_init_script(SOUNDS + NO_DATES)
    hall.goto(f"{site.url}/t/{slug}/hall/")
    hall.locator("[data-pause]").click()  # any press lets a browser play
    expect(hall.locator("[data-sound]")).to_have_attribute("aria-pressed", "true")
    heard = []
    for wait in ("20:00", "06:00", "02:00", "03:00", "05:00"):
        hall.clock.fast_forward(wait)
        hall.clock.run_for(500)
        heard.append(len(hall.evaluate("notes.splice(0)")))
    assert heard == [0, 2, 0, 6, 0]


@pytest.mark.parametrize("where", ["hall", "pair", "desk", "tablet"])
def test_a_running_clock_adds_no_requests(site, device, where):
    """Counts what a page asks in 24 seconds of its own time, which the test moves by hand."""

    def requests(**stage):
        slug = site.tournament("cuarenta", 2, tables=1, stages=[{"format": "knockout", **stage}])
        page, asked = device(storage_state=site.organizer), []
        page.clock.install(time=0)
        page.clock.pause_at(1)
        paths = {"hall": f"/t/{slug}/hall/", "pair": f"/t/{slug}/pairs/1/", "desk": f"/o/{slug}/"}
        page.goto(site.url + paths.get(where, f"/judge/{slug}/table/1/"), wait_until="networkidle")
        assert bool(page.locator("[data-seconds] > [data-reading]").count()) == bool(stage)
        answered = []
        page.on("request", lambda request: asked.append(request))
        page.on("requestfinished", lambda request: answered.append(request))
        for _second in range(24):
            page.clock.run_for(1000)
            while page.wait_for_timeout(20) or len(answered) < len(asked):
                pass
        return len(asked)

    without = requests()
    assert without > 3
    assert requests(minutes=30) == without

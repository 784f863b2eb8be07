"""A public page's first visit, on a phone with Chromium's slow 4G: its weight, its wait, and what moves on it."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure
from tests.browser.conftest import FLAGS, chromium
from tests.browser.pages import PHONE
from tests.browser.visits import first_visit
from tests.calendars import club_names

VISITS = 3
# The "Slow 4G" of Chromium's developer tools, in milliseconds and bytes a second.
SLOW_4G = {"offline": False, "latency": 562.5, "downloadThroughput": 180_000, "uploadThroughput": 84_375}


def measure():
    with running_site() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        for work, path in _pages(site).items():
            visits = [_visit(browser, site.url + path) for _ in range(VISITS)]
            size, shift = max(each.bytes for each in visits), max(each.shift for each in visits)
            seconds = median(each.seconds for each in visits)
            yield Figure(
                f"A first visit on slow 4G: {work}",
                "Under 150 kB and 1.5 s, with no shift",
                f"{size / 1e3:.0f} kB, {seconds:.2f} s, a shift of {shift:.3f}",
                size < 150e3 and seconds < 1.5 and shift == 0,
            )


def _pages(site):
    night = site.tournament("cuarenta", pairs=64, tables=16)
    playing = [site.enter(match, "caida A", "limpia B") for match in site.matches(night, "ready")[:12]]
    league = site.tournament(pairs=club_names(20), stages=[{"format": "groups"}])
    site.api("POST", f"/tournaments/{league}/stages/1/season", {"first_day": "2026-01-09"})
    for match in sorted(site.matches(league), key=lambda match: match["round"])[:50]:
        site.enter(match, "resultado 2-1")
    return {
        "the home page": "/",
        "a knockout of 64": f"/t/{night}/",
        "a live match": f"/t/{night}/matches/{playing[0]['id']}/",
        "a pair": f"/t/{night}/pairs/1/",
        "a league of 20": f"/t/{league}/",
        "its standings": f"/t/{league}/standings/",
    }


def _visit(browser, address):
    with browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}, locale="es-ES") as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_4G)
        return first_visit(page, address)

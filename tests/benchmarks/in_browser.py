"""A tablet in Chromium: what it downloads, how soon its engine is ready, what it holds, and how long a tap takes."""

import asyncio
import re
import tempfile
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure, ms, p95
from tests.benchmarks.play import LONG_TRUC
from tests.browser.conftest import FLAGS, WHOLE_BROWSERS, chromium
from tests.browser.pages import Tablet
from tests.faults.clients import Organizer
from tests.servers import HALL, free_port

ENTRIES = 440
LATE = 40  # the last taps, which are past the 400th entry
OPENINGS = 5
SETTLE_MS = 1500
REST_MS = 45_000

NOTE_WHEN_READY = """new MutationObserver(() => {
  if (!window.readyAt && document.querySelector("[data-engine=ready]")) window.readyAt = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-engine"] })"""
TAP = """(side) => new Promise((resolve) => {
  const total = document.querySelector(`#score-${side} .points`), started = performance.now();
  const drawn = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
  const observer = new MutationObserver(() => { observer.disconnect(); drawn(); });
  observer.observe(total, { childList: true });
  document.querySelector(`[data-line="gana ${side}"]`).click();
})"""


def measure():
    with running_site() as site, counting(site) as (port, sent), tempfile.TemporaryDirectory() as profile:
        slug = site.tournament(pairs=4, tables=2, **LONG_TRUC)
        link = f"http://{HALL}:{port}{Organizer(site).judge_link(slug)}"
        with sync_playwright() as playwright:
            visits, ready = [], []
            for opening in range(1 + OPENINGS):
                with _tablet(playwright, profile, link) as tablet:
                    visits.append(sent[0] - sum(visits))
                    ready.append(tablet.page.evaluate("readyAt") / 1000)
                    if opening == OPENINGS:
                        online = _taps(tablet)
                        tablet.sent().page.locator(".switches a").last.click()
                        offline = _taps(tablet.reads(0, 0).sent().go_offline())
                        memory = [_memory(profile)]
                        tablet.page.wait_for_timeout(REST_MS)
                        memory.append(_memory(profile))
    return [
        _tap_figure("Tap to new total, in Chromium", online),
        _tap_figure("The same with no connection", offline),
        Figure("Engine ready, from the cache", "Under 1.5 s", f"{median(ready[1:]):.1f} s", median(ready[1:]) < 1.5),
        _memory_figure(f"The tab's memory, straight after {2 * ENTRIES} taps with no pause", *memory[0]),
        _memory_figure(f"The same, {REST_MS // 1000} s later", *memory[1]),
        Figure("A first visit", "Under 5 MB", f"{visits[0] / 1e6:.2f} MB", visits[0] < 5e6),
        Figure("A later visit", "Under 50 kB", f"{max(visits[1:]) / 1e3:.1f} kB", max(visits[1:]) < 50e3),
    ]


@contextmanager
def _tablet(playwright, profile, link):
    """A browser that starts, follows its link and opens its match."""
    options = {"executable_path": chromium(WHOLE_BROWSERS), "args": FLAGS, "locale": "en-GB"}
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.add_init_script(NOTE_WHEN_READY)
        page = context.pages[0]
        page.goto(link)
        page.locator(".picks .tile").first.click()
        tablet = Tablet(page).ready()
        page.wait_for_timeout(SETTLE_MS)
        yield tablet


def _taps(tablet):
    return [tablet.page.evaluate(TAP, "AB"[count % 2]) / 1000 for count in range(ENTRIES)]


def _tap_figure(work, times):
    whole, late = p95(times), p95(times[-LATE:])
    goal = "p95 under 50 ms, past the 400th entry too"
    return Figure(work, goal, f"{ms(whole)}; {ms(late)} past the 400th", max(whole, late) < 0.05)


def _memory_figure(work, private, resident):
    return Figure(work, "Under 150 MB", f"{private:.0f} MB its own; {resident:.0f} MB of RSS", private < 150)


def _memory(profile):
    """Of the largest renderer, in MB: what is its alone, as the browser's task manager counts, and all it maps."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command, status = (process / "cmdline").read_text(), (process / "status").read_text()
            if "--type=renderer" in command and profile in command:
                found.append(
                    [int(re.search(rf"{name}:\s+(\d+)", status)[1]) * 1024 / 1e6 for name in ("RssAnon", "VmRSS")]
                )
    return max(found)


@contextmanager
def counting(site):
    """A port that leads to the site, and a list with the bytes that the site has sent through it."""
    port, sent, loop = free_port(), [0], asyncio.new_event_loop()

    async def pass_on(reader, writer, counter):
        with suppress(ConnectionError):
            while piece := await reader.read(65536):
                counter[0] += len(piece)
                writer.write(piece)
                await writer.drain()
        writer.close()

    async def connected(reader, writer):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", site.port)
        await asyncio.gather(pass_on(reader, to_site, [0]), pass_on(from_site, writer, sent))

    server = loop.run_until_complete(asyncio.start_server(connected, "127.0.0.1", port))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    try:
        yield port, sent
    finally:
        loop.call_soon_threadsafe(server.close)

"""The scorekeeper in Chromium, from a host that compresses nothing and from a site."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.events import running_site
from tests.benchmarks.figures import Figure, ms, p95
from tests.benchmarks.in_browser import NOTE_WHEN_READY, OPENINGS, SETTLE_MS, TAP, counting
from tests.browser.conftest import FLAGS, WHOLE_BROWSERS, chromium
from tests.browser.pages import Tablet
from tests.browser.static_host import StaticHost
from tests.servers import SECURE_HALL

TAPS = 90  # two camas, less their last hands


def measure():
    with tempfile.TemporaryDirectory() as folder:
        with running_site() as site, counting(site) as (port, sent):
            _open(Path(folder, "on a site"), f"http://{SECURE_HALL}:{port}/scorekeeper/")
            sizes = [sent[0]]
        profile = Path(folder, "from a folder")
        with StaticHost(Path(folder)) as host, counting(host) as (port, sent):
            address = host.page.replace(str(host.port), str(port))
            first, _taps = _open(profile, address)
            sizes.append(sent[0])
        ready = median(_open(profile, address)[0] for _ in range(OPENINGS))
        slow = p95(_open(profile, address, TAPS)[1])
    visits = f"{sizes[0] / 1e6:.2f} MB on a site; {sizes[1] / 1e6:.2f} MB from a folder, ready in {first:.1f} s"
    return [
        Figure("The scorekeeper's first visit", "Under 5 MB", visits, max(sizes) < 5e6),
        Figure("Its engine ready, with its host stopped", "Under 1.5 s", f"{ready:.2f} s", ready < 1.5),
        Figure("Tap to new total, on the simple board", "p95 no more than 38 ms", ms(slow), slow <= 0.038),
    ]


def _open(profile, address, taps=0):
    """Starts a browser on a new match. Returns the seconds until its engine was ready, and those of each tap."""
    options = {"executable_path": chromium(WHOLE_BROWSERS), "args": FLAGS, "locale": "es-ES"}
    with sync_playwright() as playwright, playwright.chromium.launch_persistent_context(profile, **options) as context:
        context.add_init_script(NOTE_WHEN_READY)
        page = context.pages[0]
        page.goto(f"{address}#truc")
        Tablet(page).ready()
        page.wait_for_timeout(SETTLE_MS)
        tap = TAP.replace("gana ${side}", "mano - ${side}:1")
        return page.evaluate("readyAt") / 1000, [page.evaluate(tap, "AB"[count % 2]) / 1000 for count in range(taps)]

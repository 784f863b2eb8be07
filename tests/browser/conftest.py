import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import PASSWORD, TABLET, Tablet, judge_link
from tests.servers import HALL, SECURE_HALL, Site

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSERS = ("chromium-headless-shell", *WHOLE_BROWSERS)  # the shell draws no toolbars, so it opens a page sooner
NAMES = f"MAP {HALL} 127.0.0.1, MAP {SECURE_HALL} 127.0.0.1, MAP * ~NOTFOUND"
FLAGS = [f"--host-resolver-rules={NAMES}", "--no-proxy-server", "--disable-quic"]
OURS = re.compile(f"http://({HALL}|{SECURE_HALL}):|data:")

expect.set_options(timeout=20_000)


def chromium(names=BROWSERS):
    found = os.environ.get("TANTEO_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not found:
        pytest.skip("No Chromium: install it (Debian: apt-get install chromium), or set TANTEO_CHROMIUM to its path")
    return found


@pytest.fixture(scope="package")
def browser():
    """Yields a browser for this folder's tests. It lasts no longer, since Django refuses the database while it runs."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        yield browser
        browser.close()


def set_up_owner(browser, site):
    """Chooses the owner's password, and keeps that browser's state as `site.organizer`."""
    with browser.new_page() as page:
        page.goto(site.url + site.printed_path("/setup/"))
        for field in ("password1", "password2"):
            page.fill(f"[name={field}]", PASSWORD)
        page.click("main button")
        page.wait_for_url(site.url + "/")
        site.organizer = page.context.storage_state()


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    """Yields the server that a worker's browser tests share. `site.organizer` is the browser state of its owner."""
    site = Site(tmp_path_factory.mktemp("site") / "data").migrated().start()
    try:
        set_up_owner(browser, site)
        yield site
    finally:
        site.stop()


@pytest.fixture(autouse=True)
def site_left_running(request):
    """Starts the shared server again after a test that failed with it stopped."""
    site = request.getfixturevalue("site") if "site" in request.fixturenames else None
    yield
    if site and site.process.poll() is not None:
        site.start()


@pytest.fixture
def device(browser):
    """Opens a page in a browser of its own. A script error or a request to another host fails the test.

    Starting the engine takes seconds, so only a browser that is given `engine=True` can.
    """
    contexts, faults = [], []

    def open_page(size=TABLET, locale="es-ES", engine=False, **options):
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, locale=locale, **options)
        context.set_default_timeout(20_000)
        if not engine:
            context.add_init_script("delete window.Worker")
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: OURS.match(request.url) or faults.append(request.url))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def scoreboard(site, device):
    """Opens a new tournament's first match on a judge's tablet, after these entries."""

    def open_first_match(game, *lines, pairs=2, covers="", locale="en-GB", engine=False, **settings):
        slug = site.tournament(game, pairs, **settings)
        tablet = Tablet(device(locale=locale, engine=engine))
        tablet.game, tablet.slug, tablet.match = game, slug, site.enter(site.matches(slug)[0], *lines)
        tablet.acta = lambda: site.api("GET", f"/matches/{tablet.match['id']}/acta").partition("\n\n")[2].splitlines()
        tablet.page.goto(judge_link(site, slug, tables=covers))
        tablet.page.locator(".picks .tile").first.click()
        return tablet.sent().ready() if engine else tablet.sent()

    return open_first_match


@pytest.fixture
def screenshot():
    """Saves pictures to the folder that TANTEO_SCREENSHOTS names, if it names one."""
    folder = os.environ.get("TANTEO_SCREENSHOTS")

    def save(page, name):
        if folder:
            page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    return save

"""A copy is made with the button, unzipped, and read with no site."""

import io
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, click, follow

pytestmark = pytest.mark.slow

PAIRS = ["María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio", "Els Col·legues", "Los Ñaños"]


@pytest.fixture(scope="module")
def slug(site):
    slug = site.tournament("cuarenta", PAIRS, name="Festes de Sant Josep")
    for _round in range(2):
        site.enter(site.matches(slug, "ready")[0], "caida A", "resultado 2-1")
    return slug


def test_from_the_button_to_a_usb_stick(site, slug, device, browser, tmp_path, screenshot):
    desk = device(PHONE, locale="en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/data/")
    follow(desk, "Publish as files")
    desk.select_option("[name=language]", "en")
    click(desk, "Make the copy")
    expect(desk.locator(".publishing progress")).to_be_visible()
    screenshot(desk, "publishing")
    with desk.expect_download(timeout=90_000) as download:
        desk.get_by_role("link", name="Download the zip").click(timeout=90_000)
    assert violations(desk) == []
    screenshot(desk, "published")
    stick = tmp_path / "Memòria USB #1"
    zipfile.ZipFile(download.value.path()).extractall(stick)

    with browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}, offline=True) as context:
        page, faults = context.new_page(), []
        context.on("weberror", lambda error: faults.append(str(error.error)))
        # axe asks for the stylesheets again, which no page from a file may do.
        context.on("requestfailed", lambda request: request.resource_type == "xhr" or faults.append(request.url))
        page.goto((stick / "index.html").as_uri())
        expect(page.locator("main")).to_contain_text(re.compile(rf"Champions\s*{PAIRS[0]}"))
        assert violations(page) == []
        screenshot(page, "copy")
        follow(page, "Find your pair")
        page.fill("#q", "collegues")
        expect(page.locator(".tiles > li:visible")).to_have_text([re.compile("Els Col·legues")])
        page.locator(".tiles > li:visible a").click()
        expect(page).to_have_title(re.compile("Els Col·legues"))
        fonts = page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => font.status))")
        assert fonts == ["unloaded", "loaded"] * 3  # of each font, the rare letters and the usual ones
        page.get_by_text("Share", exact=True).click()
        follow(page, "Picture and text for WhatsApp")
        assert page.locator("main img").first.evaluate("image => image.decode().then(() => image.naturalWidth)") == 1200
        assert faults == []


def test_the_api_gives_the_same_zip(site, slug):
    headers = {"Authorization": f"Bearer {site.token}"}
    status, content = site.request("POST", f"/api/v1/tournaments/{slug}/publish?language=ca", b"", headers)
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert (status, b'<html lang="ca"' in archive.read("index.html")) == (200, True)
    assert Image.open(archive.open("share/event.png")).size == (1200, 630)

"""Takes the guides' pictures in each language, and the README's, from the demo: `python -m tests.guide_pictures`."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS, chromium, set_up_owner
from tests.browser.pages import Tablet, judge_link
from tests.servers import ROOT, Site

PHONE, TABLET = (360, 720), (1000, 720)
FRAME, GAP = 6, 16
NIGHTS = {"en": "Friday night", "es": "Noche de fiestas", "ca": "Nit de falles"}
PAIRS = "Pepe y Vicent\nAmparo y Rosa\nLos del Casal\nLas Vecinas"


def labels(language):
    """Returns a function from a button's English to what it says in that language."""
    if language == "en":
        return str
    catalog = polib.pofile(str(ROOT / f"tournament/locale/{language}/LC_MESSAGES/django.po"))
    return lambda english: catalog.find(english).msgstr


def picture(page):
    page.evaluate("document.fonts.ready")
    shot = Image.open(BytesIO(page.screenshot())).convert("RGB")
    framed = Image.new("RGB", (shot.width + 2 * FRAME, shot.height + 2 * FRAME), "#26211c")
    framed.paste(shot, (FRAME, FRAME))
    return framed


def first_night(page, site, language):
    """Follows the guide's steps, and yields the pictures of the form and of the desk."""
    label = labels(language)
    page.goto(f"{site.url}/new/?game=truc")
    page.fill("[name=name]", NIGHTS[language])
    page.locator("main textarea").fill(PAIRS)
    page.fill("[name=tables]", "2")
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    yield "new", picture(page)
    steps = "Create, and add the pairs", "That is everybody: make the draw", "Publish the draw", "I do, from paper"
    for step in steps:
        page.get_by_role("button", name=label(step)).first.click()
    page.locator(".pad-absent").first.wait_for()
    page.get_by_role("heading", name=label("Tables")).evaluate("heading => heading.scrollIntoView()")
    yield "desk", picture(page)


def first_league(page, site):
    page.goto(f"{site.url}/o/demo-lliga/week/")
    yield "week", picture(page)
    page.context.clear_cookies()  # a pair has no account
    page.goto(site.url + "/p/" + site.api("GET", "/tournaments/demo-lliga/pair-links")[3]["link"].partition("/p/")[2])
    yield "pair", picture(page)


def scoreboard(page, link):
    page.goto(link)
    page.locator(".picks .tile").first.click()
    Tablet(page).sent().ready()
    return picture(page)


def side_by_side(pictures):
    whole = Image.new("RGB", (sum(each.width + GAP for each in pictures) - GAP, pictures[0].height), "white")
    left = 0
    for each in pictures:
        whole.paste(each, (left, 0))
        left += each.width + GAP
    return whole


def take_all(browser, site):
    def device(size, language, **options):
        return browser.new_page(viewport={"width": size[0], "height": size[1]}, locale=language, **options)

    set_up_owner(browser, site)
    link, tablets = judge_link(site, "demo-cuarenta"), {}
    same_tablet = None  # another would be asked to take the match over
    for language in NIGHTS:
        page = device(PHONE, language, storage_state=site.organizer)
        tablet = device(TABLET, language, storage_state=same_tablet)
        tablets[language] = scoreboard(tablet, link)
        taken = [*first_night(page, site, language), *first_league(page, site), ("tablet", tablets[language])]
        for name, each in taken:
            each.save(ROOT / f"docs/guides/images/{name}.{language}.webp", quality=75, method=6)
        same_tablet = {"cookies": tablet.context.cookies()}
        tablet.context.close()
        page.context.close()
    public, phones = device(PHONE, "en"), []
    for slug in ("demo-lliga", "demo-cuarenta"):
        public.goto(f"{site.url}/t/{slug}/")
        phones.append(picture(public))
    whole = side_by_side([tablets["en"], *phones]).quantize()
    whole.save(ROOT / "docs/images/tanteo.png", optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        demo = Site(Path(folder, "data"))
        try:
            take_all(playwright.chromium.launch(executable_path=chromium(), args=FLAGS), demo.start("--demo"))
        finally:
            demo.stop()

"""Each print layout, as the PDF that Chromium makes of it."""

import io

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.accessibility import violations
from tests.browser.names import LONG_TITLE, SPILLS, hard_names
from tests.browser.pages import PHONE, judge_link

pytestmark = pytest.mark.slow

A4 = (595, 842)  # points
CAMERA_DPI = 100
INK_SCALE = 4  # pixels a point
MM = 96 / 25.4  # pixels
NAMES = [f"Vicent Martínez i Amparo {number}" for number in range(1, 38)]
CELLS = """tile => Object.fromEntries([...tile.querySelectorAll(".paper-match")].map(match => {
    const box = match.parentElement.getBoundingClientRect();
    const feeders = [...match.querySelectorAll("[data-fed-by]")].map(seat => seat.dataset.fedBy);
    return [match.dataset.number, {top: box.top, bottom: box.bottom, feeders}];
}))"""


@pytest.fixture(scope="module")
def evening(site):
    slug = site.tournament("cuarenta", NAMES, tables=8)
    played = site.matches(slug, "ready")[0]
    site.enter(played, "caida A", "limpia B", "deshacer", "parcial 40-22", "parcial 40-30")
    return f"{site.url}/o/{slug}/print/", played["id"]


@pytest.fixture
def page(site, device):
    return device(locale="en-GB", storage_state=site.organizer)


def test_each_layout_fills_whole_a4_pages_and_nothing_of_the_screen(page, evening):
    menu, played = evening
    layouts = {
        "stage/1/bracket/": (3, "Bottom half"),
        "stage/1/pairings/?round=1": (1, "Resting this round"),
        "stage/1/sheets/?round=1": (4, "Chica 3"),
        "sheet/cuarenta/": (1, "Chica 3"),
        "sheet/truc/": (1, "Buenas"),
        f"acta/{played}/": (1, "Corrections"),
        "cards/": (2, "Table 8"),
        "poster/": (1, "Scan it"),
        "standings/": (1, NAMES[-1]),
    }
    for path, (count, words) in layouts.items():
        page.goto(menu + path)
        pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
        text = " ".join(" ".join(each.extract_text() for each in pages).split())
        assert len(pages) == count, path
        assert (pages[0].mediabox.width, pages[0].mediabox.height) == pytest.approx(A4, abs=1.5)
        assert words in text, path
        assert "Everything to print" not in text
        assert "Log out" not in text


def test_each_of_37_pairs_matches_lines_up_with_the_one_it_feeds(page, evening):
    page.goto(evening[0] + "stage/1/bracket/")
    page.emulate_media(media="print")
    joined = set()
    for tile in page.locator(".paper-tile").all():
        matches = tile.evaluate(CELLS)
        for match in matches.values():
            top, bottom = match["top"], match["bottom"]
            middle = (top + bottom) / 2
            for number, half in zip(match["feeders"], [(top, middle), (middle, bottom)], strict=False):
                if feeder := matches.get(number):
                    level = (top, bottom)  # an opening match, whose winner meets a pair that rested
                    assert (feeder["top"], feeder["bottom"]) in [pytest.approx(span, abs=1) for span in (half, level)]
                    joined.add(number)
    assert len(joined) == 35  # every match but the final


def scanned(page, address):
    """Returns what a camera reads in the picture of each printed page."""
    page.goto(address)
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as document:
        pictures = [each.render(scale=CAMERA_DPI / 72, grayscale=True) for each in document]
        codes = [code for each in pictures for code in zxingcpp.read_barcodes(each.to_numpy(), zxingcpp.QRCode)]
    return [code.text for code in codes]


def test_each_kind_of_printed_code_is_read_from_its_picture_and_opens_its_page(site, device, page):
    name = "Campionat de truc de Sant Antoni de Benimàmet"
    slug = site.tournament("truc", NAMES[:4], tables=2, name=name, slug="campionat-de-truc-de-sant-antoni-2027")
    menu = f"{site.url}/o/{slug}/print/"

    def opened(address):
        phone = device(PHONE, "en-GB")
        assert phone.goto(address).ok
        return phone

    public = scanned(page, menu + "poster/") + scanned(page, menu + "cards/")
    assert public == [f"{site.url}/t/{slug}/"] * 3
    expect(opened(public[0]).locator("h1")).to_have_text(name)

    link = judge_link(site, slug, "Begoña Peñalver")
    assert scanned(page, menu + "judges/") == [link]
    expect(opened(link).locator("main")).to_contain_text("Begoña Peñalver")

    site.api("PATCH", f"/tournaments/{slug}", {"players_keep_score": True})
    tables = [opened(address).locator("main").inner_text() for address in scanned(page, menu + "cards/")]
    assert sorted([pair for pair in NAMES[:4] if pair in table] for table in tables) == [NAMES[0:4:3], NAMES[1:3]]


def inked_text(sheet):
    """Returns a PDF page's letters, less any whose top or foot is missing from its picture, or that is outside the
    margins.
    """
    picture, letters = sheet.render(scale=INK_SCALE, grayscale=True).to_numpy(), sheet.get_textpage()
    found = ""
    for place in range(letters.count_chars()):
        letter, (left, bottom, right, top) = letters.get_text_range(place, 1), letters.get_charbox(place)
        rows = slice(int((sheet.get_height() - top) * INK_SCALE), int((sheet.get_height() - bottom) * INK_SCALE) + 1)
        ink = picture[rows, int(left * INK_SCALE) : int(right * INK_SCALE) + 1] < 200
        if letter.strip() and ink[:3].any() and ink[-3:].any() and right < A4[0] - 30:
            found += letter
    return found


def test_the_picture_of_a_bracket_of_32_has_every_name_whole_and_the_date_beside_a_long_title(site, page):
    names = hard_names(32)
    slug = site.tournament("truc", names, tables=8, name=LONG_TITLE)
    for match in site.matches(slug, "ready")[:4]:
        site.enter(match, "resultado 2-1")
    page.goto(f"{site.url}/o/{slug}/print/stage/1/bracket/")
    assert page.evaluate(SPILLS) == []
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as document:
        [printed] = map(inked_text, document)
    wanted = [f"{number}{name}" for number, name in enumerate(names, 1)] + [LONG_TITLE, page.inner_text("time")]
    assert [each for each in wanted if each.replace(" ", "") not in printed] == []
    assert printed.count(f"1{names[0]}".replace(" ", "")) == 2  # and in the narrow column of the second round


def test_a_sheet_of_60_piedras_has_boxes_that_a_pen_can_cross(site, page):
    slug = site.tournament("truc", hard_names(2), name=LONG_TITLE, options={"piedras": 60})
    page.goto(f"{site.url}/o/{slug}/print/stage/1/sheets/")
    assert page.get_by_role("cell", name="60", exact=True).first.bounding_box()["width"] > 5 * MM
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as document:
        [printed] = map(inked_text, document)
    assert printed.count("".join(map(str, range(31, 61)))) == 6


def test_a_brackets_accents_clear_their_boxes_and_third_place_shares_the_finals_sheet(site, page):
    names = [f"Ángel Guamán Chiluisa / José Luis Andrade Villavicencio {number}" for number in range(32)]
    slug = site.tournament("truc", names, stages=[{"format": "knockout", "third_place": True}])
    page.goto(f"{site.url}/o/{slug}/print/stage/1/bracket/")
    final, third = (page.locator(".paper-column:last-child .paper-match").nth(at).bounding_box() for at in (0, 1))
    assert final["y"] + final["height"] < third["y"]
    with pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True)) as document:
        [sheet] = document
        picture, letters = sheet.render(scale=INK_SCALE, grayscale=True).to_numpy(), sheet.get_textpage()
        assert "Thirdplace" in inked_text(sheet)
        boxes = [letters.get_charbox(at) for at in range(letters.count_chars()) if letters.get_text_range(at, 1) == "Á"]
        assert len(boxes) == 32
        for left, _bottom, right, top in boxes:
            row = int((sheet.get_height() - top) * INK_SCALE)  # a point of white paper lies over the accent
            assert picture[row - INK_SCALE - 1 : row - 1, int(left * INK_SCALE) : int(right * INK_SCALE)].min() > 240


def test_a_roll_of_honour_of_35_years_fits_a_sheet_of_a3_and_a_screen(site, page, screenshot):
    names = hard_names(8)
    site.api("POST", "/series", {"slug": "wall", "name": LONG_TITLE, "game": "truc"})
    lines = [f"{year};{names[year // 2 % 8]}" for year in range(1990, 2025)]
    site.api("POST", "/series/wall/history", {"text": "\n".join(["Año;Campeones", *lines])})
    for path in ("screen/", "a3/"):
        page.goto(f"{site.url}/s/wall/honours/{path}")
        assert page.evaluate(SPILLS) == []
        assert violations(page) == []
        screenshot(page, f"wall-{path[:-1]}")
    [sheet] = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx((A4[1], 2 * A4[0]), abs=2)
    assert all(str(year) in sheet.extract_text() for year in range(1990, 2025))

"""With its engine ready and no connection, a tablet does all that paper does."""

import io
import re

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.conftest import FLAGS, chromium
from tests.browser.pages import PHONE, Tablet, click, follow, judge_link, lose_first_replies
from tests.servers import HALL, PYTHON, SECURE_HALL

PAIRS = ["María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio", "Comissió de la Falla Plaça Major"]


def kept(tablet):
    """Waits until the tablet has the other tables' matches, and its own address, to open with no connection."""
    has_all = """() => Object.keys(localStorage).some((name) => name.startsWith("tanteo.at-hand"))
        && Boolean(JSON.parse(localStorage[`tanteo.sheet.${location.pathname.split("/")[2]}`] || "{}").shell)"""
    return tablet.until(has_all).ready()


def test_a_whole_match_is_scored_corrected_and_sent_in_one_batch(site, scoreboard, screenshot):
    tablet = scoreboard("cuarenta", "marcador 30-20", engine=True, locale="es-ES").go_offline()
    page, announcement = tablet.page, tablet.page.locator("#announcement")
    tablet.play("A", "Caída", "Caída", "Caída", "Caída", "Limpia").reads(38, 20)
    expect(page.locator("#prompt")).to_contain_text("38")
    tablet.type_count("2121")
    expect(page.locator("#count .outcome")).to_contain_text("42 cartas")
    tablet.tap("Cerrar").play("A", "Caída")
    expect(announcement).to_contain_text("40-20")
    tablet.tap(announcement.get_by_role("button")).tap(page.locator("#undo")).tap(page.locator("#undo")).reads(36, 20)

    tablet.tap("Menú").tap(page.locator("#menu [data-opens=entries]"))
    tablet.tap(page.locator(".entries [value=amend]").last)
    page.locator("#correction [name=filled]").first.fill("32")
    expect(page.locator("#correction dd")).to_have_text(["Chica 1: 36-20", "Chica 1: 38-20"])
    screenshot(page, "offline-correction")
    assert violations(page) == []
    tablet.tap(page.locator("[data-does=confirmCorrection]")).reads(38, 20).play("A", "Caída")
    tablet.count("400").play("A", "Caída").count("400")
    expect(announcement).to_contain_text("aún no ha llegado")
    assert site.matches(tablet.slug)[0]["position"] == 1

    sent = lose_first_replies(site, page)
    tablet.go_online().sent()
    assert sent == [sent[0]] * 2
    assert (site.matches(tablet.slug)[0]["games"], tablet.acta()[:2]) == ([2, 0], ["marcador 32-20", "caida A"])


def test_a_closed_browser_opens_the_match_again_with_the_server_stopped(site, browser, device, tmp_path):
    slug = site.tournament("truc", 8, tables=3)
    link = judge_link(site, slug, tables="1, 2")

    def start_browser():
        options = {"executable_path": chromium(), "args": FLAGS, "locale": "en-GB"}
        return browser.browser_type.launch_persistent_context(tmp_path / "profile", **options)

    with start_browser() as context:
        tablet = Tablet(context.pages[0])
        tablet.page.goto(link)
        tablet.page.locator(".picks .tile").first.click()
        kept(tablet.sent()).play("A", "Envido").sent()
        first = tablet.page.url
        site.stop()
        tablet.play("B", "Quiero").play("A", "Truc").play("B", "No quiero").play("B", "Wins the envido").reads(1, 2)
        follow(tablet.page, "Table 2")
        tablet.whole_hand("B:3").reads(0, 3)
        second = tablet.page.url
    try:
        with start_browser() as context:
            tablet = Tablet(context.pages[0])
            tablet.page.goto(second)
            tablet.reads(0, 3).unsent(1)
            tablet.page.goto(first)
            tablet.reads(1, 2).ready().play("A", "Wins the hand").reads(2, 2)
            follow(tablet.page, "Matches")
            expect(tablet.page.locator("#matches .tile")).to_contain_text(["unsent", "unsent"])
            tablet.tap("Close").tap(tablet.page.locator("#status"))
            site.start()
            tablet.sent()
    finally:
        site.stop()
        site.start()
    assert [match["score"] for match in site.matches(slug, "live")] == [[2, 2], [0, 3]]
    desk = device(locale="en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/")
    expect(desk.locator("#tablets tbody tr")).to_have_text(
        [re.compile(r"Judge\s+Scores by itself, but closing its tab may lose unsent taps\s+\d+ s ago")]
    )


@pytest.mark.slow
def test_in_a_secure_context_reload_works_with_the_server_stopped(site, device):
    slug, page = site.tournament("cuarenta", 2), device(locale="en-GB", engine=True)
    page.goto(judge_link(site, slug).replace(HALL, SECURE_HALL))
    page.locator(".picks .tile").click()
    tablet = Tablet(page).sent().ready().tap(page.locator("#status"))
    expect(page.get_by_text("Reload works with no connection")).to_be_visible()
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    site.stop()
    try:
        tablet.tap("Close").play("A", "Caída").reads(2, 0)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        tablet.ready().play("B", "Limpia").reads(2, 2)
    finally:
        site.start()
    tablet.shows(2, 2)


@pytest.mark.slow
def test_a_stranded_tablet_shows_a_code_that_the_desk_uploads(site, scoreboard, device, screenshot):
    tablet = scoreboard("truc", "gana A", pairs=PAIRS, engine=True).go_offline()
    page = tablet.whole_hand("B:2", envido="A:4").whole_hand("B:fora").page
    tablet.tap("Show the acta")
    expect(page.locator("#acta pre")).to_contain_text("piedras A envido 4")
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(".acta-code").screenshot())))
    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    desk.goto(code.text)
    click(desk, "Enter the acta")
    entered = tablet.acta()
    assert site.matches(tablet.slug)[0]["winner"] == "B"

    tablet.tap("Close").go_online()
    expect(page.locator("#prompt")).to_contain_text("they count once")
    assert tablet.sent().acta() == entered


@pytest.mark.slow
def test_a_match_that_waits_for_a_choice_is_told_on_every_board_and_at_the_desk(site, scoreboard, device, screenshot):
    tablet = kept(scoreboard("truc", "gana A", pairs=4, tables=2, engine=True)).go_offline()
    page, first = tablet.whole_hand("B:fora").page, site.matches(tablet.slug)[0]
    page.locator(".switches a").last.click()
    site.enter(first, "nota Hay protesta")
    tablet.reads(0, 0).go_online()
    expect(page.locator("#prompt")).to_contain_text("Another match is not being sent")
    screenshot(page, "stopped-elsewhere")
    desk = device(PHONE, "en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{tablet.slug}/")
    expect(desk.locator("#tablets")).to_contain_text("until its judge decides", timeout=20_000)

    page.locator("#prompt").click()
    page.get_by_text("open it and decide").click()
    expect(page.locator("#versions")).to_have_class("is-arriving")
    tablet.tap("Add this tablet's taps to the server's").sent()
    assert site.matches(tablet.slug)[0]["winner"] == "B"


@pytest.mark.slow
def test_undo_asks_after_a_correction_and_goes_out_with_nothing_left(site, scoreboard):
    tablet = scoreboard("cuarenta", "caida A", "limpia A", pairs=PAIRS, engine=True)
    site.api("POST", f"/matches/{tablet.match['id']}/corrections", {"id": "x", "action": "void", "target": 1})
    tablet.reads(2, 0).go_offline()
    asked = []
    tablet.page.once("dialog", lambda question: asked.append(question.message) or question.accept())
    tablet.tap("Undo").reads(0, 0)
    assert "Limpia" in asked[0]
    expect(tablet.page.locator("#undo")).to_be_disabled()


@pytest.mark.slow
def test_the_next_match_is_one_that_this_tablet_has_not_played(scoreboard):
    tablet = kept(scoreboard("truc", pairs=8, tables=0, engine=True)).go_offline()
    titles = set()
    for _match in range(3):
        titles.add(tablet.reads(0, 0).page.title())
        tablet.whole_hand("A:fora").tap(tablet.page.locator("a.next:visible"))
    assert len(titles) == 3


@pytest.mark.slow
def test_taps_of_a_match_that_was_seated_anew_wait_for_the_judge(site, scoreboard, device, screenshot):
    tablet = scoreboard("truc", pairs=4, engine=True)
    page, semifinals = tablet.page, site.matches(tablet.slug, "ready")
    for match in semifinals:
        site.enter(match, "resultado 2-0")
    follow(page, "Next match: P1 – P2")
    expect(page.locator(".score h2")).to_have_text(["P1", "P2"])
    tablet.sent().go_offline().whole_hand("B:2")
    site.enter(semifinals[1], "deshacer", "resultado 0-2")
    tablet.go_online()
    expect(page.locator(".versions section")).to_contain_text(["P1 – P2", "P1 – P3"])
    screenshot(page, "versions-reseated")
    assert violations(page) == []
    assert site.matches(tablet.slug)[-1]["position"] == 0
    tablet.tap("Add this tablet's taps to the server's").shows(0, 2)
    assert [(match["b"], match["score"]) for match in site.matches(tablet.slug, "live")] == [("P3", [0, 2])]


@pytest.mark.slow
def test_after_an_upgrade_it_takes_the_new_engine_and_keeps_its_taps(site, scoreboard, tmp_path):
    tablet = scoreboard("cuarenta", engine=True)
    page, settings = tablet.page, "JSON.parse(document.getElementById('settings').textContent).files[0]"
    before = page.evaluate(settings)
    (tmp_path / "scoring").mkdir()
    (tmp_path / "scoring" / "new.html").write_text("of a later release")
    later = f"from tournament.project.settings import *\nTEMPLATES[0]['DIRS'].append({str(tmp_path)!r})\n"
    (tmp_path / "later_settings.py").write_text(later)
    site.stop()
    tablet.play("A", "Caída", "Limpia").reads(4, 0)
    usual = site.command, site.environment
    site.command = [PYTHON, "manage.py"]
    site.environment = site.environment | {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}
    with page.expect_event("load", timeout=60_000):
        site.start()
    site.command, site.environment = usual
    tablet.shows(4, 0).ready()
    assert (tablet.acta(), page.evaluate(settings) != before) == (["caida A", "limpia A"], True)

"""Seating, ties, whole hands, take-overs and a new draw, as a judge meets them on the tablet."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, Tablet, click, follow, judge_link
from tests.browser.test_offline import kept

pytestmark = pytest.mark.slow

PAIRS = ["María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio", "Núria Col·lell / Òscar d'Alòs"]


def on_a_phone_too(page, screenshot, name):
    size = page.viewport_size
    screenshot(page, name)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    screenshot(page, f"{name}-phone")
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], PHONE[0])
    page.set_viewport_size(size)


def test_seating_made_offline_survives_a_take_over_and_a_tie_asks_for_its_hand(site, scoreboard, device, screenshot):
    first = scoreboard("truc", pairs=PAIRS, engine=True).go_offline()
    first.tap("Menu").tap("They sit the other way round").whole_hand("A:1").reads(1, 0).go_online().sent()
    page = device(locale="en-GB", storage_state=site.organizer)
    page.goto(f"{site.url}/judge/{first.slug}/{first.match['id']}/")
    tablet, outcome = Tablet(page).tap("Score it on this tablet"), page.locator("#cards .outcome")
    expect(page.locator(".role")).to_have_text(["deals: María", "mano: Òscar"])
    tablet.tap("Cards").tap(page.locator("[value=tantos]"))
    for player in ("María ·", "Òscar ·"):
        page.locator("#cards .seats").get_by_label(player).fill("31")
    expect(outcome).to_contain_text("Which hand are these cards from?")
    expect(outcome).not_to_contain_text("wins.")
    outcome.get_by_label("The hand that was entered last").check()
    expect(outcome).to_contain_text(re.compile("Villavicencio wins.*the mano is María"))
    on_a_phone_too(page, screenshot, "cards-tie")
    outcome.get_by_label("The hand that is being played").check()
    expect(outcome).to_contain_text(re.compile("Alòs wins.*the mano is Òscar"))


def test_the_seating_and_the_taps_that_0_2_0_left_in_the_browser_are_sent(scoreboard):
    tablet = scoreboard("truc", "gana A", "gana A", pairs=PAIRS)
    tablet.page.evaluate("""() => {
        const key = location.pathname.split("/")[2];
        const sheet = JSON.parse(localStorage[`tanteo.sheet.${key}`]);
        const tap = {id: "tap-old", time: Date.now(), after: sheet.copy.rows[1][3], game: 1, terms: sheet.copy.terms,
            name: "", label: "", action: "amend", target: 1, was: "gana A", line: "gana B", seen: "1-1 (0-0)"};
        localStorage[`tanteo.sheet.${key}`] = JSON.stringify({...sheet, isTurned: true});
        localStorage[`tanteo.outbox.${key}`] = JSON.stringify([tap]);
        location.reload();
    }""")
    expect(tablet.page.locator("#latest")).to_contain_text("They sit the other way round")
    assert tablet.shows(1, 1).acta() == ["gana B", "gana A", "asientos B al-reves"]


def test_a_past_call_is_reversed_with_no_connection(scoreboard, screenshot):
    hands = ["envido B", "no-quiero A", "truc A", "no-quiero B", "gana A", "gana B"]
    tablet = scoreboard("truc", *hands, pairs=PAIRS, engine=True).reads(2, 2).go_offline()
    page, dialog = tablet.tap("Menu").tap("Correct entries").page, tablet.page.locator("#correction")
    expect(page.locator(".entries .number")).to_have_text(["6.", "5.", "4.", "3.", "2.", "1."])
    on_a_phone_too(page, screenshot, "entries-by-hand")
    tablet.tap(page.locator("[data-target='3'] [data-does=correct][value=amend]"))
    dialog.locator("[name=blank]").select_option("truc B")
    expect(dialog).to_contain_text("Entry 4 (No quiero")
    tablet.tap(dialog.get_by_role("button", name="Change the hand"))
    dialog.locator("[name=answer]").last.select_option("B:1")
    expect(dialog.locator("dd")).to_have_text(["Cama 1: 2-2", "Cama 1: 1-3"])
    on_a_phone_too(page, screenshot, "hand-correction")
    tablet.tap("Confirm the correction").reads(1, 3).tap("Menu").tap("Correct entries").tap("Void the hand")
    expect(dialog.locator("dd")).to_have_text(["Cama 1: 1-3", "Cama 1: 1-2"])
    tablet.tap("Confirm the correction").reads(1, 2).go_online().sent()
    assert tablet.acta() == ["piedras B envido 1", "piedras B truc 1", "gana A"]
    page.goto(page.url + "log/")
    on_a_phone_too(page, screenshot, "log-by-hand")
    follow(page, "Change the hand")
    page.get_by_label("Truc", exact=True).select_option("B:2")
    click(page, "See the new score")
    expect(page.locator(".preview .score-now")).to_have_text("Cama 1: 0-4")
    on_a_phone_too(page, screenshot, "hand-correction-page")


def test_plays_that_would_spill_are_dropped_unless_the_judge_keeps_them(scoreboard, screenshot):
    plays = ["marcador 34-20", "caida A", "caida A", "limpia B", "caida A", "caida B"]
    tablet = scoreboard("cuarenta", *plays, pairs=PAIRS, engine=True).go_offline()
    page, after = tablet.page, tablet.page.locator("#correction .score-now")
    tablet.tap("Menu").tap("Correct entries").tap(page.locator(".entries [value=amend]").last)
    page.locator("#correction [name=filled]").first.fill("36")
    expect(after).to_have_text("Chica 1: 40-20 · Chica 2: 0-2")
    on_a_phone_too(page, screenshot, "spill")
    page.get_by_label("Count them in the next one").check()
    expect(after).to_have_text("Chica 1: 40-20 · Chica 2: 2-4")
    page.get_by_label("Drop them").check()
    expect(after).to_contain_text("0-2")
    tablet.tap("Confirm the correction").reads(0, 2).go_online().sent()
    assert tablet.acta() == ["marcador 36-20", "caida A", "caida A", "caida B"]
    page.goto(page.url + "log/7/amend/")
    page.locator("[name=filled]").first.fill("38")
    click(page, "See the new score")
    expect(page.get_by_label("Drop them")).to_be_checked()
    on_a_phone_too(page, screenshot, "spill-page")


def test_players_must_take_a_judges_match_over_and_the_judge_is_told(site, scoreboard, device, screenshot):
    judge = scoreboard("cuarenta", pairs=PAIRS, players_keep_score=True).play("A", "Caída").shows(2, 0)
    link = site.api("GET", f"/tournaments/{judge.slug}/pair-links")[0]["link"]
    players = Tablet(device(locale="en-GB"))
    players.page.goto(f"{site.url}{urlsplit(link).path}{judge.match['id']}/score/")
    expect(players.page.locator("#announcement")).to_contain_text("A judge is scoring this match.")
    on_a_phone_too(players.page, screenshot, "judges-sheet")
    players.tap("Menu").tap("Correct entries")
    expect(players.page.locator(".entries li")).to_have_count(1)
    expect(players.page.locator(".entries button:visible")).to_have_count(0)
    players.tap("Close").tap("Score it on this tablet").tap("Undo").shows(0, 0)
    expect(judge.page.locator("#announcement")).to_contain_text("The players have taken this match over")
    on_a_phone_too(judge.page, screenshot, "taken-over")
    judge.reads(0, 0).tap("Score it on this tablet").play("A", "Limpia").shows(2, 0)


def test_offline_taps_follow_their_pairs_into_a_new_draw_on_the_other_sides(site, scoreboard, screenshot):
    tablet = scoreboard("truc", pairs=PAIRS, engine=True).go_offline().whole_hand("B:3", envido="A:2")
    stage = f"/tournaments/{tablet.slug}/stages/1"
    site.api("POST", f"{stage}/take-back")
    site.api("POST", f"{stage}/draw")
    site.api("POST", f"{stage}/swap", {"entrants": [1, 2]})
    site.api("POST", f"{stage}/publish")
    expect(tablet.go_online().page.locator("#versions")).to_contain_text("The same pairs meet in the new draw")
    on_a_phone_too(tablet.page, screenshot, "drawn-again")
    tablet.tap("Keep this tablet's").shows(3, 2)
    assert [(match["a"], match["score"]) for match in site.matches(tablet.slug)] == [(PAIRS[1], [3, 2])]


def test_the_judges_link_and_list_open_with_the_server_stopped_and_are_fresh_with_it_running(site, device, screenshot):
    slug, page = site.tournament("truc", 4, tables=2), device(PHONE, "en-GB", engine=True)
    link, other = (judge_link(site, slug, name) for name in ("Empar", "Iñaki"))
    page.goto(link)
    page.locator(".picks .tile").first.click()
    tablet = kept(Tablet(page).sent())
    site.stop()
    try:
        for hands, address in enumerate((link, f"{site.url}/judge/{slug}/")):
            page.goto(address, wait_until="commit")
            expect(page.locator("#matches .tile")).to_have_count(2)
            screenshot(page, "list-offline")
            tablet.tap(page.locator("#matches .tile").first).ready().whole_hand("A:1").reads(hands + 1, 0)
            page = tablet.page = page.context.new_page()
    finally:
        site.start()
    for address, name in ((other, "Iñaki"), (link, "Empar")):
        page.goto(address, wait_until="commit")
        expect(page.locator(".lead")).to_have_text(name)
    expect(page.locator(".picks .tile").first).to_contain_text("2-0")
    expect(page).to_have_url(f"{site.url}/judge/{slug}/")

"""While the server works out each total, no tap is lost and none counts twice, whatever the network does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SERVER, Tablet, click, hold_next_batch, judge_link, lose_first_replies


def test_a_whole_chica_offline_is_delivered_once_with_lost_replies(site, scoreboard, screenshot):
    tablet = scoreboard("cuarenta", "caida B")
    tablet.go_offline()
    tablet.play("B", "Ronda", "Yes, ronda in the second deal").play("A", "Caída", "Caída").count("2414")
    tablet.play("A", "Ronda", "No, ronda in the first deal").play("B", "Limpia", "Limpia").tried().tap("Undo")
    tablet.count("1226").count("336").play("A", "Caída")
    tablet.unsent(11)
    expect(tablet.page.locator(".score .points")).to_have_text(["0", "2"])
    expect(tablet.page.locator("#queued li").first).to_have_text("Caída, P1")
    screenshot(tablet.page, "offline")
    expect(tablet.page.locator("#queued li").last).to_have_text("Ronda, P2")
    tablet.play("A", "Caída")

    sent = lose_first_replies(site, tablet.page)
    tablet.page.context.set_offline(False)
    expect(tablet.page.locator("#announcement")).to_contain_text("Chica to P1, 40-18", timeout=60_000)
    tablet.sent()
    assert [len(batch) for batch in sent] == [12, 12]
    assert tablet.acta() == [
        *("caida B", "reparto", "ronda B", "caida A", "caida A", "carton 24 14", "ronda A", "limpia B"),
        *("carton 12 26", "carton 33 6", "caida A", "caida A"),
    ]


def test_a_whole_cama_offline_outlives_a_reload_and_a_closed_browser(site, scoreboard, device):
    tablet = scoreboard("truc", "envido A")
    page = tablet.page
    tablet.go_offline()
    expect(page.locator(".plays button:enabled")).to_have_count(0)
    tablet.whole_hand("A:2", envido="A:2").whole_hand("B:1").whole_hand("A:4", envido="A:6")
    page.route(SERVER, lambda route: route.abort())
    page.context.set_offline(False)
    page.reload()
    tablet.unsent(3)
    tablet.whole_hand("A:3", envido="B:4").whole_hand("B:2", envido="A:8")
    tablet.unsent(5)
    address, stored = page.url, page.context.storage_state()
    page.close()
    assert tablet.acta() == ["envido A"]

    reopened = device(locale="en-GB", storage_state=stored)
    sent = lose_first_replies(site, reopened)
    reopened.goto(address)
    Tablet(reopened).sent()
    expect(reopened.locator("#announcement")).to_contain_text("Cama to P1, 24-5")
    assert [len(batch) for batch in sent] == [5, 5]
    assert tablet.acta() == [
        *("envido A", "quiero B", "gana-envido A", "piedras A truc 2", "piedras B truc 1", "piedras A envido 6"),
        *("piedras A truc 4", "piedras B envido 4", "piedras A truc 3", "piedras A envido 7"),
    ]


def test_a_refusal_stops_the_queue_until_the_judge_decides(scoreboard, screenshot):
    tablet = scoreboard("cuarenta")
    page = tablet.page
    tablet.go_offline()
    tablet.play("A", "Caída").play("B", "Ronda", "No, ronda in the first deal").play("B", "Limpia")
    tablet.count("2121").play("A", "Limpia")
    page.context.set_offline(False)
    expect(page.locator("#refusal")).to_contain_text("A ronda is claimed before the deal's first card: rule 5b")
    expect(page.locator("#sync")).to_have_text("stopped: 4 unsent")
    screenshot(page, "refusal-in-queue")
    page.reload()
    expect(page.locator("#refusal")).to_contain_text("Taps waiting behind it: 3")
    assert tablet.acta() == ["caida A"]

    tablet.tap("Enter something before it").tap("Menu").tap("Second deal")
    expect(page.locator("#refusal")).to_contain_text("That makes 42 cards")
    tablet.tap("Change it").fill(b=17).tap("Enter the count").shows(12, 4)
    assert tablet.acta() == ["caida A", "reparto", "ronda B", "limpia B", "carton 21 17", "limpia A"]


def test_an_undo_queued_for_a_refused_tap_goes_with_it(scoreboard):
    tablet = scoreboard("cuarenta", "caida A")
    tablet.go_offline()
    tablet.count("2121").tried().tap("Undo").play("B", "Caída")
    tablet.page.context.set_offline(False)
    tablet.tap(tablet.page.get_by_role("button", name="Discard it")).shows(2, 2)


def test_a_late_reply_leaves_an_open_choice_as_it_is(scoreboard):
    tablet, held = scoreboard("truc"), []
    page = tablet.page
    hold_next_batch(page, held)
    tablet.whole_hand("A:1").tap("Whole hand").tap(page.locator("[name=envido][value='B:4']"))
    held[0].continue_()
    tablet.shows(1, 0).tap(page.locator("[name=truc][value='A:2']")).shows(3, 4)


def test_taps_for_another_table_are_sent_from_any_page(scoreboard):
    tablet = scoreboard("cuarenta", pairs=4, tables=2)
    page = tablet.page
    page.route(SERVER, lambda route: route.abort())
    tablet.play("A", "Caída")
    page.go_back()
    expect(page.locator("#unsent-elsewhere")).to_have_text("P1 – P4: 1 unsent")
    page.unroute(SERVER)
    expect(page.locator("#unsent-elsewhere")).to_be_empty()
    expect(page.locator(".picks")).to_contain_text("Live: 2-0")
    assert tablet.acta() == ["caida A"]


def test_a_second_tablet_is_warned_and_may_take_over(site, scoreboard, device, screenshot):
    first = scoreboard("cuarenta")
    first.play("A", "Caída").sent()
    first.go_offline()
    first.play("A", "Limpia")

    second = Tablet(device(locale="en-GB"))
    second.page.goto(judge_link(site, first.slug, "Second"))
    second.page.locator(".picks .tile").click()
    expect(second.page.locator("#announcement")).to_contain_text("Another tablet (Judge) is scoring this match.")
    screenshot(second.page, "second-tablet")
    second.tap("Score it on this tablet").play("B", "Caída").shows(2, 2)

    first.page.context.set_offline(False)
    expect(first.page.locator(".versions li")).to_have_text([re.compile("Limpia, P1"), re.compile("Caída, P2")])
    first.tap("Add this tablet's taps to the server's").shows(4, 2)
    expect(second.page.locator("#announcement")).to_contain_text("Another tablet (Judge)")


def test_a_tap_made_without_seeing_anothers_entry_is_stale(site, scoreboard):
    tablet = scoreboard("cuarenta")
    tablet.go_offline()
    tablet.play("A", "Caída")
    site.enter(tablet.match, "limpia B")
    tablet.page.context.set_offline(False)
    expect(tablet.page.locator("#versions")).to_contain_text("Someone else has written")
    tablet.tap("Decide later")
    assert tablet.acta() == ["limpia B"]
    tablet.tap(tablet.page.get_by_text("the server has another version"))
    tablet.tap("Add this tablet's taps to the server's").shows(2, 2)


def test_a_count_made_after_a_chica_ended_unseen_is_not_moved_to_the_next(scoreboard):
    tablet = scoreboard("cuarenta", "marcador 36-20").go_offline()
    tablet.play("A", "Caída", "Caída").count("2416").play("B", "Limpia").go_online()
    expect(tablet.page.locator("#refusal")).to_contain_text(
        "Chica 1 had ended before this tap, so it would count in Chica 2"
    )
    assert tablet.acta() == ["marcador 36-20", "caida A", "caida A"]
    tablet.tap("Discard it")
    expect(tablet.page.locator("#refusal-tap")).to_have_text("Limpia, P2")
    tablet.tap("Enter it anyway").shows(0, 2)


def test_a_whole_hand_that_leaves_an_envido_open_stops_the_queue(scoreboard):
    tablet = scoreboard("truc", "envido A", "quiero B")
    tablet.go_offline()
    tablet.whole_hand("A:1").whole_hand("B:3", envido="B:2")
    click(tablet.tap("Menu").page, "Rules", "link")
    expect(tablet.page.locator("#prompt")).to_contain_text("other pages cannot open now")
    tablet.page.context.set_offline(False)
    expect(tablet.page.locator("#refusal")).to_contain_text("Say who won this hand's envido")
    tablet.tap("Enter something before it").play("A", "Wins the envido").shows(3, 5)


def test_a_revoked_link_stops_at_once_and_its_taps_wait_for_a_new_one(site, scoreboard, device):
    tablet = scoreboard("cuarenta")
    page, address = tablet.page, tablet.page.url
    tablet.go_offline()
    tablet.play("A", "Caída")
    expect(page.locator("#way")).to_have_text("do not reload or close")  # plain http is promised no lasting storage
    desk = device(locale="en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{tablet.slug}/judges/")
    old_link = desk.locator(".address a").get_attribute("href")
    click(desk, "Revoke")
    click(desk, "Yes, go ahead")

    page.context.set_offline(False)
    expect(page.locator("#refusal")).to_contain_text("has been revoked")
    with page.expect_response(f"{old_link}?now") as behind_its_door:
        page.goto(old_link, wait_until="commit")
    assert (behind_its_door.value.status, tablet.acta()) == (403, [])
    click(desk, "New link")
    page.goto(desk.locator(".address a").get_attribute("href"))
    expect(page.locator(".picks")).to_contain_text("Live: 2-0")
    page.goto(address)
    tablet.shows(2, 0).sent()
    desk.reload()
    click(desk, "Revoke")
    click(desk, "Yes, go ahead")
    expect(page.locator("#sync")).to_have_class("is-stopped")  # it can no longer know what the server has
    expect(page.locator("#score-A")).to_have_count(0)
    assert [name for name in page.evaluate("Object.keys(localStorage)") if "sheet." in name or "view." in name] == []


@pytest.mark.slow
def test_after_a_restore_a_tablet_offers_what_was_lost_or_says_its_sheet_is_gone(site, scoreboard, tmp_path):
    earlier = scoreboard("cuarenta", "caida A")
    site.run("backup", tmp_path / "backup.zip")
    earlier.play("A", "Caída").shows(4, 0)
    later = scoreboard("cuarenta", "caida B")
    site.stop()
    site.run("restore", tmp_path / "backup.zip")
    site.start()
    expect(earlier.page.locator("#versions")).to_contain_text("The server lacks entries that this tablet had sent")
    assert earlier.acta() == ["caida A"]
    assert earlier.tap("Keep this tablet's").shows(4, 0).acta() == ["caida A"] * 2
    expect(later.page.locator(".announcement")).to_contain_text("a backup was restored")


def test_taps_made_while_the_server_is_down_arrive_when_it_is_back(site, scoreboard):
    tablet = scoreboard("cuarenta")
    site.stop()
    tablet.play("A", "Caída").play("B", "Caída").play("A", "Limpia")
    tablet.unsent(3)
    site.start()
    tablet.shows(4, 2)


@pytest.mark.parametrize("unsent_taps", [0, 1, 3])
def test_three_undos_offline_take_back_three_taps(scoreboard, unsent_taps):
    tablet = scoreboard("cuarenta", "caida B")
    for number, name in enumerate(["Caída", "Limpia", "Caída"]):
        if number == 3 - unsent_taps:
            tablet.sent().go_offline()
        tablet.play("A", name)
    if not unsent_taps:
        tablet.sent().go_offline()
    tablet.tap("Undo").tap("Undo").tap("Undo").page.context.set_offline(False)
    tablet.shows(0, 2)
    assert tablet.acta() == ["caida B"]


def test_a_refused_tap_that_was_undone_can_only_be_discarded_and_the_next_undo_stands(scoreboard):
    tablet = scoreboard("cuarenta", "caida B", "caida A")
    tablet.go_offline()
    tablet.count("2121").tried().tap("Undo").tap("Undo").page.context.set_offline(False)
    choices = tablet.page.locator("#refusal button:visible")
    expect(choices).to_have_text(["Look at the scoreboard", "Discard it", "Discard them all"])
    tablet.tap("Discard it").shows(0, 2)


def test_taps_that_waited_are_signed_by_the_judge_who_made_them(site, scoreboard, device):
    tablet = scoreboard("cuarenta")
    page, address = tablet.page, tablet.page.url
    relief = judge_link(site, tablet.slug, "María Begoña Ibáñez Muñoz")
    page.route(SERVER, lambda route: route.abort())
    tablet.play("A", "Caída")
    page.goto(relief)
    page.goto(address)
    tablet.play("B", "Limpia")
    page.unroute(SERVER)
    tablet.shows(2, 2)
    rows = site.api("GET", f"/matches/{tablet.match['id']}/log")
    assert [row["author"] for row in rows] == ["Judge", "María Begoña Ibáñez Muñoz"]


@pytest.mark.parametrize("engine", [False, True])
def test_taps_that_version_0_1_0_left_in_the_browser_are_delivered(scoreboard, engine):
    tablet = scoreboard("truc", engine=engine)
    page, path = tablet.page, tablet.page.evaluate("location.pathname")
    common = {"time": 1_790_000_000_000, "address": f"{path}taps/", "page": path, "name": "P1 – P2"}
    queue = [
        {"id": "tap-01", "line": "mano A:2 B:1", "label": "Envido 2", "after": "", "tried": True, **common},
        {"id": "tap-02", "line": "deshacer", "label": "Undo", "after": "tap-01", **common},
        {"id": "tap-03", "line": "mano B:4 A:3", "label": "Envido 4", "after": "tap-02", **common},
    ]
    page.goto(page.url + "log/")
    as_it_left_it = "([key, queue]) => { localStorage.clear(); localStorage.setItem(key, JSON.stringify(queue)); }"
    page.evaluate(as_it_left_it, [f"tanteo.outbox.{path.split('/')[2]}", queue])
    page.go_back()
    tablet.shows(3, 4)


def test_blocked_storage_is_said_before_the_first_tap(site, device):
    slug, page = site.tournament("cuarenta", 2), device(locale="en-GB")
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }")
    page.goto(judge_link(site, slug))
    page.locator(".picks .tile").click()
    expect(page.locator("dialog[open]")).to_contain_text("This browser cannot save taps")
    Tablet(page).tap("Close").play("A", "Caída").shows(2, 0)
    expect(page.locator("#way")).to_have_text("cannot save")


def test_it_scores_in_a_browser_with_no_dialogs_and_no_htmx(site, device):
    """What Safari 12 lacks, as far as it can be taken from Chromium. `.ci/javascript/check` covers the rest."""
    slug, page = site.tournament("cuarenta", 2), device(locale="en-GB")
    page.route(re.compile("htmx|idiomorph"), lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.add_init_script("delete HTMLDialogElement.prototype.showModal; delete HTMLDialogElement.prototype.close")
    page.goto(judge_link(site, slug))
    site.enter(site.matches(slug)[0], "limpia B")
    page.get_by_text("Live: 0-2").click()
    tablet = Tablet(page).sent().play("A", "More…", "They ask for points…").fill(points=4).tap("Caída")
    tablet.tap("Enter the right figure").count("2416").shows(12, 2)
    expect(page.locator("#way")).to_have_text("needs wifi")
    expect(page.locator("dialog:visible")).to_have_count(0)

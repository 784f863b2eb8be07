"""The scorekeeper, from a folder whose host is then stopped, and on a site."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_engine.acta import read_acta
from tests.browser.accessibility import violations
from tests.browser.pages import PHONE, Tablet, click, follow
from tests.browser.static_host import StaticHost

SIZES = [(320, 500), (360, 640), PHONE, (568, 300), (667, 330), (844, 390)]
OUT_OF_VIEW = """() => [...document.querySelectorAll("dialog[open] button, body:not(:has(dialog[open])) #board button")]
  .filter((button) => {
    const { x, y, width, height, right, bottom } = button.getBoundingClientRect();
    const isOnTop = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return width && (x < 0 || y < 0 || right > innerWidth + 1 || bottom > innerHeight + 1 || !isOnTop);
  }).map((button) => button.textContent.trim())"""
VERSION = "JSON.parse(document.getElementById('settings').textContent).scorekeeper.version"


class Phone(Tablet):
    def press(self, *selectors):
        for selector in selectors:
            target = self.page.locator(selector).locator("visible=true").first
            target.scroll_into_view_if_needed()
            self.tap(target)
        return self

    def enter(self, *lines):
        return self.press(*(f"[data-line='{line}']" for line in lines))

    def downloaded(self, selector):
        with self.page.expect_download() as download:
            self.press(selector)
        return Path(download.value.path())

    def fits(self):
        for width, height in [*SIZES, PHONE]:
            self.page.set_viewport_size({"width": width, "height": height})
            assert self.page.evaluate(OUT_OF_VIEW) == [], (width, height)
        return self


@pytest.mark.slow
def test_after_one_visit_it_needs_its_host_only_for_a_newer_version(device, tmp_path):
    page = device(PHONE, "en-GB", engine=True)
    phone = Phone(page)
    with StaticHost(tmp_path) as host:
        page.goto(host.page)
        page.fill("#friends [name=A]", 'Núria y José "Pepe"')
        phone.press("[value=truc]").enter("mano A:2 ?", "mano - B:3").ready().reads(2, 3)
        host.stop()
        page.reload()
        phone.ready().reads(2, 3).tap("Undo").reads(2, 0)
        expect(page.locator("#score-A .role")).to_have_text("mano: Núria")

        phone.tap("Menu").tap("Settle it from the cards").press(
            *(f"[data-card='{card}']" for card in ("3o", "1e", "4c", "5c"))
        )
        expect(page.locator("#cards .outcome")).to_contain_text("Them")
        page.keyboard.press("Escape")
        phone.tap("Menu").tap("Write a line of the acta…").fill(line="piedras A truc 7").press("#typed .outcome a")
        expect(page.locator("#rulebook .is-cited")).to_contain_text("Retruc")
        phone.press("#rulebook .close", "#typed .close", "[data-opens=more-truc-A]").enter("mano - A:fora")
        expect(page.locator("#running-count")).to_have_text('Matches won: Núria y José "Pepe" 1 · Them 0')

        phone.tap("Share the result")
        assert phone.downloaded("[data-does=sharePicture]").read_bytes().startswith(b"\x89PNG")
        acta = read_acta(phone.downloaded("[data-does=shareActa]").read_text(encoding="utf-8"))
        assert (acta.refusal, acta.state.winner, acta.details["B"]) == (None, "A", "Them")
        phone.press("#share .close").tap("Rematch").reads(0, 0).enter("mano - B:1").reads(0, 1)
        page.go_back()

        saved = phone.downloaded("[data-does=saveMatches]")
        page.once("dialog", lambda dialog: dialog.accept())
        phone.press("#past li:last-child [data-does=deleteMatch]")
        expect(page.locator("#past")).not_to_contain_text("Matches won")
        page.set_input_files("#matches-file", saved)
        expect(page.locator("#file-remark")).to_have_text("Matches loaded: 1. Already here: 1.")
        expect(page.locator("#past li").last).to_contain_text('Matches won: Núria y José "Pepe" 1 · Them 0')
        page.set_input_files("#matches-file", host.folder / "version.json")
        expect(page.locator("#file-remark")).to_contain_text("That is not a file of matches")
        assert violations(page) == []

        phone.press("#past .tile").reads(0, 1)
        old, new = page.evaluate(VERSION), host.release_another_version()
        host.start()
        page.reload()
        phone.ready().until(
            "caches.keys().then((names) => caches.match('./', { cacheName: names[1] || '-' })).then(Boolean)"
        )
        host.stop()
        assert phone.enter("mano - B:1").reads(0, 2).page.evaluate(VERSION) == old
        with page.expect_event("load"):
            phone.press(".back")
        phone.ready().press("#past .tile").reads(0, 2)
        assert (page.evaluate(VERSION), set(host.asked)) == (new, {"GET"})


def test_a_tables_rules_are_remembered_fit_a_phone_and_go_with_a_match_that_is_followed(site, device):
    page, owner = device(PHONE, "en-GB", engine=True), device(locale="en-GB", storage_state=site.organizer)
    phone = Phone(page)
    owner.goto(f"{site.url}/account/")
    click(owner, "Let visitors score friendly matches")
    page.goto(site.url)
    follow(page, "Open the scorekeeper")
    phone.press("[value=cuarenta]").ready().enter("caida A").reads(2, 0).fits().tap("Count the cards").fits()
    phone.press("#count .close", ".back", "[data-opens=table-truc]", "[value=balear]", "#table-truc summary")
    phone.fill(awards="flor").press("#table-truc .primary")
    expect(page.locator("#table-truc .field-error")).to_contain_text("flor")
    phone.fill(awards="flor=3").press("#table-truc .primary")
    expect(page.locator("[data-opens=table-truc]")).to_contain_text("flor: 3")

    page.goto(f"{site.url}/scorekeeper/en.html#truc")
    phone.enter("premio B flor", "mano - A:6").ready().reads(6, 3).fits()
    phone.press("[data-opens=more-envido-B]").enter("mano B:falta ?")
    expect(page.locator("#refusal [data-choice=reading]")).to_have_count(2)
    phone.press("[value='mano B:falta antes']").reads(0, 0).tap("Not so: undo").reads(6, 3)
    phone.tap("Menu").tap("Score call by call").enter("gana A").reads(7, 3).fits()
    assert page.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('tanteo.outbox'))") == []
    phone.tap("Menu").tap("Let others follow it…").press("[data-does=storeOnTheSite]")
    address = page.locator("#followed-at:visible").inner_text()
    phone.press("#follow .close").enter("gana B").reads(7, 4).until(
        "!localStorage[`scorekeeper.outbox.${location.hash.slice(1)}`]"
    )
    owner.goto(address)
    Tablet(owner).shows(7, 4)
    expect(owner.locator("#plays-A [data-line='mano - A:9']")).to_be_attached()
    assert "desk" not in owner.locator("#board").inner_text()

    # A friendly that a tablet of 0.2.0 began with no connection, and has yet to send.
    key = "0c2f1c1e-8a5b-4f0e-9d57-3a1f6f2b7c22"
    sheet = {"begun": {"key": key, "preset": "casera", "name_a": "Los Ñaños", "name_b": "La Tola"}}
    taps = [{"id": "tap-1", "line": "caida B", "label": "Caída", "time": 1, "after": "", "name": "Los Ñaños – La Tola"}]
    kept = {f"tanteo.sheet.{key}": json.dumps(sheet), f"tanteo.outbox.{key}": json.dumps(taps)}
    owner.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    owner.goto(f"{site.url}/tablet/#{key}")
    Tablet(owner).shows(0, 2)

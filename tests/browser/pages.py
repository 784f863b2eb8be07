"""Provides the sizes and steps that browser tests share."""

import re

from playwright.sync_api import expect

from tests.faults.clients import Browser, newest_judge_link

PHONE = (360, 740)
TABLET = (1024, 768)
UPRIGHT_TABLET = (768, 1024)
TV = (1920, 1080)
PASSWORD = "una clave larga"
SERVER = re.compile("/sheet/.+/(sync|ask)/")  # where a scoreboard sends its taps and its questions
BETWEEN_TAPS_MS = 380  # two taps on one spot closer than this count as one

_PASTE = """(box, [text, html]) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  clipboardData.setData("text/html", html);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def paste(box, text, html=""):
    box.evaluate(_PASTE, [text, html])


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def follow(page, name):
    click(page, name, "link")


def judge_link(site, slug, name="Judge", tables=""):
    """Makes a link by posting the organizer's form, which spares opening a page, and returns its address."""
    desk, page = Browser(site), f"/o/{slug}/judges/"
    desk.cookies = {cookie["name"]: cookie["value"] for cookie in site.organizer["cookies"]}
    assert desk.post(page, name=name, tables=tables).status == 302
    return site.url + newest_judge_link(desk.get(page).text)


def judge_link_by_clicking(site, device, slug):
    """Makes a link on the organizer's page, and returns its address."""
    desk = device(locale="en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/judges/")
    desk.fill("[name=name]", "Judge")
    click(desk, "Make the link")
    address = desk.locator(".judge-link .address a").first.get_attribute("href")
    desk.close()
    return address


def deliver_unheard(site, page, route):
    """Delivers the request to the server and loses its reply. Returns the reply's status."""
    request = route.request
    headers = {name: value for name, value in request.all_headers().items() if name != "origin"}
    headers["cookie"] = "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in page.context.cookies())
    status, _ = site.request("POST", request.url.removeprefix(site.url), request.post_data_buffer, headers)
    route.abort()
    return status


def taps_in(route):
    is_a_sync = route.request.url.endswith("/sync/")
    return [tap["id"] for tap in route.request.post_data_json["taps"]] if is_a_sync else []


def hold_next_batch(page, held):
    """Puts the next request that has taps in `held`, for the test to let go."""
    page.route(SERVER, lambda route: held.append(route) if taps_in(route) and not held else route.continue_())


def lose_first_replies(site, page):
    """Delivers each batch to the server and loses its first reply. Returns the batches that were sent."""
    sent = []

    def deliver(route):
        sent.extend([taps] if (taps := taps_in(route)) else [])
        if sent.count(taps) != 1:
            return route.continue_()
        assert deliver_unheard(site, page, route) == 200
        return None

    page.route(SERVER, deliver)
    return sent


class Tablet:
    """Drives a judge's scoreboard, and counts the taps made through it."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        self.last_spot = None

    def tap(self, target, within="#board"):
        """Taps `target`, which is a locator or a button's name."""
        if isinstance(target, str):
            scope = self.page.locator(f"dialog[open], body:not(:has(dialog[open])) {within}").last
            label = f'normalize-space(text()[1])="{target}" or normalize-space(span[1])="{target}"'
            named = scope.locator(f"xpath=.//button[{label}]")
            target = named.locator("visible=true").first
        target.wait_for()
        box = target.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        if self.last_spot and abs(spot[0] - self.last_spot[0]) + abs(spot[1] - self.last_spot[1]) < 70:
            self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        target.click()
        self.last_spot = spot
        self.taps += 1
        return self

    def play(self, side, *names):
        """Taps a button in one pair's half, and then buttons of the dialog that it opens."""
        for name in names:
            self.tap(name, f"#plays-{side}")
        return self

    def sent(self):
        expect(self.page.locator("#sync")).to_have_class("is-sent")
        return self

    def ready(self):
        """Waits until the tablet scores by itself, and has what it needs to open again."""
        expect(self.page.locator("#tablet")).to_have_attribute("data-engine", "ready", timeout=60_000)
        return self

    def go_offline(self):
        self.page.context.set_offline(True)
        expect(self.page.locator("#way")).to_have_text(re.compile("do not reload|no recargues"))
        return self

    def go_online(self):
        self.page.context.set_offline(False)
        return self

    def unsent(self, count):
        expect(self.page.locator("#sync")).to_have_text(f"{count} unsent")
        return self

    def tried(self):
        """Waits until the last tap has been sent, and so may be in the log.

        Before that, Undo just takes it off the queue.
        """
        last = """() => JSON.parse(localStorage[`tanteo.outbox.${location.pathname.split("/")[2]}`]).pop().tried"""
        return self.until(last)

    def until(self, script):
        """Waits until the script gives a true value.

        Playwright's own wait needs eval, which the site's policy forbids.
        """
        for _ in range(200):
            if self.page.evaluate(script):
                return self
            self.page.wait_for_timeout(100)
        raise TimeoutError(script)

    def shows(self, a, b):
        return self.sent().reads(a, b)

    def reads(self, a, b):
        expect(self.page.locator(".score .points")).to_have_text([str(a), str(b)])
        return self

    def whole_hand(self, truc, envido=None):
        """Enters a whole hand. The arguments are written as in the hand's line: `"B:2"`, `"A:falta"`."""
        self.tap(self.page.locator("[data-opens=hand]"))
        if envido:
            self.tap(self.page.locator(f"[name=envido][value='{envido}']"))
        return self.tap(self.page.locator(f"[name=truc][value='{truc}']"))

    def type_count(self, digits):
        self.tap(self.page.locator("[data-opens=count]"))
        for digit in digits:
            self.tap(self.page.locator(f"[data-digit='{digit}']"))
        return self

    def count(self, digits):
        return self.type_count(digits).tap(self.page.locator("#count .primary"))

    def fill(self, **fields):
        for name, value in fields.items():
            field = self.page.locator(f"dialog[open] [name={name}]")
            if name == "side":
                self.tap(field.nth("AB".index(value)))
            else:
                field.fill(str(value))
        return self

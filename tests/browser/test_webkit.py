"""The scoreboard's main paths in Safari's engine, on plain http."""

import pytest

from tests.browser.pages import judge_link
from tests.browser.static_host import StaticHost
from tests.browser.webkit import webkit

pytestmark = pytest.mark.release

PAIRS = ["María Guamán / José Luis Andrade", "Comissió de la Falla Plaça Major i Adjacents"]


class Judge:
    def __init__(self, window):
        self.window = window

    def press(self, *selectors):
        for selector in selectors:
            self.window.evaluate("return new Promise((resolve) => setTimeout(resolve, 360))")  # or it is a double tap
            self.window.click(selector)
        return self

    def play(self, *lines):
        return self.press(*(f"[data-line='{line}']" for line in lines))

    def reads(self, a, b):
        self.window.shows("#score-A .points", str(a))
        self.window.shows("#score-B .points", str(b))
        return self

    def sent(self):
        self.window.find("#sync.is-sent")
        return self

    def ready(self):
        self.window.until(
            lambda: self.window.evaluate("return !!document.querySelector('[data-engine=ready]')"), "", 90
        )
        return self


def test_cuarenta_through_the_server_then_by_itself_and_with_the_server_stopped(site, device):
    slug = site.tournament("cuarenta", PAIRS)
    with webkit(site) as window:
        window.goto(judge_link(site, slug))
        window.click(".picks .tile")
        judge = Judge(window).play("caida A").reads(2, 0).sent().ready()
        site.stop()
        try:
            judge.press("[data-opens=count]", *(f"[data-digit='{digit}']" for digit in "2121"))
            window.until(lambda: "42 cards" in window.text("#count .outcome"))
            judge.press("[data-erases]", "[data-erases]", "[data-digit='9']", "#count .primary").reads(10, 0)
            judge.play("limpia B", "caida B").press("#undo").reads(10, 2)
            judge.press("[data-opens=menu]", "[data-opens=entries]", ".entries li:last-child [value=void]")
            judge.press("[data-does=confirmCorrection]").reads(8, 2)
        finally:
            site.start()
        judge.sent()
    assert site.matches(slug)[0]["score"] == [8, 2]


def test_truc_call_by_call_a_refusal_and_two_versions(site, device):
    slug = site.tournament("truc", PAIRS)
    with webkit(site) as window:
        window.goto(judge_link(site, slug))
        window.click(".picks .tile")
        judge = Judge(window).ready().play("envido A", "quiero B")
        judge.press("[data-opens=hand]", ".key:has([value='B:4'])", "[name=truc][value='A:3']", "[data-choice=fix]")
        judge.reads(3, 2).sent()
        window.evaluate(
            "window.send = XMLHttpRequest.prototype.send; XMLHttpRequest.prototype.send = function () {"
            " send.call(this); this.abort(); }"
        )
        judge.play("gana B").reads(3, 3)
        site.enter(site.matches(slug)[0], "gana A")
        window.evaluate("XMLHttpRequest.prototype.send = send")
        judge.press("[data-does=chooseVersion][value=mine]").sent().reads(3, 3)
    assert site.matches(slug)[0]["score"] == [3, 3]


def test_the_scorekeeper_opens_again_with_its_host_stopped(tmp_path):
    with StaticHost(tmp_path) as host, webkit(host) as window:
        window.goto(f"{host.page}en.html#truc")
        friend = Judge(window).play("mano A:2 ?", "mano - B:3").ready().reads(2, 3)
        window.shows("#way", "works offline")
        host.stop()
        window.driver.refresh()
        friend.ready().reads(2, 3).press("[data-opens=more-truc-B]").play("mano - B:fora")
        window.shows("#running-count", "Matches won: Us 0 · Them 1")
        window.goto(f"{host.page}#cuarenta")
        friend.play("caida A").ready().reads(2, 0)

"""A judge scores by another town's rules."""

from playwright.sync_api import expect

from tests.browser.pages import PHONE

PAIRS = ["Associació de Veïns de Sant Llorenç des Cardassar", "Marcel·lí Ferrer / Zoe d'Alòs"]


def test_balearic_truc_with_a_flor_and_a_named_envido(scoreboard, screenshot):
    options = {"awards": "flor=3", "envido_amounts": "yes"}
    tablet = scoreboard("truc", pairs=PAIRS, preset="balear", options=options)
    page = tablet.page
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tablet.play("A", "Flor").shows(3, 0)
    tablet.tap("Menu").tap("Envido for a figure…").fill(side="B", points=5).tap("Envido").sent()
    tablet.play("A", "Quiero").sent().play("B", "Wins the envido").shows(3, 5)
    tablet.play("A", "Truc").sent().play("B", "Retruc").sent()
    screenshot(page, "balearic-board")
    tablet.play("A", "Val nou").sent().play("B", "No quiero").shows(9, 5)
    tablet.tap("Whole hand")
    screenshot(page, "balearic-hand")
    tablet.tap("Close").whole_hand("B:9", "A:5").shows(14, 14)
    tablet.tap("Cards")
    expect(page.locator("#cards [data-card]")).to_have_count(36)
    screenshot(page, "balearic-cards")


def test_a_free_tally_with_two_awards(scoreboard, screenshot):
    options = {"awards": "caída en ronda=4, cuatro caídas=chica", "free_tally": "yes"}
    tablet = scoreboard("cuarenta", pairs=PAIRS, options=options)
    tablet.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tablet.play("A", "+6").shows(6, 0).play("B", "Awards…", "Caída en ronda").shows(6, 4)
    screenshot(tablet.page, "free-tally")
    assert tablet.acta() == ["suma A 6", "premio B caída en ronda"]
    tablet.page.locator("#plays-A .plus").first.dblclick()  # repeated taps are how a tally is counted
    tablet.shows(10, 4)

"""A dialog enters only what the judge chose, and a refusal's advice leads to the score that was meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, TABLET, click, follow, hold_next_batch

PAIRS = ["Comissió de la Falla Plaça Major i Adjacents", "Asociación Cultural Los Chullas de La Tola"]
FORMS_WITH_CHOICES = {
    "cuarenta": {
        "ending": {"side": "A", "reason": "señas"},
        "paper": {"a": 20, "b": 16},
        "note": {"text": "sin luz"},
        "discipline": {"side": "B", "reason": "señas"},
        "asked-A": {"points": 2},
    },
    "truc": {"asked": {"side": "B", "points": 2}, "bid": {"side": "B", "points": 5}, "hand": {}},
}


def values(form):
    return form.evaluate("(form) => [...new FormData(form)]")


@pytest.mark.parametrize("game", FORMS_WITH_CHOICES)
def test_enter_makes_no_choice_and_an_abandoned_form_opens_blank(scoreboard, game):
    tablet = scoreboard(game, pairs=PAIRS, options={"envido_amounts": "yes"} if game == "truc" else {})
    page = tablet.page
    with_choices = page.locator("dialog:has(button[name])").evaluate_all("(all) => all.map(({id}) => id)")
    assert set(with_choices) - {"asked-B", *FORMS_WITH_CHOICES["cuarenta"]} <= set(FORMS_WITH_CHOICES[game])
    for dialog, fields in FORMS_WITH_CHOICES[game].items():
        form = page.locator(f"#{dialog} form")
        blank = values(form)
        page.locator(f"[data-opens={dialog}]").dispatch_event("click")
        tablet.fill(**fields)
        if dialog == "hand":
            tablet.tap(form.locator("[value='B:4']").first)
        typed = values(form)
        for field in form.locator("input:is(:checked, :not([type=radio], [type=hidden]))").all():
            field.press("Enter")
        form.evaluate("(form) => form.requestSubmit()")  # a keyboard's Go may send no key at all
        expect(form).to_be_visible()
        assert values(form) == typed != blank
        tablet.tap("Close")
        page.locator(f"[data-opens={dialog}]").dispatch_event("click")
        assert values(form) == blank
        page.keyboard.press("Escape")
    assert tablet.sent().acta() == []


def test_enter_sends_a_form_that_can_mean_only_one_thing_and_a_choice_needs_its_fields(scoreboard):
    tablet = scoreboard("cuarenta", pairs=PAIRS)
    tablet.tap("Menu").tap("No-show, retirement or ruling…").tap("That pair retires").tap("Close")
    tablet.tap("Menu").tap("Write a line of the acta…").fill(line="caída B").page.keyboard.press("Enter")
    assert tablet.shows(0, 2).acta() == ["caida B"]


def test_a_refusal_that_interrupts_typing_chooses_nothing_and_loses_nothing(scoreboard):
    tablet, held = scoreboard("cuarenta", pairs=PAIRS), []
    page = tablet.page
    hold_next_batch(page, held)
    tablet.play("A", "More…", "They ask for points…").fill(points=4).tap("Caída")
    tablet.tap("Menu").tap("Note or suspension…").fill(text="Protesta de Begoña")
    held[0].continue_()
    expect(page.locator("#refusal")).to_be_visible()
    page.keyboard.type(" y\n")
    tablet.tap("Enter the right figure").shows(2, 0).tap("Write the note").sent()
    assert tablet.acta() == ["caida A", "nota Protesta de Begoña"]


def test_enter_never_confirms_a_correction(scoreboard, screenshot):
    tablet = scoreboard("cuarenta", "caida A", pairs=PAIRS)
    page = tablet.count("2416").tap("Menu").tap("Correct entries").tap("Change").page
    page.locator("#correction [name=filled]").first.fill("20")
    expect(page.locator("#correction .score-now")).to_have_text("Chica 1: 8-0")
    page.keyboard.press("Enter")
    tablet.tap("Cancel").tap("Close").tap("Undo").sent().tap("Menu").tap("Correct entries")
    follow(page, "Who entered and corrected what")
    follow(page, "Change")
    page.click("summary")
    for _ in range(2):
        page.fill("#line", "limpia B")
        with page.expect_navigation():
            page.press("#line", "Enter")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    screenshot(page, "correction-phone")
    assert tablet.acta() == ["caida A"]
    click(page, "Confirm the correction")
    expect(page.locator(".changes")).to_contain_text("Limpia")


def test_the_right_figure_mends_the_whole_tap(scoreboard, screenshot):
    tablet = scoreboard("truc", "envido A", "quiero B", pairs=PAIRS)
    tablet.whole_hand("A:3", envido="B:4")
    expect(tablet.page.locator("[data-choice=fix]")).to_contain_text(
        f"Wins the envido, {PAIRS[1]} +2 · Truc, {PAIRS[0]} +3"
    )
    for width, height in (PHONE, TABLET):
        tablet.page.set_viewport_size({"width": width, "height": height})
        screenshot(tablet.page, f"right-figure-{width}")
    tablet.tap("Enter the right figure").shows(3, 2).tap("Undo").shows(0, 0)
    assert tablet.acta() == ["envido A", "quiero B"]


def test_a_whole_hand_finishes_one_whose_truc_is_decided(scoreboard, screenshot):
    tablet = scoreboard("truc", "envido A", "quiero B", "gana A", pairs=PAIRS)
    tablet.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tablet.whole_hand("B:1", envido="B:2")
    expect(tablet.page.locator("#refusal")).to_contain_text("another result for this hand's truc")
    screenshot(tablet.page, "other-truc")
    tablet.tap("Change it")
    expect(tablet.page.locator("[name=envido][value='B:2']")).to_be_checked()
    screenshot(tablet.page, "whole-hand-phone")
    tablet.tap(tablet.page.locator("[name=truc][value='A:1']")).shows(1, 2)

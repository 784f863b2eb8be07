"""The judge's scoreboard: how many taps, every kind of entry, and that it fits."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import violations
from tests.browser.pages import BETWEEN_TAPS_MS, PHONE, TABLET, UPRIGHT_TABLET, click, follow

LONG_NAMES = ["Asociación Cultural Los Chullas del Barrio de La Tola", "Comissió de la Falla Plaça Major i Adjacents"]
BOTH_WAYS = pytest.mark.parametrize("engine", [False, True], ids=["through the server", "by itself"])


@BOTH_WAYS
def test_cuarenta_takes_one_tap_for_the_common_claims_and_two_for_the_rest(scoreboard, engine):
    tablet = scoreboard("cuarenta", engine=engine)
    steps = [
        ("B", ["More…", "Doble ronda"]),
        ("A", ["Ronda"]),
        ("A", ["Caída"]),
        ("B", ["Limpia"]),
        ("A", ["Caída y limpia"]),
        ("B", ["More…", "Veo annuls the capture"]),
        ("A", ["More…", "Veo upheld"]),
        ("B", ["More…", "Veo rejected"]),
        ("A", ["More…", "False claim"]),
        ("B", ["Ronda", "Yes, ronda in the second deal"]),
        ("A", ["More…", "Misdeal"]),
    ]
    for side, names in steps:
        tablet.play(side, *names).sent()
    assert tablet.taps == 4 + 2 * 7
    tablet.type_count("340").tap("Enter it with the falla").shows(26, 18)
    tablet.tap("Menu").tap("Deals: P2").sent().tap("Menu").tap("Second deal").sent().tap("Undo").sent()
    assert tablet.acta() == [
        *("doble-ronda B", "ronda A", "caida A", "limpia B", "caida-y-limpia A", "veo B anula", "veo A procede"),
        *(
            "veo B no-procede",
            "pedir-mal A",
            "reparto",
            "ronda B",
            "mal-reparto A",
            "carton 34 0",
            "falla A",
            "reparte B",
        ),
    ]


@BOTH_WAYS
def test_truc_lights_only_the_legal_calls_and_takes_a_whole_hand_in_three_taps(scoreboard, engine):
    tablet = scoreboard("truc", "marcador 22-10", engine=engine)
    page = tablet.page
    tablet.play("A", "Envido").play("B", "Vuelvo").sent()
    lit = page.locator(".plays button:enabled")
    expect(lit).to_have_text(
        ["Vuelvo 6, pays 2", "Falta 2", "Me voy gives 2 + 1", "Quiero 4, pays 2", "No quiero gives 2"]
    )
    tablet.play("A", "No quiero").sent().tap("Parda").play("B", "Baza").shows(22, 13)
    tablet.play("A", "Me voy").shows(22, 14)
    expect(page.locator("#prompt")).to_contain_text("New hand. The mano is with P1.")
    tablet.taps = 0
    tablet.whole_hand("B:3", envido="B:1").shows(22, 18)
    assert tablet.taps == 3
    tablet.whole_hand("pardas").sent().tap("Menu").tap("Deals: player 1").sent()
    tablet.tap("Menu").tap("Envido by a named player…").tap(page.locator("[data-line='envido B1']"))
    expect(page.locator("#refusal")).to_contain_text("in this hand that is player 2 of P2")
    with page.expect_popup() as rules:
        follow(page, "Read the rule")
    expect(rules.value.locator(":target")).to_contain_text("The second player of the pair calls it.")
    tablet.tap("Discard it").sent()
    assert tablet.acta()[1:] == [
        *("envido A", "vuelvo B", "no-quiero A", "baza parda", "baza B", "me-voy A"),
        *("piedras B envido 1", "piedras B truc 3", "pardas", "reparte A1"),
    ]


def test_cards_settle_a_trick_and_an_envido(scoreboard, screenshot):
    tablet = scoreboard("truc", "envido A", "quiero B")
    page = tablet.page

    def pick(*names):
        for name in names:
            tablet.tap(page.get_by_role("button", name=name))

    tablet.tap("Cards")
    pick("7 of oros", "3 of copas", "4 of bastos", "1 of bastos")
    expect(page.locator("#cards .outcome")).to_contain_text("1 of bastos), P2")
    screenshot(page, "cards")
    tablet.tap("Enter it").sent().tap("Cards").tap(page.locator("[value=tantos]"))
    pick("7 of oros", "6 of oros", "3 of copas")
    page.fill("#cards [name=B2]", "31")
    expect(page.locator("#cards .outcome")).to_contain_text("Tantos (player 1 of P1 33, player 2 of P2 31)")
    tablet.tap("Enter it").shows(2, 0)
    assert tablet.acta()[2:] == ["baza 7o 3c 4b 1b", "tantos 7o+6o+3c - - 31"]


def test_the_entries_of_both_games_are_in_the_menu(scoreboard):
    tablet = scoreboard("truc")
    announcement = tablet.page.locator("#announcement")
    for button, fields, said in [
        ("That pair did not turn up", {"side": "A"}, "Match to P2, 2-0 by walkover"),
        ("Neither pair turned up", {}, "Neither pair turned up"),
        ("That pair retires", {"side": "B"}, "Match to P1, 2-0 by retirement"),
        ("I award the match to that pair", {"side": "B", "reason": "señas"}, "by the judge's ruling"),
    ]:
        tablet.tap("Menu").tap("No-show, retirement or ruling…").fill(**fields).tap(button)
        expect(announcement).to_contain_text(said)
        tablet.tap("Not so: undo").sent()
    tablet.tap("Menu").tap("Score from paper…").fill(a=20, b=16).tap("It is the score now: go on from here").shows(
        20, 16
    )
    tablet.tap("Menu").tap("Note or suspension…").fill(text="sin luz #2").tap("Suspend the match").sent()
    tablet.tap("Resume the match").sent()
    tablet.tap("Menu").tap("Note or suspension…").fill(text="<b>ojo</b>").tap("Write the note").sent()
    tablet.tap("Menu").tap("Score from paper…").fill(a=25, b=16).tap("It is this cama's final score")
    tablet.tap("Change it")
    expect(tablet.page.locator("#paper [name=b]")).to_have_value("16")
    tablet.fill(a=24).tap("It is this cama's final score").sent()
    tablet.tap("Menu").tap("Write a line of the acta…").fill(line="Gana b").tap("Enter it").shows(0, 1)
    tablet.tap("Menu").tap("Score from paper…").fill(a=1, b=2).tap("It is the match's result, in camas").sent()
    assert tablet.acta() == [
        *(
            "marcador 20-16",
            "suspende sin luz #2",
            "reanuda",
            "nota <b>ojo</b>",
            "parcial 24-16",
            "gana B",
            "resultado 1-2",
        )
    ]


def test_a_double_tap_counts_once_and_two_caidas_twice(scoreboard):
    tablet = scoreboard("cuarenta")
    caida = tablet.page.locator("#plays-A button").first
    caida.dblclick()
    tablet.shows(2, 0)
    for _ in range(2):
        tablet.page.wait_for_timeout(BETWEEN_TAPS_MS)
        caida.click()
    tablet.shows(6, 0)
    tablet.page.locator("[data-opens=more-B]").dblclick()
    expect(tablet.page.locator("#more-B")).to_be_visible()
    assert tablet.acta() == ["caida A"] * 3


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("cuarenta", ["marcador 38-8", "limpia A", "carton 10 9", "marcador 38-20 x", "caida A"]),
        ("truc", ["marcador 22-13", "envido A", "vuelvo B", "quiero A", "baza B", "gana-envido A"]),
    ],
)
def test_it_fits_three_screens_and_no_button_moves(site, scoreboard, screenshot, game, lines):
    tablet = scoreboard(game, pairs=[*LONG_NAMES, "P3", "P4"], tables=8, locale="es-ES")
    page, layouts = tablet.page, {}
    measure = """() => [...document.querySelectorAll('.plays button, .shared button')].map((button) => {
        const {x, y, width, height} = button.getBoundingClientRect(); return [x, y, width, height]; })"""
    overflowing = """() => [...document.querySelectorAll('html, #board, .score, .plays button, .shared button')]
        .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.innerText.slice(0, 40))"""
    for position, line in enumerate(lines, 1):
        site.enter(tablet.match, line)
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(page.locator("#board")).to_have_attribute("data-position", str(position))
        for width, height in (TABLET, UPRIGHT_TABLET, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            boxes = page.evaluate(measure)
            assert boxes == layouts.setdefault(width, boxes)
            assert all(min(w, h) >= 56 and x + w <= width and y + h <= height for x, y, w, h in boxes)
            assert page.evaluate(overflowing) == []
            screenshot(page, f"fit-{game}-{width}-{position}")
    for dialog in page.locator("dialog:not(#refusal, #versions)").all():
        assert dialog.evaluate(
            "(box) => { box.showModal(); const fits = box.scrollHeight <= innerHeight; box.close(); return fits; }"
        )


def test_the_keypad_opens_empty_and_its_next_key_never_goes_back(scoreboard):
    tablet = scoreboard("cuarenta")
    tablet.type_count("1716").tap("Close").type_count("0").tap("Next")
    for digit in "20":
        tablet.tap(digit)
    tablet.tap("Enter it with the falla").shows(0, 8)


def test_sides_can_be_swapped_and_stay_so(scoreboard):
    tablet = scoreboard("cuarenta")
    tablet.tap("Menu").tap("Swap the sides")
    tablet.page.reload()
    assert tablet.page.locator("#plays-B").bounding_box()["x"] < tablet.page.locator("#plays-A").bounding_box()["x"]
    tablet.count("2314").shows(0, 10)


def test_agreed_rules_need_both_pairs_and_show_in_public(site, scoreboard):
    tablet = scoreboard("truc", open_options=["joc_fora"])
    page = tablet.page
    follow(page, "Agree the rules")
    page.get_by_label("A joc fora wins").select_option("cama")
    page.get_by_label("Anything else").fill("sin señas")
    page.get_by_label("P1: we agree").check()
    click(page, "Save the agreement")
    assert page.url.endswith("/agree/")
    page.get_by_label("P2: we agree").check()
    click(page, "Save the agreement")
    tablet.whole_hand("A:fora")
    expect(page.locator("#announcement")).to_contain_text("Cama to P1")
    expect(page.get_by_role("link", name="Rules agreed")).to_have_count(0)
    page.goto(f"{site.url}/t/{tablet.slug}/")
    page.locator("#now a").first.click()
    expect(page.locator("main")).to_contain_text("sin señas")


def test_an_earlier_entry_is_corrected_after_a_preview(scoreboard, screenshot):
    tablet = scoreboard("cuarenta", "caida A", "reparto", "ronda B")
    page = tablet.page
    tablet.tap("Menu").tap("Correct entries")
    follow(page, "Who entered and corrected what")
    page.locator(".entries li", has_text="Second deal").get_by_role("link", name="Void").click()
    expect(page.get_by_role("alert")).to_contain_text("Entry 3 (Ronda, P2) would no longer be legal")
    follow(page, "Cancel")
    page.locator(".entries li", has_text="Caída").get_by_role("link", name="Change").click()
    page.get_by_label("What it should be").select_option(label="Limpia, P2")
    click(page, "See the new score")
    expect(page.locator(".preview dd")).to_have_text(["Chica 1: 2-2", "Chica 1: 0-4"])
    screenshot(page, "correction")
    assert violations(page) == []
    click(page, "Confirm the correction")
    expect(page.locator(".changes")).to_contain_text("“Caída, P1” was replaced by “Limpia, P2” (Judge")
    screenshot(page, "log")
    assert violations(page) == []
    follow(page, "Back to the scoreboard")
    tablet.shows(0, 4)


def test_a_judge_switches_tables_in_one_tap_and_enters_just_a_result(scoreboard):
    tablet = scoreboard("truc", pairs=16, tables=4, covers="1, 3")
    page = tablet.page
    follow(page, "Table 3")
    expect(page.locator(".score h2")).to_have_text(["P4", "P13"])
    follow(page, "Matches")
    expect(page.locator(".picks .tile strong")).to_have_text(["P1 – P16", "P4 – P13"])
    assert violations(page) == []
    follow(page, "Just the result")
    assert violations(page) == []
    click(page, "1-2 Won by P16")
    expect(page.locator(".picks .tile strong")).to_have_text(["P2 – P15", "P4 – P13"])


def test_a_tables_next_match_arrives_by_itself(site, scoreboard):
    tablet = scoreboard("truc", pairs=4, tables=2)
    tablet.whole_hand("A:fora").sent()
    expect(tablet.page.get_by_role("link", name="Next match")).to_have_count(0)
    site.enter(site.matches(tablet.slug, "ready")[0], "resultado 2-0")
    expect(tablet.page.get_by_role("link", name="Next match: P1 – P2")).to_be_visible()


@pytest.mark.parametrize(("game", "dialogs"), [("cuarenta", ["count", "more-A"]), ("truc", ["hand", "cards", "menu"])])
def test_the_scoreboard_is_accessible(scoreboard, game, dialogs):
    tablet = scoreboard(game, "marcador 20-2")
    found = violations(tablet.page)
    for dialog in dialogs:
        tablet.tap(tablet.page.locator(f"[data-opens={dialog}]").first)
        found += violations(tablet.page)
        tablet.page.keyboard.press("Escape")
    assert found == []


def test_long_names_give_way_to_the_score_of_a_game_that_has_ended(site, device):
    names = ["María José Peñaherrera Villacís / Vicent Ferrer i Martínez-Alcañiz", "Núria Col·lell / Òscar d'Alòs"]
    slug = site.tournament("cuarenta", names)
    match = site.enter(site.matches(slug)[0], "parcial 40-30")
    page = device(PHONE, storage_state=site.organizer)
    page.goto(f"{site.url}/judge/{slug}/{match['id']}/")
    expect(page.locator("#announcement .whole")).to_have_text("40-30")
    expect(page.locator("#announcement .whole")).to_be_in_viewport(ratio=1)


def test_players_are_called_by_their_names(scoreboard):
    pairs = ["María Guamán / María José Andrade", {"name": "La Tola", "players": ["Núria Col·lell", "Òscar d'Alòs"]}]
    tablet = scoreboard("truc", pairs=pairs)
    roles = tablet.page.locator(".role")
    expect(roles).to_have_text(["mano: María Guamán", "deals: Òscar"])
    tablet.tap("Menu").tap("They sit the other way round")
    expect(roles).to_have_text(["mano: María Guamán", "deals: Núria"])
    tablet.tap("Menu").tap("Deals: María José").sent()
    expect(tablet.page.locator("#prompt")).to_contain_text("New hand. The mano is Núria.")


def test_cards_count_any_four_hands_with_the_deck_agreed_on_another_device(site, scoreboard, device):
    tablet = scoreboard("truc", open_options=["deck"])
    page, outcome = tablet.page, tablet.page.locator("#cards .outcome")
    tablet.tap("Menu").tap("Deals: player 1").sent().tap("Cards").tap(page.locator("[value=tantos]"))
    desk = device(locale="en-GB", storage_state=site.organizer)
    desk.goto(page.url + "agree/")
    desk.get_by_label("Deck").select_option("26")
    for pair in ("P1", "P2"):
        desk.get_by_label(f"{pair}: we agree").check()
    click(desk, "Save the agreement")
    tablet.tap(page.get_by_role("button", name="2 of oros"))
    expect(outcome).to_contain_text("pick their three cards or type their tantos")
    tablet.tap(page.get_by_role("button", name="7 of oros"))
    page.fill("#cards [name=B2]", "29")
    expect(outcome).to_contain_text("Tantos (player 1 of P1 29, player 2 of P2 29): P2 wins.")
    tablet.tap("Close")
    expect(page.get_by_role("link", name="Rules agreed")).to_be_visible()


@pytest.mark.parametrize("size", [TABLET, PHONE])
def test_large_text_and_long_names_hide_no_stake_and_no_points(scoreboard, screenshot, size):
    lines = ["marcador 22-13", "gana B", "envido A", "vuelvo B"]
    page = scoreboard("truc", *lines, pairs=LONG_NAMES, locale="es-ES").page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    page.reload()
    expect(page.locator("#latest li b").last).to_have_text("+1")
    screenshot(page, f"large-text-{size[0]}")
    for shown in page.locator(".plays button:enabled small, #latest li:last-child b, #undo").all():
        expect(shown).to_be_in_viewport(ratio=0.99)


def test_two_pairs_of_one_club_are_told_apart_on_any_screen(scoreboard, screenshot):
    names = [f"Comissió de la Falla Plaça del Pilar i Adjacents {letter}" for letter in "AB"]
    page = scoreboard("truc", pairs=names).page
    expect(page.locator(".score h2")).to_have_text(names)
    is_in_view = """end => end.scrollWidth <= end.clientWidth && end.clientWidth > 0
        && end.getBoundingClientRect().right <= end.closest("h2").getBoundingClientRect().right + 1"""
    for width, height in (PHONE, UPRIGHT_TABLET, TABLET):
        page.set_viewport_size({"width": width, "height": height})
        for letter in "AB":
            assert page.locator(".score h2").get_by_text(letter, exact=True).evaluate(is_in_view)
        screenshot(page, f"tablet-one-club-{width}")

"""Double clicks, Back, and sessions that end, in a real browser."""

from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, TABLET, click, follow, judge_link, paste

SEND_TWICE = """(form) => Promise.all([1, 2].map(() =>
    fetch(form.action, {method: "POST", body: new FormData(form)}).then((reply) => reply.text())))"""


def test_two_sends_at_once_add_one_pair_and_both_say_so(site, device):
    slug, desk = site.tournament(drawn=False), device(storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/pairs/new/")
    desk.fill("[name=name]", "Las Ñañas del Panecillo")
    replies = desk.locator("main form").evaluate(SEND_TWICE)
    assert ["Las Ñañas del Panecillo" in reply and 'role="alert"' not in reply for reply in replies] == [True, True]
    assert len(site.api("GET", f"/tournaments/{slug}/entrants")) == 5


def test_back_after_adding_a_list_shows_its_page(site, device):
    slug, desk = site.tournament(drawn=False), device(storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/pairs/list/")
    desk.get_by_label("Pega o escribe las parejas").fill("Los Chullas\nLas Guaguas")
    click(desk, "Ver cómo queda")
    desk.get_by_role("button", name="Añadir estas parejas").dblclick()
    desk.wait_for_url(f"{site.url}/o/{slug}/")
    desk.go_back()
    expect(desk.get_by_label("Pega o escribe las parejas")).to_be_visible()
    assert len(site.api("GET", f"/tournaments/{slug}/entrants")) == 6


def test_an_ended_session_is_named_and_loses_nothing(site, device, screenshot):
    slug, desk = site.tournament(), device(PHONE, storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/")
    desk.fill("[name=announcement]", "Sopar de germanor a les deu")
    desk.context.clear_cookies(name="sessionid")
    expect(desk.locator(".stale-notice")).to_contain_text("Tu sesión ha terminado")
    screenshot(desk, "session-ended")
    click(desk, "Anunciar")
    desk.fill("[name=username]", "organizador")
    desk.fill("[name=password]", PASSWORD)
    screenshot(desk, "session-login")
    desk.press("[name=password]", "Enter")
    click(desk, "Enviarlo ahora")
    expect(desk.locator("[name=announcement]")).to_have_value("Sopar de germanor a les deu")


def test_a_revoked_link_and_a_private_tournament_are_named(site, device):
    slug, judge, public = site.tournament(), device(), device(PHONE)
    judge.goto(judge_link(site, slug))
    public.goto(f"{site.url}/t/{slug}/")
    desk = device(locale="en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/settings/")
    desk.uncheck("[name=is_public]")
    click(desk, "Save")
    follow(desk, "Judges")
    click(desk, "Revoke")
    click(desk, "Yes, go ahead")
    expect(judge.locator(".stale-notice")).to_contain_text("Pide al organizador")
    expect(public.locator(".stale-notice")).to_contain_text("ahora es privado")


def test_a_list_outlasts_a_reload_of_its_preview_and_no_more(site, device):
    desk, typed = device(TABLET, storage_state=site.organizer), "Begoña Peñalver y Ximo Llàcer"
    address = f"{site.url}/o/{site.tournament()}/pairs/list/"
    desk.goto(address)
    desk.fill("#text", typed)
    for then in (desk.reload, lambda: desk.click("[name=store]")):
        expect(desk.locator("#text")).to_have_value(typed)
        desk.click("[name=preview]")
        expect(desk.locator("#preview")).to_be_visible()
        then()
    desk.goto(address)
    expect(desk.locator("#text")).to_have_value("")


def test_a_row_that_was_struck_out_is_left_out_when_it_is_pasted(site, device):
    rows = {
        "Pareja\tClub": "<tr><td>Pareja<td>Club",
        "Sol\tPilar": "<tr><td><s>Sol</s><td>Pilar",
        "Mar\t": "<tr><td>Mar<comment>Pagado</comment><td class=xl65>",
        "Luz\tCarmen": "<tr><td>Luz<td class=xl65>Carmen",
        '"Paz\ny Río"\t': '<tr><td style="text-decoration:line-through">Paz<br>y Río<td>',
        "Oculta\t": "<tr style='display:none'><td>Oculta<td>",
        "Escondida\t": "",
        "Nube\tPilar\tEscondida": "<tr><td><s>Nube</s><td>Pilar",
        "Sol\tPilar ": "<tr><td class=xl66>Sol<td>Pilar",
    }
    styles = "<style><!-- .xl65 {text-decoration:line-through} .xl66 {text-line-through:none} --></style>"
    slug, desk = site.tournament(pairs=0, drawn=False), device(PHONE, "en-GB", storage_state=site.organizer)
    desk.goto(f"{site.url}/o/{slug}/pairs/list/")
    paste(desk.locator("#text"), "\r\n".join(rows), f"{styles}<table>{''.join(rows.values())}</table>")
    click(desk, "See the preview")
    expect(desk.locator("[name=take]")).to_have_count(6)
    with desk.expect_navigation():
        desk.locator("[name=store]:not([value=draw])").click()
    assert [each["name"] for each in site.api("GET", f"/tournaments/{slug}/entrants")] == ["Mar", "Sol"]

"""These tests play whole championships by clicking alone, on a new site, in the default language."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, TABLET, Tablet, click, follow

pytestmark = pytest.mark.slow

PASTED = "Listado del campeonato.\n1- Cantonet\n2- Luisetecs\n3- Carlos\n4- Vicenchu\nNORMAS\n1. Se juega por parejas."
QUITO = [
    "María Fernanda Guamán Chiluisa / José Luis Andrade Villavicencio",
    *("Las Guaguas", "Dos por Guapo", "Los Ñaños", "Las Quiteñas", "Los del Panecillo", "Ronda Segura", "Los Achachay"),
]


def organize(site, device, screenshot, game, pairs, tables="", plan=lambda page: None):
    """Goes from the set-up link to a published draw. Returns the organizer's page."""
    page = device()
    page.goto(site.start().url + site.printed_path("/setup/"))
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    click(page, "Guardar y entrar")
    follow(page, "Nuevo torneo")
    page.get_by_role("link", name=re.compile(f"^{game}")).click()
    page.get_by_label("Nombre", exact=True).fill("Fiestas")
    page.get_by_label("Mesas", exact=True).fill(tables)
    screenshot(page, f"{game}-new")
    click(page, "Crear y añadir las parejas")
    page.get_by_label("Pega o escribe las parejas").fill(pairs)
    click(page, "Ver cómo queda")
    screenshot(page, f"{game}-preview")
    click(page, "Añadir estas parejas")
    plan(page)
    follow(page, "Elegir quién entra en el sorteo")
    screenshot(page, f"{game}-draw")
    page.locator("[name=draw][value=seeded]").check()  # so that who meets whom is known
    click(page, "Hacer el sorteo")
    expect(page.locator(".bracket, .standings")).to_contain_text(re.compile("Final|Pareja"))
    screenshot(page, f"{game}-draft")
    click(page, "Publicar el sorteo")
    click(page, "Jueces, con una tableta o un móvil")
    screenshot(page, f"{game}-desk")
    return page


def judge_and_public(site, device, desk):
    follow(desk, "Mostrar los códigos de los jueces")
    judge = device(TABLET)
    judge.goto(desk.locator(".address a").get_attribute("href"))
    assert judge.url == f"{site.url}/judge/fiestas/"
    public, standings = device(PHONE), device(PHONE)
    public.goto(f"{site.url}/t/fiestas/")
    standings.goto(f"{site.url}/t/fiestas/standings/")
    for page in (public, standings):
        page.evaluate("window.neverReloaded = true")
    return Tablet(judge), public, standings


def expect_champion(name, *pages):
    for page in pages:
        expect(page.locator(".champion")).to_contain_text(name)
        assert page.evaluate("window.neverReloaded")


def test_a_truc_championship(new_site, device, screenshot):
    desk = organize(new_site, device, screenshot, "Truc", PASTED)
    tablet, public, standings = judge_and_public(new_site, device, desk)
    judge = tablet.page
    judge.get_by_role("link", name="Cantonet – Vicenchu").click()

    tablet.play("A", "Envido").play("B", "Vuelvo").play("A", "Quiero").play("B", "Truc")
    expect(judge.locator("#prompt")).to_contain_text(re.compile(r"Cantonet.*uiero: 2 · no quiero: 1"))
    screenshot(judge, "Truc-tablet")
    tablet.play("A", "Quiero", "Baza", "Baza", "Gana el envido").shows(6, 0)
    expect(public.locator("#now .points")).to_have_text(["6", "0"])
    screenshot(public, "Truc-public")

    tablet.tap("Menú").tap("Piden puntos…").fill(side="B", points=5).tap("Por el truc")
    expect(judge.locator("#refusal")).to_contain_text(re.compile(r"5.*1, 2, 3, 4: regla del truc"))
    screenshot(judge, "Truc-refusal")
    tablet.tap("Descartarlo").shows(6, 0)

    tablet.play("B", "Falta").play("A", "Quiero").play("B", "Gana el envido")
    expect(judge.locator("#announcement")).to_contain_text("Cama para Vicenchu, 24-6")
    screenshot(judge, "Truc-cama")
    for _ in range(3):
        tablet.whole_hand("A:4", envido="A:4").sent()
    expect(judge.locator("h1:visible")).to_contain_text("Cama 3")
    tablet.whole_hand("A:1", envido="A:falta")
    expect(judge.locator("#announcement")).to_contain_text("Partida para Cantonet, 2-1")
    screenshot(judge, "Truc-match")

    judge.get_by_role("link", name="Siguiente partida: Luisetecs – Carlos").click()
    tablet.play("A", "Truc").play("B", "Retruc").play("A", "Quatre val").play("B", "Joc fora")
    tablet.play("A", "Quiero").play("B", "Gana la mano")
    judge.get_by_role("link", name="Siguiente partida: Cantonet – Carlos").click()
    for _ in range(2):
        tablet.whole_hand("B:1", envido="B:falta").sent()
    expect_champion("Carlos", public, standings)
    screenshot(public, "Truc-champion")
    screenshot(standings, "Truc-standings")

    tablet.tap("No es así: deshacer").shows(0, 0)
    expect(public.locator(".champion")).to_have_count(0)


def test_a_cuarenta_championship(new_site, device, screenshot):
    desk = organize(
        new_site.migrated(), device, screenshot, "Cuarenta", "Los Chullas\nLas Guaguas\nDos por Guapo", tables="1"
    )
    tablet, public, standings = judge_and_public(new_site, device, desk)
    judge = tablet.page
    judge.get_by_role("link", name="Las Guaguas – Dos por Guapo").click()

    tablet.play("A", "Ronda", "Caída").play("B", "Limpia").sent().type_count("308")
    expect(judge.locator("#count .outcome")).to_contain_text("+16")
    screenshot(judge, "Cuarenta-count")
    tablet.tap(judge.locator("#count .primary")).shows(20, 2)
    expect(public.locator("#now .points")).to_have_text(["20", "2"])
    tablet.count("316").shows(38, 2)
    expect(judge.locator("#score-A")).to_contain_text("solo gana con caída")
    expect(judge.locator("#score-B")).to_contain_text("peligro de zapatería")
    tablet.play("A", "Limpia").shows(38, 2)
    expect(judge.locator("#prompt")).to_contain_text("Con 38 solo puntúa la caída.")
    screenshot(judge, "Cuarenta-38")

    tablet.play("B", "Más…", "Piden puntos…").fill(points=4).tap("Caída y limpia")
    expect(judge.locator("#refusal")).to_contain_text("Caída y limpia vale 2, no 4: regla 6a")
    tablet.tap("Anotar la cifra correcta").shows(38, 4)
    tablet.play("A", "Caída")
    expect(judge.locator("#announcement")).to_contain_text("Partida para Las Guaguas, 2-0 por zapatería")
    screenshot(judge, "Cuarenta-zapateria")

    judge.get_by_role("link", name="Siguiente partida: Los Chullas – Las Guaguas").click()
    for digits in ("309", "930", "309", "309", "309", "309", "309"):
        tablet.count(digits).sent()
    expect_champion("Los Chullas", public, standings)
    follow(desk, "Control")
    expect(desk.locator(".champion")).to_contain_text("Los Chullas")


def type_results(desk, *results):
    follow(desk, "Partidas")
    for box, result in zip(desk.locator("[data-result]").all(), results, strict=False):
        box.fill(result)
    click(desk, "Guardar los resultados escritos")


def retype(desk, match, result):
    follow(desk, "Partidas")
    desk.select_option("[name=show]", "all")
    click(desk, "Mostrar")
    desk.get_by_role("link", name=match).first.click()
    desk.fill("[name=result]", result)
    click(desk, "Guardar")


def withdraw(desk, pair):
    follow(desk, "Parejas")
    follow(desk, pair)
    click(desk, "Retirar")
    click(desk, "Sí, adelante")


def podium_of(public):
    return [public.locator(f"#podium .{step} strong") for step in ("first", "second", "third")]


def test_a_cuarenta_knockout_with_second_thoughts(new_site, device, screenshot):
    rows = ["Pareja;Jugador 1;Jugador 2", f";{QUITO[0].replace(' / ', ';')}", *(f"{name};;" for name in QUITO[1:])]
    desk = organize(new_site.migrated(), device, screenshot, "Cuarenta", "\n".join(rows), tables="1")
    tablet, public, _standings = judge_and_public(new_site, device, desk)
    judge, first = tablet.page, QUITO[0]
    withdraw(desk, "Los Achachay")
    judge.get_by_role("link", name="Los Ñaños – Las Quiteñas").click()

    tablet.play("A", "Caída", "Limpia", "Caída").shows(6, 0)
    judge.context.set_offline(True)
    tablet.tap("Deshacer").tap("Deshacer").tap("Deshacer")
    judge.context.set_offline(False)
    tablet.shows(0, 0).play("B", "Caída").play("A", "Caída", "Más…", "El veo anula la captura").shows(2, 0)
    tablet.tap("Deshacer").shows(2, 2)
    tablet.tap("Menú").tap("Incomparecencia, abandono o decisión…").fill(side="A", reason="Señas prohibidas")
    judge.press("dialog[open] [name=reason]", "Enter")
    tablet.tap("Doy la partida a esa pareja")
    expect(judge.locator("#announcement")).to_contain_text("Partida para Los Ñaños")

    type_results(desk, "2-0", "2-1")
    old_tab = desk.context.new_page()
    old_tab.goto(f"{new_site.url}/o/fiestas/matches/")
    retype(desk, "Las Guaguas – Ronda Segura", "1-2")
    old_tab.get_by_label("Las Guaguas – Dos por Guapo").fill("2-0")
    click(old_tab, "Guardar los resultados escritos")
    expect(old_tab.locator(".field-error")).to_contain_text("Ahora es Ronda Segura – Dos por Guapo")
    expect(old_tab.get_by_label("Ronda Segura – Dos por Guapo")).to_be_empty()
    screenshot(old_tab, "stale-result")

    type_results(desk, "2-0", "0-2")
    follow(desk, "Parejas")
    follow(desk, first)
    follow(desk, "Sustituir a un jugador")
    desk.select_option("[name=leaving]", index=1)
    desk.fill("[name=joining]", "Zoe Peñalver")
    click(desk, "Guardar")
    withdraw(desk, "María Fernanda Guamán Chiluisa / Zoe Peñalver")
    champions, second, third = podium_of(public)
    expect(champions).to_have_text("Dos por Guapo")
    expect(second).to_have_text("María Fernanda Guamán Chiluisa / Zoe Peñalver")
    expect(third).to_have_text(["Los Ñaños", "Ronda Segura"])
    actas = [new_site.api("GET", f"/matches/{match['id']}/acta") for match in new_site.matches("fiestas")]
    assert [first in acta for acta in actas if "Guamán" in acta] == [True, True, False]
    assert new_site.run("verify").returncode == 0


def test_a_truc_league_and_final_with_second_thoughts(new_site, device, screenshot):
    def league_then_final(page):
        follow(page, "Formato y sorteo")
        follow(page, "Ajustar sus reglas")
        page.check("[name=format][value=groups]")
        page.fill("[name=advance]", "2")
        click(page, "Guardar")
        follow(page, "Añadir una fase")
        click(page, "Guardar")

    desk = organize(new_site.migrated(), device, screenshot, "Truc", PASTED, plan=league_then_final)
    tablet, public, standings = judge_and_public(new_site, device, desk)
    judge = tablet.page
    judge.get_by_role("link", name="Cantonet – Vicenchu").click()

    tablet.play("A", "Envido").play("B", "Quiero").sent().whole_hand("A:3", envido="B:4")
    tablet.tap("Anotar la cifra correcta").shows(3, 2)
    tablet.play("A", "Envido").play("B", "Quiero").play("A", "Gana la mano").sent()
    tablet.whole_hand("A:1", envido="B:2").shows(4, 4)
    tablet.play("B", "Truc").play("A", "Envido").play("B", "Me voy").shows(6, 4)
    for _cama in range(2):
        tablet.whole_hand("A:1", envido="A:falta").sent()

    type_results(desk, "2-0", "0-2", "2-0", "ausente ambos", "0-2")
    follow(desk, "Control")
    follow(desk, "Elegir quién entra en el sorteo")
    click(desk, "Hacer el sorteo")
    click(desk, "Publicar el sorteo")
    expect(desk.locator("#queue .name")).to_contain_text(["Cantonet", "Luisetecs"])

    retype(desk, "Luisetecs – Carlos", "0-2")
    expect(desk.locator(".notice.warning:visible")).to_contain_text("ahora se clasificarían otras parejas")
    follow(desk, "Ver el sorteo")
    for size, name in ((TABLET, "tablet"), (PHONE, "phone")):
        desk.set_viewport_size({"width": size[0], "height": size[1]})
        screenshot(desk, f"difference-{name}")
    click(desk, "Cambiar solo estas parejas")
    type_results(desk, "1-2")
    expect_champion("Carlos", public, standings)
    for step, names in zip(podium_of(standings)[1:], (["Cantonet"], ["Luisetecs"]), strict=True):
        expect(step).to_have_text(names)
    screenshot(standings, "league-podium")
    assert new_site.run("verify").returncode == 0

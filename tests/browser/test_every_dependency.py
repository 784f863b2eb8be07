"""One short evening that calls on each dependency. `.ci/lowest` runs it on their oldest versions."""

import io

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD, PHONE, Tablet, click, judge_link_by_clicking
from tests.test_commands import SAMPLES

PAIRS = ["Els Güelos", "Los Ñaños", "Begoña i Ximo", "Núria y Lluís"]


def test_from_logging_in_to_a_backup(site, device, tmp_path):
    slug = site.tournament("cuarenta", PAIRS, tables=2, stages=[{"format": "swiss", "rounds": 2}])
    desk = device(locale="en-GB")
    desk.goto(f"{site.url}/login/?next=/o/{slug}/print/poster/")
    desk.fill("[name=username]", "organizador")
    desk.fill("[name=password]", PASSWORD)
    desk.click("main button")
    expect(desk.locator(".qr svg")).to_be_visible()

    public, tablet = device(PHONE, "en-GB"), Tablet(device(locale="en-GB"))
    public.goto(f"{site.url}/t/{slug}/")
    tablet.page.goto(judge_link_by_clicking(site, device, slug))
    tablet.page.locator(".picks .tile").first.click()
    tablet.sent().play("A", "Caída").shows(2, 0)
    assert [match["score"] for match in site.matches(slug, "live")] == [[2, 0]]
    site.api("PATCH", f"/tournaments/{slug}", {"announcement": "La cena és a les deu"})
    expect(public.locator("body")).to_contain_text("La cena és a les deu")  # which takes htmx

    site.enter(site.matches(slug, "live")[0], "deshacer")
    for match in site.matches(slug):
        site.enter(match, "resultado 2-0")
    site.api("POST", f"/tournaments/{slug}/advance")
    assert {(match["a"], match["b"]) for match in site.matches(slug, "ready")} == {(*PAIRS[:2],), (*PAIRS[2:],)}

    desk.goto(f"{site.url}/o/{slug}/pairs/list/")
    desk.set_input_files("#file", SAMPLES / "inscripcions.xlsx")
    click(desk, "See the preview")
    expect(desk.locator("ol.preview strong")).to_have_text(["Els Col·legues", "40"])
    results = load_workbook(io.BytesIO(site.request("GET", f"/t/{slug}/results.xlsx")[1])).active
    assert [cell.value for cell in results["E"][1:]] == PAIRS[:2]
    assert [site.request("GET", path)[0] for path in ("/guide/judge/", "/api/v1/openapi.json")] == [200, 200]
    backup = site.run("backup", tmp_path / "night.zip")
    assert (backup.returncode, backup.stderr) == (0, "")

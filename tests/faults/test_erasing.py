"""Erasing from a series on a real server, while judges score and an organizer substitutes players in it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.writers import await_progress, writers_at_work

pytestmark = pytest.mark.slow

ERASED = 10


def test_an_erasure_undoes_no_write_and_stops_no_judge(site):
    site.api("POST", "/series", {"slug": "circuit", "name": "Circuit"})
    with writers_at_work(site) as writers, ThreadPoolExecutor(1) as pool:
        busy = writers[0].tablet.matches_page.split("/")[2]
        quiet = site.tournament("cuarenta", pairs=8)
        for slug in (busy, quiet):
            site.api("PATCH", f"/tournaments/{slug}", {"series": "circuit"})
        for turn in range(ERASED):
            name, partner = f"Domingo Mesa{chr(97 + turn)}", "Luis 0"
            site.api("PATCH", f"/tournaments/{quiet}/entrants/1", {"name": "Els Bons", "players": [name, partner]})
            site.api("PATCH", f"/tournaments/{busy}/entrants/1", {"substitutes": [name]})
            site.api("PATCH", f"/tournaments/{busy}", {"announcement": f"Falta {name}"})
            site.enter(site.matches(quiet)[0], f"nota Protesta de {name}")
            [player] = (each for each in site.api("GET", "/series/circuit/players") if each["name"] == name)
            erasing = pool.submit(site.api, "POST", f"/series/circuit/players/{player['id']}/erase?confirm=true")
            substitutions = 0
            while not erasing.done():
                change = {"leaving": f"Luis {substitutions}", "joining": f"Luis {substitutions + 1}"}
                site.api("POST", f"/tournaments/{quiet}/entrants/1/substitute", change)
                substitutions += 1
            pair = site.api("GET", f"/tournaments/{quiet}/entrants")[0]
            assert pair["players"] == [erasing.result()["name"], f"Luis {substitutions}"]
            assert name not in str(site.api("GET", f"/tournaments/{busy}"))
            assert name not in str(site.api("GET", f"/matches/{site.matches(quiet)[0]['id']}/log"))
            await_progress(writers)
    assert "deadlock" not in site.output.lower()
    assert site.run("verify").returncode == 0

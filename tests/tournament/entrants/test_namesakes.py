"""Two pairs of one name are told apart wherever people read it, and programs get the name as it is."""

import csv
import io

import pytest
from django.utils.html import strip_tags

from tests.factories import TournamentFactory, play_ready, summaries
from tests.tablets import TabletClient

FIRST, SECOND = "Los Primos (pair\xa01)", "LOS PRIMOS (pair\xa02)"


@pytest.fixture
def event(owner):
    pairs = ["Los Primos", "LOS PRIMOS", "Els Güelos d’Ontinyent", "Begoña Peñalver / Ximo Llàcer"]
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    play_ready(tournament)
    return tournament


def test_on_pages_and_printouts(desk, event):
    [derby] = (summary for summary in summaries(event) if {summary.a.number, summary.b.number} == {1, 2})
    pages = ["t/{}/", "t/{}/standings/", f"t/{{}}/matches/{derby.id}/", f"o/{{}}/print/acta/{derby.id}/"]
    for page in pages:
        text = strip_tags(desk.get("/" + page.format(event.slug)).text)
        assert (FIRST in text, SECOND in text, "Ontinyent (pair" in text) == (True, True, False), page
    assert f'<strong class="champion">{FIRST}</strong>' in desk.get(event.get_absolute_url()).text
    assert f"Champions: {FIRST}" in desk.get(f"/o/{event.slug}/print/standings/").text
    assert f"<strong>{FIRST}</strong>" in desk.get(f"/o/{event.slug}/").text


def test_in_spreadsheets(desk, event):
    def column(file, name):
        text = desk.get(f"/t/{event.slug}/{file}.csv").content.decode("utf-8-sig")
        return [row[name] for row in csv.DictReader(io.StringIO(text), delimiter=";")]

    assert column("standings", "Pair")[:3] == [FIRST, SECOND, "Els Güelos d’Ontinyent"]
    assert sorted(column("results", "Winner")) == ["Els Güelos d’Ontinyent", SECOND, SECOND, FIRST, FIRST, FIRST]
    assert (column("results", "Pair A") + column("results", "Pair B")).count(SECOND) == 3


def test_the_api_keeps_the_names(api, event):
    names = set(event.entrants.values_list("name", flat=True))
    assert {match[side] for match in api("get", f"/tournaments/{event.slug}/matches").json() for side in "ab"} == names
    assert {row["name"] for row in api("get", f"/tournaments/{event.slug}/standings").json()[0]["rows"]} == names


def test_on_the_tablet_and_in_corrections(desk, event):
    [derby] = (summary for summary in summaries(event) if {summary.a.number, summary.b.number} == {1, 2})
    device = TabletClient(desk, f"/judge/{event.slug}/{derby.id}/")
    tablet = device.page
    assert f"Match to {FIRST}" in desk.get(f"{tablet}log/").text
    assert f"Baza, {SECOND}</option>" in desk.get(f"{tablet}log/1/amend/").text
    assert set(device.copy["names"].values()) == {FIRST, SECOND}

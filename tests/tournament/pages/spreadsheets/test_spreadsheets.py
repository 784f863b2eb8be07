import codecs
import csv
import io

import pytest
from django.test import Client
from django.urls import reverse
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from tests.factories import TournamentFactory, enter, match_of, play_ready
from tournament.core.spreadsheets import as_xlsx
from tournament.rosters.roster import Pair

NAMES = ["=1+1", "+34", '-Ñu; y "más"', "@casa"]


@pytest.fixture
def tournament(db):
    pairs = [Pair(name, phone="600111222", document="12345678Z") for name in NAMES]
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    enter(match_of(tournament, "=1+1", "+34"), "parcial 24-3", "parcial 24-10")
    play_ready(tournament)
    return tournament


def download(tournament, name, kind):
    return Client(headers={"Accept-Language": "en"}).get(reverse(name, args=[tournament.slug, kind]))


def csv_rows(response):
    assert response.content.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";"))


def test_standings_as_csv(tournament):
    rows = csv_rows(download(tournament, "standings_file", "csv"))
    assert {row["Pair"] for row in rows} == {f"'{name}" for name in NAMES}
    assert [row["Rank"] for row in rows] == ["1", "2", "3", "4"]


def test_results_keep_each_figure_in_its_own_column(tournament):
    rows = csv_rows(download(tournament, "results_file", "csv"))
    [scored] = [row for row in rows if row["Points A"]]
    assert len(rows) == 6
    assert [scored[name] for name in ("Camas A", "Camas B", "Points A", "Points B")] == ["2", "0", "48", "13"]
    assert scored["Winner"] == scored["Pair A"]


@pytest.mark.parametrize("name", ["standings_file", "results_file"])
def test_in_xlsx_names_are_text_and_nothing_is_private(tournament, name):
    sheet = load_workbook(io.BytesIO(download(tournament, name, "xlsx").content)).active
    cells = [cell for row in sheet.iter_rows(min_row=2) for cell in row]
    assert {(cell.value, cell.data_type) for cell in cells if cell.value in NAMES} == {(name, "s") for name in NAMES}
    assert 2 in [cell.value for cell in cells]
    everything = str([cell.value for cell in cells]) + download(tournament, name, "csv").text
    assert "600111222" not in everything
    assert "12345678Z" not in everything


def test_a_private_tournament_and_other_kinds_are_not_found(desk):
    private = TournamentFactory(is_public=False, drawn=False)
    assert download(private, "results_file", "csv").status_code == 404
    assert desk.get(reverse("results_file", args=[private.slug, "xlsx"])).status_code == 200
    assert desk.get(reverse("results_file", args=[private.slug, "pdf"])).status_code == 404


@pytest.mark.parametrize(
    ("name", "read_back"),
    [
        ("Peña\uffff del \ufffeCuarenta", "Peña del Cuarenta"),
        ("Los _x0041_ de Muro", "Los _x0041_ de Muro"),
        ("_x005F_x000D_ ", "_x005F_x000D_ "),
    ],
)
def test_any_name_comes_back_from_an_xlsx_in_two_readers(name, read_back):
    file = as_xlsx([["Pareja"], [name]], "Clasificación")
    assert CalamineWorkbook.from_filelike(io.BytesIO(file)).get_sheet_by_index(0, load_merged_cells=False).to_python()[
        1
    ] == [read_back]
    assert load_workbook(io.BytesIO(file)).active["A2"].value == read_back

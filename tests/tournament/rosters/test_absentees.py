"""Lines that are no playing pair, and tables with a row for each player."""

import io

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.factories import TournamentFactory
from tests.forms import press
from tests.tournament.rosters.test_files import SAMPLES
from tournament.rosters.reader import file_as_text, read_file, read_text
from tournament.rosters.roster import CAN_BE_TAKEN, NoticeCode


def names(roster):
    return [pair.name for pair in roster.pairs]


def left_out(roster):
    return [each.line for each in roster.notices if each.code in CAN_BE_TAKEN]


def test_those_who_do_not_play_are_left_out_and_can_be_taken():
    text = file_as_text((SAMPLES / "not-playing.txt").read_bytes())
    roster = read_text(text)
    assert (names(roster), left_out(roster)) == (["Cantonet", "La Traca", "Ana y Luis"], [3, 4, 7])
    assert roster.pairs[2].email == "ana.perez@example.org"
    assert names(read_text(text, taken=[3, 4, 7]))[2:] == ["Toni y Vicent", "El Forn", "Ana y Luis", "Los Chullas"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Sol\nPlanta Baja\nBAJAS\nMar", [4]),
        ("Bajas: avisad a Pepe\nSol\nPlanta Baja", []),
        ("Lista de espera\nSol\nPlanta Baja", []),
        ("Sol\nPlanta Baja\nTotal: 2 parejas", [3]),
        ("Sol\nMar - baja\nPlanta Baja\nLuz BAJA", [2, 4]),
        ("Sol\nPlanta Baja\n\n*Reservas:*\nMar\nLuz", [5, 6]),
        ("Pareja;Club;Estado\nSol;A;\nMar;B;Baja\nPlanta Baja;C;ok", [3]),
        ("Grupo A\nSol\nLlista d'espera\nMar\nGrupo B\nPlanta Baja", [4]),
    ],
)
def test_ways_of_saying_so(text, lines):
    roster = read_text(text)
    assert (names(roster), left_out(roster)) == (["Sol", "Planta Baja"], lines)


def test_capitals_among_people_are_no_pair():
    roster = read_text("Ana y Eva\nPep y Pau\nLOS DEL MARTES\nNil y Teo\nOna y Ida")
    assert (len(roster.pairs), left_out(roster)) == (4, [3])


@pytest.mark.parametrize("text", ["Sol\nSENIOR MASCULINO\nMar", "Pareja;Club\nSenior masculino;\nSol;A\nMar;B"])
def test_a_lone_category_is_no_pair_unless_it_is_ticked(text):
    assert ([pair.name for pair in read_text(text).pairs], left_out(read_text(text))) == (["Sol", "Mar"], [2])
    assert len(read_text(text, taken=[2]).pairs) == 3


def test_hidden_and_struck_rows_of_a_workbook():
    book = openpyxl.Workbook()
    for row in (["Grupo", "Pareja"], ["A", "Sol"], [None, "Mar"], ["B", "Luz"], [None, "Paz"], [None, "Río"]):
        book.active.append(row)
    book.active["B4"].font, book.active.row_dimensions[6].hidden = Font(strike=True), True
    book.save(file := io.BytesIO())
    roster = read_file(file.getvalue())
    assert [(pair.group, pair.name) for pair in roster.pairs] == [("A", "Sol"), ("A", "Mar"), ("B", "Paz")]
    assert left_out(roster) == [4, 6]


def test_categories_head_groups():
    roster = read_file((SAMPLES / "category-headings.txt").read_bytes())
    assert [pair.group for pair in roster.pairs] == ["SENIOR MASCULINO"] * 2 + ["SENIOR FEMENINO"] * 2


def test_one_player_a_row():
    roster = read_file((SAMPLES / "one-player-a-row.csv").read_bytes())
    assert [(pair.number, pair.name) for pair in roster.pairs] == [
        *((1, "Ana Gil / Pep Mas"), (2, "Eva Bou / Pau Rey"), (3, "Ona Sol / Nil Paz"))
    ]
    merged = read_text("Equipo;Jugador;Móvil\nSol;Ana;600000001\n;Pep;600000002\nMar;Eva;\n;Pau;")
    assert [(pair.name, pair.players, pair.phone) for pair in merged.pairs] == [
        ("Sol", ("Ana", "Pep"), "600000001 / 600000002"),
        ("Mar", ("Eva", "Pau"), ""),
    ]


def test_a_bare_morning_hour_is_pointed_out():
    roster = read_text("Pareja;Hora\nSol;9:30\nMar;09:30\nLuz;21:30\nPaz;9:30 pm")
    assert [(each.code, each.line) for each in roster.notices] == [(NoticeCode.HOUR_IN_DOUBT, 2)]


@pytest.mark.django_db
def test_a_tick_takes_a_line(desk):
    tournament = TournamentFactory(pairs=0, drawn=False)
    page = press(desk, desk.get(f"/o/{tournament.slug}/pairs/list/"), "See the preview", text="Sol\n~Mar~\nLuz (baja)")
    page = press(desk, page, "Take the ticked lines", take="2")
    assert "Taken, as you ticked it: “Mar”" in page.text
    page = press(desk, page, "Take the ticked lines", take="3")
    assert 'name="take" value="3" checked' in page.text  # so that it can be unticked
    press(desk, page, "Add these pairs")
    assert [each.name for each in tournament.entrants.all()] == ["Sol", "Luz"]


def test_a_mark_takes_no_cell_with_it_however_many_spaces_there_are():
    text = f"Pareja\tNotas\tClub\nSol\t(baja)\tPilar\nLa{' ' * 500_000}Mar\t\tCarmen"
    assert [(pair.name, pair.club) for pair in read_text(text, taken=[2]).pairs] == [
        ("Sol", "Pilar"),
        ("La Mar", "Carmen"),
    ]

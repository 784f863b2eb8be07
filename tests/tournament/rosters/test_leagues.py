"""A list's groups, and its pairs' homes."""

from pathlib import Path

import pytest

from tournament.rosters.groups import by_group
from tournament.rosters.homes import day_and_hour
from tournament.rosters.partners import partnered, partners_by_lot
from tournament.rosters.reader import read_file, read_text
from tournament.rosters.roster import Column, NoticeCode, Pair, RosterError


def noticed(roster):
    return [(each.code, each.line) for each in roster.notices]


def test_a_leagues_list():
    roster = read_file(Path(__file__).with_name("samples").joinpath("lliga.csv").read_bytes())
    assert [(pair.group, pair.venue, pair.home_day, pair.home_hour) for pair in roster.pairs] == [
        ("Primera", "Casal de la Mercé", 4, "21:30"),
        ("Primera", "Bar Àngel", 5, "18:00"),
        ("Segona", "Bar Àngel", 0, "22:00"),
        ("Segona", "Llar del Jubilat", 3, "20:15"),
    ]
    assert roster.notices == ()


@pytest.mark.parametrize(
    ("column", "headers"),
    [
        (Column.GROUP, "Grupo|GRUP|Group|División|Divisió|Division|Categoría|Nº de grupo|Grupo / División"),
        (Column.VENUE, "Local|Sede|Seu|Lugar de juego|Lloc de joc|Bar|Home venue|Casal"),
        (Column.HOME_DAY, "Día|Dia de joc|Día de la semana|Home day|Día y hora"),
        (
            Column.HOME_HOUR,
            "Hora|Horario|Hora de partida|Time|Home hour|Hora inicio|Hora de inicio|Hora d'inici|Start time",
        ),
        (Column.IGNORED, "Hora de inscripción|Grupo sanguíneo"),
    ],
)
def test_headers(column, headers):
    read = {
        header: read_text(f"Pareja;Falla;{header}\nLa Traca;El Pilar;x").columns[2] for header in headers.split("|")
    }
    assert read == dict.fromkeys(read, column)


@pytest.mark.parametrize("group", ["Grupo A", "Primera División", "Grupo 1"])
def test_a_groups_name_does_not_make_its_row_a_header(group):
    assert len(read_text(f"La Traca;Falla;{group}\nCantonet;Peña;{group}").pairs) == 2


def test_a_division_and_a_group_make_one_name():
    roster = read_text("División;Grupo;Pareja\nPrimera;A;La Traca\nSegunda;A.;Cantonet")
    assert [pair.group for pair in roster.pairs] == ["Primera A", "Segunda A"]


def test_merged_cells_are_carried_down_and_any_other_gap_is_pointed_out():
    merged = read_text("Grupo;Pareja\nNord;La Traca\n;Cantonet\nSud;Els Xiquets\n;Sense Espasa")
    assert [pair.group for pair in merged.pairs] == ["Nord", "Nord", "Sud", "Sud"]
    assert noticed(merged) == [(NoticeCode.GROUPS_CARRIED_DOWN, 2)]
    gap = read_text("Grupo;Pareja\nNord;La Traca\nNord;Cantonet\n;Els Xiquets\nSud;Sense Espasa")
    assert (gap.pairs[2].group, noticed(gap)) == ("", [(NoticeCode.NO_GROUP, 4)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[("Miércoles", (2, "")), ("los sábados", (5, "")), ("dv.", (4, "")), ("Tuesdays", (1, ""))],
        *[("21.30 h", (None, "21:30")), ("21h", (None, "21:00")), ("21h30", (None, "21:30")), ("22", (None, "22:00"))],
        *[("21:30:00", (None, "21:30")), ("9:30 PM", (None, "21:30")), ("9:30:00 p. m.", (None, "21:30"))],
        *[("divendres a les 10 de la nit", (4, "22:00")), ("Domingo, 11:00", (6, "11:00"))],
        *[
            (text, None)
            for text in ("viernes o sábado", "24:30", "21.3", "15/01/2027", "12 de la noche", "M", "a convenir")
        ],
    ],
)
def test_days_and_hours(text, expected):
    assert day_and_hour(text) == expected


def test_what_is_not_a_day_or_an_hour_is_named_with_its_line():
    roster = read_text("Pareja;Día;Hora\nLa Traca;5;21:30\nCantonet;lunes;tarde")
    assert [(pair.home_day, pair.home_hour) for pair in roster.pairs] == [(None, "21:30"), (0, "")]
    assert noticed(roster) == [(NoticeCode.BAD_DAY, 2), (NoticeCode.BAD_HOUR, 3)]


def test_a_group_too_long_to_store_refuses_the_list():
    with pytest.raises(RosterError) as raised:
        read_text(f"Pareja;Grupo\nLa Traca;{'x' * 61}")
    assert (raised.value.notice.line, raised.value.notice.params["limit"]) == (2, 60)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Tercera", "Cuarta", "TERCERA"], ["Tercera", "Cuarta"]),
        (["Grupo 10", "Grupo 9", ""], ["Grupo 9", "Grupo 10"]),
        (["B", "A", "b"], ["A", "B"]),
    ],
)
def test_the_order_and_the_spelling_of_groups(names, expected):
    assert list(by_group((name, name) for name in names)) == expected


@pytest.mark.parametrize("random_seed", range(3))
def test_single_players_get_partners_of_their_group(random_seed):
    singles = [
        Pair(f"{name} {group}", group=group) for group in ("Nord", "Sud") for name in ("Àngel", "Núria", "Pep", "Zoe")
    ]
    pairs = [partnered(*two) for two in partners_by_lot([(each.group, each) for each in singles], random_seed)]
    assert [{player.split()[1] for player in pair.players} for pair in pairs] == [{pair.group} for pair in pairs]

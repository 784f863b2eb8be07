"""Lists that are divided by lines such as "Grupo A"."""

import pytest

from tournament.rosters.reader import read_text
from tournament.rosters.roster import NoticeCode

NAMES = ["Falla Plaça del Pi", "Los Ñoños", "María Guamán y José Andrade", "Sense Espasa"]


def groups(roster):
    return [(pair.group, pair.name) for pair in roster.pairs]


def noticed(roster):
    return [(each.code, each.line) for each in roster.notices]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Grupo A", "Grupo B"),
        ("GRUP 1", "GRUP 2"),
        ("Grupo I", "Grupo II"),
        ("Primera División", "Segunda División"),
        ("Divisió d’Honor", "1ª Divisió"),
        ("Zona Norte", "Zona Sur"),
        ("PRIMERA", "SEGUNDA"),
        ("Primera División - Grupo A", "Primera División - Grupo B"),
        ("Grupo A (viernes)", "Categoría Femenina"),
    ],
)
@pytest.mark.parametrize("row", ["{name}", "{place}. {name}", "• {name}"])
def test_headings_name_the_groups_of_a_list(first, second, row):
    one, two, three, four = (row.format(name=name, place=index % 2 + 1) for index, name in enumerate(NAMES))
    for dress in ("{}", "*{}*", "{}:", "## {}", "--- {} ---", "\n{}", "🔴 *{}*", "{} 🃏"):
        roster = read_text("\n".join([dress.format(first), one, two, dress.format(second), three, four]))
        assert groups(roster) == list(zip([first, first, second, second], NAMES, strict=True)), dress
        assert [each.params for each in roster.notices] == [{"text": name, "count": 2} for name in (first, second)]
        assert {pair.number for pair in roster.pairs} == {None}


def test_numbers_that_run_on_are_kept_and_a_title_is_left_out():
    roster = read_text("Lliga 2027\nGrup Torrent:\n1. La Traca\n2. El Pilar\nGrup Alaquàs:\n3. Cantonet")
    assert [(pair.group, pair.number) for pair in roster.pairs] == [
        ("Grup Torrent", 1),
        ("Grup Torrent", 2),
        ("Grup Alaquàs", 3),
    ]
    assert noticed(roster) == [
        (NoticeCode.TITLE_LEFT_OUT, 1),
        (NoticeCode.GROUP_HEADING, 2),
        (NoticeCode.GROUP_HEADING, 5),
    ]
    plain = read_text("Lliga 2027\nGrup A\nLa Traca\nEl Pilar\nGrup B\nCantonet\nEls Xiquets")
    assert (len(plain.pairs), noticed(plain)) == (4, noticed(roster))


@pytest.mark.parametrize(
    "text",
    [
        "Grupo A\nLa Traca;Ana;Luis\nGrupo B\nCantonet;Eva;Sol",
        "Pareja\tJugador 1\tJugador 2\nGrupo A\t\t\nLa Traca\tAna\tLuis\nGrupo B\t\t\nCantonet\tEva\tSol",
        "Grupo A;;\nPareja;Jugador;Jugador\nLa Traca;Ana;Luis\n\nGrupo B;;\nPareja;Jugador;Jugador\nCantonet;Eva;Sol",
        "Grupo A\nPareja;Jugador;Jugador;Grupo\nLa Traca;Ana;Luis;A\nGrupo B\nCantonet;Eva;Sol;B",
    ],
)
def test_headings_name_the_groups_of_a_table(text):
    roster = read_text(text)
    assert groups(roster) == [("Grupo A", "La Traca"), ("Grupo B", "Cantonet")]
    assert roster.pairs[1].players == ("Eva", "Sol")
    assert read_text(text, roster.columns).pairs == roster.pairs


def test_a_heading_and_a_column_make_one_name():
    roster = read_text("Pareja;Grupo\n1ª División\nLa Traca;A\n2ª División\nCantonet;A")
    assert [pair.group for pair in roster.pairs] == ["1ª División A", "2ª División A"]


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("Grupo 1\nGrupo 2\nGrupo 3", []),
        ("Grupo Salvaje\nLa Traca\nGrupo Niche\nCantonet", [1, 3]),
        ("Segundo\nRosa\nSegundo Quishpe\nQuinto\nInés", []),
        ("Grupo A\nLa Traca\nCantonet", [1]),
        ("La Traca\nCantonet\nEl Pilar\nGrupo 5\nLos Ñoños\nGrupo 7\nSense Espasa", [4, 6]),
        ("Primera División\nGrupo A\nLa Traca\nGrupo B\nCantonet", [1, 2, 4]),
    ],
)
def test_lines_that_do_not_divide_the_list_stay_pairs_and_are_pointed_out(text, doubted):
    roster = read_text(text)
    assert groups(roster) == [("", name) for name in text.splitlines()]
    assert noticed(roster) == [(NoticeCode.MAYBE_NOT_A_PAIR, line) for line in doubted]


def test_the_prizes_of_each_division_make_no_groups():
    roster = read_text("La Traca\nCantonet\nPREMIOS\nPrimera División\n1. Jamón\nSegunda División\n1. Queso")
    assert groups(roster) == [("", "La Traca"), ("", "Cantonet")]


@pytest.mark.parametrize("odd", ["Grupo Torrent", "Gurpo C", "GrupoC", "Gr. C", "Veteranos", "Suplentes", "Sábado 18h"])
def test_a_heading_that_is_not_known_for_one_is_pointed_out(odd):
    roster = read_text(f"Grupo A\nLa Traca\nDomingo\nGrupo B\nFalla B\n{odd}\nEls Xiquets")
    assert noticed(roster) == [
        (NoticeCode.GROUP_HEADING, 1),
        (NoticeCode.GROUP_HEADING, 4),
        (NoticeCode.MAYBE_NOT_A_PAIR, 6),
    ]


@pytest.mark.parametrize("third", ["", "Grupo B\n"])
def test_a_heading_that_is_forgotten_or_repeated_is_pointed_out(third):
    roster = read_text(f"Grupo A\n1. La Traca\nGrupo B\n1. El Pilar\n2. Cantonet\n{third}1. Els Xiquets")
    assert (NoticeCode.GROUP_STARTS_AGAIN, 6) in noticed(roster)

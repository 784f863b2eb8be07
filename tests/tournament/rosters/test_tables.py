import pytest

from tournament.rosters.headers import LIST
from tournament.rosters.reader import read_text
from tournament.rosters.roster import Column, NoticeCode, Pair, RosterNotice


def codes(roster):
    return [(notice.code, notice.line) for notice in roster.notices]


@pytest.mark.parametrize(
    ("column", "headers"),
    [
        (Column.NAME, ["PAREJA", "Nom de la parella", "team_name", "TeamName", "¿Cuál es el nombre de tu equipo?"]),
        (Column.PLAYER, ["Jugador/a 1", "player2", "Nombre 2", "Integrantes", "Nombre y apellidos del jugador 1"]),
        (Column.SUBSTITUTE, ["Suplent", "Jugador suplente"]),
        (Column.CLUB, ["Peña", "Club / Falla", "Barrio (opcional)"]),
        (Column.NUMBER, ["Nº", "N.°", "#", "Núm. de parella"]),
        (Column.PHONE, ["Mòbil", "Número de teléfono", "Teléfono del jugador 1"]),
        (Column.DOCUMENT, ["D.N.I.", "Cédula de identidad"]),
        (Column.IGNORED, ["", "Marca temporal", "Pareja 1"]),
        (Column.EMAIL, ["Correo del jugador", "E-mail", "Dirección de correo electrónico", "Correu electrònic"]),
    ],
)
def test_headers(column, headers):
    assert [LIST.meaning_of(header) for header in headers] == [column] * len(headers)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " ; "])
def test_every_column_with_any_separator(separator):
    text = "Nº,Pareja,Jugador 1,Jugador 2,Suplente,Club,Móvil,DNI\n7,Sol,Ana,Luis,Eva,La Tola,099,1X"
    roster = read_text(text.replace(",", separator))
    assert roster.pairs == (Pair("Sol", ("Ana", "Luis"), "La Tola", ("Eva",), 7, "099", "1X", line=2),)
    assert roster.notices == ()


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nPareja;Jugador 1;Jugador 2\nSol;Ana Paz;Luis",
        "```csv\nPareja,Jugador 1,Jugador 2\nSol,Ana Paz,Luis\n```",
        "Jugador 2,Jugador 1,Pareja\rLuis,Ana Paz,Sol",
        ',Pareja,,Jugador 1,Jugador 2,\n,,,\n,Sol,,"Ana\nPaz",Luis,',
        "| Pareja | Jugadores |\n|---|---|\n| Sol | Ana Paz y Luis |",
    ],
)
def test_ways_of_saving_a_table(text):
    assert [(pair.name, pair.players) for pair in read_text(text).pairs] == [("Sol", ("Ana Paz", "Luis"))]


@pytest.mark.parametrize(
    "header",
    [
        "Pareja;Jugador 1;;Jugador 2;\n;Nombre;Teléfono;Nombre;Teléfono",
        ";Jugador 1;;Jugador 2;\nPareja;Nombre;Teléfono;Nombre;Teléfono",
        "Pareja;Jugador 1;Jugador 1;Jugador 2;Jugador 2\n;Nombre;Móvil;Nombre;Móvil",
    ],
)
def test_a_header_of_two_rows(header):
    roster = read_text(f"{header}\nSol;Ana;600000001;Luis;600000002")
    assert roster.pairs == (Pair("Sol", ("Ana", "Luis"), phone="600000001 / 600000002", line=3),)
    assert roster.notices == ()


def test_another_header_is_no_pair_and_a_pair_is_no_header():
    roster = read_text("Pareja;Club\nLa Pareja;El Casal\nClub;Pareja\nSol;Mar")
    assert [(pair.name, pair.club) for pair in roster.pairs] == [("La Pareja", "El Casal"), ("Mar", "Sol")]
    assert codes(roster) == [("other_header", 3)]


def test_a_stray_quote_swallows_nothing():
    assert [pair.name for pair in read_text('name,club\n"Sol,A\nMar,B\n"Luz",C').pairs] == ['"Sol', "Mar", "Luz"]


def test_all_that_is_left_out_is_reported():
    text = "Truc\nNº;Pareja;Pagado\n1;Sol;sí\n2;;\nNº;Pareja;Pagado\nx;Mar;no;y\n;Total;2\n\n;Traed baraja"
    roster = read_text(text)
    assert [pair.name for pair in roster.pairs] == ["Sol", "Mar"]
    assert codes(roster) == [
        ("title_left_out", 1),
        ("column_ignored", 2),
        ("column_ignored", 2),
        ("empty_place", 4),
        ("bad_number", 6),
        ("extra_cells", 6),
        ("line_left_out", 7),
        ("text_after_list", 9),
    ]
    assert roster.notices[1].params == {"column": 3, "header": "Pagado"}


def test_columns_without_a_header_are_guessed_and_can_be_changed():
    text = "1\tAna Paz\tLuis Mora\t0990000001\n2\tEva Gil\tPau Mas\t0990000002"
    guessed = read_text(text)
    assert guessed.columns == (Column.NUMBER, Column.PLAYER, Column.PLAYER, Column.PHONE)
    assert guessed.sample[0] == ("1", "Ana Paz", "Luis Mora", "0990000001")
    assert (guessed.pairs[0].name, codes(guessed)) == ("Ana Paz / Luis Mora", [("columns_guessed", 1)])
    chosen = read_text(text, [Column.NUMBER, Column.NAME, Column.CLUB, Column.DOCUMENT])
    assert chosen.pairs[0] == Pair("Ana Paz", club="Luis Mora", number=1, document="0990000001", line=1)
    assert chosen.notices == ()


def test_a_player_in_two_pairs_is_flagged():
    roster = read_text("name,player,substitute\nSol,Inés,Pau\nMar,Eva,INES")
    assert len(roster.pairs) == 2
    assert roster.notices == (RosterNotice(NoticeCode.DUPLICATE_PLAYER, 3, {"name": "INES", "first_line": 2}),)


@pytest.mark.parametrize(
    "text",
    [
        "Nombre 1 | Apellidos 1 | Nombre 2 | Apellidos 2\nAna | Pérez Ibáñez | Lluís | Puig i Ferrer",
        "Nombre 1;Nombre 2;Apellidos 1;Apellidos 2\nAna;Lluís;Pérez Ibáñez;Puig i Ferrer",
        "Cognoms;Nom;Cognoms;Nom\nPérez Ibáñez;Ana;Puig i Ferrer;Lluís",
        "Nombre;Apellidos;Nombre del compañero;Apellidos del compañero\nAna;Pérez Ibáñez;Lluís;Puig i Ferrer",
        "Nombre 1;Apellido 1;Apellido 2;Nombre 2;Apellido 1;Apellido 2\nAna;Pérez;Ibáñez;Lluís;Puig i Ferrer;-",
        "Nombres;Apellido paterno;Apellido materno;Nombres;Primer apellido\nAna;Pérez;Ibáñez;Lluís;Puig i Ferrer",
        "Player 1 first name,Player 1 last name,FirstName2,LastName2\nAna,Pérez Ibáñez,Lluís,Puig i Ferrer",
        "Nombre y apellidos 1;Nombre y apellidos 2\nAna Pérez Ibáñez;Lluís Puig i Ferrer",
    ],
)
def test_surnames_join_their_names(text):
    players = ("Ana Pérez Ibáñez", "Lluís Puig i Ferrer")
    roster = read_text(text)
    assert (roster.pairs, roster.notices) == ((Pair(" / ".join(players), players, line=2),), ())


def test_a_substitutes_surnames_and_a_single_players():
    [pair] = read_text("Pareja;Nombre;Apellidos;Suplente;Apellidos suplente\nSol;Lluís;Puig i Ferrer;Inés;Muñoz").pairs
    assert pair == Pair("Sol", ("Lluís Puig i Ferrer",), substitutes=("Inés Muñoz",), line=2)


LEGAL_NAMES = (
    "María de los Ángeles Fernández de Córdoba y Villavicencio",
    "Francisco Javier Nepomuceno Rodríguez-Peñaherrera Santamaría",
)


@pytest.mark.parametrize("layout", ["Jugador 1;Jugador 2\n{};{}", "1. {} / {}", "Pareja;Club\n{} / {};El Pilar"])
def test_two_long_legal_names_make_a_pair(layout):
    assert [pair.name for pair in read_text(layout.format(*LEGAL_NAMES)).pairs] == [" / ".join(LEGAL_NAMES)]


def test_the_name_of_four_long_named_players_is_cut_and_theirs_are_not():
    [pair] = read_text("Jugador 1;Jugador 2;Jugador 3;Jugador 4\n" + ";".join(LEGAL_NAMES * 2)).pairs
    assert (len(pair.name), pair.name[-1], pair.players) == (170, "…", LEGAL_NAMES * 2)


@pytest.mark.parametrize(
    "person",
    ["Nom {};1r cognom;2n cognom", "Nombre {};1er apellido;2º apellido", "Nombre {};1.er apellido;2do apellido"],
)
def test_surnames_under_ordinals(person):
    roster = read_text(f"{person.format(1)};{person.format(2)}\nAmparo;Peñalver;Llàcer;Ximo;Puig;Ferrer")
    assert [pair.name for pair in roster.pairs] == ["Amparo Peñalver Llàcer / Ximo Puig Ferrer"]


TWO_PAIRS = "Pareja;Jugador 1;Jugador 2;Teléfono\nRaval;Ana;Luis;611223344\nBous;Pep;Eva;622334455\n"


@pytest.mark.parametrize(
    ("table", "pair"),
    [
        ("Móvil;Equipo;Club\n633445566;Murta;Sol", Pair("Murta", club="Sol", phone="633445566", line=6)),
        ("Nombre;Dirección;Observaciones\nMurta;C/ Mayor 12;debe 10 €", Pair("Murta", line=6)),
        ("Quién;Domicilio\nMurta;C/ Mayor 12", Pair("Murta", line=6)),
        ("Nombre;Club;Nombre\nQuim;Sol;Mar", Pair("Quim / Mar", ("Quim", "Mar"), "Sol", line=6)),
    ],
)
def test_a_table_further_down_is_read_by_its_own_header(table, pair):
    roster = read_text(f"{TWO_PAIRS}\n{table}")
    assert (roster.pairs[2:], codes(roster)[0]) == ((pair,), ("other_header", 5))


def test_a_first_table_is_no_title_and_its_chosen_columns_hold_below():
    text = "Pareja;Notas\nSol;x\nMar;x\nLuz;x\n\nTeléfono;Pareja;Notas\n633445566;Paz;Pilar"
    roster = read_text(text, ["name", "club"])
    assert [(pair.name, pair.club) for pair in roster.pairs[2:]] == [("Luz", "x"), ("Paz", "Pilar")]
    assert codes(roster) == [("other_header", 6)]


def test_a_table_to_the_right_lends_nothing_to_the_first():
    roster = read_text("Pareja;Teléfono;;Pareja;Teléfono\nRaval;611223344;;Bous;633445566")
    assert (roster.pairs, codes(roster)) == ((Pair("Raval", phone="611223344", line=2),), [("column_ignored", 1)] * 2)


def test_a_note_among_the_rows_is_left_out_unless_it_is_taken():
    text = f"{TWO_PAIRS}Apuntados el sábado\nEls Nous\nToni y Pau\n* Falta pagar"
    assert [pair.name for pair in read_text(text).pairs[2:]] == ["Els Nous", "Toni y Pau"]
    assert codes(read_text(text)) == [("not_like_the_others", 4), ("not_like_the_others", 7)]
    assert (read_text(f"{TWO_PAIRS}Cantonet;;").pairs[2].name, codes(read_text(f"{TWO_PAIRS}Cantonet;;"))) == (
        "Cantonet",
        [("maybe_not_a_pair", 4)],
    )
    assert (read_text(text, taken=[4]).pairs[2].line, codes(read_text(text, taken=[4, 7]))) == (4, [])
    assert [pair.name for pair in read_text("Pareja;Club\nSol;Pilar\nPágina 1\nMar\nLuz;Pilar").pairs] == [
        "Sol",
        "Mar",
        "Luz",
    ]


@pytest.mark.parametrize("note", ["Página 1 de 2", "Total: 2 parejas", "LIGA;Página 2", "Cuota 10 €"])
def test_a_note_does_not_part_a_pairs_rows(note):
    roster = read_text(f"Pareja;Jugador\nRaval;Ana\n{note}\n;Luis\nMurta;Pep\n;Eva\nEls Nous;")
    assert [pair.players for pair in roster.pairs] == [("Ana", "Luis"), ("Pep", "Eva"), ()]


def test_a_row_of_placeholders_is_no_header():
    roster = read_text(f"{TWO_PAIRS}Equipo 3;Jugador 1;Jugador 2\nMurta;Quim;Mar")
    assert [pair.name for pair in roster.pairs[2:]] == ["Equipo 3", "Murta"]


def test_a_struck_player_joins_no_pair_unless_taken():
    text = "Pareja;Jugador\nRaval;Ana\n;~Luis~\n;Joan\nMurta;Pep\n;Eva"
    assert [pair.players for pair in read_text(text).pairs] == [("Ana", "Joan"), ("Pep", "Eva")]
    assert ("struck_out", 3) in codes(read_text(text))
    assert read_text(text, taken=[3]).pairs[0].players == ("Ana", "Luis", "Joan")
    assert ("more_than_two", 2) in codes(read_text(text, taken=[3]))

"""A club's past champions read the same, however they were written down."""

import random
from pathlib import Path

import pytest

from tournament.rosters.history import read_history
from tournament.rosters.roster import NoticeCode, RosterError

CHAMPIONS = (Path(__file__).parent / "champions.csv").read_text(encoding="utf-8")
PEOPLE = [
    "Pepe Mas",
    "Vicent Bou",
    "Toni Gil",
    "Ana Rey",
    "Eva Sol",
    "Ñusta Chiriboga",
    "Marcel·lí Ferrer",
    "Zoe d'Alòs",
]


def places_in(text, **options):
    editions = read_history(text, **options).editions
    return {
        (each.season, each.title): [(one.place, one.pair.players or one.pair.name) for one in each.places]
        for each in editions
    }


def test_a_year_that_was_not_played_is_left_out_unless_it_is_taken():
    history = read_history(CHAMPIONS)
    assert [each.season for each in history.editions] == ["1995", "1996", "1998"]
    assert [(each.code, each.line) for each in history.notices] == [(NoticeCode.NOT_PLAYED, 4)]
    assert places_in(CHAMPIONS)["1995", ""] == [(1, ("Pepe Mas", "Vicent Bou"))]
    assert places_in(CHAMPIONS, taken=[4])["1997", ""] == [(1, "No se jugó")]


def by_year(known, chance):
    header = chance.choice(
        [
            ("Año", "Campeones", "Subcampeones"),
            ("ANY", "Campions", "Subcampions"),
            ("Year", "Winners", "Runners-up"),
            ("Temporada", "1º puesto", "2º puesto"),
        ]
    )
    return [
        header,
        *((year, *map(chance.choice([" y ", " i ", " / ", " - "]).join, pairs)) for year, pairs in known.items()),
    ]


def a_player_a_column(known, chance):
    header = ("Edición", "Año", "Campeón 1", "Campeón 2", "Subcampeón 1", "Subcampeón 2")
    return [header, *(("XII", year, *pairs[0], *pairs[1]) for year, pairs in known.items())]


def by_place(known, chance):
    is_merged, names = chance.random() < 0.5, chance.choice([("1", "2"), ("1º", "2º"), ("Campeones", "Subcampeones")])
    rows = [
        ("" if is_merged and place else year, names[place], *pair)
        for year, pairs in known.items()
        for place, pair in enumerate(pairs)
    ]
    return [("Año", "Puesto", "Jugador 1", "Jugador 2"), *rows]


def tables_under_titles(known, chance):
    header = chance.choice([("Pos", "Pareja", "PJ"), ("Posició", "Parella", "Jugades")])
    return [
        row
        for year, pairs in known.items()
        for row in (
            (f"Lliga {year}",),
            header,
            *((str(place), " y ".join(pair), "9") for place, pair in enumerate(pairs, 1)),
        )
    ]


def numbered_under_years(known, chance):
    return [
        row
        for year, pairs in known.items()
        for row in ((year,), *((f"{place}. {' y '.join(pair)}",) for place, pair in enumerate(pairs, 1)))
    ]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("layout", [by_year, a_player_a_column, by_place, tables_under_titles, numbered_under_years])
def test_known_editions_read_back(layout, seed):
    chance = random.Random(seed)
    years = [
        chance.choice([str(year), f"{year}-{(year + 1) % 100:02}"]) for year in chance.sample(range(1970, 2026), 4)
    ]
    known = {year: [tuple(four[:2]), tuple(four[2:])] for year in years for four in [chance.sample(PEOPLE, 4)]}
    rows = [*chance.choice([[], [("PALMARÉS 1970-2025",)]]), *layout(known, chance)]
    text = chance.choice(["\n", "\r\n", "\n\n"]).join(map(chance.choice("\t;,|").join, rows))
    assert places_in(text) == {(year, ""): list(enumerate(pairs, 1)) for year, pairs in known.items()}, text


@pytest.mark.parametrize(
    "line", ["1995 Pepe y Vicent", "1995 - Pepe y Vicent", "1995: Pepe - Vicent", "1995;Pepe i Vicent"]
)
def test_a_lone_champion_is_enough(line):
    assert places_in(line) == {("1995", ""): [(1, ("Pepe", "Vicent"))]}


def test_nicknames_are_not_split():
    text = "1995 Los Tres y Medio\n1996 Caída y Limpia"
    assert [each[0][1] for each in places_in(text).values()] == ["Los Tres y Medio", ("Caída", "Limpia")]
    assert [each[0][1] for each in places_in(text, nicknames=True).values()] == ["Los Tres y Medio", "Caída y Limpia"]


def test_a_year_can_have_several_tournaments_and_each_pair_its_club():
    text = (
        "Año;Categoría;Campeones;Club;Subcampeones;Falla;Lugar\n"
        "1995;Primera;A;El Pilar;B;La Mercé;Muro\n"
        ";Segunda;C;-;-;;\n"
    )
    history = read_history(text)
    found = [(each.title, [(one.pair.name, one.pair.club) for one in each.places]) for each in history.editions]
    assert found == [("Primera", [("A", "El Pilar"), ("B", "La Mercé")]), ("Segunda", [("C", "")])]
    assert [each.params["header"] for each in history.notices] == ["Lugar"]


def test_a_final_table_keeps_its_numbers_and_a_phone_stays_private():
    text = (
        "Pareja\tPts\tPJ\tPG\tPP\tCamas a favor\tMedia\n"
        "Ana y Eva 600112233\t9\t4\t3\t1\t7\t1,5\n"
        "Els Güelos\t-1\t4\t0\t4\t2\t0,2\n"
    )
    first, second = read_history(text, season="2019").editions[0].places
    assert (first.place, first.pair.name, first.pair.phone, second.place) == (1, "Ana y Eva", "600112233", 2)
    assert second.record == {"league_points": -1, "played": 4, "wins": 0, "losses": 4, "games_won": 2}


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Año;Campeones\n1995;Pepe\n;Vicent", NoticeCode.TWO_CHAMPIONS, 3),
        ("Año;Campeones\n1995;A\n96;B", NoticeCode.NOT_A_YEAR, 3),
        ("Año;Campeones\n2021 y 2022;Rosa y Pau", NoticeCode.NOT_A_YEAR, 2),
        ("2019 Ana y Eva\n2020 Teo y Ot\n2021 y 2022 Rosa y Pau", NoticeCode.NOT_A_YEAR, 3),
        ("Liga 1970\nPos;Pareja\n1;Ana y Eva\nTemporada 71/72\n1;Teo y Ot", NoticeCode.NOT_A_YEAR, 4),
        ("Pos;Pareja\n1;A", NoticeCode.NO_YEAR, 2),
        ("Año;Puesto;Pareja\n1995;1;A\n1995;casi;B", NoticeCode.NOT_A_PLACE, 3),
        ("Año;Puesto;Pareja\n1995;1;A y B\n1995;2;B y A", NoticeCode.TWO_PLACES, 3),
        ("Año;Puesto;Pareja;PJ\n1995;1;A;4,5", NoticeCode.NOT_A_COUNT, 2),
        (f"1995 {'a' * 200}", NoticeCode.NAME_TOO_LONG, 1),
        ("hola\nadiós", NoticeCode.NO_EDITIONS, None),
        ("", NoticeCode.NO_EDITIONS, None),
        ("Año;Torneo;Campeones\n" + "\n".join(f"1995;T{n};A" for n in range(501)), NoticeCode.TOO_MANY_EDITIONS, None),
    ],
    ids=lambda value: value if isinstance(value, NoticeCode) else "",
)
def test_what_is_ambiguous_is_refused_with_its_line(text, code, line):
    with pytest.raises(RosterError) as refusal:
        read_history(text)
    assert (refusal.value.notice.code, refusal.value.notice.line) == (code, line)


def test_a_year_with_only_a_question_mark_is_told_of():
    history = read_history("Año;Campeones;Subcampeones\n1981;?;\n1982;¿?;Ana y Eva\n1984;Pepe Mas y ?;¿?")
    [edition] = history.editions
    assert [each.pair.players for each in edition.places] == [("Pepe Mas",)]
    assert [each.line for each in history.notices] == [2, 3]


@pytest.mark.parametrize("mark", ".,\xa0")
def test_thousands_may_be_marked_and_a_spreadsheets_error_is_nobody(mark):
    history = read_history(f"Año;Pareja;Puntos a favor\n1{mark}995;Sol;1{mark}240\n1996;#N/A;7\n1997;#¡REF!;7")
    [edition] = history.editions
    assert (edition.season, edition.places[0].record) == ("1995", {"points_for": 1240})
    assert [(each.code, each.line) for each in history.notices] == [(NoticeCode.NO_CHAMPION, n) for n in (3, 4)]


def test_a_score_in_a_final_table_is_no_header():
    text = "Pareja;1;2;3;Puntos\nSol;X;2-1;1-2;4\nMar;1-2;X;2-1;3"
    assert places_in(text, season="2019") == {("2019", ""): [(1, "Sol"), (2, "Mar")]}


@pytest.mark.parametrize(
    ("below", "row", "club"),
    [
        ("Jugador 1;Jugador 2;Jugador 1;Jugador 2", "Ana;Luis;Eva;Pau", ""),
        ("Pareja;Club;Pareja;Club", "Ana y Luis;El Carmen;Eva y Pau;El Pilar", "El Pilar"),
    ],
)
def test_a_header_of_two_rows(below, row, club):
    history = read_history(f"Año;Campeones;;Subcampeones;\n;{below}\n1995;{row}")
    places = history.editions[0].places
    assert [(each.place, each.pair.players) for each in places] == [(1, ("Ana", "Luis")), (2, ("Eva", "Pau"))]
    assert (places[1].pair.club, history.notices) == (club, [])


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Campeones 1995: Pepe y Vicent\n1996 - Toni y Juan", NoticeCode.TITLE_LEFT_OUT, 1),
        ("Año,Campeones,Subcampeones\n1995,Pepe, el Rubio y Vicent,Toni y Juan", NoticeCode.EXTRA_CELLS, 2),
    ],
)
def test_a_year_that_is_lost_or_shifted_is_told_of(text, code, line):
    assert (code, line) in [(each.code, each.line) for each in read_history(text).notices]


@pytest.mark.parametrize(
    "text",
    [
        "Año;Torneo;Campeones\n1970;Copa;Ana y Eva\n~1971~;Liga;Leo y Sol\n;Copa;Teo y Ot",
        "Año;Torneo;Campeones;;Año;Torneo;Campeones\n1970;Copa;Ana y Eva;;1995;Liga;Leo y Sol\n1971;ídem;Teo y Ot",
        "Año;Torneo;Campeones\n1970;Copa;Ana y Eva\nTemporada;Torneo;Puesto;Pareja\n1971;Copa;1;Teo y Ot",
    ],
)
def test_no_year_takes_anothers_champions(text):
    assert places_in(text) == {("1970", "Copa"): [(1, ("Ana", "Eva"))], ("1971", "Copa"): [(1, ("Teo", "Ot"))]}
    assert read_history(text).notices


def test_the_runners_up_above_are_not_the_same_champions():
    history = read_history("Año;Puesto;Pareja\n1970;1;Pepe y Toni\n;2;Ana y Eva\n1971;1;ídem")
    assert [each.season for each in history.editions] == ["1970"]
    assert [(each.code, each.line) for each in history.notices] == [(NoticeCode.NO_CHAMPION, 4)]

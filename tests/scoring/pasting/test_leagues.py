"""A league made from its sheet alone."""

import random
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.models import Sheet
from scoring.pasting.selectors.leagues import outline_league
from scoring.pasting.services import leagues
from scoring.transfer.services.transfer import site_differences
from tests.calendars import club_names
from tests.factories import summaries
from tests.forms import press
from tests.journeys.checks import check_event
from tests.leagues import MADRID, calendar_of, plays_twice_in_a_round
from tests.scoring.pasting.test_results import HEADER, results, sample
from tests.tournament.rosters.test_files import xlsx
from tournament.core.errors import Problem
from tournament.core.spreadsheets import as_csv
from tournament.fixtures.calendar_text import SheetAnswers, read_calendar
from tournament.formats.groups import berger_rounds
from tournament.models import Entrant, Tournament
from tournament.rosters.reader import file_as_text

pytestmark = pytest.mark.django_db


def create(api, text, **more):
    return api("post", "/tournaments", {"slug": "lliga", "name": "Lliga", "game": "truc", "results": text, **more})


def made(api, text, **more):
    reply = create(api, text, **more)
    assert reply.status_code == 201, reply.json()
    tournament = Tournament.objects.get(slug=reply.json()["slug"])
    assert (list(site_differences()), plays_twice_in_a_round(tournament)) == ([], [])
    check_event(tournament)
    return tournament


def test_half_a_season(api, owner):
    tournament = made(api, sample("half-a-season.csv"), tables=1)
    assert results(tournament) == [
        *(("Cantonet", "La Traca", 2, 1), ("Els Güelos", "Los Chullas", 2, 0), ("Los Chullas", "Cantonet", 0, 2))
    ]
    assert [row[:2] for row in calendar_of(tournament, state="ready")] == [(2, "15/01/2027"), (3, ""), (3, "")]
    assert (tournament.stages.get().is_published, tournament.is_public, [*tournament.owners.all()]) == (
        True,
        True,
        [owner],
    )
    assert create(api, sample("grid.csv")).json()["code"] == "slug_taken"


def test_a_cross_table(api):
    tournament = made(api, sample("grid.csv"))
    won = {(each.winning_seat.name, max(each.games), min(each.games)) for each in summaries(tournament, state="done")}
    assert (won, tournament.matches.count()) == ({("Cantonet", 2, 0), ("El Forn", 2, 1)}, 3)


def test_a_name_that_differs_between_its_row_and_its_column_makes_no_new_pair(api):
    reply = create(api, sample("grid.csv").replace("Cantonet;-", "Cantó;-")).json()
    assert ("«Cantó»" in reply["message"], Tournament.objects.exists()) == (True, False)


def test_groups_legs_and_rules_come_from_the_sheet(api):
    text = f"Grupo A\n{HEADER}Sol;Mar;3-0\nMar;Sol;2-1\nGrupo B\n{HEADER}Luz;Paz;1-2\nLuz;Río;"
    tournament = made(api, text)
    stage = tournament.stages.get()
    assert ([each.name for each in stage.groups.all()], stage.legs, stage.matches.count()) == (
        ["Grupo A", "Grupo B"],
        2,
        8,
    )
    assert tournament.rules.is_on("play_all")
    assert create(api, text, slug="otra", preset="campeonato").json()["lines"] == [3]


def test_nothing_is_left_of_a_league_that_fails(api, monkeypatch):
    assert create(api, f"{HEADER}Sol;Mar;2-0\nSol;Luz;02-ene").json()["lines"] == [3]

    def fail(*_args):
        raise Problem("disk_full", "")

    monkeypatch.setattr(leagues, "finish_plan", fail)
    assert create(api, sample("half-a-season.csv")).json()["code"] == "disk_full"
    assert not any(model.objects.exists() for model in (Tournament, Entrant, Sheet))


def test_the_page_shows_the_table_and_asks_about_a_name_before_it_stores(desk):
    assert "/new/sheet/?game=truc" in desk.get("/new/?game=truc").text
    text = sample("half-a-season.csv").replace("Chullas;Cantonet", "Chullas;Cantonnet")
    upload = SimpleUploadedFile("lliga.csv", text.encode("cp1252"))
    page = press(desk, desk.get("/new/sheet/?game=truc"), "See the preview", name="Lliga", file=upload)
    assert ("Pairs: 5." in page.text, "Cantonnet → Cantonet" in page.text) == (True, True)
    page = press(desk, page, "Create this league", same="Cantonnet")
    assert ("Pairs: 4. Results: 3. Matches left to play: 3." in page.text, Tournament.objects.exists()) == (True, False)
    assert [(row.member.name, row.record.wins) for row in page.context["tables"][0][1]][:2] == [
        ("Cantonet", 2),
        ("Els Güelos", 1),
    ]
    assert ("Fri 08/01/2027" in page.text, "moved from" in page.text) == (True, False)
    assert "3 results were entered." in press(desk, page, "Create this league").text
    press(desk, page, "Create this league")
    assert Tournament.objects.get().entrants.count() == 4


def test_a_clubs_two_teams_are_not_taken_for_one():
    lines = read_calendar(f"{HEADER}El Pilar A;Sol;\nEl Pilar B;Mar;\nCarmen 1;Luz;\nCarmen 2;Paz;", "UTC").lines
    assert outline_league(lines).lookalikes == []


def known_league(chance):
    """Returns matches as (round, day, home, away, games), with games for the first half of them."""
    names = chance.sample(
        [*club_names(6), "Ana y Luis", "=Sol, por guapo", 'Els "Güelos"', "Riba-roja", "Bar Pepe"], chance.randint(4, 7)
    )
    rounds = berger_rounds(names, chance.choice([1, 2]))
    matches = [
        (number, date(2027, 1, 8) + timedelta(weeks=number), *two)
        for number, each in enumerate(rounds, 1)
        for two in each
    ]
    played = len(matches) * 3 // 4
    return [
        (*each, chance.choice([(2, 0), (2, 1), (1, 2), (0, 2)]) if n < played else None)
        for n, each in enumerate(matches)
    ]


def written(matches, chance):
    """Writes a league with a row for each match, in one of many layouts."""
    merges, in_two, has_headings = (chance.random() < 0.5 for _each in range(3))
    day_layout, dash = (
        chance.choice(["%d/%m/%Y", "%Y-%m-%d", "%Y%m%d", "%d.%m.%y"]),
        chance.choice(["-", " - ", "–", ":"]),
    )
    headers = {
        "round": ["Jornada", "RONDA", "Round"],
        "day": ["Fecha", "Data", "Date"],
        "home": ["Local", "Jugador A", "Parella 1", "Home"],
        "away": ["Visitante", "Jugador B", "Parella 2", "Away"],
        "other": ["Árbitro", "Pagado"],
        **(
            {"a": ["Camas local", "Games A", "GL"], "b": ["Camas visitante", "Games B", "G.V."]}
            if in_two
            else {"games": ["Resultado", "Score", "RTDO."]}
        ),
    }
    columns = chance.sample(
        [each for each in headers if each != "round" or not has_headings], len(headers) - has_headings
    )
    header = [chance.choice(headers[each]) for each in columns]
    header, columns = spanned(header, columns, chance)
    rows, last = [["LLIGA 2027"], []] * chance.randrange(2) + header, None
    first_leg = len({name for each in matches for name in each[2:4]})
    first_leg -= first_leg % 2 == 0
    restarts = chance.random() < 0.5
    for number, day, home, away, games in matches:
        shown = number - first_leg if restarts and number > first_leg else number
        if number != last:
            rows += [["SEGUNDA VUELTA"]] * (number == first_leg + 1) + [[f"Fecha {shown}"]] * has_headings
            rows += header * (chance.random() < 0.2)
        a, b = games or ("", "")
        cells = {
            "round": shown,
            "day": f"{day:{day_layout}}",
            "home": home,
            "away": away,
            "other": "Marta; 3",
            "vs": "vs",
            "a": a,
            "b": b,
        }
        cells |= {"games": f"{a}{dash}{b}" if games else chance.choice(["", "-"])}
        cells |= {"round": "", "day": ""} if merges and number == last else {}
        rows.append([cells[each] for each in columns])
        last = number
    return as_text(rows, chance)


def spanned(header, columns, chance):
    """Returns a header's rows and its columns, perhaps with one cell merged over the pairs and one over the games."""
    layout, title = (
        chance.choice(["plain", "one row", "two rows"]),
        chance.choice(["Partido", "Parejas", "Enfrentamiento"]),
    )
    if layout == "plain":
        return [header], columns
    blocks = {"home": [("home", title, "Local"), ("away", "", "Visitante")], "away": []}
    if layout == "two rows":
        blocks |= {"a": [("a", chance.choice(["Camas", "Resultado"]), "Local"), ("b", "", "Visitante")], "b": []}
    elif chance.random() < 0.5:
        blocks["home"].insert(1, ("vs", "", ""))
    is_low = layout == "two rows" and chance.random() < 0.5
    cells = [
        cell
        for column, name in zip(columns, header, strict=True)
        for cell in blocks.get(column, [(column, "", name) if is_low else (column, name, "")])
    ]
    columns, upper, lower = zip(*cells, strict=True)
    return [upper, lower][: 1 + (layout == "two rows")], columns


def as_text(rows, chance):
    separator = chance.choice(";\t,|")
    if separator == ";":
        return as_csv(rows).decode()

    def quoted(cell):
        return '"{}"'.format(cell.replace('"', '""')) if separator in cell or '"' in cell else cell

    return chance.choice(["\n", "\r\n"]).join(separator.join(quoted(str(cell)) for cell in row) for row in rows)


@pytest.mark.parametrize("seeds", [range(first, first + 100) for first in (0, 100)])
def test_a_known_league_reads_back_from_any_layout(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        matches = known_league(chance)
        lines = read_calendar(written(matches, chance), "Europe/Madrid").lines
        assert [line.fault for line in lines if line.fault] == [], seed
        read = [
            (line.round, line.start.day_in(MADRID), *line.pairs, line.result and line.result.scores[0])
            for line in lines
            if line.pairs
        ]
        assert read == matches, seed


def test_a_known_league_reads_back_from_a_cross_table():
    for seed in range(100):
        chance = random.Random(seed)
        games = {each[2:4]: each[4] for each in known_league(chance)}
        names, is_numbered = sorted({name for two in games for name in two}), chance.random() < 0.5
        legs = 2 if all(two[::-1] in games for two in games) else 1
        cells = games | (
            {}
            if legs == 2 or chance.random() < 0.5
            else {two[::-1]: each and each[::-1] for two, each in games.items()}
        )
        rows = [["Truc 2027"], ["Pareja", *(range(1, len(names) + 1) if is_numbered else names), "Puntos"]]
        rows += [
            [
                name,
                *("X" if name == rival else "-".join(map(str, cells.get((name, rival)) or ())) for rival in names),
                4,
            ]
            for name in names
        ]
        lines = read_calendar(as_text(rows, chance), "UTC", SheetAnswers(legs=legs)).lines
        read = {line.pairs: line.result and line.result.scores[0] for line in lines if line.pairs}
        turned = {two[::-1]: each and each[::-1] for two, each in read.items() if two not in games}
        assert {two: each for two, each in read.items() if two in games} | turned == games, seed


@pytest.mark.parametrize("seed", range(4))
def test_a_known_league_is_stored_as_written(api, seed):
    chance = random.Random(seed)
    matches = known_league(chance)
    tournament = made(api, written(matches, chance))
    stored = [
        (
            each.round,
            each.starts_at.astimezone(MADRID).date(),
            each.a.name,
            each.b.name,
            each.games if each.is_done else None,
        )
        for each in summaries(tournament)
    ]
    assert sorted(stored) == sorted(matches)


@pytest.mark.parametrize(
    ("remark", "status"),
    [
        ("suspendido, se repite", 422),
        ("Aplazado", 422),
        ("no jugado", 422),
        ("aplazada, pendiente de ser jugada", 422),
        ("aplazado, jugado el 12", 201),
    ],
)
def test_a_result_beside_a_remark_that_it_was_put_off_is_not_taken_unasked(api, remark, status):
    reply = create(api, f"Local;Visitante;Resultado;Observaciones\nEl Forn;Cantonet;2-0;{remark}\nEl Forn;Sol;2-1;")
    assert (reply.status_code, remark in reply.text) == (status, status == 422)


@pytest.mark.parametrize(
    "text",
    [
        "Jornada|Local|Visitante|Resultado|\n|||Local|Visitante\n1|Sol|Mar|2|1\n1|Luz|Paz|0|2",
        "Jornada|Hora|Parejas||Camas|\n||Local|Visitante|Local|Visitante\n1||Sol|Mar|2|1\n1||Luz|Paz|0|2",
        "||Resultado|\nLocal|Visitante|L|V\nSol|Mar|2|1\nLuz|Paz|0|2",
        "Local||Visitante|\nPareja|Camas|Pareja|Camas\nSol|2|Mar|1\nLuz|0|Paz|2",
        "Pareja|Pareja|Camas|Camas\nLocal|Visitante|Local|Visitante\nSol|Mar|2|1\nLuz|Paz|0|2",
        "Resultados\nLocal|Visitante|GL|GV\nSol|Mar|2|1\nLuz|Paz|0|2",
        "|Resultados\nLocal|Visitante|RTDO.\nSol|Mar|2-1\nLuz|Paz|0-2",
        "Partido|||Resultado\nSol|-|Mar|2-1\nLuz|-|Paz|0-2",
        "Jornada|Partido||\n1|Sol|2-1|Mar\n1|Luz|0-2|Paz",
        "Partido||Resultado\nSol - Mar|en el casal|2-1\nLuz - Paz||0-2",
    ],
)
def test_headers_with_merged_cells(api, text):
    assert results(made(api, text.replace("|", "\t"))) == [("Luz", "Paz", 0, 2), ("Sol", "Mar", 2, 1)]


def test_a_later_header_is_told_of_if_it_changes_the_columns(api):
    text = f"{HEADER}Sol;Mar;2-1\nLOCAL;VISITANTE;RESULTADO\nSol;Luz;2-0\nVisitante;Local;Camas;\nMar;Luz;0;2"
    table = read_calendar(text, "UTC").table
    assert [(each.code, each.line) for each in table.notices] == [("other_header", 5)]
    assert "«Visitante · Local · Camas»" in " ".join(create(api, text).json()["notices"])


def test_a_later_table_may_be_wider_than_the_first(api):
    text = f"{HEADER}Sol;Mar;2-1\nLugar;Local;Visitante;Resultado\nCasal;Sol;Luz;2-0"
    assert results(made(api, text)) == [("Sol", "Luz", 2, 0), ("Sol", "Mar", 2, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Jugador 1;Jugador 2;Jugador 3;Jugador 4;Resultado\nAna;Pau;Eva;Leo;2-1",
        "Ganador 1;Ganador 2;Perdedor 1;Perdedor 2;Resultado\nAna;Pau;Eva;Leo;2-1",
        "Jugador 1;Jugador 2;Rival 1;Rival 2;Resultado\nAna;Pau;Eva;Leo;2-1",
        "Jugador A1;Jugador A2;Resultado;Jugador B1;Jugador B2\nAna;Pau;2-1;Eva;Leo",
        "Jugador 1;Jugador 2;Camas;Jugador 1;Jugador 2;Camas\nAna;Pau;2;Eva;Leo;1",
        "Partida;Jugador;Compañero;;;Jugador;Compañero\n1;Ana;Pau;2;1;Eva;Leo",
        "Visitante 1;Local 1;Visitante 2;Local 2;Resultado\nEva;Ana;Leo;Pau;2-1",
        "Local;;Visitante;;Resultado\nJugador 1;Jugador 2;Jugador 1;Jugador 2\nAna;Pau;Eva;Leo;2-1",
        "Local;Jugador 1;Jugador 2;Visitante;Jugador 1;Jugador 2;Resultado\nAna / Pau;A;B;Eva / Leo;C;D;2-1",
        "Jugador 1;Jugador 2;Resultado;;Jugador 1;Jugador 2;Resultado\nAna / Pau;Eva / Leo;2-1;;Sol;Mar;2-0",
    ],
)
def test_partners_in_two_columns_are_not_rivals(api, text):
    assert results(made(api, text)) == [("Ana / Pau", "Eva / Leo", 2, 1)]


@pytest.mark.parametrize("stamp", ["[15/1/27, 21:30] +34 600 111 222: ", "15/1/27, 21:30 - Pepe Mas: "])
def test_results_copied_from_a_chat(api, stamp):
    said = ("Sol 2-1 Mar", "<Multimedia omitido>", "Se eliminó este mensaje.", "Luz 0-2 Paz <Se editó este mensaje.>")
    text = "15/1/27, 21:29 - Amparo añadió a Rafa\n" + "\n".join(stamp + each for each in said)
    assert results(made(api, text)) == [("Luz", "Paz", 0, 2), ("Sol", "Mar", 2, 1)]


@pytest.mark.parametrize(
    "typed",
    [
        "15/01/2027 21:30 Sol 2-1 Mar",
        "viernes 15/1/27 21:30 - Sol - Mar: 2-1",
        "15/01/2027 21:30 - Sol - Mar: 2-1",
        "15/01/2027 21:30 - Mesa 1: Sol 2-1 Mar",
        "15/01/2027 21:30 - Casal: Sol 2-1 Mar",
        "15/1/27 21:30 - Jornada 1: Sol 2-1 Mar",
        "2027-01-15 21:30 Sol 2-1 Mar",
        "Viernes 15 de enero de 2027 21:30 Sol 2-1 Mar",
        "15/01/2027 21:30; Sol - Mar; 2-1",
    ],
)
def test_a_typed_match_keeps_the_date_before_it(typed):
    [line] = read_calendar(typed, "UTC").lines
    assert (" - ".join(line.pairs), line.result.scores) == ("Sol - Mar", ((2, 1),))
    assert line.venue in ("", "Casal", "Mesa 1")
    assert f"{line.start.starts_at:%d/%m/%Y %H:%M}" == "15/01/2027 21:30"


@pytest.mark.parametrize("who", ["Ana y Pau", "Pau i Ana", "Pau"])
def test_a_pair_that_retires_is_known_by_its_players(api, who):
    text = f"Jugador 1;Jugador 2;Jugador 3;Jugador 4;Resultado\nAna;Pau;Eva;Leo;24-10 abandona {who}"
    assert results(made(api, text)) == [("Ana / Pau", "Eva / Leo", 1, 2)]


@pytest.mark.parametrize("said", ["No se presentó Soledad", "Mar no se presentó a tiempo", "Retirada la reclamación"])
def test_words_that_may_not_be_about_the_result_are_not_passed_over(api, said):
    text = f"Local;Visitante;Resultado;Observaciones\nSol;Mar;24-10 24-12;{said}"
    assert f"No está claro qué dice «{said}»" in create(api, text).json()["message"]


@pytest.mark.parametrize("said", ["No es va presentar Mar", "No van vindre els visitants", "NP Mar por enfermedad"])
def test_a_no_show_among_the_remarks(api, said):
    assert results(made(api, f"Local;Visitante;Resultado;Observaciones\nSol;Mar;;{said}")) == [("Sol", "Mar", 2, 0)]


def test_a_struck_heading_still_heads_its_rows():
    lines = read_calendar("Jornada 1\nSol 2-1 Mar\n~Jornada 2~\nSol 2-0 Luz\n~Mar 2-0 Paz~", "UTC").lines
    assert [(line.round, line.pairs) for line in lines if line.pairs] == [(1, ("Sol", "Mar")), (2, ("Sol", "Luz"))]


def test_a_phone_in_a_new_pairs_name_is_told_of(api):
    assert "699887766" in " ".join(create(api, f"{HEADER}Pep 699887766;Mar;2-1").json()["notices"])


def test_a_date_before_a_venue_is_no_chats_stamp():
    text = "Fecha;Lugar;Local;Visitante\n15/1/27 21:30 - 23:00;Casal;Sol;Mar\n15/1/27 21:30 - ;Bar: El Forn;Luz;Paz"
    assert read_calendar(text, "UTC").table.notices == ()


def test_a_second_row_that_cannot_be_joined_does_not_replace_the_header():
    sheet = read_calendar("Local;;Visitante;;Resultado\nJugador 1;Jugador 2;Tel.;Mesa\nA;B;C;D;2-1", "UTC")
    assert [line.pairs for line in sheet.lines if line.pairs] == [("A", "C")]
    assert (sheet.table.columns[2], [each.code for each in sheet.table.notices]) == ("away", ["header_left_out"])


def test_winners_and_losers(api):
    text = "Ganador;Perdedor;Resultado\nSol;Mar;2-1\nSol;Mar;2-0\nLuz;Sol;NP"
    assert not any(line.has_sides for line in read_calendar(text, "UTC").lines)
    won = [(each.winning_seat.name, min(each.games)) for each in summaries(made(api, text), state="done")]
    assert sorted(won) == [("Luz", 0), ("Sol", 0), ("Sol", 1)]
    assert create(api, text.replace("2-1", "1-2"), slug="otra").json()["lines"] == [2]


@pytest.mark.parametrize("legs", ["Resultado ida;Resultado vuelta", "Ida;Vuelta", "Resultado;\n;;Ida;Vuelta"])
def test_two_legs_in_a_row_are_refused_with_the_cause(api, legs):
    assert "ida y de vuelta" in create(api, f"Local;Visitante;{legs}\nSol;Mar;2-1;0-2").json()["message"]


def test_the_columns_can_be_chosen_when_no_match_is_found(desk):
    text = "Jornada;Fecha;Uno;Otro\n1;;Sol;Mar"
    page = press(desk, desk.get("/new/sheet/?game=truc"), "See the preview", name="Lliga", text=text)
    page = press(desk, page, "Read it with these columns", column=["round", "date", "home", "away"])
    assert "Pairs: 2." in page.text


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        *((f"Sol - Mar{end}", None) for end in (" (aplazado)", " pendiente", ": APLAZADA al 15-1", " - sin jugar")),
        *((f"Sol - Mar{end}", "B") for end in (" NP visitante", " (no se presentó Mar)", ": gana Sol por W.O.")),
        *(("Sol (aplazado) vs Mar", None), ("Sol 0-2 Mar (W.O.)", ""), ("Sol - Mar 24-10 abandona Sol", "A")),
        *(("Local;Visitante\nSol;Mar (aplazado)", None), ("Jornada;Partido\n1;Sol - Mar NP local", "A")),
    ],
)
def test_a_status_beside_a_match_is_no_part_of_a_name(text, absent):
    outline = outline_league(read_calendar(text, "UTC").lines)
    [line] = outline.lines
    assert ([pair.name for pair in outline.pairs], line.fault) == (["Sol", "Mar"], "")
    assert (line.result and "".join(side.name for side in line.result.losers)) == absent


@pytest.mark.parametrize("text", ["Sol - Mar NP", "Sol NP - Mar", "Sol 2-0 Mar (suspendido)"])
def test_a_status_that_leaves_a_doubt_is_refused(api, text):
    assert create(api, f"Luz 2-0 Paz\n{text}").json()["lines"] == [2]


def test_a_name_that_looks_like_a_status_is_kept(api):
    tournament = made(api, "Cuenta Pendiente 2-0 Los Pendientes\nSol 2-1 Cuenta Pendiente\nSol - Los Incomparables")
    assert [each.name for each in tournament.entrants.order_by("number")] == [
        *("Cuenta Pendiente", "Los Pendientes", "Sol", "Los Incomparables")
    ]


@pytest.mark.parametrize("cell", ["A3", "B3", "C3", "E3"])
def test_a_workbooks_error_cell_is_named(cell):
    rows = ["Fecha;Lugar;Local;Visitante;Resultado", "8/1/2027;Casal;Sol;Mar;2-0", "9/1/2027;Bar;Luz;Paz;2-1"]
    cells = {f"{c}{n}": text for n, row in enumerate(rows, 1) for c, text in zip("ABCDE", row.split(";"), strict=True)}
    lines = read_calendar(file_as_text(xlsx(Liga=cells | {cell: "#REF!"})), "UTC").lines
    assert [(line.line, "#REF!" in line.fault) for line in lines if line.fault] == [(3, True)]


def test_a_phone_after_a_name_makes_no_other_pair(api):
    tournament = made(api, "Local;Visitante;Resultado\nEl Forn 600111222;Cantonet;2-0\nSol;El Forn;2-1")
    assert sorted(tournament.entrants.values_list("name", "phone")) == [
        *(("Cantonet", ""), ("El Forn", "600111222"), ("Sol", ""))
    ]

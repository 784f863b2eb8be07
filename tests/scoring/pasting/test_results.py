"""A sheet's dates and results, pasted into a stage that is drawn."""

from pathlib import Path

import pytest
from django.utils import translation

from scoring.models import LogEntry, Sheet
from scoring.pasting.selectors.results import plan_sheet
from scoring.sheets.services.paper_results import enter_result
from scoring.transfer.services.transfer import site_differences
from tests.factories import TournamentFactory, enter, match_of, summaries
from tests.forms import press
from tests.journeys.checks import check_event
from tests.leagues import calendar_of, league, paste, planned
from tests.refusals import refused
from tournament.accounts.selectors import Scorer
from tournament.entrants.services.withdrawals import withdraw
from tournament.fixtures.calendar_text import read_calendar

pytestmark = pytest.mark.django_db

SAMPLES = Path(__file__).with_name("samples")
FOUR = ["Cantonet", "La Traca", "Els Güelos", "Los Chullas"]
HEADER = "Local;Visitante;Resultado\n"


@pytest.fixture(autouse=True)
def in_english():
    translation.activate("en")


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def results(tournament):
    return sorted((each.a.name, each.b.name, *each.games) for each in summaries(tournament, state="done"))


def plan_of(tournament, text):
    return plan_sheet(tournament.stages.first(), read_calendar(text, tournament.time_zone).lines)


def preview(desk, tournament, text):
    return press(desk, desk.get(f"/o/{tournament.slug}/stages/1/calendar/paste/"), "See the preview", text=text)


def test_a_column_that_is_not_understood_shifts_no_other():
    tournament = league(FOUR)
    plan = paste(tournament, sample("hour-header-venue.csv"))
    assert {row[1:3] for row in calendar_of(tournament, round__number=1)} == {("15/01/2027 21:30", "Casal del Forn")}
    assert [note.message for note in plan.remarks] == ["These columns are not used: Responsable."]
    [_unused, line] = read_calendar("Jornada;Fecha;Árbitro;Lugar\n1;15/01/2027;Marta;", "UTC").lines
    assert line.venue == ""


@pytest.mark.parametrize("repeats_round", [False, True])
def test_a_merged_cell_is_the_one_above(repeats_round):
    tournament, text = league([*FOUR, "El Forn", "La Manilla"]), sample("merged-dates.tsv")
    paste(tournament, text.replace("\n\t", "\n1\t") if repeats_round else text)
    assert (1, "27/02/2027 19:00", "Casal", "El Forn", "La Manilla") in calendar_of(tournament)


def test_a_dash_is_nothing():
    tournament = league(FOUR)
    paste(tournament, sample("dash-for-empty.txt"))
    assert {row[1:4] for row in calendar_of(tournament) if any(row[1:3])} == {("15/01/2027 19:00", "", "Cantonet")}


def test_dates_that_look_month_first_are_asked_about(desk):
    tournament = league(FOUR)
    page = preview(desk, tournament, sample("rounds-out-of-order.csv"))
    assert "Round 2 (02/05/2027) comes before round 1 (01/08/2027)" in page.text
    assert "may have the month first" in page.text
    press(desk, press(desk, page, "Read it again", month_first="on"), "Use this calendar")
    assert [row[1] for row in calendar_of(tournament) if row[1]] == ["08/01/2027", "05/02/2027"]


def test_two_rounds_of_three_need_no_remark():
    assert planned(league(FOUR), sample("two-rounds-of-three.csv")).remarks == []


def test_a_bare_hour_is_asked_about(desk):
    tournament = league()
    page = preview(desk, tournament, "1; 15/01/2027 9:30\n2; 22/01/2027; 10:00\n3; 29/01/2027 09:30")
    assert "Write it as 09:30 or as 21:30." in page.text
    press(desk, press(desk, page, "Read it again", hours="evening"), "Use this calendar")
    assert sorted({row[1] for row in calendar_of(tournament)}) == [
        "15/01/2027 21:30",
        "22/01/2027 22:00",
        "29/01/2027 09:30",
    ]


def test_the_organizer_can_change_a_columns_meaning(desk):
    tournament = league()
    page = preview(desk, tournament, "Jornada;Unos;Otros;Cómo quedó;Fecha\n1;P4;P1;2-1;15/01/2027")
    page = press(desk, page, "Read it with these columns", column=["round", "home", "away", "result", "date"])
    press(desk, page, "Use this calendar")
    assert results(tournament) == [("P4", "P1", 2, 1)]


def test_ways_of_writing_a_result():
    tournament = league(["Sol", "La Mar", "P3", "P4"])
    for text, expected in {
        f"{HEADER}Sol;La Mar;2 – 1": "2-1",
        f"{HEADER}Sol;La Mar;24-18, 10-24, 24-9": "2-1 (24-18 10-24 24-9)",
        f"{HEADER}Sol;La Mar;0-2 (18-24 9-24)": "0-2 (18-24 9-24)",
        f"{HEADER}Sol;La Mar;NP local": "0-2 by walkover",
        f"{HEADER}Sol;La Mar;No se presentó La Mar": "2-0 by walkover",
        f"{HEADER}Sol;La Mar;2-0 (W.O.)": "2-0 by walkover",
        f"{HEADER}Sol;La Mar;gana La Mar por incomparecencia": "0-2 by walkover",
        f"{HEADER}Sol;La Mar;NP-2": "0-2 by walkover",
        f"{HEADER}Sol;La Mar;ausente ambos": "0-0 by walkover",
        f"{HEADER}Sol;La Mar;24-10 abandona Sol": "1-2 (24-10) by retirement",
        f"{HEADER}Sol;La Mar;24-10 5-12 abandona La Mar": "2-0 (24-10) by retirement",
        f"{HEADER}Sol;La Mar;24-10 0-1 abandona La Mar": "2-0 (24-10) by retirement",
        f"{HEADER}Sol;La Mar;1-0 abandona La Mar por lesión": "2-0 by retirement",
        f"{HEADER}Sol;La Mar;1-1 abandona Sol": "1-2",
        f"{HEADER}Sol;La Mar;Aplazado": None,
        "Local;Visitante;Resultado;Observaciones\nSol;La Mar;0-2;no presentado": "0-2 by walkover",
        "Local;Camas;Visitante;Camas\nSol;1;La Mar;2": "1-2",
        "Visitante;Camas;Local;Camas\nLa Mar;2;Sol;1": "1-2",
        "Local;;;Visitante\nSol;2;N.P.;La Mar": "2-0 by walkover",
        "Local;Visitante;Resultado;\nSol;La Mar;2;1": "2-1",
        "Local;Visitante;Cama 1;Cama 2;Cama 3\nSol;La Mar;24-3;24-5;": "2-0 (24-3 24-5)",
        "pair_a,pair_b,camas_b,camas_a\nSol,La Mar,2,0": "0-2",
        "Fecha;Partido;Resultado\n;Sol - La Mar;2:1": "2-1",
        "Sol;La Mar;2-1": "2-1",
        "Sol\t2\t0\tLa Mar": "2-0",
        "1;;Casal;Sol;La Mar;1-2": "1-2",
        "Jornada 1\nSol 2-1 La Mar": "2-1",
        "Sol - La Mar 0-2": "0-2",
    }.items():
        plan = plan_of(tournament, text)
        read = [(each.fixture.seats[0].name, each.text) for each in plan.new]
        assert (read, plan.calendar.refused) == ([("Sol", expected)] if expected else [], []), text


def test_a_result_in_doubt_is_refused_with_its_cause():
    tournament = league()
    for cell, why in {
        **dict.fromkeys(("02-ene", "2027-01-02", "02/01/2027", "46389", "02:01:00"), "turned into a date"),
        **dict.fromkeys(("NP", "W.O. P1"), "does not say which pair"),
        **dict.fromkeys(("2", "ganó P1", "2-1?"), "is not a result"),
        **dict.fromkeys(("2-0 NP local", "2-1 NP", "2-1 (24-3 24-5)"), "do not agree"),
        "3-0": "2-0, 2-1",
        "24-3": "does not finish",
    }.items():
        [note] = planned(tournament, f"{HEADER}P1;P4;{cell}").refused
        assert (note.line, why in note.message) == (2, True), (cell, note.message)


@pytest.mark.parametrize("stage", [{"format": "groups"}, {}, {"format": "swiss"}])
def test_it_is_stored_as_the_same_result_from_paper_is(stage):
    typed = [
        "24-18 3-24 24-9",
        "ausente B",
        "0-2",
        "ausente ambos",
        "24-18 9-14 tiempo",
        "24-3 tiempo",
        "24-3 24-9 tiempo",
        "7-3 tiempo",
    ]
    pasted, by_hand = (TournamentFactory(pairs=16, tables=2, stages=[stage]) for _each in range(2))
    first = summaries(by_hand, round__number=1)
    for each, text in zip(first, typed, strict=True):
        enter_result(by_hand.matches.get(pk=each.id), text, None, Scorer("owner", is_organizer=True))
    paste(
        pasted,
        HEADER + "\n".join(f"{each.a.name};{each.b.name};{text}" for each, text in zip(first, typed, strict=True)),
    )

    def stored(rows):
        def plain(name, value):
            return bool(value) if name.endswith(("id", "_at", "key")) else value

        own = ("author", "table_id", "called_at")
        return [{name: plain(name, value) for name, value in row.items() if name not in own} for row in rows.values()]

    for rows in (
        lambda each: each.matches.order_by("number"),
        lambda each: Sheet.objects.filter(tournament=each).order_by("match__number"),
        lambda each: LogEntry.objects.filter(sheet__tournament=each).order_by("sheet__match__number", "position"),
    ):
        assert stored(rows(pasted)) == stored(rows(by_hand))
    with translation.override(pasted.language):
        assert {each.author for each in LogEntry.objects.filter(sheet__tournament=pasted)} == {
            translation.gettext("Imported from a spreadsheet")
        }
    assert list(site_differences()) == []
    check_event(pasted)


def test_pasted_again_it_adds_what_is_new_and_corrects_only_what_is_ticked(desk):
    tournament, week = league(FOUR), sample("half-a-season.csv")
    paste(tournament, week)
    rows = LogEntry.objects.count()
    assert "It would change nothing." in preview(desk, tournament, week).text
    later = week.replace("Güelos;\n", "Güelos;1-2\n").replace("Traca;2-1", "Traca;0-2")
    page = press(desk, preview(desk, tournament, later), "Use this calendar")
    assert ("and were kept: 1" in page.text, LogEntry.objects.count()) == (True, rows + 1)
    assert ("Cantonet", "La Traca", 2, 1) in results(tournament)
    page = preview(desk, tournament, later)
    assert "0-2 on line 3, in place of 2-1" in page.text
    press(desk, page, "Use this calendar", correct=match_of(tournament, "Cantonet", "La Traca").pk)
    assert ("Cantonet", "La Traca", 0, 2) in results(tournament)
    assert list(site_differences()) == []


def test_play_and_walkovers_are_replaced_only_with_a_tick(api):
    tournament = league()
    enter(match_of(tournament, "P1", "P4"), "parcial 24-3")
    withdraw(tournament.entrants.get(name="P3"), "owner")
    path, body = f"/tournaments/{tournament.slug}/stages/1/calendar", {"text": f"{HEADER}P1;P4;0-2\nP3;P2;2-1"}
    before = results(tournament)
    assert (len(api("post", path, body).json()["notices"]), results(tournament)) == (2, before)
    ids = [each["id"] for each in api("post", f"{path}/preview", body).json()["corrections"]]
    api("post", path, body | {"correct": ids})
    assert {("P1", "P4", 0, 2), ("P2", "P3", 1, 2)} <= set(results(tournament))
    assert list(site_differences()) == []


def test_a_result_entered_since_the_preview_is_not_overwritten(desk):
    tournament = league()
    page = preview(desk, tournament, f"{HEADER}P1;P4;0-2")
    enter(match_of(tournament, "P1", "P4"), "resultado 2-0")
    assert "no longer what the preview showed" in press(desk, page, "Use this calendar").text
    assert results(tournament) == [("P1", "P4", 2, 0)]


def test_one_bad_line_stores_nothing():
    tournament = league()
    with refused("bad_calendar"):
        paste(tournament, f"{HEADER}P1;P4;2-0\nP2;P3;2-2")
    assert not Sheet.objects.exists()


def test_a_cross_table_whose_halves_disagree_is_not_guessed(api):
    path = f"/tournaments/{league(['Cantonet', 'La Traca', 'El Forn']).slug}/stages/1/calendar"
    assert api("post", path, {"text": sample("grid.csv").replace("0-2;-", "1-2;-")}).json()["lines"] == [2, 3]


def test_a_final_is_not_taken_for_a_leagues_second_leg():
    plan = plan_of(league(legs=2), f"{HEADER}P1;P4;2-0\nFINAL\nP4;P1;2-1")
    assert (len(plan.new), [note.line for note in plan.calendar.refused]) == (1, [4])


def test_a_second_leg_that_counts_from_one_is_not_taken_for_the_first():
    tournament = league(legs=2)
    paste(tournament, f"Jornada 1\n{HEADER}P1;P4;2-0")
    plan = plan_of(tournament, f"SEGUNDA VUELTA\nJornada 1\n{HEADER}P4;P1;2-1")
    assert (plan.new, plan.corrections, [note.line for note in plan.calendar.refused]) == ([], [], [4])


def test_a_knockouts_sheet_fills_its_bracket_in_any_order():
    tournament = TournamentFactory(pairs=6, stages=[{"third_place": True}])
    text = (
        "Ronda;Pareja A;Pareja B;Resultado\nFinal;P6;P5;2-1\nTercer puesto;P1;P2;0-2\n"
        "Cuartos;P4;P5;0-2\n;P3;P6;NP local\nSemifinal;P5;P1;2-0\n;P2;P6;1-2"
    )
    assert [note.line for note in planned(tournament, text.replace("P5;0-2", "P5;2-0")).refused] == [2, 3, 6]
    paste(tournament, text)
    won = [each.winning_seat.name for each in summaries(tournament, state="done")]
    assert (sorted(won), plan_of(tournament, text).known) == (["P2", "P5", "P5", "P6", "P6", "P6"], 6)
    assert list(site_differences()) == []
    check_event(tournament)


def test_a_correction_that_would_void_the_final_is_left_to_the_matchs_page(api):
    tournament = TournamentFactory(slug="copa")
    paste(tournament, f"{HEADER}P1;P4;2-0\nP2;P3;2-0\nP1;P2;2-0")
    body = {"text": f"{HEADER}P1;P4;0-2", "correct": [summaries(tournament)[0].id]}
    assert api("post", "/tournaments/copa/stages/1/calendar", body).json()["code"] == "would_void_play"
    assert [each.winning_seat.name for each in summaries(tournament)] == ["P1", "P2", "P1"]


def test_a_double_eliminations_rematch_is_its_pairs_second_line():
    tournament = TournamentFactory(pairs=2, stages=[{"format": "double_elimination"}])
    paste(tournament, f"{HEADER}P1;P2;2-0")
    assert plan_of(tournament, f"{HEADER}P1;P2;2-0").new == []
    paste(tournament, f"{HEADER}P1;P2;2-0\nP2;P1;1-2")
    assert results(tournament) == [("P1", "P2", 2, 0), ("P1", "P2", 2, 1)]


def test_too_long_a_sheet_is_refused_unread(api):
    reply = api("post", f"/tournaments/{league().slug}/stages/1/calendar", {"text": "1;;;P1;P4;2-0\n" * 25_001})
    assert (reply.json()["code"], "25000 líneas" in reply.json()["message"]) == ("bad_calendar", True)


def test_a_pair_is_found_by_its_players():
    tournament = league(FOUR)
    for name, players in (("Cantonet", ["Ana Gil", "Luis Mas"]), ("La Traca", ["Eva Sanz", "Pep Bo"])):
        tournament.entrants.filter(name=name).update(players=players)
    paste(tournament, "Jugador 1;Jugador 2;Jugador 3;Jugador 4;Resultado\nLuis Mas;Ana Gil;Eva Sanz;Pep Bo;2-1")
    assert results(tournament) == [("Cantonet", "La Traca", 2, 1)]

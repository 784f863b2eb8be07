"""What Tanteo downloads reads back in to the same thing."""

import random
import re

import pytest
from django.urls import reverse
from django.utils import translation

from scoring.demo.playing import play
from scoring.sheets.selectors import game_scores
from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.leagues import paste
from tests.scoring.pasting.test_leagues import create, made
from tests.scoring.pasting.test_results import plan_of
from tournament.entrants.services.withdrawals import withdraw
from tournament.fixtures.calendar_columns import CALENDAR
from tournament.models import Tournament
from tournament.rosters.history import read_history
from tournament.rosters.reader import file_as_text, read_text
from tournament.rosters.roster import Pair
from tournament.stages.selectors.progress import Progress
from tournament.stages.services.adjustments import adjust
from tournament.stages.services.draws import advance
from tournament.stages.services.ties import settle

pytestmark = pytest.mark.django_db

NAMES = ["=1+1", '-Ñu; y "más"', "Los Primos", "Los Primos", "Riba-roja", "Bar Casa", "40", "Ana y Luis"]
ENDINGS = (["ausente A"], ["ausente ambos"], ["resultado 1-2"], ["marcador 2-4", "abandona B"], ["decide B Trampas"])
ENDINGS += (["marcador 12-16", "sancion A Señas", "marcador 2-0", "tiempo"], ["marcador 4-18", "tiempo"])
ENDINGS += (["sancion B Tarde", "parcial 12-{0}", "marcador 6-2", "sancion B Señas"],)
RULES = {"joc_fora": "cama", "play_all": "yes"}
FILES = [("es", "csv"), ("ca", "csv"), ("en", "csv"), ("es", "xlsx"), ("ca", "xlsx"), ("en", "xlsx")]


def download(desk, tournament, name, language, kind):
    reply = desk.get(reverse(name, args=[tournament.slug, kind]), headers={"Accept-Language": language})
    assert reply["Content-Language"] == language
    return file_as_text(reply.content, CALENDAR.find_header)


def played(game):
    tournament = TournamentFactory(game=game, pairs=NAMES, stages=[{"format": "groups", "group_count": 2}])
    chance, matches = random.Random(1), list(tournament.matches.order_by("number"))
    for match, lines in zip(matches, ENDINGS, strict=False):
        enter(match, *(line.format(match.stage.rules().target) for line in lines))
    for match in matches[len(ENDINGS) : -1]:
        play(match, chance)
    return tournament


def outcomes(tournament):
    done = summaries(tournament, state="done")
    return sorted((each.round, each.a.name, each.b.name, each.games, each.points, each.is_walkover) for each in done)


def table(tournament):
    groups = Progress(tournament).standings(tournament.stages.first()).rows.values()
    records = [(row.member.name, row.record) for rows in groups for row in rows]
    return sorted((name, each.played, each.wins, each.games_won, each.points_for) for name, each in records)


@pytest.mark.parametrize("game", ["truc", "cuarenta"])
def test_results_make_the_same_league_and_add_nothing_to_their_own(desk, api, game, monkeypatch):
    monkeypatch.setattr(game_scores, "ROWS_REPLAYED_IN_PLACE", 0 if game == "truc" else 10_000)
    tournament = played(game)
    for language, kind in FILES if game == "truc" else FILES[:1]:
        text = download(desk, tournament, "results_file", language, kind)
        again = made(api, text, slug=f"{language}-{kind}", game=game)
        assert (outcomes(again), table(again)) == (outcomes(tournament), table(tournament)), (language, kind)
        plan = plan_of(tournament, text)
        assert (plan.known, plan.new, plan.corrections, plan.calendar.refused) == (11, [], [], [])
        assert [note.message for note in plan.calendar.remarks if note.line == 1] == []
    older = re.sub(r"(?m)[;\t][^;\t]*$", "", download(desk, tournament, "results_file", "es", "csv"))
    assert "Puntos A, Puntos B" in str(
        plan_of(tournament, older).calendar.remarks
    )  # with no games' points, they are lost


def ranking(tournament):
    table = Progress(tournament).standings(tournament.stages.first())
    rows = (row for rows in table.rows.values() for row in rows)
    return sorted((table.ranks[row.member.entrant_id], row.member.name, row.record, row.notes) for row in rows)


def read_back(desk, api, tournament, language="es", kind="csv"):
    """Returns the league that a tournament's results make, and what was said of its terms."""
    reply = create(api, download(desk, tournament, "results_file", language, kind), slug=f"{language}-{kind}").json()
    return Tournament.objects.get(slug=reply["slug"]), [each for each in reply["notices"] if "La hoja dice" in each]


def test_league_points_adjustments_and_tiebreaks_read_back_and_a_stage_without_them_is_told(desk, api):
    terms = {"league_points": {"win": 3, "loss": 1, "absent": -1}, "walkover_score": [24, 12], "legs": 2}
    stages = [{"format": "groups", "tiebreaks": ["games_won", "points_for"], **terms}]
    names = ["Sol: y (más)", "Mar", "Luz", "Paz"]
    tournament = TournamentFactory(pairs=names, stages=stages, options=RULES)
    stage, matches = tournament.stages.get(), tournament.matches.order_by("number")
    for match, line in zip(matches, ("ausente A", "resultado 2-1", "resultado 1-2"), strict=False):
        enter(match, line)
    for figure, amount in (("league_points", -2), ("league_points", -2), ("wins", 1), ("games_won", 2)):
        adjust(stage, tournament.entrants.get(name=names[0]), figure, amount, "Acta 3; (tarde) 2-1", "owner")
    for language, kind in FILES[:4]:
        again, told = read_back(desk, api, tournament, language, kind)
        assert (ranking(again), told) == (ranking(tournament), []), (language, kind)
        assert (again.options, again.matches.count()) == (RULES, 12)
        assert again.stages.get().tiebreaks == stage.tiebreaks
    text = download(desk, tournament, "results_file", "es", "csv")
    assert "Ajuste: Sol: y (más): −2 puntos de liga (Acta 3" in text
    assert plan_of(tournament, text).unmet == []
    bare = TournamentFactory(pairs=names, stages=[{"format": "groups", "legs": 2}], options=RULES)
    calendar = f"/tournaments/{bare.slug}/stages/1/calendar"
    previewed = api("post", f"{calendar}/preview", {"text": text}).json()["remarks"]
    stored = api("post", calendar, {"text": text}).json()["notices"]
    assert [str(each).count("La hoja dice") for each in (previewed, stored)] == [7, 7]
    assert "«Ajuste: Nadie" in str(create(api, text.replace("Ajuste: Sol", "Ajuste: Nadie")).json()["notices"])


@pytest.mark.parametrize("method", ["lots", "playoff"])
def test_divisions_and_a_settled_tie_read_back(desk, api, method):
    pairs = [Pair(name, group="Plata" if name < "D" else "Oro") for name in "ABCDE"]
    stages = [{"format": "groups", "draw": "given", "ranked_groups": True, "group_order": ["Plata", "Oro"]}]
    tournament = TournamentFactory(pairs=pairs, stages=stages)
    for summary in summaries(tournament):
        a_wins = summary.a.name + summary.b.name in "ABCA DE"
        enter(tournament.matches.get(pk=summary.id), "resultado 2-0" if a_wins else "resultado 0-2")
    settle(tournament.stages.get(), method, [1, 2, 3], "", "owner")
    play_ready(tournament)
    again, told = read_back(desk, api, tournament)
    assert (ranking(again), told, [row[0] for row in ranking(again)]) == (ranking(tournament), [], [1, 2, 3, 4, 5])


def test_what_a_new_league_cannot_take_is_told(desk, api):
    tournament = TournamentFactory(pairs=5, stages=[{"format": "swiss"}])
    play_ready(tournament)
    _again, told = read_back(desk, api, tournament)
    assert [re.search("«(.*?):", each)[1] for each in told] == ["Formato", "Parejas"]


@pytest.mark.parametrize("annul", [False, True])
def test_a_withdrawal_reads_back_into_a_new_league_and_into_a_drawn_one(desk, api, annul):
    def ranks(league):
        [rows] = Progress(league).standings(league.stages.get()).rows.values()
        given = sorted((each.a.name, each.b.name) for each in summaries(league, state="done", has_play=False))
        return [given, *((row.rank, row.member.name, row.member.withdrawn, row.record.wins) for row in rows)]

    tournament, drawn = (TournamentFactory(pairs=5, stages=[{"format": "groups"}]) for _each in range(2))
    play_ready(tournament, round__number__lte=4)
    for name in ("P1", "P4"):
        withdraw(tournament.entrants.get(name=name), "owner", annul=annul and name == "P1")
    play_ready(tournament)
    for language in ("en", "ca", "es"):
        text = download(desk, tournament, "results_file", language, "csv")
        assert ranks(made(api, text, slug=language)) == ranks(tournament)
    translation.activate("en")  # the API's last reply left Spanish active
    assert "P1 is withdrawn from the tournament" in str(plan_of(drawn, text).calendar.remarks)
    paste(drawn, text)
    assert (ranks(drawn), plan_of(drawn, text).withdrawals) == (ranks(tournament), {})
    assert "“P9”" in plan_of(drawn, re.sub(r"P4(?=\r?\n)", "P9", text)).calendar.refused[0].message


def test_each_stage_takes_its_own_rows(desk, api):
    stages = [{"format": "groups", "advance": 4}, {"third_place": True}]
    tournament, again = (TournamentFactory(pairs=4, stages=stages) for _each in range(2))
    play_ready(tournament)
    advance(tournament, "owner")
    for _round in range(2):
        play_ready(tournament)
    paste(again, download(desk, tournament, "results_file", "ca", "csv"))
    advance(again, "owner")
    text = download(desk, tournament, "results_file", "es", "csv")
    assert api("post", f"/tournaments/{again.slug}/stages/2/calendar", {"text": text}).status_code == 200
    assert (outcomes(again), len(outcomes(again))) == (outcomes(tournament), 10)


def test_standings_read_back_as_a_final_table_and_as_a_list(desk):
    tournament = TournamentFactory(pairs=[*NAMES[:2], *NAMES[4:]], stages=[{"format": "groups"}])
    enter(tournament.matches.first(), "parcial 24-3", "parcial 24-10")
    play_ready(tournament)
    [rows] = Progress(tournament).standings(tournament.stages.get()).rows.values()
    fields = ("played", "wins", "losses", "games_won", "games_lost", "points_for", "points_against")
    expected = [(row.rank, row.member.name, {name: getattr(row.record, name) for name in fields}) for row in rows]
    for language, kind in FILES:
        text = download(desk, tournament, "standings_file", language, kind)
        history = read_history(text, season="2027")
        [edition] = history.editions
        assert (history.notices, read_text(text).notices) == ([], ()), (language, kind)
        own_column = read_text(re.sub(r"\r?\n", ";Pagado\n" if kind == "csv" else "\t" * 9 + "Pagado\n", text))
        assert "Pagado" in [each.params.get("header") for each in own_column.notices]
        assert [(each.place, each.pair.name, each.record) for each in edition.places] == expected, (language, kind)
        assert [(each.number, each.name) for each in read_text(text).pairs] == [
            (row.member.number, row.member.name) for row in rows
        ]


def test_pairs_read_back_without_their_private_details(desk):
    pairs = [
        Pair("=Sol", ("Ana Gil", "Josep Puig i Ferrer"), "El Pilar", ("Eva y Sol",), 7, line=2, group="Primera"),
        Pair("La Mar", number=2, line=3, group="Segona", venue="Bar L'Estació", home_day=2, home_hour="09:30"),
    ]
    tournament = TournamentFactory(pairs=pairs, drawn=False)
    tournament.entrants.update(phone="600111222")
    for language, kind in FILES:
        roster = read_text(download(desk, tournament, "pairs_file", language, kind))
        assert (list(roster.pairs), roster.notices) == (pairs, ()), (language, kind)

"""Rankings and ratings follow the results, whenever and however those came."""

import io
import random
from datetime import date

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openskill.models import PlackettLuce

from rules_engine.sides import Side
from tests.circuits import (
    EMPAR,
    FIELD,
    INAKI,
    JOSE,
    MARCEL,
    MARIA,
    NURIA,
    PEP,
    ZOE,
    circuit,
    edition,
    player,
    players,
    ranking,
    ratings,
)
from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tournament.entrants.services.lineups import record_lineups
from tournament.entrants.services.withdrawals import withdraw
from tournament.formats.ratings import Played, Ratings
from tournament.series.services.matches import chances_before
from tournament.series.services.seeding import draw_seeded

LEAGUE = [{"format": "groups"}]


@pytest.fixture
def series(owner):
    return circuit()


def test_a_shared_place_gives_each_pair_its_points(series, api):
    edition(series)
    edition(series, result=None)
    edition(series, FIELD[::-1], season="2026")
    assert [ranking(api)[name] for name in (MARIA, JOSE, ZOE, INAKI, PEP)] == [
        (1, 100),
        (1, 100),
        (3, 70),
        (5, 50),
        (5, 50),
    ]
    assert ranking(api, "&season=2026")[PEP] == (1, 100)
    assert ranking(api, by="club") == {"El Pilar": (1, 150), "La Mercé": (2, 120)}


def test_only_the_best_count_and_each_total_shows_its_parts(series, api, visitor):
    for name, field in (("Muro", FIELD), ("=Inca", FIELD[::-1]), ("Sóller", [(JOSE, MARIA), FIELD[1]])):
        edition(series, field, name=name)
    assert ranking(api, by="pair")[f"{JOSE} / {MARIA}"] == (1, 250)
    api("patch", "/series/circuit", {"best_of": 2})
    assert ranking(api)[MARIA] == (1, 200)
    assert "100 + 100 Muro: place 1 → 100 =Inca: place 3 → 50" in text(visitor, "/s/circuit/ranking/")
    sheet = openpyxl.load_workbook(io.BytesIO(visitor.get("/s/circuit/ranking.xlsx").content)).active
    assert list(sheet.values)[:2] == [
        ("#", "Name", "Points", "Muro", "=Inca", "Sóller"),
        (1, MARIA, 200, 100, "[50]", 100),
    ]


def test_a_rating_is_openskills(series, api):
    edition(series, FIELD[:2])
    model = PlackettLuce(beta=30)
    [[winner, _], [loser, _]] = model.rate([[model.rating(), model.rating()] for _team in range(2)])
    assert [players(api)[name]["rating"] for name in (MARIA, ZOE)] == [
        round(500 + 40 * each.mu) for each in (winner, loser)
    ]


def test_a_rating_is_provisional_until_ten_matches(series, api):
    for count in (9, 1):
        assert all(row["provisional"] for row in players(api).values())
        for _edition in range(count):
            edition(series, FIELD[:2])
    assert not players(api)[MARIA]["provisional"]


def test_walkovers_and_byes_do_not_count(series, api):
    tournament = edition(series, FIELD[:3], result=None)
    enter(summaries(tournament, state="ready")[0], "ausente B")
    withdraw(tournament.entrants.get(number=2), "owner")
    assert set(ratings(api).values()) == {(0, 0, 1500)}


def test_a_stand_in_has_the_match_and_the_pair_has_the_place(series, api):
    tournament = edition(series, FIELD[:2])
    record_lineups(tournament.matches.get(), {Side.A: [MARIA, PEP]}, "owner")
    assert [players(api)[name]["wins"] for name in (MARIA, JOSE, PEP)] == [1, 0, 1]
    assert (JOSE in ranking(api), PEP in ranking(api)) == (True, False)


def test_a_players_row_for_a_tournament_has_only_the_matches_that_they_played(series, visitor):
    tournament = edition(series)
    record_lineups(tournament.matches.get(is_final=True), {Side.A: [MARIA, "Suplent"]}, "owner")
    pages = (text(visitor, f"/s/circuit/players/{player(series, name).pk}/") for name in (MARIA, JOSE, "Suplent"))
    assert [page.partition(f"2027 · {MARIA} / {JOSE} 1 ")[2][:3] for page in pages] == ["2-0", "1-0", "1-0"]


def test_a_correction_gives_what_it_would_have_been_all_along(series, api):
    def upset(summary):
        return "resultado 0-2" if summary.number == 1 else "resultado 2-1"

    right = circuit("right")
    edition(right, season="2026", result=upset, stages=LEAGUE)
    edition(right, FIELD[::-1])
    edition(series, FIELD[::-1])  # the later season is typed in first
    old = edition(series, season="2026", result=lambda _summary: "resultado 2-1", stages=LEAGUE)
    assert ratings(api) != ratings(api, "right")
    enter(summaries(old, number=1)[0], "deshacer", "resultado 0-2")
    assert ratings(api) == ratings(api, "right")


@pytest.mark.parametrize("seed", range(10))
def test_going_on_from_earlier_ratings_is_counting_afresh(seed):
    chance = random.Random(seed)

    def any_match():
        a, b, c, d = chance.sample(range(9), 4)
        return Played(chance.randrange(10**6), 1, date.min, (1, 2), ((a, b), (c, d)), chance.randrange(2), (2, 0))

    matches = [any_match() for _match in range(30)]
    earlier = Ratings(matches)
    before, cut = [list(earlier.steps(who)) for who in range(9)], chance.randrange(31)
    changed = [
        *matches[:cut],
        *(any_match() for _match in range(chance.randrange(3))),
        *matches[cut + chance.randrange(3) :],
    ]
    continued, afresh = Ratings(changed, earlier), Ratings(changed)
    assert [list(continued.steps(who)) for who in range(9)] == [list(afresh.steps(who)) for who in range(9)]
    assert [list(earlier.steps(who)) for who in range(9)] == before


@pytest.mark.parametrize("by", ["rating", "ranking"])
def test_one_click_seeds_a_draw(series, desk, by):
    edition(series, season="2026")
    edition(series, [FIELD[1], FIELD[2]], season="2025")
    field = [("Nova Pons", "Nou Roig"), (PEP, INAKI), (MARCEL, ZOE), (JOSE, MARIA)]
    tournament = edition(series, field, result=None, drawn=False, stages=[{"draw": "random"}])
    press(desk, desk.get(f"/o/{tournament.slug}/stages/1/"), f"Draw it seeded by {by}")
    seeds = list(tournament.stages.get().seeds.values_list("entrant__number", flat=True))
    assert seeds == ([4, 3, 1, 2] if by == "rating" else [4, 3, 2, 1])


def test_seeding_says_why_it_cannot(series, api, owner):
    tournament = edition(series, result=None, drawn=False)
    for by, code in (("rating", "no_ratings"), ("ranking", "no_ranking")):
        assert api("post", f"/tournaments/{tournament.slug}/seed", {"by": by}).json()["code"] == code
    with refused("already_drawn", 409):
        draw_seeded(edition(series), "rating", owner)
    with refused("no_series", 409):
        draw_seeded(TournamentFactory(), "rating", owner)


def test_a_players_page(series, visitor):
    first = edition(series, season="2026", name="Copa de Muro", result=None)
    enter(match_of(first, f"{MARIA} / {JOSE}"), "envido A", "no-quiero B", "parcial 24-3", "parcial 24-9")
    play_ready(first)
    edition(series, [(ZOE, MARCEL), (MARIA, NURIA)])
    page = text(visitor, f"/s/circuit/players/{player(series, MARIA).pk}/")
    for fact in (
        "Won-lost 2-1 Titles 1 Form W W L",
        f"{JOSE} 2-0 {NURIA} 0-1",
        f"{ZOE} 1-1",
        f"{EMPAR} 1-0",
        "Envidos won 1",
    ):
        assert fact in page
    assert "Envidos won 0" in text(visitor, f"/s/circuit/players/{player(series, PEP).pk}/")


def test_a_match_shows_only_the_meetings_before_it_and_has_a_favourite(series, visitor):
    old, new = (edition(series, FIELD[:2], name=f"Copa {year}", season=year) for year in ("2025", "2026"))
    assert "Earlier meetings" not in text(visitor, old.matches.get().get_absolute_url())
    assert "Earlier meetings of these players Copa 2025" in text(visitor, new.matches.get().get_absolute_url())
    live, strangers = (edition(series, field, result=None) for field in (FIELD[1::-1], FIELD[2:]))
    [chance] = chances_before(live, summaries(live)).values()
    assert (chance < 0.48, chances_before(strangers, summaries(strangers))) == (True, {})


@pytest.mark.parametrize("page", ["", "players/", "ranking/", "ranking/?by=pair", "players/{}/"])
def test_queries_do_not_grow_and_a_result_reads_only_its_tournament(series, visitor, page):
    def queries(editions):
        for _edition in range(editions):
            edition(series)
        live, address = edition(series, result=None), f"/s/circuit/{page.format(player(series, MARIA).pk)}"
        text(visitor, address)
        enter(summaries(live, state="ready")[0], "resultado 2-0")
        with CaptureQueriesContext(connection) as made:
            text(visitor, address)
        return len(made)

    assert queries(1) == queries(4)


def test_head_to_head_leads_to_every_rival(series, visitor):
    edition(series, [(f"Uno {letter}", f"Dos {letter}") for letter in "abcdefg"], stages=[{"format": "groups"}])
    address = f"/s/circuit/players/{player(series, 'Uno a').pk}/"
    assert f'href="{address}rivals/">See all 12<' in visitor.get(address).text
    assert text(visitor, f"{address}rivals/").count(" 1-0") == 12

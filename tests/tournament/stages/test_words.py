"""A league has jornadas, and a match has camas or chicas."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tournament.fixtures.services.schedule import set_round

pytestmark = pytest.mark.django_db

GROUPS = {"format": "groups", "group_count": 2}


def in_spanish(client, address):
    return client.get(address, headers={"Accept-Language": "es"}).content.decode()


@pytest.mark.parametrize(
    ("stage", "hours_apart", "word", "other"),
    [
        ({"format": "groups"}, 0, "Jornada", "Ronda"),
        (GROUPS, 7 * 24, "Jornada", "Ronda"),
        (GROUPS, 1, "Ronda", "Jornada"),
        ({"format": "swiss"}, 0, "Ronda", "Jornada"),
    ],
)
def test_only_a_league_has_jornadas(desk, stage, hours_apart, word, other):
    tournament = TournamentFactory(slug="copa", pairs=8, stages=[stage])
    play_ready(tournament, round__number=1)
    for number in (1, 2) if hours_apart else ():
        start = datetime(2027, 1, 8, 18, tzinfo=UTC) + timedelta(hours=hours_apart * number)
        set_round(tournament.stages.get(), number, start, "", "owner")
    for address in ("/t/copa/calendar/", "/t/copa/results.csv", "/o/copa/print/", "/o/copa/stages/1/fixtures/?round=1"):
        page = in_spanish(desk, address)
        assert (f"{word} 1" in page, f"{other} 1" in page) == (True, False), address


@pytest.mark.parametrize(("game", "games"), [("truc", "camas"), ("cuarenta", "chicas")])
def test_a_penalty_and_a_tiebreak_are_in_the_games_own_word(desk, game, games):
    play_ready(TournamentFactory(slug="copa", game=game, pairs=3, stages=[{"format": "groups"}]))
    penalty = {"entrant": "1", "amount": "2", "figure": "games_won", "reason": "Tarde"}
    press(desk, desk.get("/o/copa/stages/1/adjustments/"), "Save", **penalty)
    page = in_spanish(desk, "/t/copa/standings/")
    assert f"\N{MINUS SIGN}2 {games} (Tarde)" in page
    assert f"diferencia de {games}" in page


def test_a_blank_sheet_for_the_other_game_has_that_games_word(desk):
    TournamentFactory(slug="copa", game="truc")
    page = in_spanish(desk, reverse("print_blank_sheet", args=["copa", "cuarenta"]))
    assert ("Chicas A:" in page, "Camas A:" in page) == (True, False)

"""What stages and matches are called."""

import re

import pytest
from django.urls import reverse
from django.utils import translation

from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tests.reading import text
from tournament.models import Stage


@pytest.mark.parametrize(
    ("settings", "title"),
    [
        ({"draw": "given"}, "League"),
        ({"ranked_groups": True}, "League"),
        ({"draw": "given", "advance": 2}, "Groups"),
        ({}, "Groups"),
    ],
)
def test_a_league_in_divisions_is_a_league(settings, title):
    with translation.override("en"):
        assert str(Stage(format="groups", group_count=2, status="published", **settings)) == title


def test_a_consolation_shares_no_number_with_the_main_draw(desk):
    play_ready(TournamentFactory(slug="copa", pairs=8, stages=[{}, {"role": "consolation"}]), round__number=1)
    press(desk, press(desk, desk.get("/o/copa/stages/2/"), "Make the draw"), "Publish the draw")
    page = text(desk, "/t/copa/")
    assert sorted(re.findall(r"No\. (\w+)", page)) == [*"1234567", "C1", "C2", "C3"]
    assert "Winner of no. C1" in page


@pytest.mark.parametrize(("game", "other"), [("truc", "chica"), ("cuarenta", "cama")])
@pytest.mark.parametrize("language", ["es", "ca"])
def test_a_games_rules_never_use_the_other_games_word(client, db, game, other, language):
    page = client.get(reverse("rules", args=[game]), headers={"Accept-Language": language})
    assert (page.status_code, re.findall(rf"\b{other}s?\b|%\(", page.text)) == (200, [])


def test_a_rivals_name_does_not_hide_the_round(visitor):
    TournamentFactory(slug="copa", pairs=["Los Chullas", "Los Finalistas"], tables=1, language="en")
    assert visitor.get("/t/copa/pairs/1/").context["details"] == "Final"

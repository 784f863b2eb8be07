"""Every way in has the same idea of “the same name”."""

import pytest

from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tests.reading import text
from tournament.rosters.roster import Pair

FIRST = "Núria Col·lell y José"
OTHERS = [(FIRST, True), ("nuria  collell Y jose", True), ("José / Núria Col·lell", True), ("Núria y Josep", False)]


@pytest.mark.parametrize(("second", "is_the_same"), OTHERS)
def test_in_the_api_at_sign_up_and_at_the_desk(api, desk, visitor, second, is_the_same):
    body = {"slug": "copa", "name": "Copa", "game": "truc", "entrants": [{"name": FIRST}, {"name": second}]}
    made = api("post", "/tournaments", body).json()
    slug = TournamentFactory(pairs=[FIRST], drawn=False, signup_is_open=True).slug
    asked = press(desk, desk.get(f"/o/{slug}/pairs/new/"), "Add", name=second).text
    slug = TournamentFactory(pairs=[FIRST], drawn=False, signup_is_open=True).slug
    signed_up = press(visitor, visitor.get(f"/t/{slug}/signup/"), "Sign up", name=second).text
    entrants = f"/tournaments/{TournamentFactory(pairs=[FIRST], drawn=False).slug}/entrants"
    added = api("post", entrants, {"name": second, "allow_namesakes": False}).json()
    assert {
        "made": made.get("code") == "duplicate_pair",
        "asked": "has the same name" in asked,
        "signed up": f"There is already a pair called “{FIRST}”" in signed_up,
        "added": added.get("code") == "duplicate_pair",
    } == dict.fromkeys(["made", "asked", "signed up", "added"], is_the_same)


def test_an_organizer_who_means_it_can_have_namesakes(api):
    body = {"slug": "copa", "name": "Copa", "game": "truc", "entrants": [{"name": FIRST}] * 2 + [{"name": "Otra"}]}
    assert api("post", "/tournaments", body | {"allow_namesakes": True}).status_code == 201
    assert [each["has_a_namesake"] for each in api("get", "/tournaments/copa/entrants").json()] == [True, True, False]
    assert api("post", "/tournaments/copa/entrants", {"name": "OTRA"}).json()["has_a_namesake"]


def test_a_club_is_one_however_it_is_typed(api, visitor):
    clubs = ["El Pilar", "el pilar", "Russafa", "EL PÍLAR"]
    pairs = [Pair(f"P{number}", club=club) for number, club in enumerate(clubs, 1)]
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    play_ready(tournament)
    table = api("get", f"/tournaments/{tournament.slug}/clubs").json()
    assert [(row["club"], row["played"], row["wins"]) for row in table] == [("El Pilar", 9, 5), ("Russafa", 3, 1)]
    assert "el pilar" not in text(visitor, f"/t/{tournament.slug}/standings/?table=clubs")

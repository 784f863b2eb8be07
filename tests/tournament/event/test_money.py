"""Fees by the pair or the player, and prizes that are shares of the pot."""

from decimal import Decimal

import pytest

from tests.factories import TournamentFactory, play_ready
from tests.forms import press
from tests.reading import text
from tournament.entrants.services.withdrawals import withdraw
from tournament.event.selectors.money import shares_in
from tournament.rosters.roster import Pair

PRIZES = "1.º: 50% y trofeo del bar\n1.º: 40% del bote y jamón\n2.º: 30%\nTercer puesto: 20 %\nConsumiciones: 10%"


@pytest.fixture
def event(db):
    pairs = [Pair(f"P{n}", (f"Ana{n}", f"Pep{n}")) for n in range(1, 5)]
    return TournamentFactory(
        slug="cup", pairs=pairs, fee_cents=500, currency="€", fee_is_per_player=True, prizes=PRIZES
    )


def accounts(api):
    return api("get", "/tournaments/cup/accounts").json()


def test_only_what_is_plainly_a_share_is_one():
    assert [(each.line, each.place, each.percent) for each in shares_in(PRIZES)] == [(1, 1, 40), (2, 2, 30), (3, 3, 20)]
    more = "Mejor disfraz: 2,5% del bote\n3.º: un vale de descuento del 20%\n50% del pot per als campions"
    assert [(each.place, each.percent) for each in shares_in(more)] == [(None, Decimal("2.5")), (None, 50)]


def test_each_player_has_a_tick(event, desk, api):
    desk.post("/o/cup/pairs/1/paid-2/", {"on": "on"})
    assert "7 players still owe 35" in text(desk, "/o/cup/")
    desk.post("/o/cup/pairs/1/paid-1/", {"on": "on"})
    assert api("get", "/tournaments/cup/entrants").json()[0]["paid"] is True
    desk.post("/o/cup/pairs/1/paid-2/", {})
    assert api("patch", "/tournaments/cup/entrants/2", {"players_paid": [False, True]}).json()["paid"] is False
    assert [each["name"] for each in accounts(api)["payers"] if each["has_paid"]] == ["Ana1", "Pep2"]
    assert api("patch", "/tournaments/cup/entrants/2", {"paid": False}).json()["players_paid"] == [False, False]
    assert desk.get("/o/cup/pairs/").text.count("/paid-2/") == 4


def test_the_public_sees_sums_which_follow_the_entries(event, visitor, api):
    page = text(visitor, "/t/cup/").replace("\xa0", " ")
    assert all(
        each in page for each in ("5 € a player", "40% del bote (16 €) y jamón", "2.º: 30% (12 €)", "50% y trofeo")
    )
    api("patch", "/tournaments/cup/entrants/4", {"players_paid": [True, False]})
    withdraw(event.entrants.get(number=4), "owner")
    assert {name: accounts(api)[name] for name in ("paid", "owed", "pot")} == {"paid": 500, "owed": 3000, "pot": 3500}


def test_level_pairs_split_their_places_prizes(event, api, desk):
    assert accounts(api)["winnings"] == []
    play_ready(event)
    assert [(each["place"], each["cents"]) for each in accounts(api)["winnings"]] == [
        (1, 1600),
        (2, 1200),
        (3, 400),
        (3, 400),
    ]
    page = " ".join(text(desk, "/o/cup/print/accounts/").split())
    assert all(each in page for each in ("Still owed: 40 €", "1 P1 16 €", "4 Pep4 5 €"))


def test_shares_over_the_whole_pot_are_refused(event, desk):
    page = press(desk, desk.get("/o/cup/settings/event/"), "Save", prizes="1: 70%\n2: 40%")
    assert "more than the whole pot" in page.text

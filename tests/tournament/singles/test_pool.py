"""Players who come alone wait in a pool, out of the public's sight, until they are paired."""

import pytest

from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.exposure import all_that_is_stored
from tests.factories import TournamentFactory
from tests.forms import press
from tests.refusals import refused
from tournament.entrants.services import singles as services
from tournament.entrants.services.entrants import approve, wipe_private_details
from tournament.rosters.roster import Pair
from tournament.signups.services import is_full

NAMES = ["Ana Rey", "Eva Sol", "Ñusta Chiriboga", "Marcel·lí Ferrer", "Pau Gil"]


@pytest.fixture
def event(db):
    tournament = TournamentFactory(slug="cup", pairs=[], drawn=False, signup_is_open=True)
    services.add_singles(tournament, [Pair(name, phone=f"60011122{n}") for n, name in enumerate(NAMES)], "owner")
    return tournament


def waiting(tournament):
    return [each.name for each in services.singles_of(tournament)]


def pairs(tournament):
    return list(tournament.entrants.filter(status="entered"))


def test_the_lot_pairs_everybody_but_the_last_and_numbers_the_pairs_from_one(event, api, visitor):
    assert not any(
        "Ana Rey" in visitor.get(page).text for page in ("/t/cup/pairs/", "/api/v1/tournaments/cup/entrants")
    )
    assert api("get", "/tournaments/cup/entrants").json() == []
    reply = api("post", "/tournaments/cup/singles/draw").json()
    assert sorted(name for pair in reply["pairs"] for name in pair["players"]) == sorted(NAMES[:4])
    assert ([each["number"] for each in reply["pairs"]], [each["name"] for each in reply["waiting"]]) == (
        [1, 2],
        NAMES[4:],
    )
    assert api("post", "/tournaments/cup/singles/draw").json()["code"] == "too_few_singles"
    added = api("post", "/tournaments/cup/singles", {"name": "Ona 699111222"}).json()
    assert (added["name"], added["phone"], len(added["notices"])) == ("Ona", "699111222", 1)
    assert api("delete", f"/tournaments/cup/singles/{added['id']}").status_code == 204
    assert [each["name"] for each in api("get", "/tournaments/cup/singles").json()] == NAMES[4:]


def test_the_lot_keeps_to_groups(db):
    tournament = TournamentFactory(pairs=[], drawn=False)
    services.add_singles(tournament, [Pair(f"J{n}", group="AB"[n % 2]) for n in range(8)], "owner")
    assert sorted(each.group for each in services.pair_by_lot(tournament, "owner")) == ["A", "A", "B", "B"]


def test_by_hand_from_an_old_page_and_back_again(event, desk):
    ids = [str(each.pk) for each in services.singles_of(event)]
    event.entrants.filter(name=NAMES[1]).update(paid=True)
    page = desk.get("/o/cup/singles/")
    assert "Tick two players" in press(desk, page, "Pair the two that are ticked", single=ids[:3]).text
    assert "Made 1 pair: Ana Rey / Eva Sol" in press(desk, page, "Pair the two that are ticked", single=ids[:2]).text
    assert "no longer waits" in press(desk, page, "Pair the two that are ticked", single=ids[1:3]).text
    assert "has changed" in press(desk, page, "Draw the partners").text
    [pair] = pairs(event)
    assert (pair.phone, pair.players_paid, pair.paid) == ("600111220 / 600111221", [False, True], False)
    assert "3 players wait for a partner" in desk.get("/o/cup/").text
    press(desk, press(desk, desk.get("/o/cup/pairs/1/"), "Part its players"), "Yes, go ahead")
    back = list(services.singles_of(event).values_list("name", "phone", "paid"))[-2:]
    assert (pairs(event), back) == ([], [("Ana Rey", "600111220", False), ("Eva Sol", "600111221", True)])


def test_a_drawn_pair_is_not_parted_and_a_single_is_not_approved_as_a_pair(event, api):
    with refused("not_two", 409):
        approve(services.singles_of(event)[0], "owner")
    services.pair_by_lot(event, "owner")
    api("post", "/tournaments/cup/advance")
    assert api("post", "/tournaments/cup/entrants/1/unpair").json()["code"] == "already_drawn"
    assert (len(pairs(event)), waiting(event)) == (2, NAMES[4:])


@pytest.mark.parametrize(
    ("typed", "said", "status"),
    [
        ({"player_1": "Ona Paz", "needs_a_partner": "on"}, "wait for a partner", "single"),
        ({"name": "Ona Paz", "needs_a_partner": "on"}, "wait for a partner", "single"),
        ({"player_1": "Ona Paz"}, "Give both players", None),
        ({"name": "Ona Paz"}, "Give both players", None),
        ({"player_1": "Ona Paz", "player_2": "ona paz"}, "Give both players", None),
        ({"player_1": "Ona Paz", "player_2": "Nil", "needs_a_partner": "on"}, "Give one player", None),
        ({"player_1": "ana rey", "needs_a_partner": "on"}, "is signed up already", None),
        ({"name": "Ona y Nil"}, "once the organizer approves", "applied"),
        ({"name": "Los Chullas"}, "once the organizer approves", "applied"),
    ],
)
def test_signing_up_alone(event, visitor, typed, said, status):
    assert said in press(visitor, visitor.get("/t/cup/signup/"), "Sign up", **typed).text
    assert list(event.entrants.exclude(name__in=NAMES).values_list("status", flat=True)) == [status] * bool(status)


def test_two_singles_take_one_place(event):
    assert [is_full(event) for event.signup_cap in (3, 4)] == [True, False]


def test_singles_are_exported_wiped_and_erased(event, api):
    assert waiting(import_tournament(export_tournament(event)).tournament) == NAMES
    tournament = TournamentFactory(slug="other", pairs=[], drawn=False)
    players = [Pair("Remedios Peris", phone="699000111"), Pair("Nil", phone="699000222")]
    first, _second = services.add_singles(tournament, players, "owner")
    api("post", f"/tournaments/other/entrants/{first.number}/erase?confirm=true", {"name": first.name})
    wipe_private_details(tournament, "owner")
    assert not any(each in all_that_is_stored() for each in ("Remedios", "699000111", "699000222"))


def test_the_desk_does_not_ask_to_approve_those_who_wait_for_a_partner(event, desk):
    assert "Waiting for your approval" not in desk.get("/o/cup/").text
    event.entrants.filter(name=NAMES[0]).update(status="applied")
    assert "Waiting for your approval: 1" in desk.get("/o/cup/").text

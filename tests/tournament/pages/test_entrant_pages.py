import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.factories import TournamentFactory, cards
from tests.test_commands import SAMPLES
from tournament.rosters.roster import Pair

pytestmark = pytest.mark.django_db


@pytest.fixture
def empty(owner):
    return TournamentFactory(pairs=0, drawn=False)


def resent(preview, **more):
    """The preview page's form, as a browser would send it back."""
    text = unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", preview.text, re.DOTALL)[1])
    return {"text": text, "previewed": preview.context["previewed"], **more}


def names(tournament, **filters):
    return list(tournament.entrants.filter(**filters).values_list("name", flat=True))


@pytest.mark.parametrize(
    ("sample", "expected"),
    [("excel-es.csv", ["Els Güelos", "L’Espasa", "La Manilla"]), ("inscripcions.xlsx", ["Els Col·legues", "40"])],
)
def test_an_upload_is_previewed_and_then_stored_once(desk, empty, sample, expected):
    address = f"/o/{empty.slug}/pairs/list/"
    preview = desk.post(address, {"file": SimpleUploadedFile(sample, (SAMPLES / sample).read_bytes())})
    assert names(empty) == []
    first, second = (desk.post(address, resent(preview, store="")) for _ in range(2))
    assert (first.status_code, names(empty)) == (302, expected)
    assert "is in this tournament already" in second.text


def test_a_columns_meaning_can_be_changed(desk, empty):
    address = f"/o/{empty.slug}/pairs/list/"
    preview = desk.post(address, {"text": "pareja;jugador 1\nSol;La Tola\nMar;San Juan"})
    changed = desk.post(address, resent(preview, store="", column=["name", "club"]))
    assert names(empty) == []
    desk.post(address, resent(changed, store="", column=["name", "club"]))
    assert list(empty.entrants.values_list("club", "players")) == [("La Tola", []), ("San Juan", [])]


def test_a_refused_list_keeps_what_was_typed(desk, empty):
    response = desk.post(f"/o/{empty.slug}/pairs/list/", {"text": f"1. Sol\n2. {'x' * 90}"})
    assert "Line 2: A name holds at most 80 characters" in response.text
    assert f"1. Sol\n2. {'x' * 90}</textarea>" in response.text


def test_partners_are_drawn_from_single_players(desk, empty):
    address, singles = f"/o/{empty.slug}/pairs/list/", ["Ana", "Pep", "Eva", "Luis", "Inés"]
    preview = desk.post(address, {"text": "\n".join(singles), "singles": "on"})
    desk.post(address, resent(preview, store=""))
    players = [player for entrant in empty.entrants.all() for player in entrant.players]
    assert (len(players), sorted([*players, preview.context["left_over"].name])) == (4, sorted(singles))


def test_a_pair_keeps_its_number_and_a_removed_ones_is_not_given_again(desk):
    tournament = TournamentFactory(pairs=3, drawn=False)
    asked = desk.post(f"/o/{tournament.slug}/pairs/3/remove/")
    assert ("Remove P3?" in asked.text, len(names(tournament))) == (True, 3)
    desk.post(f"/o/{tournament.slug}/pairs/3/remove/", {"confirmed": 1})
    desk.post(f"/o/{tournament.slug}/pairs/new/", {"player_1": "Ana", "player_2": "Pep"})
    desk.post(f"/o/{tournament.slug}/pairs/2/", {"name": "P2", "seed": 1})
    assert list(tournament.entrants.values_list("number", "name")) == [(2, "P2"), (1, "P1"), (4, "Ana / Pep")]


def test_pairs_are_found_and_sorted_as_a_spanish_reader_expects(desk):
    pairs = ["Oca", "Ñaños", "Nube", "Ávila", Pair("Els Col·legues", ("Núria Peña",)), Pair("Çapata", ("nuria pena",))]
    address = f"/o/{TournamentFactory(pairs=pairs, drawn=False).slug}/pairs/"

    def listed(**query):
        return [entrant.name for entrant in desk.get(address, query).context["page"]]

    assert listed(order="name") == ["Ávila", "Çapata", "Els Col·legues", "Nube", "Ñaños", "Oca"]
    assert [listed(q=query) for query in ("nanos", "collegues", "3")] == [["Ñaños"], ["Els Col·legues"], ["Nube"]]
    assert desk.get(address).text.count("Also in another pair") == 2


def test_the_draw_can_take_only_those_who_checked_in(desk):
    tournament = TournamentFactory(pairs=4, drawn=False)
    for number in (1, 3, 4):
        desk.post(f"/o/{tournament.slug}/pairs/{number}/checked_in/", {"on": "on"})
    ticked = [
        entrant.number
        for entrant, on in desk.get(f"/o/{tournament.slug}/stages/1/?present").context["candidates"]
        if on
    ]
    desk.post(f"/o/{tournament.slug}/stages/1/", {"draw": "seeded", "entrant": ticked})
    desk.post(f"/o/{tournament.slug}/stages/1/publish/")
    assert [(card.a.name, card.b.name) for card in cards(tournament)] == [("P3", "P4"), ("P1", None)]
    assert "P2</a>: not in the draw" in desk.get(f"/o/{tournament.slug}/").text


def test_sign_up_has_a_cap_a_waiting_list_and_approval(desk, api, empty):
    visitor, address = Client(headers={"Accept-Language": "en"}), f"/t/{empty.slug}/signup/"
    assert "Sign-up is closed" in visitor.post(address, {"name": "Sol"}).text
    desk.post(f"/o/{empty.slug}/pairs/signup/", {"signup_is_open": "on", "signup_cap": 2})
    replies = [
        visitor.post(address, {"name": name, "phone": "0991"}, follow=True).text
        for name in ("Sol", "sól", "Mar", "Río")
    ]
    assert ("already a pair called" in replies[1], 'value="0991"' in replies[1], "waiting list." in replies[3]) == (
        True,
    ) * 3
    assert list(empty.entrants.values_list("status", flat=True)) == ["applied", "applied", "waiting"]
    desk.post(f"/o/{empty.slug}/pairs/2/approve/")
    assert [pair["name"] for pair in visitor.get(f"/api/v1/tournaments/{empty.slug}/entrants").json()] == ["Mar"]
    assert [pair["phone"] for pair in api("get", f"/tournaments/{empty.slug}/entrants").json()] == ["0991"] * 3


def test_sign_ups_from_one_address_are_limited(client):
    tournament = TournamentFactory(pairs=0, drawn=False, signup_is_open=True)
    statuses = [
        client.post(f"/t/{tournament.slug}/signup/", {"name": f"P{number}"}).status_code for number in range(21)
    ]
    assert statuses == [302] * 20 + [200]
    assert client.post(f"/t/{tournament.slug}/signup/", {"name": "Otra"}, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_private_details_can_be_wiped(desk):
    tournament = TournamentFactory(pairs=[Pair("Sol", phone="0991", document="17"), "Mar"])
    desk.post(f"/o/{tournament.slug}/pairs/wipe/", {"confirmed": 1})
    assert names(tournament, phone="", document="") == ["Sol", "Mar"]

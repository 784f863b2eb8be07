import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.factories import TournamentFactory, play_ready, summaries
from tests.test_commands import SAMPLES
from tournament.entrants.services.entrants import substitute
from tournament.rosters.roster import Pair
from tournament.setup.services.tournaments import set_archived

pytestmark = pytest.mark.django_db


@pytest.fixture
def empty(owner):
    return TournamentFactory(pairs=0, drawn=False)


def resent(preview, **more):
    """Returns the preview page's form, as a browser would send it back."""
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


def test_a_list_of_single_players_goes_to_the_pool_once(desk, empty):
    address, singles = f"/o/{empty.slug}/pairs/list/", ["Ana", "Pep", "Eva", "Luis", "Inés"]
    preview = desk.post(address, {"text": "\n".join(singles), "singles": "on"})
    for _click in range(2):
        desk.post(address, resent(preview, singles="on", store=""))
    assert list(empty.entrants.values_list("name", "status")) == [(name, "single") for name in singles]
    two = desk.post(address, {"text": "Jugador 1;Jugador 2\nOna;Nil", "singles": "on"})
    assert "is a pair, and not a single" in desk.post(address, resent(two, singles="on", store="")).text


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
    assert [(summary.a.name, summary.b.name) for summary in summaries(tournament)] == [("P3", "P4"), ("P1", None)]
    assert "P2</a>: not in the draw" in desk.get(f"/o/{tournament.slug}/").text


def test_sign_up_has_a_cap_a_waiting_list_and_approval(desk, api, empty):
    visitor, address = Client(headers={"Accept-Language": "en"}), f"/t/{empty.slug}/signup/"
    assert "Sign-up is closed" in visitor.post(address, {"name": "Sol"}).text
    desk.post(f"/o/{empty.slug}/pairs/signup/", {"signup_is_open": "on", "signup_cap": 2})
    replies = [
        visitor.post(address, {"name": name, "phone": "0991234567"}, follow=True).text
        for name in ("Los Sol", "los sól", "Las Mar", "Los Río")
    ]
    assert (
        "already a pair called" in replies[1],
        'value="0991234567"' in replies[1],
        "waiting list." in replies[3],
    ) == (True,) * 3
    assert list(empty.entrants.values_list("status", flat=True)) == ["applied", "applied", "waiting"]
    desk.post(f"/o/{empty.slug}/pairs/2/approve/")
    assert [pair["name"] for pair in visitor.get(f"/api/v1/tournaments/{empty.slug}/entrants").json()] == ["Las Mar"]
    assert [pair["phone"] for pair in api("get", f"/tournaments/{empty.slug}/entrants").json()] == ["0991234567"] * 3


def test_sign_ups_from_one_address_are_limited(client):
    tournament = TournamentFactory(pairs=0, drawn=False, signup_is_open=True)
    statuses = [
        client.post(f"/t/{tournament.slug}/signup/", {"name": f"Los {number}"}).status_code for number in range(21)
    ]
    assert statuses == [302] * 20 + [200]
    assert (
        client.post(f"/t/{tournament.slug}/signup/", {"name": "Las Otras"}, REMOTE_ADDR="127.0.0.2").status_code == 302
    )


def test_private_details_can_be_wiped(desk):
    tournament = TournamentFactory(pairs=[Pair("Sol", phone="0991", document="17"), "Mar"])
    desk.post(f"/o/{tournament.slug}/pairs/wipe/", {"confirmed": 1})
    assert names(tournament, phone="", document="") == ["Sol", "Mar"]


def test_a_player_in_two_pairs_of_a_plain_list_is_flagged(desk, empty):
    preview = desk.post(f"/o/{empty.slug}/pairs/list/", {"text": "Ana Paz y Luis\nSol\nPepe / ana paz"})
    assert preview.context["notices"] == ["Line 3: ana paz also plays in the pair on line 1."]


def test_the_preview_leaves_out_the_repeats_that_are_ticked(desk):
    tournament = TournamentFactory(pairs=["Núria Peña / Lluís Gómez"], drawn=False)
    address = f"/o/{tournament.slug}/pairs/list/"
    text = "Los Primos\nlluis gomez y nuria pena\nEls Güelos\nLos Primos\nLOS PRIMOS"
    preview = desk.post(address, {"text": text})
    assert re.findall(r'name="leave_out" value="(\d)"', preview.text) == ["2", "4", "5"]
    edited = desk.post(address, resent(preview, store="", leave_out=[2, 5]) | {"text": f"Sol\n{text}"})
    assert " checked" not in edited.text
    desk.post(address, resent(preview, store="", leave_out=[2, 5]))
    assert names(tournament) == ["Núria Peña / Lluís Gómez", "Los Primos", "Els Güelos", "Los Primos"]


def test_a_repeated_single_player_is_called_a_player_and_left_out_before_the_draw(desk):
    tournament = TournamentFactory(pairs=["Inés Muñoz y Pep Soler"], drawn=False)
    address = f"/o/{tournament.slug}/pairs/list/"
    asked = desk.post(address, {"text": "Begoña Ibáñez\nXimo Llàcer\nbegona ibanez\nPep Soler", "singles": "on"})
    assert asked.context["notices"] == [
        "Line 3: The player begona ibanez is also on line 1.",
        "Line 4: “Pep Soler” is in this tournament already.",
    ]
    desk.post(address, resent(asked, singles="on", leave_out=[3, 4], store=""))
    assert [each.name for each in tournament.entrants.filter(status="single")] == ["Begoña Ibáñez", "Ximo Llàcer"]


def test_two_long_legal_names_are_stored_and_can_be_sent_back(desk, api, empty):
    name = "María de los Ángeles Fernández de Córdoba Villavicencio / Francisco Javier Rodríguez-Peñaherrera Santamaría"
    address = f"/o/{empty.slug}/pairs/list/"
    desk.post(address, resent(desk.post(address, {"text": "Jugador 1;Jugador 2\n" + name.replace("/", ";")}), store=""))
    assert names(empty) == [name]
    sent = [api("patch", f"/tournaments/{empty.slug}/entrants/1", {"name": each}) for each in (name, "x" * 81)]
    assert [reply.status_code for reply in sent] == [200, 422]


def test_the_same_two_players_in_the_other_order_are_noticed(desk):
    pairs = [Pair("Núria Peña / Lluís Gómez", ("Núria Peña", "Lluís Gómez"))]
    tournament = TournamentFactory(pairs=pairs, drawn=False, signup_is_open=True)
    address, turned = f"/t/{tournament.slug}/signup/", {"player_1": "Lluis Gomez", "player_2": "Nuria Peña"}
    assert "There is already a pair called" in desk.post(address, turned).text
    desk.post(address, turned | {"name": "Los Primos"})
    assert "Also in another pair: Lluis Gomez, Nuria Peña" in desk.get(f"/o/{tournament.slug}/pairs/").text
    approval = f"/o/{tournament.slug}/pairs/2/approve/"
    assert "Pair 1, “Núria Peña / Lluís Gómez”, has the same name or the same players" in desk.post(approval).text
    assert names(tournament, status="applied") == ["Los Primos"]
    desk.post(approval, {"confirmed": 1})
    assert names(tournament, status="applied") == []


@pytest.mark.parametrize("end", [lambda tournament: set_archived(tournament, True, "owner"), play_ready])
def test_an_archived_or_finished_tournament_offers_no_sign_up(client, end):
    tournament, english = TournamentFactory(signup_is_open=True), {"Accept-Language": "en"}
    address = f"/t/{tournament.slug}/signup/"
    assert address in client.get(tournament.get_absolute_url()).text
    end(tournament)
    assert address not in client.get(tournament.get_absolute_url()).text
    assert 'name="player_1"' not in client.get(address).text
    assert "Sign-up is closed" in client.post(address, {"name": "Los Ñaños"}, headers=english).text


@pytest.mark.parametrize(
    ("phone", "is_taken"), [("abc", False), ("622", False), ("", True), ("+34 622 33 34 44 (Núria)", True)]
)
def test_sign_up_takes_only_a_phone_as_a_phone(desk, phone, is_taken):
    tournament = TournamentFactory(pairs=0, drawn=False, signup_is_open=True)
    page = desk.post(f"/t/{tournament.slug}/signup/", {"name": "Los Ñaños", "phone": phone})
    assert names(tournament, phone=phone) == ["Los Ñaños"] * is_taken
    assert is_taken or ("That is not a phone number" in page.text and f'value="{phone}"' in page.text)


@pytest.mark.parametrize("path", ["t/{}/signup/", "o/{}/pairs/new/", "o/{}/pairs/1/"])
def test_a_form_moves_private_details_out_of_its_names(desk, path):
    tournament = TournamentFactory(pairs=1, drawn=False, signup_is_open=True)
    typed = {"player_1": "Núria Peña 622 333 444", "player_2": "Lluís (DNI 12345678Z)", "club": "El Pilar 961234567"}
    page = desk.post("/" + path.format(tournament.slug), typed, follow=True)
    assert tournament.entrants.values_list("name", "players", "club", "phone", "document").last() == (
        *("Núria Peña / Lluís", ["Núria Peña", "Lluís"], "El Pilar", "622 333 444 / 961234567", "12345678Z"),
    )
    assert "622 333 444 was read as the phone of “Núria Peña / Lluís”" in page.text


def test_a_substitute_cannot_bring_a_phone_into_the_names(desk):
    tournament = TournamentFactory(pairs=[Pair("Sol", ("Núria", "Lluís")), "Mar"])
    page = desk.post(f"/o/{tournament.slug}/pairs/1/substitute/", {"leaving": "Lluís", "joining": "Iñaki 622333444"})
    assert ("Names are public" in page.text, tournament.entrants.first().players) == (True, ["Núria", "Lluís"])


@pytest.mark.parametrize(("action", "phones"), [("hide", ["622333444", "633444555", ""]), ("wipe", ["", "", ""])])
def test_details_already_stored_in_names_are_pointed_out_and_taken_out(desk, client, action, phones):
    pairs = [Pair("Núria 622333444 / Lluís", ("Núria 622333444", "Lluís")), "633444555", "Quinta del 1985"]
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    play_ready(tournament)
    substitute(tournament.entrants.first(), "Lluís", "Iñaki", "owner")
    set_archived(tournament, True, "owner")
    home = f"/o/{tournament.slug}/"
    assert "Public names or venues hold phones" in desk.get(home).text
    assert [details for _pair, details in desk.get(f"{home}pairs/").context["exposed"]] == [
        ["622333444"],
        ["633444555"],
    ]

    desk.post(f"{home}pairs/{action}/", {"confirmed": 1})
    assert names(tournament) == ["Núria / Iñaki", "Pair 2", "Quinta del 1985"]
    assert list(tournament.entrants.values_list("phone", flat=True)) == phones
    assert "Public names or venues hold phones" not in desk.get(home).text
    actas = "".join(client.get(f"/api/v1/matches/{summary.id}/acta").text for summary in summaries(tournament))
    assert ("Núria / Lluís" in actas, "622333444" in actas) == (True, False)

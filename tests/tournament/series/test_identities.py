"""Who is who: what is one player by itself, what is suggested, and what an organizer decides."""

import pytest

from tests.circuits import (
    EMPAR,
    FIELD,
    JOSE,
    MARCEL,
    MARIA,
    PEP,
    ZOE,
    circuit,
    edition,
    player,
    players,
    ranking,
    ratings,
)
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tournament.rosters.identities import likely_doubles
from tournament.rosters.roster import Pair
from tournament.series.services import identities
from tournament.series.services.counting import count_of
from tournament.setup.services.copying import next_edition

WHO = "/series/circuit/who/"
PEPE = "Pepe Luis Andrade"


@pytest.fixture
def series(owner):
    return circuit()


def test_case_accents_and_spacing_make_no_other_player(series, api):
    edition(series, [("maria fernanda  guaman", "JOSÉLUIS ANDRADE"), *FIELD[1:]])
    first = players(api)["maria fernanda  guaman"]["id"]
    edition(series)
    assert len(players(api)) == 8
    assert (players(api)[MARIA]["id"], players(api)[MARIA]["played"], players(api)[JOSE]["wins"]) == (first, 4, 4)


@pytest.mark.parametrize(
    ("one", "other", "is_suggested"),
    [
        ("Pepe García", "José García", True),
        ("García, José", "José García", True),
        ("José Garcia Pérez", "José García", True),
        ("J. García", "José García", True),
        ("Marcel·lí Ferer", "Marcel·lí Ferrer", True),
        ("Álex Mas", "Alejandro Mas", True),
        ("Juanjo Mas", "Juan José Mas", True),
        ("Josema Mas", "José María Mas", True),
        ("Josema Mas", "José Manuel Mas", True),
        ("Mª Luz Mas", "María Luz Mas", True),
        ("M.ª Mas", "María Mas", True),
        ("Fco. Mas", "Paco Mas", True),
        ("Javi Mas", "Javier Mas", True),
        ("Santi Mas", "Santiago Mas", True),
        ("Javi Mas", "Javier Mir", False),
        ("Juan García", "José García", False),
        ("José", "José García", False),
        ("Jugador 11", "Jugador 12", False),
    ],
)
def test_likely_doubles(one, other, is_suggested):
    assert likely_doubles({1: one, 2: other, 3: "Núria Peñalver"}) == [(1, 2)] * is_suggested


def test_a_double_is_merged_only_when_asked_and_can_be_undone(series, api, desk, visitor):
    edition(series)
    edition(series, [(MARIA, PEPE), *FIELD[1:]])
    apart, old_id, page = ratings(api), player(series, PEPE).pk, desk.get(WHO)
    for _twice in range(2):
        press(desk, page, f"Merge as “{JOSE}”")
    assert (PEPE in players(api), ratings(api)[JOSE], ranking(api)[JOSE]) == (False, ratings(api)[MARIA], (1, 200))
    assert visitor.get(f"/s/circuit/players/{old_id}/").url == f"/s/circuit/players/{player(series, JOSE).pk}/"
    press(desk, page, f"Merge as “{PEPE}”")  # from the old page, it makes no circle
    assert JOSE in players(api)
    press(desk, desk.get(WHO), "Undo")
    assert ratings(api) == apart
    assert "Merge as" not in press(desk, desk.get(WHO), "Not the same").text


def test_those_who_shared_a_table_are_not_merged(series):
    edition(series)
    for other in (JOSE, ZOE):
        with refused("two_people", 409):
            identities.merge(player(series, MARIA), player(series, other))


def test_two_people_can_share_a_name(series, api, desk):
    tournament = edition(series, [(PEP, MARIA), (JOSE, MARCEL), (PEP, ZOE), (EMPAR, "Ana")])
    assert "One person, or two?" in text(desk, "/s/circuit/ranking/")
    with refused("bad_split", 422):
        identities.split(player(series, PEP), [])
    page, second = desk.get(f"{WHO}players/{player(series, PEP).pk}/"), tournament.entrants.get(number=3).pk
    for _twice in range(2):
        press(desk, page, "Split them", entrant=second, form_id=None)
    assert (ranking(api)[PEP], ranking(api)[f"{PEP} (2)"]) == ((1, 100), (5, 50))
    assert "One person, or two?" not in text(desk, WHO)
    press(desk, desk.get(WHO), "Undo")
    assert len(players(api)) == 7


def test_a_pair_named_after_two_people_offers_them(series, api, desk):
    edition(series, [Pair("Ana y Luis"), Pair("Caída y Limpia"), Pair("Zoe / Marc")])
    assert set(players(api)) == {"Zoe", "Marc"}
    ana = series.tournaments.get().entrants.get(number=1)
    press(desk, desk.get(WHO), "Give the ticked pairs those players", entrant=ana.pk)
    assert (ranking(api)["Ana"], len(players(api))) == ((1, 100), 4)


def test_clubs_merge_too(series, api):
    edition(series, [Pair("A", club="Falla del Pilar"), Pair("B", club="falla del pilar"), Pair("C", club="El Pilar")])
    one, other = (club["id"] for club in api("get", "/series/circuit/clubs").json())
    assert api("post", f"/series/circuit/clubs/{other}/merge", {"into": one}).status_code == 200
    assert ranking(api, by="club") == {"Falla del Pilar": (1, 220)}
    api("post", f"/series/circuit/clubs/{other}/unmerge")
    assert len(ranking(api, by="club")) == 2


def test_by_the_api(series, api):
    first, _second = edition(series), edition(series, [(MARIA, PEPE), (EMPAR, MARCEL)])
    assert [{each["name"] for each in pair} for pair in api("get", "/series/circuit/doubles").json()["players"]] == [
        {JOSE, PEPE}
    ]
    pairs = [{"tournament": first.slug, "entrant": 1}]
    namesake = api("post", f"/series/circuit/players/{player(series, MARIA).pk}/split", {"pairs": pairs}).json()
    assert players(api)[namesake["name"]]["played"] == 2
    assert api("post", f"/series/circuit/players/{namesake['id']}/unsplit").status_code == 204
    assert players(api)[MARIA]["played"] == 3


def test_a_namesake_is_the_same_in_next_years_copy_and_in_a_final(series, api, owner):
    first = edition(series, [(PEP, MARIA), (PEP, ZOE)])
    namesake = identities.split(player(series, PEP), [first.entrants.get(number=1).pk])
    next_edition(first, "Copa 2028", owner, with_pairs=True)
    final = edition(series, [], drawn=False, result=None)
    api("post", f"/tournaments/{final.slug}/qualifiers", {"from": [{"tournament": first.slug, "places": [1]}]})
    count = count_of(series)
    assert [len(count.entries_of(each.pk)) for each in (namesake, player(series, PEP))] == [3, 2]

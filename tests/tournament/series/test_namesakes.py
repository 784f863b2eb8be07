"""Two people with one name."""

import pytest

from scoring.privacy.services.erasure import erase_player
from tests.circuits import circuit, edition, player, players, ranking
from tests.factories import better_seed
from tests.forms import press
from tests.reading import text
from tests.refusals import refused
from tournament.entrants.services.entrants import substitute
from tournament.entrants.services.withdrawals import withdraw
from tournament.series.services import counting, identities
from tournament.setup.services.copying import next_edition

FINAL = [("Pepe", "Ana"), ("Pepe", "Luis")]
NEVER_MEET = [("Pepe", "Ana"), ("Blai", "Carme"), ("Pepe", "Luis"), ("Dolors", "Empar")]
WHO = "/series/circuit/who/"


@pytest.fixture
def series(owner):
    return circuit()


def pepes(api, query=""):
    return {name: (row["played"], row["wins"]) for name, row in players(api, query).items() if "Pepe" in name}


def test_a_name_on_both_sides_of_a_match_is_two_people(series, api, desk):
    edition(series, FINAL)
    assert ranking(api) == {"Pepe": (1, 100), "Ana": (1, 100), "Pepe (2)": (3, 70), "Luis": (3, 70)}
    assert pepes(api) == {"Pepe": (1, 1), "Pepe (2)": (1, 0)}
    assert ("Pepe (2)" in text(desk, WHO), "One person, or two?" in text(desk, WHO)) == (True, False)
    with refused("two_people", 409):
        identities.unsplit(player(series, "Pepe (2)"))
    with refused("two_people", 409):
        identities.merge(player(series, "Pepe (2)"), player(series, "Pepe"))


def test_so_it_is_in_a_walkover(series, api):
    withdraw(edition(series, FINAL, result=None).entrants.get(number=2), "owner")
    assert ranking(api)["Pepe (2)"] == (3, 70)


def test_three_who_all_meet_are_three(series, api):
    edition(series, [*FINAL, ("Pepe", "Zoe")], stages=[{"format": "groups"}])
    assert pepes(api) == {"Pepe": (2, 2), "Pepe (2)": (2, 1), "Pepe (3)": (2, 0)}


@pytest.mark.parametrize("is_read_between", [False, True])
def test_each_is_known_by_their_partner(series, api, is_read_between):
    fields = [[("Pepe", "Luis"), ("Blai", "Carme")], FINAL, [("Blai", "Carme"), ("Pepe", "Ana")]]
    for year, field in enumerate(fields, 2024):
        edition(series, field, str(year))
        if is_read_between:
            players(api)
    assert pepes(api) == {"Pepe": (2, 1), "Pepe (2)": (2, 1)}
    assert ranking(api, "&season=2025")["Pepe (2)"] == (1, 100)
    assert ranking(api, "&season=2026")["Pepe (2)"] == (3, 70)


def test_a_slip_that_is_corrected_leaves_no_namesake(series, api):
    tournament = edition(series, FINAL, result=None)
    assert len(pepes(api)) == 2
    substitute(tournament.entrants.get(number=1), "Pepe", "Pepa", "owner")
    assert set(players(api)) == {"Pepa", "Ana", "Pepe", "Luis"}
    erase_player(player(series, "Pepe (2)"), "owner")  # from an old page
    assert set(players(api)) == {"Pepa", "Ana", "Pepe", "Luis"}


def test_a_private_meeting_changes_no_public_page(series, api):
    edition(series, FINAL, "2026", is_public=False)
    edition(series, [("Pepe", "Luis"), ("Blai", "Carme")])
    assert (pepes(api), pepes(api, "?private=true")) == ({"Pepe": (1, 1)}, {"Pepe": (2, 1), "Pepe (2)": (1, 1)})


def test_a_decision_stays_with_its_person_when_an_older_season_is_typed_in(series, api):
    edition(series, FINAL)
    identities.rename(player(series, "Pepe (2)"), "Pepe Soler")
    edition(series, [("Pepe", "Luis"), ("Blai", "Carme")], "2019")
    edition(series, [("Pepe Soler", "Zoe"), ("Blai", "Carme")], "2028")
    assert pepes(api) == {"Pepe": (1, 1), "Pepe Soler": (3, 2)}
    counting._kept.clear()
    assert pepes(api) == {"Pepe": (1, 1), "Pepe Soler": (3, 2)}


def test_hiding_and_erasing_reach_only_one(series, api):
    tournament = edition(series, FINAL)
    identities.set_hidden(player(series, "Pepe"), True)
    assert pepes(api) == {"Pepe (2)": (1, 0)}
    erase_player(player(series, "Pepe (2)"), "owner")
    assert [each.players for each in tournament.entrants.all()] == [["Pepe", "Ana"], ["Anónimo 1", "Luis"]]


def test_the_namesake_of_one_who_was_hidden_is_hidden_until_somebody_says(series, api):
    edition(series, [("Pepe", "Zoe"), ("Blai", "Carme")], "2026")
    identities.set_hidden(player(series, "Pepe"), True)
    edition(series, FINAL)
    assert pepes(api) == {}


def test_a_name_in_two_pairs_that_never_meet_is_asked_about_once(series, api, desk, visitor, owner):
    first = edition(series, NEVER_MEET, result=better_seed)
    [asked] = api("get", "/series/circuit/shared-names").json()
    assert (asked["name"], [each["entrant"] for each in asked["pairs"]]) == ("Pepe", [1, 3])
    assert ["One person, or two?" in text(each, "/s/circuit/") for each in (desk, visitor)] == [True, False]
    press(desk, desk.get(WHO), "One person")
    next_edition(first, "Copa 2028", owner, with_pairs=True)
    assert (api("get", "/series/circuit/shared-names").json(), pepes(api)) == ([], {"Pepe": (3, 2)})


def test_it_is_answered_by_the_api(series, api):
    edition(series, NEVER_MEET)
    [asked] = api("get", "/series/circuit/shared-names").json()
    assert (
        api("post", f"/series/circuit/players/{asked['id']}/keep-as-one", {"pairs": asked["pairs"]}).status_code == 200
    )
    assert api("get", "/series/circuit/shared-names").json() == []


def test_a_tournament_that_holds_a_split_can_be_deleted(transactional_db, series, api):
    tournament = edition(series, NEVER_MEET)
    identities.split(player(series, "Pepe"), [tournament.entrants.get(number=3).pk])
    assert api("post", f"/tournaments/{tournament.slug}/delete?confirm={tournament.slug}").status_code == 200
    assert players(api) == {}

"""What a private tournament, a hidden player and an erased one leave in sight."""

import json

import pytest
from django.db import DatabaseError, transaction
from django.utils import translation
from django.utils.html import strip_tags

from rules_engine.sides import Side
from scoring.models import LogEntry
from scoring.privacy.selectors.plans import ErasurePlan
from scoring.privacy.services.erasure import erase_player, find_player
from scoring.transfer.services.transfer import site_differences
from tests.circuits import (
    EMPAR,
    FIELD,
    JOSE,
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
from tests.exposure import all_that_is_stored
from tests.factories import enter, play_ready, summaries
from tests.forms import press
from tests.reading import crawl, text
from tests.refusals import refused
from tournament.accounts.selectors import pair_as_scorer
from tournament.entrants.services.entrants import add_pairs, remove, substitute
from tournament.entrants.services.lineups import record_lineups
from tournament.models import Tournament
from tournament.rosters.roster import Pair
from tournament.rosters.scrubbing import Scrubber
from tournament.series.services import identities

PHONE, DOCUMENT = "600112233", "12345678Z"


@pytest.fixture
def series(owner):
    return circuit()


def test_a_private_tournament_adds_nothing(series, api, visitor, desk):
    edition(series)
    before = ratings(api), ranking(api), crawl(visitor, series)
    secret = edition(
        series,
        [Pair("Secreta", ("Reservada Pons", MARIA), "Club Ocult", phone=PHONE), FIELD[1]],
        name="Privat",
        is_public=False,
    )
    assert (ratings(api), ranking(api), crawl(visitor, series)) == before
    assert visitor.get(f"/s/circuit/players/{player(series, 'Reservada Pons').pk}/").status_code == 404
    assert visitor.get("/api/v1/series/circuit/players?private=true").status_code == 404
    assert "Reservada Pons" in players(api, "?private=true")
    assert "Privat" in text(desk, "/s/circuit/all/")
    for is_public in (True, False):
        api("patch", f"/tournaments/{secret.slug}", {"is_public": is_public})
        assert ("Reservada Pons" in players(api)) == is_public
        assert PHONE not in str(crawl(visitor, series))


def test_a_hidden_player_is_on_no_page_of_the_series(series, api, visitor, desk):
    edition(series, [Pair("María i Jose", (MARIA, JOSE), "El Pilar"), *FIELD[1:]])
    later = edition(series, [(ZOE, PEP), (JOSE, NURIA)])
    maria, before = player(series, MARIA), ratings(api)
    press(desk, desk.get(f"/series/circuit/who/players/{maria.pk}/"), "Hide them")
    pages = crawl(visitor, series)
    assert [address for address, page in pages.items() if "María" in page] == []
    assert f"Hidden player / {JOSE}" in strip_tags(pages["/s/circuit/"])
    assert "María" not in text(visitor, later.matches.get().get_absolute_url())
    assert "María" not in json.dumps(
        [api("get", "/series/circuit").json(), list(ranking(api, by="pair"))], ensure_ascii=False
    )
    assert visitor.get(f"/s/circuit/players/{maria.pk}/").status_code == 404
    api("patch", f"/series/circuit/players/{maria.pk}", {"hidden": False})
    assert ratings(api) == before


def test_erasing_leaves_the_results_and_no_trace(series, api, desk, visitor):
    first = edition(series, [Pair("Zoe i Pep", (ZOE, PEP), phone=PHONE, document=DOCUMENT), *FIELD[:1]], result=None)
    match = summaries(first)[0]
    enter(match, "nota Protesta de ZOE D'ALOS por una seña", scorer=pair_as_scorer(first.entrants.get(number=1)))
    enter(match, "resultado 2-0")
    text(visitor, first.matches.get().get_absolute_url())
    substitute(first.entrants.get(number=1), ZOE, EMPAR, "owner")
    second = edition(series, [("Zoe Alòs", NURIA), FIELD[0]], is_public=False)
    third = edition(series, FIELD[2:], drawn=True, result=None)
    record_lineups(third.matches.get(), {Side.A: [ZOE, NURIA]}, "owner")
    play_ready(third)
    fourth = edition(series, FIELD[2:], drawn=False, result=None)
    remove(add_pairs(fourth, [Pair(f"{ZOE} / Toni Roig")], "owner")[0], "owner")
    Tournament.objects.filter(pk=second.pk).update(is_archived=True)
    identities.merge(player(series, "Zoe Alòs"), zoe := player(series, ZOE))
    before = players(api, "?private=true")

    asked = desk.get(f"/series/circuit/who/players/{zoe.pk}/erase/")
    for _twice in range(2):
        assert "Anonymous 1" in press(desk, asked, "Yes, go ahead", form_id=None).text
    stored = all_that_is_stored()
    assert [word for word in ("zoe", "alos", PHONE, DOCUMENT.lower()) if word in stored] == []
    assert "Protesta de Anonymous 1 por" in text(visitor, first.matches.get().get_absolute_url())
    after = players(api, "?private=true")
    assert after.pop("Anonymous 1") | {"name": ZOE} == before.pop(ZOE)
    assert (after, list(site_differences())) == (before, [])
    with refused("erased", 409):
        identities.merge(player(series, PEP), zoe)
    with pytest.raises(DatabaseError), transaction.atomic():
        LogEntry.objects.update(line="")


def test_erasing_one_of_two_namesakes_spares_the_other(series, api):
    tournament = edition(series, [Pair("Primera", (PEP, MARIA), phone=PHONE), Pair("Segona", (PEP, ZOE), phone="611")])
    namesake = identities.split(player(series, PEP), [tournament.entrants.get(number=2).pk])
    address = f"/series/circuit/players/{namesake.pk}/erase"
    assert api("post", address).json()["code"] == "not_confirmed"
    name = api("post", f"{address}?confirm=true").json()["name"]
    assert list(tournament.entrants.values_list("players", "phone")) == [([PEP, MARIA], PHONE), ([name, ZOE], "")]
    assert erase_player(player(series, PEP), "owner") != name


def test_only_whole_names_are_scrubbed():
    scrub = Scrubber({"Ana": "X", "Iñaki Muñoz": "Y"}, spared=["Ana María"])
    assert scrub("ANA, Ana María y Mariana contra inaki munoz.") == "X, Ana María y Mariana contra Y."


@pytest.mark.parametrize(
    ("name", "players", "left"),
    [
        ("Bonet-Pons", ("Antoni Bonet", "Cati Pons"), "Anonymous 1 / Cati Pons"),
        ("A. Bonet / C. Pons", ("Antoni Bonet", "Cati Pons"), "Anonymous 1 / Cati Pons"),
        ("Toni i Cati", ("Antoni Bonet", "Cati Pons"), "Anonymous 1 / Cati Pons"),
        ("Els de Sa Pobla", ("Antoni Bonet", "Cati Pons"), "Els de Sa Pobla"),
        ("Antoni Bonet - Lluc Vidal", (), "Anonymous 1 - Lluc Vidal"),
    ],
)
def test_a_pair_that_is_called_after_them_gives_nothing_away(series, visitor, name, players, left):
    edition(series, [("Antoni Bonet", MARIA), FIELD[1]], season="2026")
    tournament = edition(series, [Pair(name, players), FIELD[1]])
    enter(tournament.matches.get(), "nota Bonet arriba tard")
    identities.set_hidden(player(series, "Antoni Bonet"), True)
    page = text(visitor, "/s/circuit/")
    assert ("Bonet" in page or "Toni" in page, name in page) == (False, name == left)
    with translation.override("en"):
        offers = ErasurePlan(find_player(player(series, "Antoni Bonet"))).offers
        erase_player(player(series, "Antoni Bonet"), "owner", [each.mention.id for each in offers])
    assert (tournament.entrants.first().name, "bonet" in all_that_is_stored()) == (left, False)


def test_an_old_question_erases_nobody_else(series, desk):
    edition(series, FIELD[:2])
    edition(series, FIELD[2:])
    asked = desk.get(f"/series/circuit/who/players/{player(series, PEP).pk}/erase/")
    identities.merge(player(series, MARIA), player(series, PEP))
    assert "has changed since" in press(desk, asked, "Yes, go ahead").text
    with refused("stale"):
        erase_player(player(series, MARIA), "owner")
    assert "anonymous" not in all_that_is_stored()


def test_hiding_outlasts_a_split_and_its_undoing(series, api):
    first, _second = edition(series), edition(series)
    identities.set_hidden(player(series, PEP), True)
    namesake = identities.split(player(series, PEP), [first.entrants.get(number=4).pk])
    assert len(players(api)) == 7
    identities.set_hidden(player(series, PEP), False)
    identities.unsplit(namesake)
    assert len(players(api)) == 7


def test_a_hidden_name_that_is_mended_stays_hidden(series, api):
    tournament = edition(series)
    identities.set_hidden(player(series, PEP), True)
    api("patch", f"/tournaments/{tournament.slug}/entrants/4", {"players": [f"{PEP} i Mas", EMPAR]})
    assert (len(players(api)), f"{PEP} i Mas" in players(api, "?private=true")) == (7, True)


def test_a_double_from_a_private_tournament_says_so(series, desk):
    edition(series)
    edition(series, [(f"{PEP} Reservat", MARIA), FIELD[1]], is_public=False)
    assert f"“{PEP} Reservat” is in private tournaments alone" in text(desk, "/series/circuit/who/")

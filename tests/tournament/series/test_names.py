"""How a series writes a name."""

import pytest

from scoring.privacy.services.erasure import erase_player
from tests.circuits import circuit, edition, player, players, ranking
from tests.forms import press
from tests.reading import crawl, text
from tournament.models import Club, Player
from tournament.rosters.roster import Pair
from tournament.series.services import identities

RIVALS = ("Blai", "Carme")


@pytest.fixture
def series(owner):
    return circuit()


def with_ximo(series, name="Ximo Peris", club="El Carme", **settings):
    return edition(series, [Pair("Els de Sempre", (name, "Ana"), club), RIVALS], **settings)


def test_a_private_spelling_is_on_no_public_page(series, api, visitor):
    with_ximo(series)
    for _twice in range(2):
        with_ximo(series, "Ximo Perís", "El Carmé", is_public=False)
    assert "Ximo Peris" in players(api, "?private=true")
    pages = "".join(crawl(visitor, series).values())
    assert ["Ximo Peris" in pages, "El Carme" in pages, "Perís" in pages, "Carmé" in pages] == [
        True,
        True,
        False,
        False,
    ]


def test_the_commonest_spelling_is_shown_and_a_correction_counts(series, api):
    with_ximo(series)
    slip = with_ximo(series, "Ximo Perís")
    assert "Ximo Perís" in players(api)  # level, and the accent took more care
    assert api("patch", f"/tournaments/{slip.slug}/entrants/1", {"players": ["Ximo Peris", "Ana"]}).status_code == 200
    assert "Ximo Peris" in players(api)
    with_ximo(series, "Ximo Perís")
    assert ranking(api)["Ximo Peris"] == (1, 300)


def test_a_player_is_renamed_and_found_by_either_name(series, api, desk):
    tournament = with_ximo(series)
    address = f"/series/circuit/who/players/{player(series, 'Ximo Peris').pk}/"
    press(desk, desk.get(address), "Rename", name="Joaquim Peris")
    with_ximo(series, "Joaquim Peris")
    assert (ranking(api)["Joaquim Peris"], tournament.entrants.first().players[0]) == ((1, 200), "Ximo Peris")
    assert "Joaquim Peris" in text(desk, "/s/circuit/players/?q=joaquim")
    page = press(desk, desk.get(address), "Rename", name="blai")
    assert ("merge them" in page.text, 'value="blai"' in page.text) == (True, True)
    press(desk, desk.get(address), "Rename", name="")
    assert ranking(api)["Ximo Peris"] == (1, 200)


def test_by_the_api(series, api):
    with_ximo(series)
    ximo, club = player(series, "Ximo Peris").pk, Club.objects.get(name="El Carme").pk
    assert api("patch", f"/series/circuit/players/{ximo}", {"name": "Ximo Perís"}).json()["name"] == "Ximo Perís"
    assert api("patch", f"/series/circuit/clubs/{club}", {"name": "Falla del Carme"}).status_code == 200
    assert ("Ximo Perís" in players(api), ranking(api, by="club")["Falla del Carme"]) == (True, (1, 100))


def test_erasing_takes_a_chosen_name_too(series, api):
    with_ximo(series)
    identities.rename(ximo := player(series, "Ximo Peris"), "Joaquim Peris")
    erase_player(ximo, "owner")
    assert "Anónimo 1" in players(api)
    assert "peris" not in str(list(Player.objects.values())).lower()

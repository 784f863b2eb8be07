"""Making a series, joining and leaving it, and who organizes what."""

import pytest
from django.test import Client

from tests.circuits import JOSE, MARIA, circuit, edition, players
from tests.factories import TournamentFactory, UserFactory
from tests.forms import press
from tests.reading import source, text
from tests.refusals import refused
from tournament.accounts.services import sharing
from tournament.models import Series, Tournament
from tournament.series.selectors.seasons import following, without_years
from tournament.series.services.series import place_in_series


def browser_of(user):
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def test_by_the_api(api, visitor):
    assert api("post", "/series", {"slug": "open", "name": "Open de Mallorca", "points": [9, 5]}).status_code == 201
    assert api("post", "/series", {"slug": "open", "name": "Otra"}).json()["code"] == "slug_taken"
    body = {"slug": "muro", "name": "Muro", "game": "truc", "series": "open", "season": "2027"}
    assert api("post", "/tournaments", body | {"series": "nada"}).json()["code"] == "no_series"
    made = api("post", "/tournaments", body).json()
    assert (made["series"], made["season"], api("get", "/series/open").json()["game"]) == ("open", "2027", "truc")
    assert api("post", "/tournaments", body | {"slug": "quito", "game": "cuarenta"}).json()["code"] == "other_game"
    assert Tournament.objects.count() == 1
    assert "Muro 2027 · Not begun" in text(visitor, "/s/open/")
    assert api("patch", "/tournaments/muro", {"season": "2028"}).json()["series"] == "open"
    assert api("patch", "/tournaments/muro", {"series": None}).json()["series"] is None
    assert "Muro" not in text(visitor, "/s/open/")


def test_an_archived_tournament_joins_and_leaves_with_nothing_lost(api, desk):
    series = circuit()
    tournament = edition(series)
    Tournament.objects.update(is_archived=True)
    before, address = players(api), f"/o/{tournament.slug}/settings/series/"
    press(desk, desk.get(address), "Save", series="")
    assert players(api) == {}
    press(desk, desk.get(f"{address}?series=circuit"), "Save")
    assert players(api) == before


def test_next_years_copy_starts_the_series_and_later_ones_join_it(desk):
    first = TournamentFactory(name="Copa d'Alaquàs 2026")
    press(desk, desk.get(f"/o/{first.slug}/settings/copy/"), "Make the copy", starts_a_series="on")
    press(desk, desk.get("/o/copa-dalaquas-2027/settings/copy/"), "Make the copy")
    series = Series.objects.get(name="Copa d'Alaquàs")
    assert sorted(series.tournaments.values_list("season", "name")) == [
        (str(year), f"Copa d'Alaquàs {year}") for year in (2026, 2027, 2028)
    ]


def test_a_lone_tournament_and_its_copy_stay_lone(desk):
    lone = TournamentFactory(drawn=False)
    press(desk, desk.get(f"/o/{lone.slug}/settings/copy/"), "Make the copy")
    assert not Series.objects.exists()
    assert "rating" not in text(desk, f"/o/{lone.slug}/stages/1/")


@pytest.mark.parametrize(
    ("given", "next_one"), [("2026-27", "2027-28"), ("Lliga 2098/99", "Lliga 2099/00"), ("40", "40")]
)
def test_years_move_on(given, next_one):
    assert following(given) == next_one
    assert without_years("2027") == "2027"


def test_a_series_organizer_has_all_of_it_and_a_guest_only_one_tournament(owner):
    series = circuit()
    muro, inca = edition(series), edition(series, [(MARIA, "Secreta Pons"), (JOSE, "Toni Roig")], is_public=False)
    partner, guest = UserFactory(), UserFactory()
    sharing.accept_invitation(sharing.invite(owner, None, series), partner)
    sharing.accept_invitation(sharing.invite(owner, muro), guest)
    pages = [f"/o/{muro.slug}/", f"/o/{inca.slug}/", "/series/circuit/", "/s/circuit/all/"]
    assert [browser_of(partner).get(page).status_code for page in pages] == [200] * 4
    assert [browser_of(guest).get(page).status_code for page in pages] == [200, 404, 404, 404]
    names = [source(browser_of(each), f"/o/{muro.slug}/known-players/") for each in (partner, guest)]
    assert [("Secreta" in each, MARIA in each) for each in names] == [(True, True), (False, True)]
    with refused("forbidden", 403):
        place_in_series(TournamentFactory(owner=guest), series, "", guest)
    for place in (None, series):
        with refused("forbidden", 403):
            place_in_series(muro, place, "1999", guest)
    client = browser_of(guest)
    press(client, client.get(f"/o/{muro.slug}/settings/copy/"), "Make the copy")
    assert (series.tournaments.count(), guest.tournaments.count()) == (2, 3)


def test_bad_points_keep_what_was_typed(desk):
    series = circuit()
    for typed in ("100 setenta", "10 70", "10 7,5 5"):
        assert f'value="{typed}"' in press(desk, desk.get("/series/circuit/"), "Save", points=typed).text
    press(desk, desk.get("/series/circuit/"), "Save", points="25, 18, 15")
    series.refresh_from_db()
    assert series.points == [25, 18, 15]


def test_deleting_it_leaves_its_tournaments(desk):
    tournament = edition(circuit())
    press(desk, press(desk, desk.get("/series/circuit/"), "Delete"), "Yes, go ahead")
    assert (Series.objects.count(), desk.get(f"/o/{tournament.slug}/").status_code) == (0, 200)

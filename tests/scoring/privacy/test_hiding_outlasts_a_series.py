"""A hidden player stays out of sight when a tournament is parted from the series that hides them."""

import pytest

from scoring.transfer.services.deletion import bring_back, delete_tournament
from scoring.transfer.services.series import export_series, import_series
from scoring.transfer.services.transfer import export_tournament, import_tournament
from tests.circuits import FIELD, MARIA, circuit, edition, player
from tests.factories import TournamentFactory, UserFactory
from tests.forms import press
from tournament.models import Tournament
from tournament.series.services.identities import set_hidden


@pytest.fixture
def series(owner):
    series = circuit()
    edition(series, slug="with-her", name="Con ella")
    edition(series, FIELD[1:], slug="without-her")
    set_hidden(player(series, MARIA), True)
    return series


def public_slugs():
    return set(Tournament.objects.filter(is_public=True).values_list("slug", flat=True))


@pytest.mark.parametrize("destination", [None, "other"])
def test_a_tournament_that_leaves_becomes_private_and_says_so(series, api, visitor, destination):
    circuit("other")
    slugs = ("with-her", "without-her")
    replies = [api("patch", f"/tournaments/{slug}", {"series": destination}).json() for slug in slugs]
    assert [(each["is_public"], len(each["notices"])) for each in replies] == [(False, 1), (True, 0)]
    assert visitor.get("/t/with-her/pairs/").status_code == 404


def test_the_page_says_so_too_and_another_season_changes_nothing(series, desk):
    press(desk, desk.get("/o/with-her/settings/series/"), "Save", season="2030")
    assert public_slugs() == {"with-her", "without-her"}
    assert "“Con ella” is now private" in press(desk, desk.get("/o/with-her/settings/series/"), "Save", series="").text


def test_deleting_the_series_asks_and_makes_it_private(series, desk):
    asked = desk.post("/series/circuit/settings/delete/")
    assert "“Con ella” becomes private" in asked.text
    press(desk, asked, "Yes, go ahead")
    assert public_slugs() == {"without-her"}


@pytest.mark.parametrize(("source", "stays_public"), [("with-her", False), ("without-her", True)])
def test_a_final_outside_the_series_that_is_given_her_pair_becomes_private(series, desk, source, stays_public):
    TournamentFactory(slug="final", game=series.tournaments.first().game, pairs=0, drawn=False)
    preview = press(desk, desk.get("/o/final/pairs/qualifiers/"), "See who they are", sources=[source], places="1-2")
    told = "is now private" in press(desk, preview, "Save").text
    assert ("final" in public_slugs(), told) == (stays_public, not stays_public)


def test_another_organizer_is_not_shown_her_name_among_the_qualifiers(series, desk):
    other = UserFactory()
    TournamentFactory(slug="final", owner=other, game=series.tournaments.first().game, pairs=0, drawn=False)
    desk.force_login(other, "django.contrib.auth.backends.ModelBackend")
    page = press(desk, desk.get("/o/final/pairs/qualifiers/"), "See who they are", others="with-her", places="1-2")
    assert (MARIA in page.text, "only its own organizers can take pairs" in page.text) == (False, True)


def test_a_copy_that_is_left_outside_the_series_is_private(series, desk):
    other = UserFactory()
    Tournament.objects.get(slug="with-her").owners.add(other)
    desk.force_login(other, "django.contrib.auth.backends.ModelBackend")
    page = press(desk, desk.get("/o/with-her/settings/copy/"), "Make the copy", name="Otra", with_pairs="on")
    assert ("“Otra” is now private" in page.text, public_slugs()) == (True, {"with-her", "without-her"})


def test_one_that_is_brought_back_after_deleting_says_that_she_was_hidden(series, owner):
    files = [delete_tournament(each, owner) for each in series.tournaments.order_by("pk")]
    assert [len(bring_back(each.name, owner).warnings) for each in files] == [1, 0]


def test_its_own_export_comes_in_as_private_and_the_series_export_as_it_was(series, visitor):
    imported = [import_tournament(export_tournament(each)).tournament for each in series.tournaments.order_by("pk")]
    assert [each.is_public for each in imported] == [False, True]
    copy = import_series(export_series(series)).series.tournaments.get(name="Con ella")
    page = visitor.get(f"/t/{copy.slug}/pairs/").text
    assert ("Hidden player" in page, MARIA in page) == (True, False)

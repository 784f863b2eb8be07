import re

import pytest
from django.test import Client

from tests.factories import TournamentFactory
from tests.reading import source

pytestmark = pytest.mark.django_db


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.content.decode())[1]


@pytest.mark.parametrize(("accepted", "shown"), [("", "ca"), ("de, *", "ca"), ("de,en;q=0.5", "en"), ("es-EC", "es")])
def test_the_browser_comes_before_the_tournaments_default(accepted, shown):
    event = TournamentFactory(language="ca")
    assert language_of(Client(headers={"Accept-Language": accepted}).get(event.get_absolute_url())) == shown


def test_the_switch_comes_before_the_browser_and_returns_to_the_page(visitor):
    address = f"/t/{TournamentFactory().slug}/now/?page=1"
    response = visitor.get(re.search(r'href="(/language/ca/[^"]*)"', source(visitor, address))[1], follow=True)
    assert response.redirect_chain == [(address, 302)]
    assert language_of(response) == "ca"


def test_the_switch_stays_on_this_site(visitor):
    assert visitor.get("/language/es/", {"next": "//elsewhere.invalid/"}).url == "/"
    assert visitor.get("/language/xx/").status_code == 404


def test_the_hall_speaks_the_tournaments_language_until_switched(visitor):
    address = f"/t/{TournamentFactory(language='ca').slug}/hall/"
    assert language_of(visitor.get(address)) == "ca"
    visitor.get("/language/es/")
    assert language_of(visitor.get(address)) == "es"


def test_a_private_tournament_does_not_lend_its_language_to_the_404():
    assert language_of(Client().get(TournamentFactory(language="ca", is_public=False).get_absolute_url())) == "es"

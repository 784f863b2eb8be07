"""A pair proposes a date, and its rival answers."""

from datetime import datetime, timedelta

from tests.factories import match_of, summaries
from tests.forms import press
from tests.reading import text
from tests.scoring.pairs.conftest import ALOS, MADRID, NANOS, PILAR
from tournament.fixtures.services.schedule import set_fixture

ACCEPT = "Accept that date"


def fixture_of(league):
    [summary] = summaries(league, pk=match_of(league, PILAR, ALOS).pk)
    return f"{summary.starts_at.astimezone(MADRID):%d/%m %H:%M}", summary.venue


def propose(phone, rival, when="2027-04-11T18:00", venue=""):
    return phone.press(rival, "Propose it", starts_at=when, venue=venue)


def test_a_date_changes_only_once_the_rival_accepts(league, phones):
    before = fixture_of(league)
    assert ACCEPT not in propose(phones[PILAR], ALOS, venue="Casal d'Alaquàs").text
    assert "Waiting for your answer" in text(phones[ALOS].client, phones[ALOS].home)
    assert fixture_of(league) == before
    assert "proposed" not in phones[ALOS].press(PILAR, ACCEPT).text
    assert fixture_of(league) == ("11/04 18:00", "Casal d'Alaquàs")


def test_a_pair_cannot_accept_its_own(league, phones):
    before = fixture_of(league)
    propose(phones[PILAR], ALOS)
    assert "Only the other pair" in phones[PILAR].press(ALOS, "Take the proposal back", action="accept").text
    assert fixture_of(league) == before


def test_what_is_accepted_is_what_was_seen(league, phones):
    before = fixture_of(league)
    propose(phones[PILAR], ALOS)
    old_page = phones[ALOS].open(PILAR)
    propose(phones[PILAR], ALOS, "2027-04-12T07:00")
    assert "answered or replaced" in press(phones[ALOS].client, old_page, ACCEPT).text
    assert fixture_of(league) == before


def test_the_secretarys_date_ends_a_proposal(league, phones):
    propose(phones[PILAR], ALOS)
    old_page = phones[ALOS].open(PILAR)
    set_fixture(match_of(league, PILAR, ALOS), datetime(2027, 4, 20, 20, tzinfo=MADRID), "", "owner")
    press(phones[ALOS].client, old_page, ACCEPT)
    assert fixture_of(league) == ("20/04 20:00", "Bar Pepe")


def test_a_declined_date_is_told_to_its_proposer(league, phones):
    before = fixture_of(league)
    propose(phones[PILAR], ALOS)
    old_page = phones[ALOS].open(PILAR)
    phones[ALOS].press(PILAR, "Decline it")
    assert "declined" in phones[PILAR].open(ALOS).text
    press(phones[ALOS].client, old_page, ACCEPT)
    assert fixture_of(league) == before


def test_a_date_that_has_passed_is_neither_proposed_nor_accepted(league, phones, clock):
    before = fixture_of(league)
    refused = propose(phones[PILAR], ALOS, "2027-03-01T18:00").text
    assert "has passed" in refused
    assert "2027-03-01T18:00" in refused
    propose(phones[PILAR], ALOS)
    old_page = phones[ALOS].open(PILAR)
    clock.shift(timedelta(days=30))
    assert "That date has passed" in press(phones[ALOS].client, old_page, ACCEPT).text
    assert fixture_of(league) == before


def test_both_pairs_are_told_of_another_match_on_that_day(league, phones):
    assert "another match" not in propose(phones[PILAR], ALOS).text
    set_fixture(match_of(league, ALOS, NANOS), datetime(2027, 4, 11, 18, tzinfo=MADRID), "", "owner")
    assert all(
        "another match on that day" in phones[one].open(other).text for one, other in ((PILAR, ALOS), (ALOS, PILAR))
    )

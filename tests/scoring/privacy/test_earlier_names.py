"""What becomes of the names that somebody had before they were corrected."""

import pytest
from django.db import transaction

from scoring.privacy.services.pending import apply_pending_erasures
from scoring.transfer.services.transfer import site_differences
from tests.circuits import FIELD, circuit, edition, player, players
from tests.exposure import all_that_is_stored
from tests.factories import TournamentFactory, enter
from tests.forms import press
from tournament.models import Erasure
from tournament.series.services import identities

NAME, SLIP, PARTNER = "Domingo Mesa", "Domigo Mesa", "Luis Gil"
PAIR, ERASING = "/tournaments/copa/entrants/1", "/tournaments/copa/entrants/1/erase"
TERMS = "Se juega el domingo, con una mesa por pareja."


def entered_as(name, **settings):
    """Returns a tournament whose series has a row for that name, which a decision refers to."""
    event = edition(circuit(), [(name, PARTNER), FIELD[0]], slug="copa", language="en", terms=TERMS, **settings)
    identities.keep_apart(player(event.series, PARTNER), player(event.series, name))
    return event


def retype(api, *names):
    for name in names:
        assert api("patch", PAIR, {"players": [name, PARTNER]}).status_code == 200


def offered(api, name=NAME):
    return {each["words"]: each["id"] for each in api("post", ERASING, {"name": name}).json()["mentions"]}


def erase(api, *ticked, name=NAME):
    reply = api("post", f"{ERASING}?confirm=true", {"name": name, "mentions": list(ticked)})
    assert reply.status_code == 200
    return reply.json()


def test_a_slip_that_was_mended_after_playing_goes_with_no_tick(owner, api, desk):
    event = entered_as(SLIP, announcement=f"Invita {SLIP}")
    identities.set_hidden(player(event.series, SLIP), True)
    retype(api, NAME)
    asked = desk.get(f"/o/copa/pairs/1/erase/?name={NAME}")
    assert f"Earlier spelling: {SLIP}" in asked.text
    press(desk, asked, "Yes, go ahead")
    event.refresh_from_db()
    assert ("domigo" in all_that_is_stored(), event.terms, event.announcement) == (False, TERMS, "Invita Anonymous 1")
    assert list(site_differences()) == []


@pytest.mark.parametrize(
    ("earlier", "has_played"), [(SLIP, False), ("Dominga Mesa", True), ("El Chato", True), (f"{NAME} Ruiz", True)]
)
def test_a_name_that_may_be_anothers_needs_one_tick_for_every_copy(owner, api, earlier, has_played):
    event = entered_as(earlier, result=None, announcement=f"Invita {earlier}, en la mesa")
    if has_played:
        enter(event.matches.get(), "resultado 2-0")
    retype(api, NAME)
    telling, shown = max({*earlier.split()} - {*NAME.split()}, key=len).lower(), earlier.replace(NAME, "Anonymous 1")
    tick = offered(api)[shown]
    assert [each["id"] for each in erase(api)["mentions"] if each["words"] == shown] == [tick]
    assert telling in all_that_is_stored()
    erase(api, tick, name="Anonymous 1")
    event.refresh_from_db()
    assert (telling in all_that_is_stored(), event.terms) == (False, TERMS)
    assert event.announcement == "Invita Anonymous 1, en la mesa"


def test_the_page_ticks_a_name_and_a_word_of_one_text_and_a_restore_does_so_again(owner, api, desk):
    event = entered_as("El Chato", announcement="Invita El Chato, o sea Mesa")
    retype(api, SLIP, NAME)
    player(event.series, NAME)  # so that no row is made and then rolled back
    with transaction.atomic():
        asked = desk.get(f"/o/copa/pairs/1/erase/?name={NAME}")
        ticks = [each.mention.id for each, *_ in asked.context["offers"] if each.mention.words in ("El Chato", "Mesa")]
        press(desk, asked, "Yes, go ahead", mention=ticks)
        record = Erasure.objects.values().get()
        transaction.set_rollback(True)
    Erasure.objects.create(**record | {"is_pending": True})
    apply_pending_erasures()
    event.refresh_from_db()
    assert event.announcement == "Invita Anonymous 1, o sea Anonymous 1"
    assert [word for word in ("chato", "domigo") if word in all_that_is_stored()] == []


def test_a_correction_that_the_trail_does_not_tell_is_found_by_its_likeness(owner, api):
    event = entered_as(SLIP)
    event.entrants.filter(number=1).update(name=f"{NAME} / {PARTNER}", players=[NAME, PARTNER])
    api("patch", PAIR, {"club": "Otro"})
    erase(api, offered(api)[SLIP])
    assert "domigo" not in all_that_is_stored()


def test_whoever_still_has_that_name_keeps_it(owner, api):
    event = entered_as(SLIP)
    other = edition(event.series, [(SLIP, "Eva Sanz"), FIELD[0]], announcement=f"Gana {SLIP}")
    retype(api, NAME)
    erase(api, offered(api)[SLIP])
    other.refresh_from_db()
    assert (other.announcement, other.entrants.first().players[0]) == (f"Gana {SLIP}", SLIP)
    assert SLIP in players(api)
    assert "Domigo" not in str([*event.events.values(), *event.sheets.values()])


def test_an_earlier_name_of_one_word_is_ticked_text_by_text(owner, api):
    event = TournamentFactory(pairs=["Rosa y Luis", "Ana y Eva"], slug="copa", language="en", terms="La sala rosa")
    api("patch", PAIR, {"name": "Domingo y Luis"})
    erase(api, offered(api, "Domingo")["Rosa"], name="Domingo")
    event.refresh_from_db()
    assert (event.terms, "Rosa" in str(event.events.get(action="player_retyped").details)) == ("La sala rosa", False)


def test_a_series_forgets_a_name_that_nothing_refers_to(owner, api):
    event = edition(circuit(), [(SLIP, PARTNER), ("Eva Snz", "Ana Ros")], slug="copa")
    identities.set_hidden(player(event.series, "Eva Snz"), True)
    partner = player(event.series, PARTNER).pk
    api("patch", PAIR, {"players": [NAME, PARTNER], "club": "La Mercé"})
    api("patch", "/tournaments/copa/entrants/2", {"players": ["Toni Roig", "Ana Ros"]})
    assert player(event.series, PARTNER).pk == partner
    assert {each.name for each in event.series.players.all()} == {NAME, PARTNER, "Eva Snz", "Toni Roig", "Ana Ros"}
    assert [each.name for each in event.series.clubs.all()] == ["La Mercé"]
    retype(api, SLIP)
    assert players(api)[SLIP]["played"] == 1


def test_the_trail_does_not_become_the_only_copy_of_a_replaced_player(owner, api):
    event = TournamentFactory(pairs=["Los Chullas", "Ana y Eva"], slug="copa")
    event.entrants.filter(number=1).update(players=["Quintín Borja", PARTNER])
    retype(api, NAME)
    assert (event.entrants.get(number=1).players[0], "borja" in all_that_is_stored()) == (NAME, False)


def test_the_page_offers_again_what_was_left_unticked(owner, api, desk):
    entered_as("El Chato")
    retype(api, NAME)
    erase(api)
    asked = desk.get("/o/copa/pairs/1/erase/?name=Anonymous 1")
    [tick] = [each.mention.id for each, *_ in asked.context["offers"] if each.mention.words == "El Chato"]
    assert "Anonymous 1" in press(desk, asked, "Yes, go ahead", mention=[tick]).text
    assert "chato" not in all_that_is_stored()

import pytest

from rules_engine.tallies import tallies_of
from tests.factories import TournamentFactory, enter, match_of, play_ready
from tests.reading import text
from tournament.core.consent import Consent

pytestmark = pytest.mark.django_db


def tallies(game, *lines):
    return tallies_of(enter(match_of(TournamentFactory(game=game), "P1"), *lines).state)


def test_cuarenta_feats_and_an_annulled_capture():
    counted = tallies(
        "cuarenta",
        *("caida B", "veo A anula", "carton 10 27", "parcial 40-30"),
        *("marcador 38-8", "caida-y-limpia A"),
    )
    assert counted["A"] == {"veo": 1, "caida-y-limpia": 1, "comeback": 12, "zapaterias": 1}
    assert counted["B"] == {"carton": 1, "best_carton": 27}


def test_a_hand_counts_as_a_truc_only_if_one_was_called():
    counted = tallies("truc", "truc A", "no-quiero B", "gana A", "piedras A truc 2", "piedras B envido 2", "abandona B")
    assert counted == {"A": {"truc": 3, "called_trucs": 2}, "B": {"envido": 1}}


def test_the_page_says_what_it_rests_on_and_forgets_voided_sheets(visitor):
    event = TournamentFactory()
    semifinal = match_of(event, "P1")
    play_ready(event, round__number=1)
    final = match_of(event, "P1", "P2")
    enter(final, "piedras A envido 2", "abandona B")
    page = text(visitor, f"/t/{event.slug}/statistics/")
    assert "rest on 1 match scored play by play, out of 3 finished" in page
    assert "Accepted or refused 1 P1 in 1 match 1" in page
    enter(semifinal, "deshacer", "resultado 0-2", consent=Consent("owner", [final.pk]))
    play_ready(event)
    page = text(visitor, f"/t/{event.slug}/statistics/")
    assert "once a match has been scored play by play" in page
    assert "P1" not in page

import pytest

from tests.factories import TournamentFactory, enter, summaries
from tests.reading import text

pytestmark = pytest.mark.django_db


def test_it_follows_the_table_and_keeps_a_result_until_there_is_play_again(visitor):
    event = TournamentFactory(tables=1)
    first, second, final = summaries(event)

    def shown():
        return text(visitor, f"/t/{event.slug}/tables/1/overlay/?lang=en")

    assert shown().endswith("Semifinal Up next P1 P4")
    enter(first, "piedras B truc 3")
    assert shown().endswith("Camas Piedras P1 0 0 P4 0 3")
    enter(first, "parcial 24-3", "parcial 24-9")
    assert shown().endswith("Up next P2 P3 Last result at this table: P1 2–0 P4")
    enter(second, "piedras A truc 1")
    assert "P1" not in shown()
    enter(second, "parcial 24-3", "parcial 24-9")
    enter(final, "resultado 1-2")
    assert shown().endswith("Final Camas Result P1 1 P2 2 Winner")


def test_an_idle_table_shows_only_its_name_and_one_that_does_not_exist_is_not_found(visitor):
    event = TournamentFactory(tables=2, drawn=False)
    assert text(visitor, f"/t/{event.slug}/tables/2/overlay/").endswith("Mesa 2 Campeonato")
    assert visitor.get(f"/t/{event.slug}/tables/3/overlay/").status_code == 404


def test_the_desk_warns_that_a_private_tournaments_overlays_cannot_be_opened(desk, visitor):
    event = TournamentFactory(tables=1, is_public=False)
    assert "a streaming program cannot open" in text(desk, f"/o/{event.slug}/overlays/")
    assert visitor.get(f"/t/{event.slug}/tables/1/overlay/").status_code == 404

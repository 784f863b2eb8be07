import re

import pytest

from tests.factories import TournamentFactory, enter, summaries
from tests.reading import source

pytestmark = pytest.mark.django_db


def slides(visitor, event):
    """One whole turn, as (kind, names shown)."""
    turn, place = [], "0"
    while not turn or place != "0":
        page = source(visitor, f"/t/{event.slug}/hall/?lang=en&slide={place}&rev=0")
        turn.append((re.search(r"slide is-(\w+)", page)[1], set(re.findall(r">(P\d+)<", page))))
        place = re.search(r'data-following="(\d+)"', page)[1]
    return turn


def test_calls_come_round_between_the_parts_of_a_long_bracket(visitor):
    event = TournamentFactory(pairs=64, tables=10)
    enter(summaries(event)[0], "envido A")
    turn = slides(visitor, event)
    urgent = ["calls", "calls", "scores"]
    assert [kind for kind, _ in turn] == [*urgent, "bracket", "bracket", "bracket", *urgent, "bracket"]
    assert len(set().union(*(names for kind, names in turn if kind == "bracket"))) == 64


@pytest.mark.parametrize("stage", [{"format": "swiss"}, {"format": "groups", "group_count": 7}])
def test_the_standings_page_through_every_pair_once(visitor, stage):
    turn = slides(visitor, TournamentFactory(pairs=30, stages=[stage]))
    shown = [name for kind, names in turn if kind == "standings" for name in names]
    assert len(shown) == len(set(shown)) == 30


def test_before_the_draw_it_shows_the_code_and_the_announcement(visitor):
    event = TournamentFactory(drawn=False, announcement="Dinner at ten")
    page = source(visitor, f"/t/{event.slug}/hall/")
    assert 'class="qr"' in page
    assert "Dinner at ten" in page

"""The places that a table's pairs gained or lost with the last round."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.reading import source
from tournament.core.cache import caches_off
from tournament.pages.public.selectors.hall.screen import Hall
from tournament.pages.public.selectors.hall.slides import Slide, SlideKind

pytestmark = pytest.mark.django_db


def table(visitor, event, page="standings/"):
    """Returns each pair's rank and its movement, by its number."""
    rows = re.findall(
        r'<tr[^>]* id="row-1-(\d+)"[^>]*><td class="figure rank">(\d+)\*?(?:<span [^>]*aria-label="(\w+) (\d+))?',
        source(visitor, f"/t/{event.slug}/{page}"),
    )
    assert rows
    return {int(pair): (int(rank), int(by or 0) * (-1 if way == "Down" else 1)) for pair, rank, way, by in rows}


def moves(*arguments):
    return {pair: move for pair, (_rank, move) in table(*arguments).items() if move}


def upset(summary):
    return "resultado 1-2" if summary.a.number < summary.b.number else "resultado 2-1"


@pytest.fixture
def league():
    return TournamentFactory(pairs=8, stages=[{"format": "groups"}])


def test_an_arrow_is_the_change_of_rank_since_the_round_before(visitor, league):
    play_ready(league, round__number=1)
    assert moves(visitor, league) == {}
    for number in (2, 3):
        before = table(visitor, league)
        for summary in summaries(league, round__number=number):
            enter(summary, upset(summary))
            now = table(visitor, league)
            assert now == {pair: (rank, before[pair][0] - rank) for pair, (rank, _move) in now.items()}
        assert min(moves(visitor, league).values()) < 0 < max(moves(visitor, league).values())
    assert table(visitor, league, "") == now


@pytest.mark.parametrize("groups", [1, 2])
def test_the_hall_shows_no_rank_before_a_result_and_then_the_same_arrows(visitor, groups):
    event = TournamentFactory(pairs=12, stages=[{"format": "groups", "group_count": groups}])

    def cells(page):
        found = re.findall(r'<td class="figure rank">(.*?)</td>', page, re.DOTALL)
        return [cell.strip() for cell in found]

    def in_the_hall():
        event.refresh_from_db()
        with translation.override("en"):
            content = Hall(event).content(Slide(1, SlideKind.STANDINGS)) | {"tournament": event}
            return cells(render_to_string("tournament/pages/public/slides/standings.html", content))

    assert in_the_hall() == cells(source(visitor, f"/t/{event.slug}/standings/")) == ["\N{EN DASH}"] * 12
    play_ready(event, round__number=1)
    play_ready(event, upset, round__number=2)
    assert in_the_hall() == cells(source(visitor, f"/t/{event.slug}/standings/"))
    assert "move up" in "".join(in_the_hall())


def test_a_correction_of_an_earlier_round_is_not_kept_from_the_cache(visitor, league):
    play_ready(league, round__number=1)
    play_ready(league, upset, round__number=2)
    before = table(visitor, league)
    first = summaries(league, round__number=1)[0]
    enter(first, "deshacer", upset(first))
    cached = table(visitor, league)
    with caches_off():
        assert cached == table(visitor, league) != before


def test_a_match_played_weeks_ahead_is_not_the_last_round(visitor, league):
    play_ready(league, round__number=1)
    enter(summaries(league, round__number=7)[0], "resultado 2-0")
    before = table(visitor, league)
    assert moves(visitor, league) == {}
    play_ready(league, upset, round__number=2)
    now = table(visitor, league)
    assert now == {pair: (rank, before[pair][0] - rank) for pair, (rank, _move) in now.items()}

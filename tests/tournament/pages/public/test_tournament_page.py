import gzip
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import TournamentFactory, enter, match_of, play_ready, summaries
from tests.reading import crawl, source, text
from tournament.core.services.lock import mark_outline_changed
from tournament.fixtures.services.schedule import postpone
from tournament.models import Stage
from tournament.stages.selectors.brackets import bracket_parts, draw_parts
from tournament.stages.services.drafts import draft
from tournament.stages.services.draws import advance
from tournament.stages.services.stages import save_stage

pytestmark = pytest.mark.django_db


def linked_matches(*pages):
    return {int(found) for page in pages for found in re.findall(r"/matches/(\d+)/", page)}


def test_live_matches_come_before_the_bracket_and_only_they_show_points(visitor):
    event = TournamentFactory(tables=1)
    enter(match_of(event, "P1"), "piedras A truc 3")
    top, bracket = source(visitor, event.get_absolute_url()).split('id="stage-1"')
    assert '<span class="points" data-counts="Piedras">3</span>' in top
    assert "Up next" in top
    assert 'class="points"' not in bracket


def test_the_podium_waits_for_the_third_place_match(visitor):
    event = TournamentFactory(stages=[{"third_place": True}])
    play_ready(event, round__number=1)
    assert 'class="champion"' not in source(visitor, event.get_absolute_url())
    play_ready(event, is_final=True)
    assert "Champions P1 Second place P2 Knockout" in text(visitor, event.get_absolute_url())
    play_ready(event)
    assert "Second place P2 Third place P3" in text(visitor, event.get_absolute_url())


def test_the_fourth_pair_is_not_said_to_be_third(visitor):
    event = TournamentFactory(stages=[{"third_place": True}])
    play_ready(event, round__number=1)
    play_ready(event)
    standings = text(visitor, f"{event.get_absolute_url()}standings/")
    assert "4 P4 2 0 0-4 Match for third place" in standings


def test_an_opening_round_of_byes_is_drawn_level_with_what_it_feeds():
    stage = TournamentFactory(pairs=37).stages.get()
    opening, second = draw_parts(stage, bracket_parts(stage))[0].columns[:2]
    played = [
        (summary, fed)
        for summary, fed in zip(opening.summaries, second.summaries, strict=True)
        if summary.state != "bye"
    ]
    assert len(played) == 5
    assert all(summary.number in (fed.a.source_number, fed.b.source_number) for summary, fed in played)
    assert len(second.unfed) == 11


@pytest.mark.parametrize(("stage", "pairs"), [({"third_place": True}, 70), ({"format": "double_elimination"}, 37)])
def test_every_match_of_a_cut_bracket_is_in_one_of_its_parts(visitor, stage, pairs):
    event = TournamentFactory(pairs=pairs, stages=[stage])
    parts = re.findall(r'href="([^"]*\?part=[^"]*)"', source(visitor, event.get_absolute_url()))
    assert len(parts) > 2
    assert linked_matches(*(source(visitor, part) for part in parts)) == {summary.id for summary in summaries(event)}


def test_a_cross_table_reads_each_result_from_its_row(visitor):
    event = TournamentFactory(pairs=3, stages=[{"format": "groups"}])
    play_ready(event)
    assert "1 P1 2-0 2-0 2 2 P2 0-2 2-0 1 3 P3 0-2 0-2 0" in text(visitor, event.get_absolute_url())


def test_the_consolation_is_shown_beside_the_main_draw(visitor):
    event = TournamentFactory(pairs=8)
    play_ready(event, round__number=1)
    save_stage(event, consolation := Stage(role="consolation"), "owner")
    draft(consolation, "owner")
    assert "Consolation" not in text(visitor, event.get_absolute_url())
    Stage.objects.filter(pk=consolation.pk).update(status="published")
    consolation.matches.update(is_draft=False)
    mark_outline_changed(event.pk)
    assert linked_matches(source(visitor, event.get_absolute_url())) == {summary.id for summary in summaries(event)}


def test_a_random_draw_states_its_seed(visitor):
    event = TournamentFactory(stages=[{"draw": "random"}])
    assert f"with the number {event.stages.get().random_seed}:" in text(visitor, event.get_absolute_url())


def test_the_calendar_lists_postponed_matches(visitor):
    event = TournamentFactory(stages=[{"format": "groups"}])
    postpone(match_of(event, "P1", "P2"), None, "owner")
    assert re.search(
        r"Postponed matches Round \d Postponed [12] P[12] [12] P[12]", text(visitor, f"/t/{event.slug}/calendar/")
    )


def test_every_page_of_a_finished_chain_of_stages_opens(visitor):
    event = TournamentFactory(pairs=5, stages=[{"format": "swiss", "swiss_rounds": 2, "advance": 5}, {}])
    for _draw in range(2):
        play_ready(event)
        advance(event, "owner")
    play_ready(event)
    assert linked_matches(*crawl(visitor, event).values()) == {summary.id for summary in summaries(event)}


@pytest.mark.parametrize("format_name", ["knockout", "groups", "swiss"])
def test_a_poll_costs_the_same_queries_and_stays_small_at_any_size(visitor, format_name):
    costs = []
    for pairs in (72, 200):
        stage = {"format": format_name, "group_count": pairs // 4 if format_name == "groups" else 1}
        event = TournamentFactory(pairs=pairs, tables=16, stages=[stage])
        pages = ("", "now/", "standings/", "pairs/64/", "calendar/", "hall/", f"matches/{summaries(event)[0].id}/")
        with CaptureQueriesContext(connection) as queries:
            replies = [source(visitor, f"/t/{event.slug}/{page}?lang=en&rev=0") for page in pages]
        assert max(len(gzip.compress(reply.encode())) for reply in replies) < 4000
        costs.append(len(queries))
    assert costs[1] == costs[0]


@pytest.mark.parametrize("query", ["page=0", "page=-1&round=²", f"page={'9' * 30}&part=x&slide=99&round=77&q=%00"])
def test_nonsense_in_an_address_falls_back_to_something_that_exists(visitor, query):
    event = TournamentFactory()
    for page in ("now/", "stages/1/", "standings/", "pairs/1/", "hall/"):
        assert "P1" in source(visitor, f"/t/{event.slug}/{page}?{query}")


def test_a_poll_keeps_the_sector_that_its_reader_has(visitor):
    event = TournamentFactory(pairs=65)
    for address in (f"/t/{event.slug}/", f"/t/{event.slug}/stages/1/"):
        assert 'data-part="1:main-1"' in source(visitor, f"{address}?rev=0")
        assert 'data-part="1:main-3"' in source(visitor, f"{address}?shown=1:main-3&rev=0")

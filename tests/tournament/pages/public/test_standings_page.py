import re

import pytest
from django.urls import reverse

from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.reading import source, text
from tournament.core.services.lock import mark_outline_changed
from tournament.rosters.roster import Pair
from tournament.stages.services.draws import advance
from tournament.stages.services.ties import settle

pytestmark = pytest.mark.django_db


def above_the_lines(page):
    return re.findall(r'<tr class="cut".*?<a [^>]*>(\w+)</a>', page, re.DOTALL)


def test_rows_give_their_reason_and_the_line_follows_the_last_qualifier(visitor):
    event = TournamentFactory(stages=[{"format": "groups", "advance": 2}, {}])
    play_ready(event)
    assert "P1 Ahead on matches won: 3 to 2" in text(visitor, f"/t/{event.slug}/standings/")
    assert above_the_lines(source(visitor, f"/t/{event.slug}/standings/")) == ["P2"]
    event.stages.get(number=1).seeds.filter(number=1).update(withdrawn=True)
    mark_outline_changed(event.pk)
    assert above_the_lines(source(visitor, f"/t/{event.slug}/standings/")) == ["P3"]


def test_runners_up_of_uneven_groups_come_with_the_method(visitor):
    groups = {"format": "groups", "group_count": 3, "advance": 1, "best_runners_up": 1}
    event = TournamentFactory(pairs=10, stages=[groups, {}])
    play_ready(event)
    runners_up = text(visitor, f"/t/{event.slug}/standings/").partition("Best runners-up")[2]
    assert "divided by the matches that the pair played" in runners_up
    assert "Ahead on matches won: 0.67 to 0.50" in runners_up


def test_a_decision_is_shown_with_its_reason(visitor):
    event = TournamentFactory(pairs=3, stages=[{"format": "groups"}])
    for summary in summaries(event):
        enter(summary, "resultado 2-0" if summary.b.number == summary.a.number % 3 + 1 else "resultado 0-2")
    settle(event.stages.get(), "decision", [3, 1, 2], "Highest card", "owner")
    page = text(visitor, f"/t/{event.slug}/standings/")
    assert "settled by the organizer (“Highest card”): 1. P3, 2. P1, 3. P2" in page
    assert "Champions P3" in page


def test_the_final_ranking_and_the_club_table(visitor):
    pairs = [Pair(f"P{number}", club="Pilar" if number % 2 else "Carme") for number in range(1, 5)]
    event = TournamentFactory(pairs=pairs, stages=[{"format": "groups", "advance": 2}, {}])
    play_ready(event)
    advance(event, "owner")
    assert "Final ranking" not in text(visitor, f"/t/{event.slug}/standings/")
    play_ready(event)
    page = text(visitor, f"/t/{event.slug}/standings/")
    assert "1 P1 Knockout · Final 2 P2 Knockout · Final 3 P3 League 4 P4 League" in page
    assert "1 Pilar Ahead on matches won: 5 to 2" in page


def test_a_long_table_is_paged_and_a_pair_is_led_to_its_page(visitor):
    event = TournamentFactory(pairs=60, stages=[{"format": "swiss"}])
    assert ">P60<" not in source(visitor, f"/t/{event.slug}/standings/")
    address = visitor.get(f"/t/{event.slug}/pairs/60/stages/1/").url
    assert f'id="{address.partition("#")[2]}"' in source(visitor, address)


def columns(visitor, event):
    head = source(visitor, f"/t/{event.slug}/standings/").partition("<thead>")[2].partition("</thead>")[0]
    return re.findall(r'class="[^"]*?(played|wins|games|points|form|reached)"', head)


def test_a_column_or_the_line_is_there_only_when_it_has_something_to_say(visitor):
    event = TournamentFactory(stages=[{"format": "groups", "advance": 2}, {}])
    assert columns(visitor, event) == []
    page = text(visitor, f"/t/{event.slug}/standings/")
    assert "double line" not in page
    assert "The first 2 pairs of a table go through." in page
    play_ready(event)
    assert columns(visitor, event) == ["played", "wins", "games", "form"]
    assert "The 2 pairs above the double line" in text(visitor, f"/t/{event.slug}/standings/")


def test_a_swiss_table_has_form_and_marks_the_figure_that_broke_a_tie(visitor):
    event = TournamentFactory(stages=[{"format": "swiss"}])
    for summary, result in zip(summaries(event), ("resultado 2-0", "resultado 2-1"), strict=True):
        enter(summary, result)
    page = source(visitor, f"/t/{event.slug}/standings/")
    assert 'class="standings by-wins"' in page
    assert re.findall(r'<abbr class="(won|lost)"', page) == ["won", "won", "lost", "lost"]
    assert re.findall(r'data-decided-by="(\w+)"', page) == ["games", "games"]


def test_the_podium_names_the_players_that_a_name_does_not(visitor):
    event = TournamentFactory(
        pairs=[Pair("Pilar A", players=("Zoe", "Pep")), Pair("Ana y Luis", players=("Ana", "Luis"))]
    )
    play_ready(event)
    page = text(visitor, f"/t/{event.slug}/standings/")
    assert "Champions Pilar A Zoe · Pep Second place Ana y Luis Knockout" in page


def test_a_row_escapes_what_people_typed_and_links_to_its_pair(visitor):
    pairs = ['<b id="x">Sol & Mar', "Luna"]
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": "groups"}])
    page, address = visitor.get(f"/t/{tournament.slug}/standings/").text, reverse("pair", args=[tournament.slug, 1])
    assert f'<a href="{address}">&lt;b id=&quot;x&quot;&gt;Sol &amp; Mar</a>' in page
    assert "<b id" not in page

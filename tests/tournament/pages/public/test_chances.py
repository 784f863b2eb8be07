"""Who is shown a match's chances, and who never is."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules_engine.chances import Chances
from scoring.pairs.services.links import make_missing_links
from scoring.sheets.services import log
from scoring.sheets.services.sheets import agree
from tests.factories import JUDGE, TournamentFactory, enter, judge_client, match_of, summaries
from tests.reading import source, text
from tests.tablets import TabletClient
from tournament.accounts.selectors import Scorer
from tournament.models import PairLink
from tournament.series.services import matches as series

pytestmark = pytest.mark.django_db

PAIRS = ["Guamán / Villavicencio", "Els Col·legues", "Los Ñaños", "María José Fernández de Córdoba y Òscar Peñaranda"]


@pytest.fixture
def match():
    """Returns a match in which side A has won the first chica."""
    match = match_of(TournamentFactory(game="cuarenta", pairs=PAIRS, tables=2), PAIRS[0])
    enter(match, "parcial 40-20")
    return match


def shown(client, match):
    """Returns the chances on the match's page, on the hall's screen, in the API and in the API's list."""
    slug = match.tournament.slug
    slides = (text(client, f"/t/{slug}/hall/?slide={slide}") for slide in range(3))
    pages = text(client, match.get_absolute_url()), next((slide for slide in slides if "to win" in slide), "")
    listed = {each["id"]: each for each in client.get(f"/api/v1/tournaments/{slug}/matches").json()}
    return [
        *([int(percent) for percent in re.findall(r"(\d+)% to win", page)] or None for page in pages),
        client.get(f"/api/v1/matches/{match.pk}").json()["chances"],
        listed[match.pk]["chances"],
    ]


@pytest.fixture(autouse=True)
def hall_in_english(visitor, settings):
    visitor.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"


def test_a_lone_tournament_shows_them_from_the_score_and_the_rules(visitor, match):
    assert shown(visitor, match) == [[75, 25]] * 4
    page = text(visitor, match.get_absolute_url())
    assert "from this score under these rules, if both pairs were equally good." in page
    assert "ratings" not in page


def test_ratings_set_where_they_start(visitor, match, monkeypatch):
    monkeypatch.setattr(series, "chances_before", lambda _tournament, live: {each.id: 0.2 for each in live})
    percent = round(100 * Chances(match.rules, 0.2).at((0, 0), (1, 0)))
    assert 20 < percent < 75
    assert shown(visitor, match) == [[percent, 100 - percent]] * 4
    assert "given the players' ratings." in text(visitor, match.get_absolute_url())
    enter(match, "deshacer", "reparto")
    assert shown(visitor, match) == [[20, 80]] * 4


def test_the_chart_has_a_step_for_each_move_of_the_score(visitor, match):
    enter(match, "caida B", "nota se fue la luz", "caida B", "deshacer", "parcial 12-40")
    chart = source(visitor, match.get_absolute_url()).partition('id="chance-chart"')[2].partition("</figure>")[0]
    assert f"Chances of winning the match: {PAIRS[0]} 50%, {PAIRS[3]} 50%" in chart
    heights = [int(y) for y in re.findall(r"[ML]\d+ (\d+)", re.search(r'side-A">\s*<path d="([^"]*)', chart)[1])]
    even, after_a_chica, after_a_caida, level = heights
    assert after_a_chica < after_a_caida < even == level


def test_nothing_is_certain_until_it_is(visitor):
    event = TournamentFactory(pairs=PAIRS[:2], tables=1, preset="liga")
    match = match_of(event)
    enter(match, "parcial 24-3", "marcador 23-0")
    assert shown(visitor, match) == [[99, 1]] * 4
    enter(match, "gana A", "gana B")
    assert shown(visitor, match) == [[100, 0]] * 4


def test_the_rules_that_the_pairs_agreed_count_everywhere(visitor):
    match = match_of(TournamentFactory(pairs=PAIRS[:2], tables=1, open_options=["envido_calls"]))
    agree(log.open_sheet(match), {"envido_calls": "0"}, "", JUDGE)
    state = enter(match, "marcador 11-2").state
    agreed, usual = (round(100 * Chances(rules).at((11, 2), (0, 0))) for rules in (state.rules, match.rules))
    assert agreed != usual
    assert shown(visitor, match) == [[agreed, 100 - agreed]] * 4


def test_only_a_match_in_play_has_them(visitor):
    match = match_of(TournamentFactory(pairs=PAIRS[:2], tables=1, players_keep_score=True))
    assert shown(visitor, match) == [None] * 4
    enter(match, "parcial 24-3", "parcial 24-20", scorer=Scorer("Els Col·legues", is_player=True))
    assert summaries(match.tournament)[0].awaits_confirmation
    assert shown(visitor, match) == [None] * 4


def test_turning_them_off_reaches_a_page_that_is_open(visitor, api, match):
    poll = f"{match.get_absolute_url()}?lang=en&rev="
    poll += visitor.get(poll + "0")["X-Revision"]
    assert api("patch", f"/tournaments/{match.tournament.slug}", {"shows_chances": False}).status_code == 200
    assert "chance" not in source(visitor, poll).lower()
    assert shown(visitor, match) == [None] * 4


def test_whoever_keeps_score_never_gets_them(api, client, monkeypatch):
    event = TournamentFactory(game="cuarenta", pairs=PAIRS, tables=2, players_keep_score=True)
    match, judge = match_of(event, PAIRS[0]), judge_client(event)
    monkeypatch.setattr(Chances, "__init__", lambda *_: pytest.fail("Worked out for a judge"))
    tablet = TabletClient(judge, f"/judge/{event.slug}/{match.pk}/")
    replies = [tablet.tap("caida A"), tablet.ask("view")]
    replies.append(api("post", f"/matches/{match.pk}/entries", {"id": "mine", "entry": "caida A"}).json())
    assert replies[-1]["score"] == [4, 0]
    replies += [source(judge, address) for address in (f"/judge/{event.slug}/", tablet.page, f"{tablet.page}log/")]
    make_missing_links(event)
    link = PairLink.objects.get(entrant__name=PAIRS[0])
    replies.append(client.get(link.get_absolute_url(), follow=True).text)
    assert PAIRS[3] in replies[-1]
    assert [reply for reply in replies if re.search(r"chances|class=.chance", str(reply))] == []


def test_the_halls_queries_do_not_grow_with_its_matches(visitor):
    event, counts = TournamentFactory(pairs=16, tables=6), []
    for playing in (summaries(event, table__number=1), summaries(event, table__number__gt=2)):
        for summary in playing:
            enter(summary, "gana A")
        address = f"/t/{event.slug}/hall/?slide=1"
        source(visitor, address)
        with CaptureQueriesContext(connection) as captured:
            assert "% to win" in text(visitor, address)
        counts.append(len(captured))
    assert counts[1] == counts[0]

import html
import re

import pytest
from django.utils import translation

from tests.factories import TournamentFactory, enter, play_ready, summaries
from tests.reading import source
from tournament.event.services import set_picture
from tournament.pages.public.selectors.draws import DrawChoice, part_with, shown_draw
from tournament.stages.services.drafts import draft
from tournament.stages.services.draws import publish

pytestmark = pytest.mark.django_db


class Shown:
    def __init__(self, visitor, event, slide=""):
        self.page = source(visitor, f"/t/{event.slug}/hall/?lang=en&slide={slide}&rev=0")
        self.kind = re.search(r"slide is-(\w+)", self.page)[1]
        self.address, self.following = re.search(r'data-slide="(.+?)" data-following="(.+?)"', self.page).groups()
        self.title = " ".join(html.unescape(re.search(r"<h2>([^<]*)", self.page)[1]).split())
        self.names = re.findall(r'class="name">(P\d+)', self.page)
        self.numbers = [int(number) for number in re.findall(r"No\. (\d+)", self.page)]


def slides(visitor, event, kind=None):
    """Returns the slides of one whole turn."""
    turn = [Shown(visitor, event)]
    while turn[-1].following != turn[0].address:
        turn.append(Shown(visitor, event, turn[-1].following))
        assert len(turn) < 50
    return [each for each in turn if kind in (None, each.kind)]


def test_calls_come_round_between_the_parts_of_a_long_bracket(visitor):
    event = TournamentFactory(pairs=64, tables=10)
    enter(summaries(event)[0], "envido A")
    turn = slides(visitor, event)
    urgent = ["calls", "calls", "scores"]
    assert [each.kind for each in turn] == [*urgent, "bracket", "bracket", "bracket", *urgent, "bracket"]
    assert len({name for each in turn if each.kind == "bracket" for name in each.names}) == 64
    assert [Shown(visitor, event, place).address for place in (2, 99)] == [turn[2].address, turn[0].address]


@pytest.mark.parametrize("stage", [{"format": "swiss"}, {"format": "groups", "group_count": 7}])
def test_the_standings_page_through_every_pair_once(visitor, stage):
    turn = slides(visitor, TournamentFactory(pairs=30, stages=[stage]), "standings")
    shown = [name for each in turn for name in each.names]
    assert len(shown) == len(set(shown)) == 30


def test_matches_are_shared_evenly_between_slides(visitor):
    event = TournamentFactory(pairs=18, tables=9, stages=[{"format": "swiss"}])
    for summary in summaries(event):
        enter(summary, "envido A")
    assert [len(each.numbers) for each in slides(visitor, event, "scores")] == [5, 4]


def test_a_knockout_has_standings_once_a_match_is_over(visitor):
    event = TournamentFactory()
    assert slides(visitor, event, "standings") == []
    play_ready(event)
    podium, bracket, standings, closing = slides(visitor, event)
    assert (closing.kind, re.findall(r"<strong>(P\d)", closing.page)) == ("champions", ["P1"])
    assert (podium.kind, bracket.numbers, standings.names) == ("podium", [1, 2, 3], ["P1", "P2", "P3", "P4"])
    assert "Semifinal" in standings.page


def test_the_best_runners_up_follow_the_groups_and_an_adjustment_gives_its_reason(visitor, api):
    groups = {"format": "groups", "group_count": 3, "advance": 1, "best_runners_up": 1}
    event = TournamentFactory(pairs=9, stages=[groups, {}])
    play_ready(event)
    fine = {"entrant": 4, "figure": "wins", "amount": -1, "reason": "Came late"}
    assert api("post", f"/tournaments/{event.slug}/stages/1/adjustments", fine).status_code < 300
    standings, best = slides(visitor, event)
    assert "Came late" in standings.page
    assert best.title == "Groups · Best runners-up"
    assert (len(best.names), best.names[-1]) == (3, "P4")


@pytest.mark.parametrize("pairs", [2, 3, 4])
def test_a_double_elimination_ends_on_its_grand_final(visitor, pairs):
    event = TournamentFactory(pairs=pairs, stages=[{"format": "double_elimination"}])
    play_ready(event)
    [final] = slides(visitor, event, "bracket")
    assert final.title.endswith("Grand final")
    assert final.numbers[-1] == summaries(event)[-1].shown_number


@pytest.mark.parametrize(("pairs", "format_name"), [(32, "knockout"), (128, "knockout"), (64, "double_elimination")])
def test_its_sectors_are_the_phones_and_it_shows_the_numbers_that_it_cites(visitor, pairs, format_name):
    event = TournamentFactory(pairs=pairs, stages=[{"format": format_name}])
    stage = event.stages.get()
    translation.activate("en")
    name = str(stage)
    on_a_phone = {part.key: part.title for part in shown_draw(stage, [stage], DrawChoice()).part_choices}
    for shown in slides(visitor, event, "bracket"):
        sector = on_a_phone.get(part_with(stage, shown.numbers[0]))
        assert shown.title == " · ".join(filter(None, [name, sector]))
        cited = {int(number) for number in re.findall(r"Winner of no\. (\d+)", shown.page)}
        assert set() < cited <= set(shown.numbers)


def test_a_paused_slide_stays_when_others_or_itself_leave_the_turn(visitor):
    event = TournamentFactory(pairs=32, tables=1)
    enter(summaries(event)[0], "envido A")
    _calls, scores, upper, lower = slides(visitor, event)
    for summary in summaries(event)[:8]:
        enter(summary, "decide A por tiempo")
    assert scores.address not in [each.address for each in slides(visitor, event)]
    assert Shown(visitor, event, lower.address).numbers == lower.numbers
    held = Shown(visitor, event, scores.address)
    assert (held.address, held.following) == (scores.address, upper.address)
    assert "No match is being played right now." in held.page
    play_ready(event)
    assert Shown(visitor, event, upper.address).numbers == upper.numbers


@pytest.mark.parametrize(
    "slide", ["bracket-1-9-0-0-0", "bracket-1-0-9-9-0", "standings-7-0-0-0-0", "podium-0-0-0-0-0", "x-1"]
)
def test_a_slide_that_cannot_be_gives_way_to_the_first(visitor, slide):
    assert Shown(visitor, TournamentFactory(), slide).kind == "calls"


def test_before_the_draw_it_shows_the_code_and_the_announcement(visitor):
    event = TournamentFactory(drawn=False, announcement="Dinner at ten")
    page = source(visitor, f"/t/{event.slug}/hall/")
    assert 'class="qr"' in page
    assert "Dinner at ten" in page


DRAW = "draw-0-0-0-0-0"


@pytest.mark.parametrize(
    "stage",
    [
        {},
        {"format": "groups", "group_count": 5},
        {"format": "groups"},
        {"format": "swiss"},
        {"format": "double_elimination"},
    ],
)
def test_the_draw_brings_out_each_pair_once_and_none_early_and_then_the_turn_goes_on(visitor, stage):
    event, out = TournamentFactory(pairs=19, stages=[stage]), []
    shown = Shown(visitor, event, DRAW)
    while shown.kind == "draw":
        out += re.findall(r"<strong>(P\d+)", shown.page)
        assert shown.names[-1] == out[-1]
        assert shown.names == out[-len(shown.names) :]
        shown = Shown(visitor, event, shown.following)
    assert sorted(out) == sorted(f"P{number}" for number in range(1, 20))
    assert shown.address == Shown(visitor, event).address


def test_the_draw_says_where_each_pair_goes_and_waits_for_the_next_one(visitor, api):
    event = TournamentFactory(pairs=6, stages=[{"format": "groups", "group_count": 2}, {}])
    assert 'class="goes-to">Group B<' in Shown(visitor, event, "draw-0-0-0-3-0").page
    play_ready(event)
    waiting = Shown(visitor, event, DRAW)
    assert (waiting.names, waiting.following) == ([], DRAW)
    api("post", f"/tournaments/{event.slug}/advance")
    first = summaries(event, stage__number=2)[0]
    shown = Shown(visitor, event, "draw-0-0-0-1-0")
    assert (shown.names, 'class="goes-to">Match 1<' in shown.page) == ([first.a.name, first.b.name], True)


def test_every_sponsor_is_on_a_slide_of_sponsors(visitor):
    event, names = TournamentFactory(drawn=False), [f"Bar {letter}" for letter in "ABCDEFG"]
    for name in names:
        set_picture(event, "sponsor", name, None, "owner")
    welcome, *sponsors = slides(visitor, event)
    assert welcome.kind == "welcome"
    assert [re.findall(r"<strong>(Bar .)", each.page) for each in sponsors] == [names[:4], names[4:]]


def test_the_final_ranking_replaces_a_knockouts_table_that_a_consolation_refines(visitor):
    event = TournamentFactory(pairs=8, stages=[{}, {"role": "consolation"}])
    play_ready(event)
    draft(consolation := event.stages.get(number=2), "owner")
    publish(consolation, "owner")
    play_ready(event, lambda _summary: "resultado 0-2")
    [ranking], row = slides(visitor, event, "ranking"), r'(?s)rank">(\d+)<.*?>(P\d)'
    public = source(visitor, f"/t/{event.slug}/standings/?table=ranking")
    assert re.findall(row, ranking.page) == re.findall(row, public)
    assert [rank for rank, _name in re.findall(row, ranking.page)] == [*"12335677"]
    assert ("Consolation: place 1" in ranking.page, slides(visitor, event, "standings")) == (True, [])

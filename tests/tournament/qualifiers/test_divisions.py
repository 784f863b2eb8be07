"""Promotion and relegation."""

import pytest

from scoring.transfer.exports.reading import read_export
from scoring.transfer.services.staging import store
from scoring.transfer.services.transfer import export_tournament
from tests.factories import summaries
from tests.journeys.steps import beats
from tests.qualifiers import fates, town
from tournament.entrants.services.entrants import add_pairs
from tournament.entrants.services.groups import move_pairs, play_in_named_groups, rename_group
from tournament.models import Seed
from tournament.rosters.roster import Pair
from tournament.stages.services.drafts import draft
from tournament.stages.services.draws import advance

PRIMERA, SEGONA = ["Alcúdia", "Artà", "Búger"], ["Calvià", "Deià", "Llubí"]
SEASON = [
    {"tournament": "lliga", "group": group, "places": places, "into": into}
    for group, places, into in (
        ("Primera", [1, 2], "Primera"),
        ("Primera", [-1], "Segona"),
        ("segona", [1], "Primera"),
        (2, [2, 3], "Segona"),
    )
]
NEXT_YEAR = {"Primera": {"Alcúdia", "Artà", "Calvià"}, "Segona": {"Búger", "Deià", "Llubí"}}


@pytest.fixture
def league(owner):
    pairs = [Pair(name, group="Primera" if name in PRIMERA else "Segona") for name in PRIMERA + SEGONA]
    return town("lliga", pairs, stages=[{"format": "groups", "draw": "given"}])


def divisions(tournament):
    found = {}
    for name, group in tournament.entrants.filter(withdrawn=False).values_list("name", "group"):
        found.setdefault(group, set()).add(name)
    return found


def test_pairs_go_up_and_down(league, final, bring):
    bring(*SEASON)
    assert divisions(final) == NEXT_YEAR


def test_a_copy_that_has_last_years_pairs_moves_them(league, final, bring):
    add_pairs(final, [Pair(each.name, group=each.group) for each in league.entrants.all()], "owner")
    bring(SEASON[1], SEASON[2])
    assert divisions(final) == NEXT_YEAR


def test_when_the_promoted_pair_declines_the_next_goes_up(league, final, bring):
    bring(*SEASON)
    bring({"tournament": "lliga", "declined": [4]})
    assert divisions(final) == {"Primera": {"Alcúdia", "Artà", "Deià"}, "Segona": {"Búger", "Llubí"}}


def test_a_correction_after_the_draw_swaps_two_pairs_seats(league, final, bring):
    bring(*SEASON)
    play_in_named_groups(final, "owner")
    advance(final, "owner")
    assert bring({"tournament": "lliga", "declined": [4]})["code"] == "already_drawn"
    beats(league, "Deià", "Calvià")
    bring({"tournament": "lliga", "follow": True})
    assert divisions(final)["Primera"] == {"Alcúdia", "Artà", "Deià"}
    assert {seat.name for each in summaries(final, group__name="Primera") for seat in each.seats} == {
        "Alcúdia",
        "Artà",
        "Deià",
    }


@pytest.fixture
def copied(league, final, bring):
    """Returns a season with last year's pairs, one of them promoted and one relegated."""
    add_pairs(final, [Pair(each.name, group=each.group) for each in league.entrants.all()], "owner")
    play_in_named_groups(final, "owner")
    bring(SEASON[1], SEASON[2])
    return final


def seated(tournament):
    seeds = Seed.objects.filter(stage__tournament=tournament).values_list("group__name", "entrant__name")
    return {group: {name for own, name in seeds if own == group} for group, _name in seeds}


DEIA_GOES_UP = {"Primera": {"Alcúdia", "Artà", "Deià"}, "Segona": {"Búger", "Calvià", "Llubí"}}
LAST_YEAR = {"Primera": set(PRIMERA), "Segona": set(SEGONA)}


@pytest.mark.parametrize("draw", ["none", "draft", "published"])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"declined": [4]}, DEIA_GOES_UP),
        ({"follow": True}, DEIA_GOES_UP),
        ({"declined": [3]}, {"Primera": {"Alcúdia", "Búger", "Calvià"}, "Segona": {"Artà", "Deià", "Llubí"}}),
        ({"take_back": True}, LAST_YEAR),
    ],
)
def test_a_pair_that_loses_its_place_goes_back_to_its_group(league, copied, bring, draw, change, expected):
    if draw == "draft":
        draft(copied.stages.get(), "owner")
    elif draw == "published":
        advance(copied, "owner")
    if "follow" in change:
        beats(league, "Deià", "Calvià")
    for _twice in range(2):
        reply = bring({"tournament": "lliga", **change})
        assert divisions(copied) == expected, reply
    assert seated(copied) == ({} if draw == "none" else expected)


def test_one_that_comes_after_all_goes_up_again(copied, bring):
    advance(copied, "owner")
    assert ("Calvià", "goes_back") in fates(bring({"tournament": "lliga", "declined": [4]}))
    bring({"tournament": "lliga", "accepted": [4]})
    assert divisions(copied) == seated(copied) == NEXT_YEAR


def test_it_goes_back_to_a_group_that_was_renamed(copied, bring):
    rename_group(copied, "Segona", "Plata", "owner")
    rename_group(copied, "Primera", "Or", "owner")
    bring({"tournament": "lliga", "declined": [4]})
    assert divisions(copied) == dict(zip(("Or", "Plata"), DEIA_GOES_UP.values(), strict=True))


def test_one_that_an_earlier_version_promoted_goes_back_to_where_it_played(copied, bring):
    row = copied.sources.get()
    assert [link.pop("moved_from") for link in row.entered] == ["Segona", "Primera"]
    row.save()
    bring({"tournament": "lliga", "declined": [4]})
    assert divisions(copied) == DEIA_GOES_UP


def test_one_that_was_moved_by_hand_since_stays_there(copied, bring):
    move_pairs(copied, [4], "Veterans", "owner")
    assert ("Calvià", "stays") in fates(bring({"tournament": "lliga", "declined": [4]}))
    assert divisions(copied)["Veterans"] == {"Calvià"}


def test_it_goes_back_from_a_place_with_a_group_to_one_with_none(league, copied, bring):
    bring({"tournament": "lliga", "group": "Segona", "places": [2, 3]})
    beats(league, "Deià", "Calvià")
    bring({"tournament": "lliga", "follow": True})
    assert divisions(copied) == DEIA_GOES_UP


def test_where_it_came_from_is_exported(copied, owner):
    imported = store(read_export(export_tournament(copied)), owner, lambda _share: None)
    assert [link["moved_from"] for link in imported.sources.get().entered] == ["Segona", "Primera"]

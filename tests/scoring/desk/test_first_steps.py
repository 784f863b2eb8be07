"""What a newcomer is told, from the list of pairs to a league's dates."""

import re

import pytest

from tests.factories import TournamentFactory
from tests.forms import press
from tests.reading import text

NAMES = "\n".join(f"Els Col·legues {number}" for number in range(1, 9))


@pytest.mark.parametrize(
    ("ticks", "draw", "said"),
    [({}, "random", "Drawn by lot, with no favourites"), ({"favourites": "on"}, "seeded", "drawn: Favourites apart")],
)
def test_a_pasted_list_is_drawn_as_its_page_says(desk, ticks, draw, said):
    tournament = TournamentFactory(slug="copa", pairs=0, drawn=False, stages=[{"draw": "random"}])
    preview = press(desk, desk.get("/o/copa/pairs/list/"), "See the preview", text=NAMES)
    assert 'name="favourites"' in preview.text
    draft = press(desk, preview, "That is everybody: make the draw", **ticks)
    assert (tournament.stages.get().draw, said in draft.text) == (draw, True)


def test_keeping_a_format_keeps_its_draft_and_changing_it_says_what_was_lost(desk):
    tournament = TournamentFactory(slug="copa", pairs=8, drawn=False)
    press(desk, desk.get("/o/copa/"), "Make the draw")
    assert text(desk, "/o/copa/stages/adviser/").count("Keep this format") == 1
    desk.post("/o/copa/stages/adviser/", {"shape": "knockout"})
    assert tournament.stages.get().is_drawn
    changed = desk.post("/o/copa/stages/adviser/", {"shape": "knockout_consolation"}, follow=True)
    assert "The draft of the old format was discarded" in changed.text
    assert tournament.stages.get(role="consolation").draw == "random"


def test_a_league_too_long_for_a_night_is_led_to_its_dates(desk):
    tournament = TournamentFactory(slug="copa", pairs=8, drawn=False, tables=0)
    assert "7 matches, over several days or weeks" in text(desk, "/o/copa/stages/adviser/")
    desk.post("/o/copa/stages/adviser/", {"shape": "league"})
    press(desk, press(desk, desk.get("/o/copa/"), "Make the draw"), "Publish the draw")
    dating, _who_scores = desk.get("/o/copa/").context["prompts"]
    assert (dating.main.label, tournament.tables.count()) == ("Generate the season", 0)
    tournament.stages.get().rounds.update(starts_at=tournament.created_at)
    assert "Give the league its dates" not in text(desk, "/o/copa/")


def test_a_cross_table_shows_each_pairs_own_number(visitor):
    TournamentFactory(slug="copa", pairs=8, stages=[{"format": "groups", "group_count": 2}])
    heads = re.findall(r'class="cross">.*?</thead>', visitor.get("/t/copa/stages/1/").text, re.DOTALL)
    assert sorted(re.findall(r'class="emblem[^>]*>(\d+)<', "".join(heads))) == list("12345678")


def test_a_league_that_fits_a_night_is_offered_dates_too(desk):
    TournamentFactory(slug="copa", pairs=6, tables=3, stages=[{"format": "groups"}], scored_by="desk")
    assert "Over several weeks? Give it dates" in text(desk, "/o/copa/")


def test_a_word_in_place_of_a_result_is_answered_with_how_to_type_one(desk):
    match = TournamentFactory(slug="copa", pairs=2).matches.get()
    answer = press(desk, desk.get("/o/copa/matches/"), "Save the typed results", **{f"result-{match.pk}": "hola"})
    assert ("won, as “2-1”" in answer.text, "resultado" in answer.text.partition('role="alert"')[2][:300]) == (
        True,
        False,
    )

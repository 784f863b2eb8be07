import pytest

from tournament.formats.adviser import Shape, advise, cut_to_fit
from tournament.formats.swiss import most_rounds


def figures(*arguments):
    return {advice.shape: (advice.matches, advice.fewest, advice.sittings) for advice in advise(*arguments)}


def test_eight_pairs_with_a_table_for_every_match():
    assert figures(8, 4, 30, 3) == {
        Shape.KNOCKOUT: (7, 1, 3),
        Shape.KNOCKOUT_CONSOLATION: (10, 2, 3),
        Shape.DOUBLE_ELIMINATION: (15, 2, 7),
        Shape.LIVES: (15, 2, 6),
        Shape.LEAGUE: (28, 7, 7),
        Shape.GROUPS_KNOCKOUT: (15, 3, 5),
        Shape.SWISS: (12, 3, 3),
        Shape.SWISS_KNOCKOUT: (15, 3, 5),
    }


def test_a_hall_evening_has_time_for_a_knockout_but_not_for_groups():
    advice = {each.shape: each for each in advise(37, 8, 40, 5)}
    knockout, groups = advice[Shape.KNOCKOUT], advice[Shape.GROUPS_KNOCKOUT]
    assert (knockout.matches, knockout.sittings, knockout.minutes, knockout.fits) == (36, 7, 280, True)
    assert advice[Shape.KNOCKOUT_CONSOLATION].matches == 36 + 20
    assert (groups.matches, groups.fits) == (58 + 17, False)
    assert groups.stages == [{"format": "groups", "groups": 9, "advance": 2}, {"format": "knockout"}]
    assert Shape.LEAGUE not in advice


def test_two_pairs_just_play_a_match():
    assert figures(2, 3, 30, 1) == {Shape.KNOCKOUT: (1, 1, 1)}


@pytest.mark.parametrize("pairs", range(3, 20))
def test_one_table_takes_a_sitting_for_each_match(pairs):
    for advice in advise(pairs, 1, 30, 4):
        assert advice.sittings == advice.matches
        assert advice.stages[0].get("rounds", 0) <= most_rounds(pairs)


def test_advice_needs_a_table():
    with pytest.raises(ValueError, match="a table"):
        advise(8, 0, 30, 4)


def fitted(pairs, tables, hours, minutes=40, games_to_win=2):
    return cut_to_fit(advise(pairs, tables, minutes, hours), pairs, tables, hours, games_to_win)


def test_35_pairs_fit_three_hours_with_one_game_and_a_clock():
    assert not any(each.fits for each in advise(35, 17, 40, 3))
    advice = fitted(35, 17, 3)
    assert advice.stages == [{"format": "swiss", "rounds": 6, "minutes": 20, "options": {"games_to_win": "1"}}]
    assert (advice.fewest, advice.minutes) == (5, 150)


def test_a_match_keeps_its_length_where_a_clock_is_enough_and_rounds_go_where_tables_are_few():
    assert fitted(35, 17, 3.5).stages == [{"format": "swiss", "rounds": 6, "minutes": 30}]
    assert fitted(35, 12, 3).stages[0]["rounds"] == 4


def test_nothing_is_cut_where_all_fits_or_nothing_can():
    assert (fitted(8, 4, 10), fitted(200, 2, 1), fitted(2, 1, 1)) == (None, None, None)


@pytest.mark.parametrize("pairs", range(2, 70, 3))
def test_what_is_cut_to_fit_does_fit(pairs):
    found = [(advice, hours) for hours in (0.5, 2, 3, 5) if (advice := fitted(pairs, max(1, pairs // 3), hours))]
    assert found
    assert all(advice.sittings * (advice.time_limit + 5) <= hours * 60 for advice, hours in found)


def test_a_league_is_counted_in_the_groups_that_its_list_gives():
    [league] = (each for each in advise(10, 4, 40, 4, groups=[5, 5]) if each.shape is Shape.LEAGUE)
    assert (league.matches, league.fewest, league.sittings) == (20, 4, 5)

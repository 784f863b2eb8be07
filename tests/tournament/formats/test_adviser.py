import pytest

from tournament.formats.adviser import Shape, advise
from tournament.formats.swiss import most_rounds


def figures(*arguments):
    return {advice.shape: (advice.matches, advice.fewest, advice.sittings) for advice in advise(*arguments)}


def test_eight_pairs_with_a_table_for_every_match():
    assert figures(8, 4, 30, 3) == {
        Shape.KNOCKOUT: (7, 1, 3),
        Shape.KNOCKOUT_CONSOLATION: (10, 2, 3),
        Shape.DOUBLE_ELIMINATION: (15, 2, 7),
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

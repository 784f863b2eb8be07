import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from tournament.formats.draw import Draw, bracket_clashes, draw_bracket, draw_groups, draw_order, draw_qualifiers
from tournament.formats.groups import snake
from tournament.formats.qualifiers import Qualifier
from tournament.formats.seeding import bracket_order


def pairs(size):
    return list(range(1, size + 1))


def club_of(*members):
    return dict.fromkeys(members, "El Pilar")


def meeting_round(draw, first, second):
    lines = bracket_order(2 ** (len(draw.order) - 1).bit_length())
    a, b = (lines.index(draw.order.index(entrant) + 1) for entrant in (first, second))
    return (a ^ b).bit_length()


def earliest_meeting(draw, members):
    return min(meeting_round(draw, *pair) for pair in combinations(members, 2))


def qualifiers(groups, places, chance):
    """Returns the groups' qualifiers, numbered so that entrant 32 came second in group 3."""
    return [
        Qualifier(10 * group + place, group, place)
        for place in pairs(places)
        for group in chance.sample(pairs(groups), groups)
    ]


def test_a_seeded_bracket_keeps_its_seeds_and_counts_its_clashes():
    assert draw_bracket(pairs(4), club_of(1, 4)) == Draw((1, 2, 3, 4), 1)


def test_a_random_seed_repeats_its_draw():
    assert draw_order(pairs(7), seeded=2, random_seed=7) == [1, 2, 6, 4, 3, 7, 5]
    assert draw_bracket(pairs(5), {}, seeded=0, random_seed=7).order == (4, 2, 1, 5, 3)


def test_having_no_club_makes_no_clubmates():
    assert bracket_clashes(pairs(4), dict.fromkeys(pairs(4), "")) == 0


def test_two_byes_that_meet_are_a_first_match():
    assert bracket_clashes(pairs(5), club_of(2, 3)) == 1


@pytest.mark.parametrize("random_seed", range(20))
class TestAnyRandomSeed:
    def test_four_of_a_club_among_sixteen_get_a_quarter_each(self, random_seed):
        draw = draw_bracket(pairs(16), club_of(1, 2, 3, 4), seeded=0, random_seed=random_seed)
        assert (earliest_meeting(draw, pairs(4)), sorted(draw.order)) == (3, pairs(16))

    def test_five_of_a_club_among_eight_make_one_club_match(self, random_seed):
        assert draw_bracket(pairs(8), club_of(*pairs(5)), seeded=0, random_seed=random_seed).clashes == 1

    def test_byes_are_used_to_part_clubmates(self, random_seed):
        assert draw_bracket(pairs(5), club_of(1, 2, 3), seeded=0, random_seed=random_seed).clashes == 0

    def test_seeds_stay_and_their_clubmates_go_to_the_other_half(self, random_seed):
        clubs = {1: "a", 9: "a", 2: "b", 10: "b"}
        draw = draw_bracket(pairs(13), clubs, seeded=4, random_seed=random_seed)
        assert (draw.order[:4], meeting_round(draw, 1, 9), meeting_round(draw, 2, 10)) == ((1, 2, 3, 4), 4, 4)

    @pytest.mark.parametrize("groups", [2, 3, 4, 6, 8])
    def test_two_from_a_group_meet_only_in_the_final(self, random_seed, groups):
        field = qualifiers(groups, 2, random.Random(random_seed))
        draw = draw_qualifiers(field, {})
        assert draw.order[:groups] == tuple(each.entrant for each in field[:groups])
        final = (2 * groups - 1).bit_length()
        assert {meeting_round(draw, 10 * group + 1, 10 * group + 2) for group in pairs(groups)} == {final}

    def test_four_from_a_group_get_a_quarter_each(self, random_seed):
        chance = random.Random(random_seed)
        field = qualifiers(4, 4, chance)
        draw = draw_qualifiers(field, {each.entrant: chance.choice("abc") for each in field})
        assert {earliest_meeting(draw, [10 * group + place for place in pairs(4)]) for group in pairs(4)} == {3}

    def test_random_groups_share_out_every_club(self, random_seed):
        chance = random.Random(random_seed)
        clubs = {entrant: chance.choice("abcdef") for entrant in pairs(23)}
        order = draw_groups(pairs(23), clubs, 5, seeded=0, random_seed=random_seed).order
        counts = [Counter(clubs[order[seed - 1]] for seed in seeds) for seeds in snake(23, 5)]
        for club in "abcdef":
            assert max(count[club] for count in counts) - min(count[club] for count in counts) <= 1


def test_seeded_groups_part_clubmates_within_a_row_of_the_snake():
    assert draw_groups(pairs(6), club_of(1, 4), 2) == Draw((1, 2, 4, 3, 5, 6), 0)


def test_a_league_counts_its_club_matches():
    assert draw_groups(pairs(4), club_of(1, 2, 3), 1) == Draw((1, 2, 3, 4), 3)


def test_qualifiers_avoid_a_clubmate_where_their_groups_allow():
    field = [Qualifier(10 * group + place, group, place) for place in (1, 2) for group in pairs(4)]
    plain = draw_qualifiers(field, {})
    draw = draw_qualifiers(field, club_of(plain.order[0], plain.order[-1]))
    assert (draw.clashes, draw.group_clashes) == (0, 0)
    assert {meeting_round(draw, 10 * group + 1, 10 * group + 2) for group in pairs(4)} == {3}


def test_a_second_stage_of_groups_parts_group_mates():
    assert draw_qualifiers(qualifiers(4, 2, random.Random(3)), {}, groups=2).group_clashes == 0


@pytest.mark.parametrize(("groups", "best"), [(3, 1), (5, 3), (6, 2), (7, 1), (5, 1), (13, 3)])
def test_no_best_runner_up_begins_against_its_groups_winner(groups, best):
    winners = [Qualifier(group, group, 1) for group in pairs(groups)]
    byes = 2 ** (groups + best - 1).bit_length() - groups - best
    for origins in permutations(pairs(min(groups, 5)), best):
        draw = draw_qualifiers([*winners, *(Qualifier(100 + group, group, 2) for group in origins)], {})
        assert (draw.group_clashes, sorted(draw.order[:byes])) == (0, pairs(byes))


def test_the_winner_changes_with_the_nearest_seed():
    field = [Qualifier(1, 1, 1), Qualifier(2, 2, 1), Qualifier(3, 3, 1), Qualifier(4, 1, 2)]
    assert draw_qualifiers(field, {}).order == (2, 1, 3, 4)

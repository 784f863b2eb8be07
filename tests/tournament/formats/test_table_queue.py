from tournament.formats.table_queue import Playable, assign_tables


def stage_of(stage, matches):
    return [Playable(stage, 1, index + 1, (100 * stage + 2 * index, 100 * stage + 2 * index + 1)) for index in matches]


def test_the_earliest_match_goes_to_the_table_that_came_free():
    later, earlier = Playable(1, 2, 3, (1, 2)), Playable(1, 1, 9, (3, 4))
    assert assign_tables([later, earlier], (), [5]) == {5: earlier}


def test_no_pair_is_called_to_two_tables():
    matches = [Playable(1, 1, 1, (1, 2)), Playable(1, 2, 2, (1, 3)), Playable(2, 1, 1, (2, 4))]
    assert assign_tables(matches, (), [1, 2, 3]) == {1: matches[0]}


def test_a_later_match_takes_the_table_rather_than_leave_it_idle():
    matches = [Playable(1, 1, 1, (1, 2)), Playable(1, 3, 7, (3, 4))]
    assert assign_tables(matches, {2}, [4, 6]) == {4: matches[1]}


def test_stages_that_run_at_once_share_the_tables():
    playable = stage_of(1, range(8)) + stage_of(2, range(8))
    assert [match.stage for match in assign_tables(playable, (), range(4)).values()] == [1, 2, 1, 2]
    assert [match.stage for match in assign_tables(playable, (), range(4), {1: 3}).values()] == [2, 2, 2, 1]


def test_a_stage_leaves_the_tables_that_it_cannot_use():
    calls = assign_tables(stage_of(1, range(8)) + stage_of(2, range(1)), (), range(4))
    assert [match.stage for match in calls.values()] == [1, 2, 1, 1]

from fractions import Fraction

from tournament.formats.clubs import club_table
from tournament.formats.qualifiers import Qualifier, Tie, qualify
from tournament.formats.ranking import Role, StageRanks, final_ranking
from tournament.formats.standings import Reason, draw_lots, standings
from tournament.formats.tiebreaks import PLAY_ALL_TIEBREAKS, SWISS_TIEBREAKS, Record, Result, Tiebreak, walkover


def beat(winner, loser, games=(2, 0), points=(0, 0)):
    return Result(winner, loser, winner, games, points)


def in_order(*entrants, games=(2, 0)):
    """Returns the standings of a group in which each pair beat all those after it."""
    results = [beat(a, b, games) for index, a in enumerate(entrants) for b in entrants[index + 1 :]]
    return standings(entrants, results)


def circle(a, b, c):
    return [beat(a, b), beat(b, c), beat(c, a)]


def ranks(rows):
    return [(row.rank, row.entrant) for row in rows]


def through(qualification):
    return [each.entrant for each in qualification.qualifiers]


def test_before_play_all_share_first_place_in_seed_order():
    assert ranks(standings([3, 1, 2], [])) == [(1, 3), (1, 1), (1, 2)]


def test_two_level_on_wins_are_parted_by_their_own_match():
    rows = standings([1, 2, 3, 4], [beat(2, 1, (2, 1)), beat(1, 3), beat(1, 4), beat(2, 4, (2, 1)), beat(3, 2)])
    assert [(row.entrant, row.reason) for row in rows] == [
        (2, Reason(Tiebreak.WINS, 1, 0, among=(1, 2))),
        (1, Reason(Tiebreak.WINS, 2, 1)),
        (3, Reason(Tiebreak.WINS, 1, 0)),
        (4, None),
    ]


def test_a_three_way_tie_goes_down_to_points_among_the_three():
    results = [beat(1, 2, points=(80, 70)), beat(2, 3, points=(80, 40)), beat(3, 1, points=(80, 60))]
    rows = standings([1, 2, 3, 4], [*results, beat(1, 4), beat(2, 4), beat(3, 4, points=(80, 0))])
    assert ranks(rows) == [(1, 2), (2, 1), (3, 3), (4, 4)]
    assert rows[0].reason == Reason(Tiebreak.POINT_DIFFERENCE, 30, -10, among=(1, 2, 3))


def test_head_to_head_applies_all_four_before_it_starts_again():
    # 1 and 2 are level on games among the three; 1 won their match, but 2 has the points.
    results = [beat(1, 2, (2, 1), (80, 79)), beat(2, 3, (3, 0), (80, 0)), beat(3, 1, (0, 0)), beat(1, 3, (1, 0))]
    rows = standings([1, 2, 3], [*results, beat(2, 3, (0, 0))], [Tiebreak.HEAD_TO_HEAD])
    assert (rows[0].entrant, rows[0].reason) == (2, Reason(Tiebreak.POINT_DIFFERENCE, 79, 1, among=(1, 2, 3)))


def test_head_to_head_starts_again_with_those_still_level():
    results = [beat(2, 1, (2, 1)), beat(1, 3, (3, 0)), beat(3, 2, (0, 0)), beat(2, 3, (1, 0)), beat(1, 3, (0, 0))]
    rows = standings([1, 2, 3], results, [Tiebreak.HEAD_TO_HEAD])
    assert (rows[0].entrant, rows[0].reason) == (2, Reason(Tiebreak.WINS, 1, 0, among=(1, 2)))


def test_when_all_games_are_played_games_come_before_wins():
    results = [beat(1, 3, (2, 1)), beat(1, 4, (2, 1)), beat(2, 3, (3, 0)), beat(4, 2, (2, 1)), beat(5, 2, (2, 1))]
    rows = standings([1, 2, 3, 4, 5], results, PLAY_ALL_TIEBREAKS)
    assert (rows[0].entrant, rows[0].reason) == (2, Reason(Tiebreak.GAMES_WON, 5, 4))


def test_a_bye_is_a_win_with_games_and_no_points_or_opponent():
    rows = standings([1, 2, 3], [beat(1, 2), walkover(3, None, 2), beat(2, 3), walkover(1, None, 2)], SWISS_TIEBREAKS)
    assert rows[0].record == Record(played=2, wins=2, games_won=4, sweeps=2, buchholz=1)
    assert (rows[1].entrant, rows[1].reason) == (2, Reason(Tiebreak.BUCHHOLZ, 3, 1))


def test_cancelling_a_round_restores_the_table():
    results = [beat(1, 2), walkover(3, None, 2), beat(3, 1), walkover(2, None, 2)]
    assert ranks(standings([1, 2, 3], results, SWISS_TIEBREAKS))[0] == (1, 3)
    assert ranks(standings([1, 2, 3], results[:2], SWISS_TIEBREAKS)) == [(1, 1), (1, 3), (3, 2)]


def test_when_neither_pair_comes_both_lose():
    assert [(row.record.wins, row.record.losses) for row in standings([1, 2], [Result(1, 2, None)])] == [(0, 1)] * 2


def test_the_latest_decision_that_names_them_all_settles_a_dead_tie():
    rows = standings([1, 2, 3], circle(1, 2, 3), decisions=[[1, 2, 3], [3, 1, 2], [2, 1]])
    assert [(row.rank, row.entrant, row.reason) for row in rows] == [
        (1, 3, Reason(None)),
        (2, 1, Reason(None)),
        (3, 2, None),
    ]


def test_a_decision_never_overrules_results():
    assert ranks(standings([1, 2], [beat(1, 2)], decisions=[[2, 1]])) == [(1, 1), (2, 2)]


def test_lots_depend_only_on_the_random_seed():
    assert draw_lots([3, 1, 2], 7) == draw_lots([1, 2, 3], 7) == [2, 1, 3]


def test_qualifiers_are_seeded_by_place_and_then_by_record():
    tables = {1: in_order(1, 2, 3, games=(2, 1)), 2: in_order(4, 5, 6)}
    assert qualify(tables, 1).qualifiers == (Qualifier(4, 2, 1), Qualifier(1, 1, 1))
    assert through(qualify(tables, 2, withdrawn={4})) == [1, 5, 2, 6]


def test_a_correction_can_change_the_qualifiers():
    before, after = ({1: standings([1, 2], [result])} for result in (beat(1, 2), beat(2, 1)))
    assert (through(qualify(before, 1)), through(qualify(after, 1))) == ([1], [2])


def test_runners_up_of_uneven_groups_are_compared_per_match():
    small = standings([1, 2, 3], [beat(1, 2), beat(1, 3), beat(2, 3)])
    large = standings([4, 5, 6, 7], [beat(4, 5), beat(4, 6), beat(4, 7), beat(5, 6), beat(6, 7), beat(7, 5, (2, 1))])
    result = qualify({1: large, 2: small}, 1, best_runners_up=1)
    assert (result.per_match, through(result)) == (True, [4, 1, 2])
    assert result.runners_up[0].reason == Reason(Tiebreak.WINS, Fraction(1, 2), Fraction(1, 3))


def test_a_dead_tie_at_the_cut_holds_everyone_back():
    tables = {1: standings([1, 2, 3], circle(1, 2, 3)), 2: in_order(4, 5, 6)}
    assert (qualify(tables, 2).qualifiers, qualify(tables, 2).ties) == ((), (Tie((1, 2, 3), 2, 1),))
    assert qualify(tables, 3).ties == ()


def test_a_withdrawn_pair_takes_no_part_in_settling_a_tie():
    tables = {1: standings([1, 2, 3], circle(1, 2, 3))}
    assert qualify(tables, 1, withdrawn={2}).ties == (Tie((1, 3), 1, 1),)
    assert through(qualify(tables, 1, withdrawn={2}, decisions=[[3, 1]])) == [3]


def test_a_dead_tie_between_runners_up_needs_a_decision_of_its_own():
    tables = {1: in_order(1, 2, 3), 2: in_order(4, 5, 6)}
    assert qualify(tables, 1, best_runners_up=1, decisions=[[2, 3], [5, 6]]).ties == (Tie((2, 5), 1, None),)
    assert through(qualify(tables, 1, best_runners_up=1, decisions=[[5, 2]])) == [1, 4, 5]


def test_a_tie_for_runner_up_matters_only_if_one_of_them_could_go_through():
    level = standings([1, 2, 3, 4], [beat(1, 2), beat(1, 3), beat(1, 4), *circle(2, 3, 4)])
    tables = {1: level, 2: in_order(5, 6, 7, 8)}
    assert through(qualify(tables, 1, best_runners_up=1)) == [1, 5, 6]
    assert qualify(tables, 1, best_runners_up=2).ties == (Tie((2, 3, 4), 1, 1),)


def test_the_final_ranking_follows_a_chain_with_a_repechaje():
    series = StageRanks({1: 1, 2: 2, 3: 3, 4: 1, 5: 2, 6: 3}, qualified={1, 4})
    repechaje = StageRanks({5: 1, 2: 2}, Role.REPECHAJE, qualified={5})
    assert ranks(final_ranking([series, repechaje])) == [(1, 1), (1, 4), (1, 5), (4, 2), (5, 3), (5, 6)]
    places = final_ranking([series, repechaje, StageRanks({5: 1, 1: 2, 4: 3})])
    assert ranks(places) == [(1, 5), (2, 1), (3, 4), (4, 2), (5, 3), (5, 6)]
    assert [place.stage for place in places] == [3, 3, 3, 2, 1, 1]


def test_a_consolation_winner_stays_below_those_who_went_further():
    main = StageRanks({1: 1, 2: 2, 3: 3, 4: 3, 5: 5, 6: 5, 7: 5, 8: 5})
    places = final_ranking([main, StageRanks({8: 1, 6: 2}, Role.CONSOLATION)])
    assert ranks(places) == [(1, 1), (2, 2), (3, 3), (3, 4), (5, 8), (6, 6), (7, 5), (7, 7)]


def test_a_club_adds_up_its_pairs():
    results = [beat(1, 3, (2, 1)), beat(4, 2, (3, 0)), beat(5, 1, (2, 1))]
    rows = club_table({1: "a", 2: "a", 3: "b", 4: "b", 5: ""}, results, PLAY_ALL_TIEBREAKS)
    assert [(row.rank, row.club, row.entrants, row.record.games_won) for row in rows] == [
        (1, "b", (3, 4), 4),
        (2, "a", (1, 2), 3),
    ]


def test_a_withdrawn_pair_goes_last_and_still_counts_among_the_tied():
    """1 beat 2, but in the ring with 3 it is 2 that has the better difference."""
    results = [Result(1, 2, 1, (2, 1)), Result(2, 3, 2, (2, 0)), Result(3, 1, 3, (2, 0))]
    rows = standings([1, 2, 3], results, [Tiebreak.HEAD_TO_HEAD], withdrawn={3})
    assert [(row.rank, row.entrant) for row in rows] == [(1, 2), (2, 1), (3, 3)]
    assert (rows[0].reason.criterion, rows[0].reason.above, rows[0].reason.below) == (Tiebreak.GAME_DIFFERENCE, 1, -1)

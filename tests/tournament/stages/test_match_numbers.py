"""The matches that are played are numbered from 1, with no gap for a bye."""

import pytest

from tests.factories import TournamentFactory, play_ready, summaries
from tests.reading import text
from tournament.stages.services.draw_edits import admit_late_pair
from tournament.stages.services.draws import advance, take_back


def numbers(tournament):
    return sorted(each.shown_number for each in summaries(tournament))


@pytest.mark.parametrize(("format", "count"), [("knockout", 11), ("double_elimination", 23)])
def test_a_bracket_counts_no_bye(owner, api, format, count):
    tournament = TournamentFactory(slug="copa", pairs=12, stages=[{"format": format}])
    assert numbers(tournament) == list(range(1, count + 1))
    assert sorted(each["number"] for each in api("get", "/tournaments/copa/matches").json()) == numbers(tournament)


def test_an_empty_seat_names_its_match_as_that_is_shown(owner, desk):
    TournamentFactory(slug="copa", pairs=5)
    for page in ("/o/copa/stages/1/", "/o/copa/matches/?show=all"):
        assert "Winner of no. 1" in text(desk, page)
        assert "no. 5" not in text(desk, page).lower()


def test_rounds_paired_one_at_a_time_count_no_bye(owner):
    tournament = TournamentFactory(pairs=5, stages=[{"format": "swiss", "swiss_rounds": 3}])
    play_ready(tournament)
    advance(tournament, "owner")
    take_back(tournament.stages.get(), "owner")
    advance(tournament, "owner")
    assert numbers(tournament) == [1, 2, 3, 4]


def test_a_late_pair_changes_no_other_match_s_number(owner, api):
    tournament = TournamentFactory(slug="copa", pairs=6)
    before = {each.id: each.shown_number for each in summaries(tournament)}
    api("post", "/tournaments/copa/entrants", {"name": "Tarde"})
    admit_late_pair(tournament.stages.get(), tournament.entrants.get(number=7), "owner")
    after = {each.id: each.shown_number for each in summaries(tournament)}
    assert before.items() < after.items()
    assert len(set(after.values())) == 6


def test_a_draw_stored_before_keeps_its_numbers(owner):
    tournament = TournamentFactory(pairs=12)
    tournament.stages.update(byes=[])
    assert numbers(tournament)[:4] == [2, 4, 6, 8]

"""The roll of honour: its years, its records and its wall."""

import pytest

from tests.circuits import EMPAR, INAKI, JOSE, MARCEL, MARIA, NURIA, PEP, ZOE, circuit, edition, player
from tests.reading import text
from tournament.series.selectors.honours import RollOfHonour
from tournament.series.selectors.naming import SeriesReader
from tournament.series.services.counting import count_of
from tournament.series.services.identities import set_hidden

CHAMPIONS = [(MARIA, JOSE), (MARIA, JOSE), (ZOE, MARCEL), (MARIA, ZOE), (INAKI, ZOE), (MARIA, NURIA)]
PAGES = ("/s/circuit/", "/s/circuit/honours/a3/", "/s/circuit/honours/screen/")


@pytest.fixture
def series(db):
    series = circuit()
    for year, champions in enumerate(CHAMPIONS, 2020):
        edition(series, [champions, (PEP, EMPAR)], str(year))
    edition(series, season="2026", result=None)
    return series


def read(holders):
    return [([str(name) for name in each.names], each.titles, each.seasons) for each in holders]


def test_titles_and_runs_follow_each_player_from_pair_to_pair(series, visitor):
    roll = RollOfHonour(SeriesReader(count_of(series)))
    zoes = ([ZOE], 3, ["2022", "2023", "2024"])
    assert read(roll.most_titles) == [
        ([MARIA], 4, ["2020", "2021", "2023", "2025"]),
        zoes,
        ([JOSE], 2, ["2020", "2021"]),
    ]
    assert read(roll.longest_runs) == [zoes, ([MARIA, JOSE], 2, ["2020", "2021"])]
    assert [each[:2] for each in read(roll.clubs)] == [(["El Pilar"], 6)]
    assert [str(name) for name in roll.reigning.runners_up] == [f"{PEP} / {EMPAR}"]
    for address in PAGES:
        page = text(visitor, address)
        assert all(f"{year} {a} / {b}" in page for year, (a, b) in enumerate(CHAMPIONS, 2020)), address
        assert f"Most titles 4 {MARIA}" in page


def test_a_hidden_player_and_a_private_edition_are_on_no_board(series, visitor):
    set_hidden(player(series, MARIA), True)
    edition(series, [("Secreto Uno", "Secreto Dos"), (PEP, EMPAR)], "2027", is_public=False)
    for address in PAGES:
        page = text(visitor, address)
        assert not any(name in page for name in ("Guamán", "Secreto")), address
        assert f"Most titles 3 {ZOE}" in page

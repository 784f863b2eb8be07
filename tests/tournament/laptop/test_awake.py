import pytest
from wakepy import modecount

from tests.factories import TournamentFactory, enter, summaries
from tournament.laptop.services.awake import ABANDONED_AFTER_SECONDS, BETWEEN_ROUNDS_SECONDS, SleepBlocker

pytestmark = pytest.mark.django_db


@pytest.fixture
def sleep_blocker():
    sleep_blocker = SleepBlocker()
    yield sleep_blocker
    if sleep_blocker.holding:
        sleep_blocker.holding.close()


def is_awake(sleep_blocker, now):
    sleep_blocker.look(now)
    return modecount() == 1


def test_from_the_first_entry_until_a_while_after_the_last_match(sleep_blocker):
    [match] = summaries(TournamentFactory(pairs=2, tables=0))
    assert not is_awake(sleep_blocker, 0)
    enter(match, "gana A")
    assert is_awake(sleep_blocker, 10)
    enter(match, "abandona B")
    assert is_awake(sleep_blocker, BETWEEN_ROUNDS_SECONDS)
    assert not is_awake(sleep_blocker, BETWEEN_ROUNDS_SECONDS + 10)
    enter(match, "deshacer")
    assert is_awake(sleep_blocker, BETWEEN_ROUNDS_SECONDS + 20)


def test_a_match_on_paper_counts_until_it_seems_abandoned(sleep_blocker):
    [match] = summaries(TournamentFactory(pairs=2, tables=1))
    night = ABANDONED_AFTER_SECONDS + BETWEEN_ROUNDS_SECONDS
    assert [is_awake(sleep_blocker, now) for now in (0, ABANDONED_AFTER_SECONDS - 1, night)] == [True, True, False]
    enter(match, "gana A")
    assert is_awake(sleep_blocker, night + 1)


def test_a_computer_that_refuses_is_told_of(sleep_blocker, desk, settings, monkeypatch):
    settings.RUN_KEY = "key"
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    monkeypatch.setattr("tournament.laptop.services.awake.sleep_blocker", sleep_blocker)
    TournamentFactory(pairs=2, tables=1)
    sleep_blocker.look(0)
    assert "could not keep this computer awake" in desk.get("/connect/").text

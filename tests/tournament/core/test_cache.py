"""The one cache: when it answers, and how much it holds."""

import gc
import tracemalloc
from itertools import count

import pytest

from scoring.sheets.selectors import sheets
from scoring.sheets.services import log
from tests.benchmarks.play import LONG_TRUC, long_truc
from tests.factories import JUDGE, TournamentFactory, enter, summaries
from tournament.core import cache
from tournament.core.cache import MemoryCache, RevisionCache, caches_off, size_of
from tournament.core.services.lock import tournament_lock, write_lock
from tournament.models import Match, Tournament
from tournament.stages.selectors.shared import shared_progress


@pytest.fixture
def ask(db):
    """Returns how many times the value has been worked out, as the cache has it."""
    tournament, values, times = TournamentFactory(), RevisionCache(), count(1)

    def ask(*keys):
        tournament.refresh_from_db()
        return values.get(tournament, lambda: next(times), *keys)

    ask.tournament = tournament
    return ask


def test_a_value_lasts_until_the_outline_changes(ask):
    assert [ask(), ask()] == [1, 1]
    with tournament_lock(ask.tournament, score_only=True):
        pass
    assert ask() == 1
    with tournament_lock(ask.tournament):
        pass
    assert [ask(), ask()] == [2, 2]


def test_variants_are_kept_side_by_side_and_a_version_replaces_the_last(ask):
    assert [ask("es"), ask("ca"), ask("es")] == [1, 2, 1]
    assert [ask("es", 7), ask("es", 7), ask("es", 8), ask("es", 7)] == [3, 3, 4, 5]


@pytest.mark.parametrize("block", [caches_off, write_lock])
def test_nothing_is_read_or_stored_when_it_is_off_or_under_a_lock(ask, block):
    assert ask() == 1
    with block():
        assert [ask(), ask()] == [2, 3]
    assert ask() == 1


def test_the_least_recently_used_goes_when_it_is_full():
    values = MemoryCache(megabytes=1)
    for key in "abc":
        values.set(key, key, 300_000)
    values.get("a")
    values.set("d", "d", 300_000)
    assert [values.get(key) for key in "abcd"] == ["a", None, "c", "d"]


def test_a_value_is_measured_with_what_it_holds():
    assert 100_000 < size_of({"rows": [bytes(1000) + bytes([number]) for number in range(100)]}) < 120_000


def estimated_and_taken(store, fill):
    fill()  # which imports and compiles what it needs
    store.clear()
    tracemalloc.start()
    try:
        fill()
        gc.collect()
        estimated, held = store.size, tracemalloc.get_traced_memory()[0]
        store.clear()
        gc.collect()
        return estimated, held - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("pairs", "stage"), [(16, "groups"), (64, "knockout")])
def test_a_tournaments_estimated_size_is_near_what_its_pages_leave(visitor, pairs, stage):
    tournament = TournamentFactory(pairs=pairs, stages=[{"format": stage}])
    for summary in summaries(tournament, state="ready")[:30]:
        enter(summary, "resultado 2-1")
    pages = [f"/t/{tournament.slug}/{page}" for page in ("", "standings/", "share/", "pairs/1/")]

    def read():
        assert {visitor.get(page).status_code for page in pages} == {200}
        progress = shared_progress(Tournament.objects.get())
        assert progress.standings(progress.stages[0]).summaries

    estimated, taken = estimated_and_taken(cache._by_revision, read)
    assert taken <= estimated <= 4 * taken


def test_a_replayed_logs_estimated_size_is_near_what_it_takes(db):
    TournamentFactory(pairs=2, **LONG_TRUC)
    sheet = log.enter(log.open_sheet(Match.objects.get()), log.Tap("all", long_truc(200)), JUDGE).sheet
    estimated, taken = estimated_and_taken(sheets._ledgers, lambda: sheets.ledger_of(sheet))
    assert taken <= estimated <= 3 * taken

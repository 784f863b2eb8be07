"""Counts are kept by the memory that they take, however many series they are."""

import gc
import tracemalloc

import pytest

from tests.circuits import circuit, edition
from tournament.core.cache import MemoryCache
from tournament.series.selectors.rankings import By, ranking_of
from tournament.series.services import counting
from tournament.series.services.counting import count_of


def keep_at_most(monkeypatch, most):
    kept = MemoryCache(most / 2**20)
    monkeypatch.setattr(counting, "_kept", kept)
    return kept


def rankings(many):
    return [ranking_of(count_of(series), "2027", By.PLAYER) for series in many]


@pytest.mark.parametrize(("room", "reused"), [(None, 20), (10, 0)])
def test_series_read_in_turn_are_counted_once_while_they_fit(db, monkeypatch, room, reused):
    kept = keep_at_most(monkeypatch, 2**28)
    many = [circuit(f"circuit-{number}") for number in range(20)]
    for series in many:
        edition(series, [("Ana Gil", "Pep Mas"), ("Zoe Sanz", "Pau Roig")])
    if room:
        count_of(many[0])
        kept = keep_at_most(monkeypatch, room * kept.size)
    first, again = rankings(many), rankings(many)
    assert (first == again, len(first[0])) == (True, 4)
    assert sum(one is other for one, other in zip(first, again, strict=True)) == reused


def test_a_counts_estimated_size_is_near_what_it_takes(db, monkeypatch):
    series = circuit()
    edition(series, [(f"Ana Gil{x}", f"Pep Mas{x}") for x in "abcdefghijkl"], stages=[{"format": "groups"}])
    edition(series, [(f"Ana Gil{x}", f"Pau Roig{x}") for x in "abcdefghijklmnop"])
    kept = keep_at_most(monkeypatch, 2**28)
    tracemalloc.start()
    try:
        for by in By:
            ranking_of(count_of(series), "2027", by)
        gc.collect()
        estimate, held = kept.size, tracemalloc.get_traced_memory()[0]
        kept.clear()
        gc.collect()
        taken = held - tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert taken <= estimate <= 2 * taken

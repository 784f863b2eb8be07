"""Rewrites a match's entries for a sheet that has its pairs the other way round."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.cuarenta.hand import Hand
from rules_engine.cuarenta.shorthand import late_veo, late_veo_by
from rules_engine.entries import Entry, with_sides_swapped


def mirrored(entries: Sequence[Entry]) -> list[Entry]:
    return [Entry("reparte", (Hand().dealer.rival,)), *map(_mirrored, entries)] if entries else []


def _mirrored(entry: Entry) -> Entry:
    if caller := late_veo_by(entry):
        return late_veo(caller.rival)
    return replace(entry, words=entry.words[::-1]) if entry.verb == "carton" else with_sides_swapped(entry)

"""Brings the rows of an earlier version's export up to this one's, a step for each version."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from scoring.transfer.exports.layout import Contents, by_id


@dataclass(frozen=True, slots=True)
class Step:
    added: Mapping[str, tuple[str, ...]]  # the columns that it fills, by part
    fill: Callable[[Contents], None]  # the values are of the right kinds, but the references are not checked yet


def _to_version_2(contents: Contents) -> None:
    """As the database's migrations do."""
    withdrawn = [entrant["number"] for entrant in contents["entrants"] if entrant["withdrawn"]]
    matches = by_id(contents["matches"])
    ended = [match for match in matches.values() if match["state"] == "done"]
    walkovers = {match["id"] for match in ended if not match["ending"] or match["awaits_confirmation"]}
    both_out = {match["stage"] for match in ended if not match["winner"] and match["id"] not in walkovers}
    for stage in contents["stages"]:
        left = [number for number in withdrawn if stage["status"] == "published" and number not in stage["proposed"]]
        stage.update(left_before=left, was_redrawn=False, is_kept=False, spares_absentees=stage["id"] not in both_out)
    for row in contents["rounds"]:
        row["paired_from"] = []
    for match in contents["matches"]:
        match["former_table"] = None
    for slot in contents["slots"]:
        gave_up = slot["match"] in walkovers and slot["side"] != matches[slot["match"]]["winner"]
        slot.update(forfeit="undoable" if gave_up else "", lineup=None)
    for sheet in contents["sheets"]:
        if not sheet["length"]:
            sheet["rules_version"] = max(sheet["rules_version"], 2)


# By the version that each leads to.
STEPS = {
    2: Step(
        {
            "stages": ("left_before", "was_redrawn", "is_kept", "spares_absentees"),
            "rounds": ("paired_from",),
            "matches": ("former_table",),
            "slots": ("forfeit", "lineup"),
        },
        _to_version_2,
    ),
}


def steps_after(version: int) -> list[Step]:
    return [step for reached, step in STEPS.items() if reached > version]

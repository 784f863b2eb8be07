"""Brings the rows of an earlier version's export up to this one's, a step for each version."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from scoring.transfer.exports.layout import PARTS, Contents, by_id


@dataclass(frozen=True, slots=True)
class Step:
    added: Mapping[str, tuple[str, ...]]  # the new columns, by part. They start with their fields' defaults
    # Given values of the right kinds, but references that are not checked yet.
    fill: Callable[[Contents], None] = lambda _contents: None
    new_lists: tuple[str, ...] = ()  # they start empty

    def take(self, contents: Contents) -> None:
        for part in PARTS:
            for column in self.added.get(part.name, ()):
                for row in contents[part.name]:
                    row[column] = part.model_field(column).get_default()
        self.fill(contents)


def _to_version_2(contents: Contents) -> None:
    """As the database's migrations do."""
    withdrawn = [entrant["number"] for entrant in contents["entrants"] if entrant["withdrawn"]]
    matches = by_id(contents["matches"])
    ended = [match for match in matches.values() if match["state"] == "done"]
    walkovers = {match["id"] for match in ended if not match["ending"] or match["awaits_confirmation"]}
    both_out = {match["stage"] for match in ended if not match["winner"] and match["id"] not in walkovers}
    for stage in contents["stages"]:
        left = [number for number in withdrawn if stage["status"] == "published" and number not in stage["proposed"]]
        stage.update(left_before=left, spares_absentees=stage["id"] not in both_out)
    for slot in contents["slots"]:
        gave_up = slot["match"] in walkovers and slot["side"] != matches[slot["match"]]["winner"]
        slot["forfeit"] = "undoable" if gave_up else ""
    for sheet in contents["sheets"]:
        if not sheet["length"]:
            sheet["rules_version"] = max(sheet["rules_version"], 2)


# By the version that each leads to. Add one whenever a field is added, or changes its meaning.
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
    3: Step(
        {
            "tournament": (
                *("two_pairs_suffice", "season", "shows_chances", "signup_closes_at", "starts_at", "venue"),
                *("description", "fee_cents", "currency", "prizes", "contact", "terms"),
            ),
            "entrants": ("group", "venue", "home_day", "home_hour"),
            "groups": ("name",),
            "seeds": ("is_annulled",),
            "rounds": ("has_hour",),
            "matches": ("has_hour", "venue", "is_resumed"),
            "sheets": ("vouched_by", "dispute"),
        },
        new_lists=("pair_links", "adjustments", "proposals", "sources", "pictures"),
    ),
    4: Step(
        {
            "stages": ("ranked_groups", "group_order"),
        },
    ),
}
VERSION = max(STEPS)


def steps_after(version: int) -> list[Step]:
    return [step for reached, step in STEPS.items() if reached > version]

"""Brings the rows of an earlier version's export up to this one's, a step for each version."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from scoring.sheets.selectors.sheets import seating_key
from scoring.transfer.exports.layout import PARTS, Contents, by_id, grouped
from tournament.migrations._seasons import seasons_by_stage


@dataclass(frozen=True, slots=True)
class UpgradeStep:
    added: Mapping[str, tuple[str, ...]]  # the new columns, by part. They start with their fields' defaults
    # Given values of the right kinds, but references that are not checked yet.
    fill: Callable[[Contents], None] = lambda _contents: None
    new_lists: tuple[str, ...] = ()  # they start empty
    removed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each is among the `FORMER_FIELDS`

    def take(self, contents: Contents) -> None:
        for part in PARTS:
            for column in self.added.get(part.name, ()):
                for row in contents[part.name]:
                    row[column] = part.model_field(column).get_default()
        self.fill(contents)


def _to_version_2(contents: Contents) -> None:
    """Fills in who had left, walkovers and rules' versions, as the database's migrations do."""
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


def _to_version_4(contents: Contents) -> None:
    """Moves facts to their matches and stages, as the database's migrations do."""
    _fill_matches(contents)
    zone, rounds = ZoneInfo(contents["tournament"][0]["time_zone"]), grouped(contents["rounds"], "stage")
    days = {
        stage["number"]: [at.astimezone(zone).date() for row in rounds.get(stage["id"], []) if (at := row["starts_at"])]
        for stage in contents["stages"]
    }
    seasons = seasons_by_stage(
        (row["details"] for row in contents["audit"] if row["action"] == "season_generated"), days
    )
    for stage in contents["stages"]:
        stage["season"] = seasons.get(stage["number"])
    for sheet in contents["sheets"]:
        sheet["keeper"] = "judge" if sheet["length"] and not sheet["kept_by_players"] else ""


def _fill_matches(contents: Contents) -> None:
    numbers = {entrant["id"]: entrant["number"] for entrant in contents["entrants"]}
    sheets = {(sheet["match"], sheet["seating"]): sheet for sheet in contents["sheets"]}
    logs, slots = grouped(contents["log"], "sheet"), grouped(contents["slots"], "match")
    annulled = {(seed["stage"], seed["entrant"]) for seed in contents["seeds"] if seed["is_annulled"]}
    for match in contents["matches"]:
        seats = {slot["side"]: slot for slot in slots.get(match["id"], [])}
        a, b = (numbers.get(seats[side]["entrant"]) if side in seats else None for side in "AB")
        sheet = sheets.get((match["id"], seating_key(a, b, match["voidings"])))
        if not (sheet and match["has_play"]):
            continue
        match["scored_at"] = max((row["created_at"] for row in logs.get(sheet["id"], [])), default=None)
        if not match["awaits_confirmation"]:
            match["ended_at"] = match["scored_at"] if match["ending"] else None
            continue
        match["dispute"] = sheet["dispute"]
        gone = [side for side, slot in seats.items() if (match["stage"], slot["entrant"]) in annulled]
        if gone and match["state"] == "live":
            match.update(state="done", winner="".join(side for side in seats if side not in gone))
            for side in gone:
                seats[side]["forfeit"] = "undoable"


# By the version that each leads to. Add one whenever a field is added, or changes its meaning.
STEPS = {
    2: UpgradeStep(
        {
            "stages": ("left_before", "was_redrawn", "is_kept", "spares_absentees"),
            "rounds": ("paired_from",),
            "matches": ("former_table",),
            "slots": ("forfeit", "lineup"),
        },
        _to_version_2,
    ),
    3: UpgradeStep(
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
    4: UpgradeStep(
        {
            "tournament": (
                "venue_contacts",
                "is_historical",
                "fee_is_per_player",
                "grace_minutes",
                "is_listed",
                "scored_by",
            ),
            "entrants": ("email", "final_place", "final_record", "paid_alone"),
            "judge_links": ("group",),
            "stages": (
                *("ranked_groups", "group_order", "season", "format_options", "minutes", "clocks_start_together"),
                *("consolation_for", "league_points", "walkover_score", "late_options", "late_from", "byes"),
            ),
            "matches": (
                *("scored_at", "ended_at", "dispute", "warning_count", "pairs_are_present"),
                *("clock_started_at", "clock_paused_at", "clock_added_seconds", "was_at", "had_hour", "was_venue"),
            ),
            "sheets": ("keeper",),
        },
        _to_version_4,
        removed={"sheets": ("dispute",)},
    ),
}
VERSION = max(STEPS)


def steps_after(version: int) -> list[UpgradeStep]:
    return [step for reached, step in STEPS.items() if reached > version]

"""What an export holds: the tournament's own fields, and a list of rows for each of its models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Field, Model

from scoring.models import LogEntry, Sheet
from tournament.models import AuditEvent, Entrant, Group, JudgeLink, Match, Round, Seed, Slot, Stage, Table, Tournament

FORMAT = "tanteo-export"
VERSION = 2  # raised whenever a field is added, removed or changes its meaning

Row = dict[str, Any]
Contents = dict[str, list[Row]]  # by the part's name; each row has an `id`, by which others refer to it


@dataclass(frozen=True)
class Part:
    name: str
    model: type[Model]
    values: tuple[str, ...]
    references: Mapping[str, str] = field(default_factory=dict)  # for each such field, the part that it points into
    left_out: tuple[str, ...] = ()  # they belong to one install, and start afresh in another
    path: str = "tournament"  # from one of its rows to the tournament

    @property
    def columns(self) -> tuple[str, ...]:
        return "id", *self.references, *self.values

    def model_field(self, name: str) -> Field[Any, Any]:
        found = self.model._meta.get_field(name)
        assert isinstance(found, Field)
        return found


TOURNAMENT = Part(
    "tournament",
    Tournament,
    (
        *("slug", "name", "game", "preset", "options", "open_options", "is_public", "is_archived", "language"),
        *("time_zone", "calls_by_itself", "players_keep_score", "signup_is_open", "signup_cap", "announcement"),
        *("last_entrant_number", "created_at"),
    ),
    left_out=("owners", "printed_origin", "revision", "outline_revision"),
    path="pk",
)

# Each comes after those that it refers to.
LISTS = (
    Part("tables", Table, ("number", "in_use")),
    Part(
        "entrants",
        Entrant,
        (
            *("number", "seed", "name", "players", "substitutes", "club", "phone", "document", "status"),
            *("checked_in", "paid", "withdrawn"),
        ),
    ),
    Part(
        "stages",
        Stage,
        (
            *("number", "name", "format", "role", "status", "draw", "seeded", "random_seed", "proposed", "drawn_from"),
            *("edited_by_hand", "third_place", "second_final", "group_count", "legs", "swiss_rounds", "advance"),
            *("best_runners_up", "tiebreaks", "tie_decisions", "opens_by_round", "options", "final_options"),
            *("left_before", "was_redrawn", "is_kept", "spares_absentees"),
        ),
        {"settles": "stages"},
    ),
    Part("groups", Group, ("number",), {"stage": "stages"}, path="stage__tournament"),
    Part(
        "seeds",
        Seed,
        ("number", "withdrawn"),
        {"stage": "stages", "group": "groups", "entrant": "entrants"},
        path="stage__tournament",
    ),
    Part(
        "rounds",
        Round,
        ("number", "is_open", "starts_at", "venue", "paired_from"),
        {"stage": "stages"},
        path="stage__tournament",
    ),
    Part(
        "matches",
        Match,
        (
            *("number", "section", "rounds_left", "is_final", "is_draft", "called_at", "is_postponed", "starts_at"),
            *("voidings", "state", "winner", "has_play", "ending", "is_suspended", "awaits_confirmation"),
            *("score_a", "score_b", "games_a", "games_b", "points_a", "points_b", "former_table"),
        ),
        {"stage": "stages", "group": "groups", "round": "rounds", "table": "tables"},
    ),
    Part(
        "slots",
        Slot,
        ("side", "origin", "source_number", "gap", "forfeit", "lineup"),
        {"match": "matches", "stage": "stages", "entrant": "entrants"},
        path="stage__tournament",
    ),
    Part(
        "sheets",
        Sheet,
        (
            *("seating", "game", "name_a", "name_b", "options", "rules_version", "agreed_options", "agreed_text"),
            *("agreed_before", "agreed_at", "length", "tallies", "kept_by_players", "created_at"),
        ),
        {"match": "matches"},
        left_out=("key", "holder", "holder_name", "last_contact"),
    ),
    Part(
        "log",
        LogEntry,
        ("position", "client_id", "action", "target", "line", "author", "created_at"),
        {"sheet": "sheets"},
        path="sheet__tournament",
    ),
    Part("judge_links", JudgeLink, ("name", "tables", "for_players", "is_revoked"), left_out=("generation",)),
    Part("audit", AuditEvent, ("actor", "action", "details", "created_at")),
)
PARTS = (TOURNAMENT, *LISTS)


def by_id(rows: list[Row]) -> dict[int, Row]:
    return {row["id"]: row for row in rows}


def grouped(rows: list[Row], column: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups

"""Defines what an export holds: the tournament's own fields, and a list of rows for each of its models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import CharField, Expression, Field, Model, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Coalesce
from django.utils.functional import cached_property

from scoring.models import LogEntry, Sheet
from tournament.models import (
    Adjustment,
    AuditEvent,
    DateProposal,
    Entrant,
    Group,
    JudgeLink,
    Match,
    PairLink,
    Picture,
    PictureFile,
    QualifierSource,
    Round,
    Seed,
    Slot,
    Stage,
    Table,
    Tournament,
)
from tournament.models.access import NO_EMAIL
from tournament.models.picture import MAX_ENCODED_LENGTH

FORMAT = "tanteo-export"
MANIFEST = "series.json"  # in a series' export
MAX_EXPORT_MEGABYTES = 128  # 1,000 pairs with every call entered make about 35
MAX_EXPORT_BYTES = MAX_EXPORT_MEGABYTES * 1024 * 1024
FORMER_FIELDS: dict[tuple[str, str], Field[Any, Any]] = {("sheets", "dispute"): CharField(max_length=500, blank=True)}

Row = dict[str, Any]
Contents = dict[str, list[Row]]  # by the part's name; each row has an `id`, by which others refer to it


@dataclass(frozen=True)
class ExportPart:
    name: str
    model: type[Model]
    references: Mapping[str, str] = field(default_factory=dict)  # for each such field, the part that it points into
    left_out: tuple[str, ...] = ()  # they belong to one install, and start afresh in another
    path: str = "tournament"  # from one of its rows to the tournament
    former: tuple[str, ...] = ()  # columns of an older export that its model no longer has
    joined: Mapping[str, Expression] = field(default_factory=dict)  # columns that another table holds

    @cached_property
    def values(self) -> tuple[str, ...]:
        """Returns the names of the model's exported fields, but for its id and its references."""
        plain = (each.name for each in self.model._meta.concrete_fields if not (each.primary_key or each.is_relation))
        return tuple(name for name in (*plain, *self.former) if name not in self.left_out)

    @property
    def columns(self) -> tuple[str, ...]:
        return "id", *self.references, *self.values, *self.joined

    def model_field(self, name: str) -> Field[Any, Any]:
        if name in self.joined:
            return self.joined[name].output_field
        found = FORMER_FIELDS.get((self.name, name)) or self.model._meta.get_field(name)
        assert isinstance(found, Field)
        return found


_FILE = Coalesce(
    Subquery(PictureFile.objects.filter(digest=OuterRef("digest")).values("encoded")),
    Value(""),
    output_field=TextField(max_length=MAX_ENCODED_LENGTH, blank=True),
)
TOURNAMENT = ExportPart(
    "tournament",
    Tournament,
    left_out=(
        "printed_origin",
        "printed_origins",
        "revision",
        "outline_revision",
        "wiped_at",
        "is_suspended",
        "was_public",
        "suspended_with",
        "phase",
        "search_text",
        "is_example",
    ),
    path="pk",
)
# Each comes after those that it refers to.
LISTS = (
    ExportPart("tables", Table),
    ExportPart("entrants", Entrant),
    ExportPart("stages", Stage, {"settles": "stages"}),
    ExportPart("groups", Group, {"stage": "stages"}, path="stage__tournament"),
    ExportPart("seeds", Seed, {"stage": "stages", "group": "groups", "entrant": "entrants"}, path="stage__tournament"),
    ExportPart("rounds", Round, {"stage": "stages"}, path="stage__tournament"),
    ExportPart(
        "matches",
        Match,
        {"stage": "stages", "group": "groups", "round": "rounds", "table": "tables"},
        left_out=("calendar_id",),
    ),
    ExportPart("slots", Slot, {"match": "matches", "stage": "stages", "entrant": "entrants"}, path="stage__tournament"),
    ExportPart("sheets", Sheet, {"match": "matches"}, left_out=("key", "holder", "holder_name", "last_contact")),
    ExportPart("log", LogEntry, {"sheet": "sheets"}, path="sheet__tournament"),
    ExportPart("judge_links", JudgeLink, left_out=("generation",)),
    ExportPart(
        "pair_links", PairLink, {"entrant": "entrants"}, left_out=("generation", *NO_EMAIL), path="entrant__tournament"
    ),
    ExportPart("adjustments", Adjustment, {"stage": "stages", "entrant": "entrants"}, path="stage__tournament"),
    ExportPart("proposals", DateProposal, {"match": "matches", "entrant": "entrants"}, path="match__tournament"),
    ExportPart("sources", QualifierSource),
    ExportPart("pictures", Picture, joined={"encoded": _FILE}),
    ExportPart("audit", AuditEvent),
)
PARTS = (TOURNAMENT, *LISTS)


def by_id(rows: list[Row]) -> dict[int, Row]:
    return {row["id"]: row for row in rows}


def grouped(rows: list[Row], column: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups

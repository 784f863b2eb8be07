"""Reads all that is stored of a tournament, as plain rows."""

from scoring.transfer.exports.layout import PARTS, Contents, ExportPart, Row
from tournament.core.selectors.snapshot import read_snapshot
from tournament.models import Tournament


def contents_of(tournament: Tournament) -> Contents:
    with read_snapshot():
        return {part.name: _rows(part, tournament.pk) for part in PARTS}


def friendly_contents() -> Contents:
    """Returns the sheets that belong to no tournament, and their logs."""
    with read_snapshot():
        return {part.name: _rows(part, None) for part in PARTS if part.name in ("sheets", "log")}


def _rows(part: ExportPart, tournament_id: int | None) -> list[Row]:
    rows = part.model._default_manager.filter(**{part.path: tournament_id}).annotate(**part.joined)
    return list(rows.order_by("pk").values(*part.columns))

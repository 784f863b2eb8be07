"""From the bytes of an export to rows whose every value is of the right kind."""

import json
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db.models import DateTimeField
from django.utils.translation import gettext as _

from rules_engine.acta import decode
from scoring.transfer.exports.errors import Damaged, bad_value, missing, newer
from scoring.transfer.exports.layout import FORMAT, PARTS, TOURNAMENT, Contents, Part, Row
from scoring.transfer.exports.upgrades import VERSION, Step, steps_after
from scoring.transfer.exports.values import check_for, is_figure
from tournament.core.errors import Problem

MAX_EXPORT_MEGABYTES = 128  # 1,000 pairs with every call entered make about 35
MAX_EXPORT_BYTES = MAX_EXPORT_MEGABYTES * 1024 * 1024


def read_export(data: bytes) -> Contents:
    document = _document(data)
    steps = steps_after(document["version"])
    later: dict[str, list[Row]] = {name: [] for step in steps for name in step.new_lists}
    _check_names(document, ("format", "version", *(part.name for part in PARTS if part.name not in later)), "")
    document |= later
    if not isinstance(document[TOURNAMENT.name], dict):
        raise bad_value(TOURNAMENT.name, document[TOURNAMENT.name])
    document[TOURNAMENT.name] = [document[TOURNAMENT.name] | {"id": 1}]
    contents = {part.name: _rows(_before(steps, part), document[part.name]) for part in PARTS}
    for step in steps:
        step.take(contents)
    return contents


def _before(steps: list[Step], part: Part) -> Part:
    added = {column for step in steps for column in step.added.get(part.name, ())}
    removed = tuple(column for step in steps for column in step.removed.get(part.name, ()))
    return replace(part, left_out=(*part.left_out, *added), former=removed)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_EXPORT_BYTES:
        raise Problem("too_large", _("An export can be at most %(limit)s MB.") % {"limit": MAX_EXPORT_MEGABYTES})
    if data.startswith(b"PK"):
        raise Problem("not_an_export", _("That is not an export. If it is a backup, use “tanteo restore”."))
    text = decode(data)
    document = _parsed(text) if FORMAT in text else None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Problem("not_an_export", _("That file is not a tournament exported from Tanteo."))
    version = document.get("version")
    if not (is_figure(version) and version):
        raise bad_value("version", version)
    if version > VERSION:
        raise newer()
    return document


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Damaged(_("It is cut short, or is not JSON, at line %(line)s.") % {"line": error.lineno}) from error
    except (ValueError, RecursionError):  # a figure or a nesting past what Python reads
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a name that an object has twice. JSON would keep the last of two values without a word."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Damaged(_("%(place)s is given twice.") % {"place": ascii(name[:40])})
        found[name] = value
    return found


def _rows(part: Part, rows: Any) -> list[Row]:
    if not isinstance(rows, list):
        raise bad_value(part.name, rows)
    checks = {column: check_for(part, column) for column in part.columns}
    moments = [column for column in part.values if isinstance(part.model_field(column), DateTimeField)]
    for index, row in enumerate(rows):
        place = part.name if part.name == TOURNAMENT.name else f"{part.name}[{index}]"
        if not isinstance(row, dict):
            raise bad_value(place, row)
        if row.keys() != checks.keys():
            _check_names(row, part.columns, f"{place}.")
        for column, check in checks.items():
            if not check(row[column]):
                raise bad_value(f"{place}.{column}", row[column])
        row.update({column: datetime.fromisoformat(row[column]) for column in moments if row[column]})
    return rows


def _check_names(found: dict[str, Any], expected: tuple[str, ...], prefix: str) -> None:
    for name in expected:
        if name not in found:
            raise missing(prefix + name)
    for name in found:
        if name not in expected:
            raise Damaged(_("%(place)s is not part of an export.") % {"place": ascii(prefix + name[:40])})

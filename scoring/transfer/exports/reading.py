"""Reads the bytes of an export into rows whose every value is of the right type."""

import json
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scoring.transfer.exports.errors import Damaged, bad_value, missing, newer
from scoring.transfer.exports.layout import (
    FORMAT,
    MAX_EXPORT_BYTES,
    MAX_EXPORT_MEGABYTES,
    PARTS,
    TOURNAMENT,
    Contents,
    ExportPart,
    Row,
)
from scoring.transfer.exports.upgrades import VERSION, UpgradeStep, steps_after
from scoring.transfer.exports.values import validator_of
from tournament.core.errors import Problem
from tournament.text_files import decode_text


def read_export(data: bytes) -> Contents:
    document = _document(data)
    steps = steps_after(document["version"])
    later: dict[str, list[Row]] = {name: [] for step in steps for name in step.new_lists}
    _check_lists(document, ("format", "version", *(part.name for part in PARTS if part.name not in later)))
    document |= later
    if not isinstance(document[TOURNAMENT.name], dict):
        raise bad_value(TOURNAMENT.name, document[TOURNAMENT.name])
    document[TOURNAMENT.name] = [document[TOURNAMENT.name] | {"id": 1}]
    contents = {part.name: _rows(_before(steps, part), document.pop(part.name)) for part in PARTS}
    for step in steps:
        step.take(contents)
    return contents


def _before(steps: list[UpgradeStep], part: ExportPart) -> ExportPart:
    added = {column for step in steps for column in step.added.get(part.name, ())}
    removed = tuple(column for step in steps for column in step.removed.get(part.name, ()))
    return replace(part, left_out=(*part.left_out, *added), former=removed)


def _document(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_EXPORT_BYTES:
        raise Problem("too_large", _("An export can be at most %(limit)s MB.") % {"limit": MAX_EXPORT_MEGABYTES})
    if data.startswith(b"PK"):
        raise Problem("not_an_export", _("That is not an export. If it is a backup, restore it under “Backups”."))
    text = decode_text(data) or ""
    document = _parsed(text) if FORMAT in text else None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Problem("not_an_export", _("That file is not a tournament exported from Tanteo."))
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise bad_value("version", version)
    if version > VERSION:
        raise newer()
    return document


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Damaged(_("It is cut short, or is not JSON, at line %(line)s.") % {"line": error.lineno}) from error
    except (ValueError, RecursionError):  # a number or a nesting past what Python reads
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuses a name that an object has twice. JSON would keep the last of two values without a word."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise Damaged(_("%(place)s is given twice.") % {"place": ascii(name[:40])})
        found[name] = value
    return found


def _rows(part: ExportPart, rows: Any) -> list[Row]:
    try:
        return validator_of(part).validate_python(rows)
    except ValidationError as error:
        raise _in_words(part, rows, error.errors()[0]) from error


def _in_words(part: ExportPart, rows: Any, error: ErrorDetails) -> Problem:
    """Returns pydantic's error as a refusal in the user's language, which names the row and the column."""
    if not error["loc"]:
        return bad_value(part.name, rows)
    index, *inside = error["loc"]
    place = part.name if part.name == TOURNAMENT.name else f"{part.name}[{index}]"
    if not inside:
        return bad_value(place, rows[index])
    column = str(inside[0])
    if column not in part.columns:
        return _unknown(f"{place}.{column[:40]}")
    if column not in rows[index]:
        return missing(f"{place}.{column}")
    return bad_value(f"{place}.{column}", rows[index][column])


def _check_lists(document: dict[str, Any], expected: tuple[str, ...]) -> None:
    for name in expected:
        if name not in document:
            raise missing(name)
    for name in document:
        if name not in expected:
            raise _unknown(name[:40])


def _unknown(place: str) -> Problem:
    return Damaged(_("%(place)s is not part of an export.") % {"place": ascii(place)})

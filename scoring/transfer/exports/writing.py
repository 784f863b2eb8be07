"""Writes a tournament's rows as the text of an export."""

import json
from collections.abc import Iterator
from datetime import datetime

from scoring.transfer.exports.layout import FORMAT, LISTS, TOURNAMENT, Contents, Row
from scoring.transfer.exports.upgrades import VERSION


def export_bytes(contents: Contents) -> bytes:
    return "".join(_pieces(contents)).encode()


def _pieces(contents: Contents) -> Iterator[str]:
    """Yields the text, with a row on each line.

    Ids count from 1, so that a tournament gives the same file on any install.
    """
    ids = {name: {row["id"]: place for place, row in enumerate(rows, 1)} for name, rows in contents.items()}
    tournament = {name: contents[TOURNAMENT.name][0][name] for name in TOURNAMENT.values}
    yield f'{{"format": "{FORMAT}", "version": {VERSION},\n"tournament": {_json(tournament)}'
    for part in LISTS:
        yield f',\n"{part.name}": ['
        targets = {"id": part.name, **part.references}
        for place, row in enumerate(contents[part.name]):
            renumbered = {column: ids[target].get(row[column]) for column, target in targets.items()}
            yield ("," if place else "") + "\n  " + _json(row | renumbered)
        yield "\n]"
    yield "}\n"


def _json(row: Row) -> str:
    return json.dumps(row, ensure_ascii=False, default=datetime.isoformat, sort_keys=True)

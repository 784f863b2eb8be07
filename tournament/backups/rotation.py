"""Which automatic backups are kept."""

from collections.abc import Iterable
from pathlib import Path

LATEST_KEPT = 12
DAYS_KEPT = 30


def outdated(backups: Iterable[Path]) -> list[Path]:
    """All but the latest few, and the last of each of the latest days that have one. Names end in `DATE-TIME`."""
    in_order = sorted(backups)
    last_of_day = {backup.stem.rpartition("-")[0]: backup for backup in in_order}
    kept = {*in_order[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}
    return [backup for backup in in_order if backup not in kept]

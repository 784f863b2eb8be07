"""Decides which automatic backups are kept."""

from collections.abc import Mapping
from itertools import accumulate, chain, zip_longest
from pathlib import Path

LATEST_KEPT = 12
DAYS_KEPT = 30
MAX_KEPT_BYTES = 1024**3
MIN_KEPT = 2  # however large they are


def outdated(sizes: Mapping[Path, int]) -> list[Path]:
    """Returns all but the latest few, and the last of each of the latest days that have one. Names end in `DATE-TIME`.

    Where those do not fit, both kinds lose their oldest.
    """
    in_order = sorted(sizes)
    last_of_day = {backup.stem.rpartition("-")[0]: backup for backup in in_order}
    in_turn = zip_longest(list(last_of_day.values())[::-1][:DAYS_KEPT], in_order[::-1][:LATEST_KEPT])
    wanted = list(dict.fromkeys(filter(None, chain.from_iterable(in_turn))))
    fitting = sum(total <= MAX_KEPT_BYTES for total in accumulate(sizes[backup] for backup in wanted))
    kept = set(wanted[: max(fitting, MIN_KEPT)])
    return [backup for backup in in_order if backup not in kept]

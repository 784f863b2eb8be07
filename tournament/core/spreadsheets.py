"""Writes rows as CSV or xlsx, so that a name is never read as a formula."""

import csv
import io
from collections.abc import Sequence

from tournament.processes import Limits, run_in_process

Value = str | int | None
Rows = Sequence[Sequence[Value]]  # the header first

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
FORMULA_STARTS = ("=", "+", "-", "@")
XLSX_LIMITS = Limits(seconds=300, megabytes=2048, is_background=True)


def as_csv(rows: Rows) -> bytes:
    """Returns CSV for a Spanish Excel, which splits at semicolons and takes UTF-8 only after a byte order mark."""
    text = io.StringIO()
    lines = ([f"'{value}" if looks_like_a_formula(value) else value for value in row] for row in rows)
    csv.writer(text, delimiter=";").writerows(lines)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(rows: Rows, title: str) -> bytes:
    """Writes the file in a process of its own, since a large one takes seconds."""
    file: bytes = run_in_process("tournament.core.xlsx.write_xlsx", rows, title, limits=XLSX_LIMITS)
    return file


def looks_like_a_formula(value: Value) -> bool:
    return isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)

"""Reads a workbook's sheets as text.

It runs in a process of its own: calamine allocates a sheet's whole rectangle, so a small file with one
far-off cell can abort the interpreter, which must not be the server's.
"""

import io
import re

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from tournament.rosters.struck_rows import struck_rows


def read_sheets(data: bytes) -> tuple[dict[str, str], list[str]]:
    """Returns the text of each sheet that holds something, and the names of those that are visible."""
    workbook, struck = CalamineWorkbook.from_filelike(io.BytesIO(data)), struck_rows(data)
    names = [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    texts = {name: text for name in names if (text := _text(workbook, name, struck.get(name, set())))}
    return texts, [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]


def _text(workbook: CalamineWorkbook, name: str, struck: set[int]) -> str:
    """Returns one line a row, empty ones too, so that a line's number is its row's."""
    rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
        skip_empty_area=False, preserve_errors=True
    )
    lines = ("\t".join(map(_cell, row)).rstrip("\t") for row in rows)
    marked = (re.sub(r"[^\t]+", r"~\g<0>~", line, count=1) if n in struck else line for n, line in enumerate(lines, 1))
    return "\n".join(marked).rstrip()


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = " ".join(str(value.value if isinstance(value, CellError) else value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

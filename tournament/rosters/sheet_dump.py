"""Reads a workbook's sheets as text.

It runs in a process of its own: calamine allocates a sheet's whole rectangle, so a small file with one
far-off cell can abort the interpreter, which must not be the server's.
"""

import io
import re
import zipfile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_HIDES_OR_STRIKES = re.compile(rb'<row [^>]*hidden="(1|true)"|<strike(?! val="(0|false)")')


def read_sheets(data: bytes) -> list[dict[str, object]]:
    workbook, struck = CalamineWorkbook.from_filelike(io.BytesIO(data)), _struck_rows(data)
    return [
        {
            "name": sheet.name,
            "visible": sheet.visible == SheetVisibleEnum.Visible,
            "text": _text(workbook, sheet.name, struck.get(sheet.name, set())),
        }
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _text(workbook: CalamineWorkbook, name: str, struck: set[int]) -> str:
    """Returns one line a row, empty ones too, so that a line's number is its row's."""
    rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    lines = ("\t".join(map(_cell, row)).rstrip("\t") for row in rows)
    marked = (re.sub(r"[^\t]+", r"~\g<0>~", line, count=1) if n in struck else line for n, line in enumerate(lines, 1))
    return "\n".join(marked).rstrip()


def _struck_rows(data: bytes) -> dict[str, set[int]]:
    """Returns the rows of each sheet of an xlsx file that are hidden or struck out, which calamine does not tell."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = (name for name in archive.namelist() if name.startswith(("xl/styles", "xl/worksheets/")))
        if not any(_HIDES_OR_STRIKES.search(archive.read(name)) for name in parts):
            return {}
    from openpyxl import load_workbook  # noqa: PLC0415 - it is slow to load, and few files need it

    return {
        sheet.title: {number for number, row in sheet.row_dimensions.items() if row.hidden}
        | {cell.row for row in sheet.iter_rows() for cell in row if cell.value is not None and cell.font.strike}
        for sheet in load_workbook(io.BytesIO(data)).worksheets
    }


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

"""Reads a workbook's sheets as text.

It runs in a process of its own: calamine allocates a sheet's whole rectangle, so a small file with one
far-off cell can abort the interpreter, which must not be the server's.
"""

import io

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def read_sheets(data: bytes) -> list[dict[str, object]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return [
        {"name": sheet.name, "visible": sheet.visible == SheetVisibleEnum.Visible, "text": _text(workbook, sheet.name)}
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]


def _text(workbook: CalamineWorkbook, name: str) -> str:
    """Returns one line a row, empty ones too, so that a line's number is its row's."""
    rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return "\n".join("\t".join(map(_cell, row)).rstrip("\t") for row in rows).rstrip()


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text

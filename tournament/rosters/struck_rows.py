"""Finds a workbook's rows that are hidden, or have any text struck out, which calamine does not tell."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import xlrd

RowsBySheet = dict[str, set[int]]  # counted from 1

_XLSX_MARKS = re.compile(rb'<row [^>]*hidden="(1|true)"|<strike(?! val="(0|false)")')
_ODS_MARKS = re.compile(rb'table:visibility="(collapse|filter)"|text-line-through-(style|type)="(?!none)')
_TABLE, _STYLE, _TEXT = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "style", "text"))


def struck_rows(data: bytes) -> RowsBySheet:
    if not data.startswith(b"PK"):
        return _in_xls(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return _in_ods(archive.read("content.xml"))
        parts = (name for name in archive.namelist() if name.startswith(("xl/styles", "xl/shared", "xl/worksheets/")))
        return _in_xlsx(data) if any(_XLSX_MARKS.search(archive.read(name)) for name in parts) else {}


def _in_xlsx(data: bytes) -> RowsBySheet:
    from openpyxl import load_workbook  # noqa: PLC0415 - it is slow to load, and few files need it

    def is_struck(cell: Any) -> bool:
        runs = cell.value if isinstance(cell.value, list) else [cell.value]
        return any(getattr(run, "font", cell.font).strike for run in runs if str(run).strip())

    return {
        sheet.title: {number for number, row in sheet.row_dimensions.items() if row.hidden}
        | {cell.row for row in sheet.iter_rows() for cell in row if cell.value is not None and is_struck(cell)}
        for sheet in load_workbook(io.BytesIO(data), rich_text=True).worksheets
    }


def _in_xls(data: bytes) -> RowsBySheet:
    book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    fonts = {place for place, font in enumerate(book.font_list) if font.struck_out}
    struck = {place for place, style in enumerate(book.xf_list) if style.font_index in fonts}
    return {
        sheet.name: {place + 1 for place, row in sheet.rowinfo_map.items() if row.hidden}
        | {n for n, row in enumerate(sheet.get_rows(), 1) if any(c.value != "" and c.xf_index in struck for c in row)}
        | {row + 1 for (row, _column), runs in sheet.rich_text_runlist_map.items() if fonts & {f for _at, f in runs}}
        for sheet in book.sheets()
    }


def _in_ods(content: bytes) -> RowsBySheet:
    if not _ODS_MARKS.search(content):
        return {}
    root = ElementTree.fromstring(content)
    struck = {
        style.get(f"{_STYLE}name", "")
        for style in root.iter(f"{_STYLE}style")
        for how in ("style", "type")
        if any(each.get(f"{_STYLE}text-line-through-{how}", "none") != "none" for each in style)
    }
    return {table.get(f"{_TABLE}name", ""): set(_ods_rows(table, struck)) for table in root.iter(f"{_TABLE}table")}


def _ods_rows(table: ElementTree.Element, struck: set[str]) -> Iterator[int]:
    first = 1
    for row in table.iter(f"{_TABLE}table-row"):
        count, filled = int(row.get(f"{_TABLE}number-rows-repeated", 1)), [cell for cell in row if len(cell)]
        parts = (part for cell in filled for part in cell.iter())
        is_struck = any(part.get(f"{space}style-name") in struck for part in parts for space in (_TABLE, _TEXT))
        if filled and (is_struck or row.get(f"{_TABLE}visibility", "visible") != "visible"):
            yield from range(first, first + count)
        first += count

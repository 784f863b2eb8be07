"""Writes rows as an xlsx file. The server never imports it: see `spreadsheets.as_xlsx`."""

import io
import re

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import Cell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from tournament.core.spreadsheets import Rows, looks_like_a_formula

MAX_COLUMN_WIDTH = 45
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Excel reads "_x0041_" as "A". Not every reader undoes the escape for that, but all of them join a text's runs.
INSIDE_AN_ESCAPE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4}_)")


def write_xlsx(rows: Rows, title: str) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest + 3, MAX_COLUMN_WIDTH)
    sheet.append([_text_cell(sheet, str(name), Font(bold=True)) for name in rows[0]])
    for row in rows[1:]:
        sheet.append([_text_cell(sheet, value) if isinstance(value, str) else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _text_cell(sheet: WriteOnlyWorksheet, text: str, font: Font | None = None) -> Cell:
    runs = INSIDE_AN_ESCAPE.split(NOT_IN_XML.sub("", text))
    cell = WriteOnlyCell(sheet)
    cell.value = CellRichText(runs) if len(runs) > 1 else runs[0]
    cell.data_type = "s"
    if looks_like_a_formula(text):
        cell.quotePrefix = True  # so that it stays text after it is edited, too
    if font:
        cell.font = font
    return cell

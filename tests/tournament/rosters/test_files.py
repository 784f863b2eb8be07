import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournament.rosters.reader import file_as_text, read_file, read_text
from tournament.rosters.roster import MAX_BYTES, MAX_NAME, MAX_PAIRS, Column, NoticeCode, RosterError, RosterNotice

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = workbook.create_sheet(name)
        for reference, value in cells.items():
            sheet[reference] = value
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def refusal(data):
    with pytest.raises(RosterError) as caught:
        read_file(data)
    return caught.value.notice


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    pairs = read_file((SAMPLES / name).read_bytes()).pairs
    assert [{"name": pair.name, "club": pair.club or None} for pair in pairs] == EXPECTED[name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert file_as_text("L’Espasa\r\nÑaño".encode(encoding)) == "L’Espasa\r\nÑaño"


def test_a_workbooks_text_keeps_its_row_numbers_and_names_its_other_sheets():
    data = xlsx(Notas={"A1": "Traed baraja"}, Lista={"B3": "Pareja", "C3": "Club", "B4": '"Sol"', "C4": "La\nTola"})
    roster = read_text(file_as_text(data).replace("\n", "\r\n"))
    assert [(pair.name, pair.club, pair.line) for pair in roster.pairs] == [('"Sol"', "La Tola", 4)]
    assert roster.notices == (RosterNotice(NoticeCode.SHEET_IGNORED, 5, {"sheet": "Notas"}),)


def test_xls():
    assert file_as_text((SAMPLES / "excel-97.xls").read_bytes()) == "Pareja\tPeña\nÑaño\tLa Tola\n40\n"


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(name)}</table:table-row>" for name in ("Dos, por guapo", "Sol"))
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<office:spreadsheet><table:table table:name="A">{rows}</table:table></office:spreadsheet>',
    }
    assert [pair.name for pair in read_file(zipped(members)).pairs] == ["Dos, por guapo", "Sol"]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"", NoticeCode.NO_PAIRS),
        (lambda: b"name,club\n", NoticeCode.NO_PAIRS),
        (lambda: b"1.\n2.\n", NoticeCode.NO_PAIRS),
        (lambda: "Sol\nMar".encode("utf-16-le"), NoticeCode.NOT_TEXT),
        (lambda: "Ñaño\nGüelos".encode("utf-16-be"), NoticeCode.NOT_TEXT),
        (lambda: b"%PDF-1.7\n", NoticeCode.NOT_TEXT),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", NoticeCode.NOT_TEXT),
        (lambda: (SAMPLES / "inscripcions.xlsx").read_bytes()[:2000], NoticeCode.DAMAGED_FILE),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), NoticeCode.DAMAGED_FILE),
        (lambda: xlsx(Lista={"A1": "Sol", "XFD1048576": "Mar"}), NoticeCode.DAMAGED_FILE),
        (lambda: b"a" * (MAX_BYTES + 1), NoticeCode.TOO_LARGE),
        (lambda: zipped({"sheet.xml": bytes(10 * MAX_BYTES + 1)}), NoticeCode.TOO_LARGE_UNPACKED),
        (lambda: b"Sol\n" * (MAX_PAIRS + 1), NoticeCode.TOO_MANY_PAIRS),
        (lambda: b"Sol\n" * 1_000_000, NoticeCode.TOO_MANY_PAIRS),
        (lambda: b"a;" * 200, NoticeCode.TOO_MANY_COLUMNS),
    ],
)
def test_refusals(make, code):
    assert refusal(make()).code is code


def test_a_long_name_is_refused_with_its_line():
    assert refusal(b"a" * 80 + b"\n" + b"b" * 81) == RosterNotice(
        NoticeCode.NAME_TOO_LONG, 2, {"text": "b" * 79 + "…", "limit": 80}
    )


def test_the_longest_list_is_read():
    assert read_text("\n".join(f"{n}. Pareja {n}" for n in range(1, MAX_PAIRS + 1))).pairs[-1].number == MAX_PAIRS


PIECES = [
    *'\n\n\n,;\t|"-*# ',
    "1.",
    "2.",
    "40",
    "Pareja",
    "Jugador 1",
    "Nº",
    "Club",
    "NORMAS",
    "Sol",
    "[[a]]",
    "\u200d",
]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), min_size=4, max_size=40).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.binary() | TEXTS, st.none() | st.lists(st.sampled_from(Column), max_size=5))
def test_anything_gives_a_roster_or_a_refusal(given_input, columns):
    try:
        roster = read_file(given_input) if isinstance(given_input, bytes) else read_text(given_input, columns)
    except RosterError:
        return
    assert roster.pairs
    assert all(0 < len(pair.name) <= MAX_NAME for pair in roster.pairs)
    assert len(roster.columns) == len(roster.headers)

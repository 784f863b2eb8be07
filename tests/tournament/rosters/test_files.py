import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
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


def test_hidden_and_struck_rows_of_an_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Lista")
    for place, name in enumerate(("Pareja", "Sol", "Tachada", "Oculta", "Mar")):
        sheet.write(place, 0, name, xlwt.easyxf(f"font: struck_out {name == 'Tachada'}"))
    sheet.row(3).hidden = True
    book.save(buffer := io.BytesIO())
    assert file_as_text(buffer.getvalue()) == "Pareja\nSol\n~Tachada~\n~Oculta~\nMar\n"


def test_hidden_and_struck_rows_of_an_ods():
    row = '<table:table-row {}><table:table-cell {} office:value-type="string"><text:p>{}</text:p>'
    row += "</table:table-cell></table:table-row>"
    rows = [
        row.format('table:number-rows-repeated="2"', "", "Sol"),
        row.format("", 'table:style-name="ce1"', "Tachada"),
        row.format('table:visibility="collapse"', "", "Oculta"),
        row.format("", "", "Mar"),
    ]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "style", "text")
    )
    style = '<style:style style:name="ce1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    table = f'<table:table table:name="A">{"".join(rows)}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet {spaces}>{style}{table}</office:spreadsheet>",
    }
    assert file_as_text(zipped(members)) == "Sol\nSol\n~Tachada~\n~Oculta~\nMar\n"


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_row_is_left_out_though_only_a_word_of_it_is_struck(ending):
    roster = read_file((SAMPLES / f"saved-by-libreoffice.{ending}").read_bytes())
    read = [(pair.number, pair.name, pair.phone) for pair in roster.pairs]
    assert read == [(1, "Ñusta y Zoe", "600000001"), (5, "Pau y Leo", "")]
    assert [(each.code, each.line) for each in roster.notices] == [(NoticeCode.STRUCK_OUT, line) for line in (3, 4, 5)]


def test_a_player_a_row_makes_a_pair_though_its_number_cannot_be_read():
    roster = read_text("Nº;Jugador\n1E+00;Ana\n;Luis\n2;Eva\n;Pau\n")
    assert [(pair.name, pair.number) for pair in roster.pairs] == [("Ana / Luis", None), ("Eva / Pau", 2)]
    assert NoticeCode.BAD_NUMBER in [each.code for each in roster.notices]

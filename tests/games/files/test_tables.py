import io
import zipfile
from decimal import Decimal

import pytest
from openpyxl import Workbook, load_workbook

from games.files.archives import MAX_UNPACKED_BYTES
from games.files.numbers import read_number
from games.files.tables import contents_of, find_table
from games.files.text import MAX_BYTES, decode, read_upload
from games.files.writing import write_csv, write_xlsx
from rules.reasons import Refusal

COLUMNS = {"name": ["town", "label"], "length": ["km"], "note": []}
CLEAN = "name,length\nNîmes,12.5\nBesançon,1.234\n"
TOWNS = [("Nîmes", Decimal("12.5")), ("Besançon", Decimal("1.234"))]


def towns(data, **options):
    table = find_table(contents_of(data), COLUMNS, ["name", "length"], **options)
    return [(record.text("name"), record.number("length")) for record in table]


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_give_the_same_table(encoding):
    assert towns(CLEAN.encode(encoding)) == TOWNS


@pytest.mark.parametrize(
    "text", ["6 × Bd ½ – “x” ★★★ 🐘", "é", "Ἀθῆναι,1\nКиев,2", "", "4 Æduï", "Рим", "4×Bd", "−6.29"]
)
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize(
    "text",
    [
        "name;length\nNîmes;12,5\nBesançon;1,234\n",
        "TOWN\tKM\r\nNîmes\t12.5\r\nBesançon\t1.234\r\n",
        "sep=;\nRoads of Gaul, by length\n\n;;\nLength (km);Town\n12,5;Nîmes\n;\n1,234;Besançon",
        'name, length\r Nîmes , "12,5"\rname, length\rBesançon, "1,234",,\r',
        "label,name,length\nx,Nîmes,12.5\ny,Besançon,1.234",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(text):
    assert towns(text.encode()) == TOWNS


def test_a_workbook_is_read_from_the_sheet_with_the_headings():
    rows = [["Roads"], [], [None, "Town", "km"], [None, "Nîmes", "12,5"], [None, "Besançon", 1.234]]
    assert towns(workbook(Notes=[["Read me"]], Roads=rows)) == TOWNS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"name;length\n\nArles;1,234\n", "Row 3, column “length”: “1,234” could have a decimal"),
        (b"name;length\nArles;1.234\n", "Row 2, column “length”: “1.234” could have a decimal"),
        (b'name,length\nArles,"1,234"\n', "Row 2, column “length”: “1,234” could have a decimal"),
        (b"name,KM\nArles,far\n", "Row 2, column “KM”: “far” is not a number"),
        (b"name,km\nArles,nan\n", "“nan” is not a number"),
        (b"name,km\n,4\n", "Row 2, column “name”: the cell is empty"),
        (b"name,km\nArles,4,5\n", "Row 2: it has more cells than there are headings"),
        (b'name,km\n"Arles,4\nVienne,5\n', "Row 2: a quotation mark"),
        (b"name,km,km\nArles,4,5\n", "Row 1: two columns are headed “km”"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        (b"PK\x03\x04 and no more", "not an XLSX workbook"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
    ],
)
def test_an_error_names_the_row_and_the_cause(data, message):
    with pytest.raises(Refusal, match=message):
        towns(data)


@pytest.mark.parametrize("text", ["name,width\nArles,4\n", ""])
def test_a_file_without_the_headings_has_no_table(text):
    assert find_table(text, COLUMNS, ["name", "length"]) is None


def test_two_sheets_that_both_fit_are_not_chosen_between():
    rows = [["name", "km"], ["Arles", 4]]
    with pytest.raises(Refusal, match="“Old” and “New”"):
        towns(workbook(Old=rows, New=rows))


@pytest.mark.parametrize("text", ["1,234.5", "1.234,5", "1\u202f234,5", "1'234.5", "1.2345E3"])
def test_thousands_marks_are_understood(text):
    assert read_number(text) == Decimal("1234.5")


def test_bounds_settle_a_number_that_could_be_read_in_two_ways():
    assert read_number("−47,909", minimum=-90, maximum=90) == Decimal("-47.909")
    with pytest.raises(Refusal, match="more than 90"):
        read_number("91", maximum=90)


def test_the_row_limit_is_exact():
    assert towns(CLEAN.encode(), max_rows=2) == TOWNS
    with pytest.raises(Refusal, match="Row 3: the file has more rows"):
        towns(CLEAN.encode(), max_rows=1)


def test_a_file_past_the_size_limit_is_refused_without_being_read_to_its_end():
    file = io.BytesIO(bytes(MAX_BYTES + 100))
    with pytest.raises(Refusal, match="10 MB"):
        read_upload(file)
    assert file.tell() == MAX_BYTES + 1


def test_a_workbook_is_refused_by_its_unpacked_size():
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(MAX_UNPACKED_BYTES + 1))
    with pytest.raises(Refusal, match="unpacks to more than"):
        towns(output.getvalue())


def test_a_workbook_with_cells_at_its_far_edge_is_refused():
    with pytest.raises(Refusal, match="cells"):
        towns(workbook(Wide=[{"XFD": 1}] * 200))


def test_csv_cells_never_become_formulas_and_numbers_stay_numbers():
    written = write_csv([["=1+1", " @x", "a;=b", -5, Decimal("4.50")]])
    assert written.decode("utf-8-sig") == '"\'=1+1","\' @x","a;=b",-5,4.5\r\n'


def test_xlsx_cells_never_become_formulas():
    sheet = load_workbook(io.BytesIO(write_xlsx([["=1+1", 2]]))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [("=1+1", "s"), (2, "n")]


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
@pytest.mark.parametrize("name", ["=SUM(A1)", "'=quoted", "-dash", "'t Zand"])
def test_what_was_guarded_reads_back_as_it_was(write, name):
    assert towns(write([["name", "km"], [name, -3]])) == [(name, -3)]


def test_a_workbook_swollen_with_styles_is_refused():
    file = io.BytesIO(write_xlsx([["name", "km"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more-styles.xml", bytes(5_000_000))
    with pytest.raises(Refusal, match="texts and styles"):
        towns(file.getvalue())


def test_a_workbook_with_a_row_far_down_is_refused():
    book, file = Workbook(), io.BytesIO()
    book.active["A100001"] = "Thule"
    book.save(file)
    with pytest.raises(Refusal, match="row 100,000"):
        towns(file.getvalue())


def test_a_workbook_with_too_many_cells_is_refused_before_it_is_parsed():
    file = io.BytesIO(write_xlsx([["name", "km"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b"<c/>" * 400_000)
    with pytest.raises(Refusal, match="more cells or styles"):
        towns(file.getvalue())

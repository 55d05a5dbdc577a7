"""Workbooks are read as their cells show, whichever program wrote them."""

import io
import re
import tracemalloc
import zipfile
from datetime import date, time, timedelta
from typing import NamedTuple

import openpyxl
import pytest
import xlsxwriter
import xlwt
from odf import number, opendocument, style, table
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from dsafit import data
from tests.support.files import as_ods, as_xls, as_xlsx, cells_of, read, rows, warnings_of

HEAD = ["patient", "antibody", "day", "mfi"]
SKIP = (("", "formulas", "skip"),)


class Shown(NamedTuple):
    value: object
    code: str = "General"


def each_cell(lines):
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            yield row, column, *(cell if isinstance(cell, Shown) else Shown(cell))


def by_openpyxl(lines, finish=lambda book: None):
    book = openpyxl.Workbook()
    for row, column, value, code in each_cell(lines):
        book.active.cell(row + 1, column + 1, value).number_format = code
    finish(book)
    book.save(output := io.BytesIO())
    return output.getvalue()


def by_xlsxwriter(lines, finish=lambda book: None):
    with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for row, column, value, code in each_cell(lines):
            sheet.write(row, column, value, book.add_format({"num_format": code}))
        finish(book)
    return output.getvalue()


def by_xlwt(lines, finish=lambda book: None):
    sheet = (book := xlwt.Workbook()).add_sheet("s")
    for row, column, value, code in each_cell(lines):
        cell = xlwt.Formula(value[1:]) if str(value).startswith("=") else value
        sheet.write(row, column, cell, xlwt.easyxf(num_format_str=code))
    finish(book)
    book.save(output := io.BytesIO())
    return output.getvalue()


def rewritten(content, pattern, replacement, entry="sheet1.xml"):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output := io.BytesIO(), "w") as new:
        for name in old.namelist():
            text, count = re.subn(pattern, replacement, old.read(name))
            assert count or not name.endswith(entry)
            new.writestr(name, text if name.endswith(entry) else old.read(name))
    return output.getvalue()


any_writer = pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter, by_xlwt])
FORMATS = [
    (7, "000", "007"),
    (7, '"P"000', "P007"),
    (12345, r"00\-0000", "01-2345"),
    (7, '000"L"', "007L"),
    (500, '"<"0', "<500"),
    (20000, r"\>#,##0", ">20000"),
    (0.125, '"<"0.0', "<0.125"),
    (500, '"<"General', "<500"),
    (320, '[<500]"<500";0', "<500"),
    (620, '[<500]"<500";0', "620"),
    (25000, '[<=500]"<"0;[Red][>=20000]">"0;0', ">25000"),
    (900.5, '[<=500]"<"0;[Red][>=20000]">"0;0', "900.5"),
    (0, '0;-0;"neg"', "neg"),
    (3, '"POD "0', "POD 3"),
    (-3, '"POD "0', "POD -3"),
    (-3, r'"D+"0;"D"\-0', "D-3"),
    (256, '"1:"0', "1:256"),
    (0.0625, "# ??/??", "1/16"),
    ("A2", '"HLA-"@', "HLA-A2"),
    (0.25, "hh:mm", "06:00"),
    (1.25, "[h]:mm", "30:00"),
    # These round or adorn, and mean the number.
    (1234.567, "0", "1234.567"),
    (1234.567, "#,##0.0", "1234.567"),
    (1234.567, "0.00E+00", "1234.567"),
    (1.25, '0.0" mg/dL"', "1.25"),
    (-5, "0_);[Red](0)", "-5"),
    (0, '_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)', "0"),
]


@any_writer
def test_number_formats(write):
    content = write([[Shown(value, code)] for value, code, _ in FORMATS])
    assert cells_of(content) == [[text] for *_, text in FORMATS]


def test_a_formats_text_raises_no_question_that_its_number_would_not():
    lines = [HEAD, ["P", "A2", Shown(-1, '"D+"0'), Shown(1.234, '"<"0')], ["P", "A2", 2, Shown(9, '"ca. "0')]]
    assert rows(read(by_openpyxl(lines)), "day mfi limit") == [(-1, 1.234, "below"), (2, 9, "")]


def test_formats_reach_every_row_of_a_long_sheet():
    content = by_openpyxl([[Shown(row, "000000"), 1, 2, 3] for row in range(21_000)])
    assert [line[0] for line in cells_of(content)] == [f"{row:06}" for row in range(21_000)]


def test_titres_that_became_times():
    titres = [Shown(time(1, 8), "h:mm"), 124 / 1440, Shown(timedelta(minutes=316), "[h]:mm")]
    times = [Shown(time(*clock), "h:mm") for clock in [(1, 8), (9, 20), (14, 0)]]
    assert cells_of(by_openpyxl(zip(titres, times, [0.125, 0.25, 1 / 3], strict=True))) == [
        ["1:8", "1:08", "0.125"],
        ["1:64", "09:20", "0.25"],
        ["1:256", "14:00", "0.3333333333333333"],
    ]


@pytest.mark.parametrize(
    ("write", "finish"),
    [
        (by_openpyxl, lambda book: setattr(book, "epoch", CALENDAR_MAC_1904)),
        (by_xlwt, lambda book: book.set_dates_1904(True)),
    ],
)
def test_dates_without_a_format_in_a_1904_workbook(write, finish):
    serial = (date(2024, 3, 1) - date(1904, 1, 1)).days
    lines = [["Tx date", "Date", "A2"], ["2024-02-27", serial, 25_000]]
    lines += [["2024-02-27", Shown(serial + 1, "yyyy-mm-dd"), 5]]
    assert rows(read(write(lines, finish)), "day mfi") == [(3, 25_000), (4, 5)]


@any_writer
@pytest.mark.parametrize("column", range(4))
def test_a_formula_without_a_result_is_to_be_corrected(write, column):
    lines = [HEAD, ["P", "A2", 1, 5], ["7", "7", 7, 7], ["Q", "A2", 9, 6]]
    lines[2][column] = "=3+4"
    with pytest.raises(data.UnreadableCells, match=f"row 3, column {'ABCD'[column]}.*formula") as caught:
        read(write(lines))
    assert (caught.value.option, list(caught.value.choices)) == ("formulas", ["skip"])
    edit = data.Cell(**vars(caught.value.cells[0]) | {"text": "7"})
    assert ("7", "7", 7, 7) in rows(read(write(lines), edits=(edit,)))
    assert not warnings_of(write(lines), edits=(edit,))


@any_writer
def test_formulas_that_are_skipped_or_not_needed(write):
    content = write([["day", "A2"], [1, 5], [2, "=1+1"]])
    assert rows(read(content, answers=SKIP), "day mfi") == [(1, 5)]
    content = write([["day", "A2", "Total"], [1, 5, "=B2"], ["Total", "=B2", "=C2"]])
    assert rows(read(content), "day mfi") == [(1, 5)]
    assert warnings_of(content) == ["formulas that hold no result are not read: C2, B3, C3."]


def test_formulas_on_sheets_that_are_not_read():
    def add_sheets(book):
        for name in ("hidden", "skipped"):
            for line in (["day", "B7"], [1, "=1+1"]):
                (book[name] if name in book else book.create_sheet(name)).append(line)
        book["hidden"].sheet_state = "hidden"

    content = by_openpyxl([["day", "A2"], [1, 5]], add_sheets)
    assert rows(read(content, skipped=(("a.csv", "skipped"),)), "antibody") == [("A2",)]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (b'<c r="A1"><f>1-1</f><v>0</v></c>', "0"),
        (b'<c r="A1"><f t="shared" si="0"/>\n <v>4</v></c>', "4"),
        (b'<c r="A1" t="str"><f>""</f><v></v></c>', ""),
    ],
)
def test_stored_results_are_read(cell, text):
    content = rewritten(by_openpyxl([[1, 2]]), rb'<c r="A1".*?</c>', cell)
    content = rewritten(content, rb'fullCalcOnLoad="1"', b"", "workbook.xml")
    assert cells_of(content) == [[text, "2"]]


def hide_in_openpyxl(book):
    book.active.row_dimensions[3].hidden = book.active.row_dimensions[9].hidden = True
    book.active.column_dimensions["C"].hidden = True


def hide_in_xlwt(book):
    book.get_sheet(0).row(2).hidden = book.get_sheet(0).col(2).hidden = True


@pytest.mark.parametrize(("write", "hide"), [(by_openpyxl, hide_in_openpyxl), (by_xlwt, hide_in_xlwt)])
def test_hidden_rows_and_columns_are_read_and_mentioned(write, hide):
    content = write([["day", "A2", "B7"], [1, 5, 6], [2, 7, 8]], hide)
    assert len(read(content).samples) == 4
    assert warnings_of(content) == [
        "hidden rows are read like the others: 3.",
        "hidden columns are read like the others: C.",
    ]


def test_ods_formats_formulas_and_hidden_rows():
    book = opendocument.OpenDocumentSpreadsheet()
    book.styles.addElement(code := number.NumberStyle(name="code"))
    code.addElement(number.Text(text="P"))
    code.addElement(number.Number(minintegerdigits=3))
    book.automaticstyles.addElement(style.Style(name="id", family="table-cell", datastylename="code"))
    book.spreadsheet.addElement(sheet := table.Table(name="s"))
    sheet.addElement(table.TableColumn(defaultcellstylename="id"))
    sheet.addElement(row := table.TableRow(visibility="collapse"))
    row.addElement(table.TableCell(valuetype="float", value=7, numbercolumnsrepeated=2))
    row.addElement(table.TableCell(formula="of:=1+1"))
    book.write(output := io.BytesIO())
    assert cells_of(output.getvalue(), answers=SKIP) == [["P007", "7", ""]]
    assert [warning[-3:] for warning in warnings_of(output.getvalue())] == ["C1.", " 1."]


def test_a_space_far_from_the_table_costs_nothing():
    def add(book):
        book.active["Z1000000"] = " "
        book.active.merge_cells("A2:A3")

    content = by_openpyxl([HEAD, [Shown(7, "000"), "A2", 1, 5], [None, "A2", 2, 6]], add)
    tracemalloc.start()
    cells = cells_of(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cells == [HEAD, ["007", "A2", "1", "5"], ["007", "A2", "2", "6"]]
    assert peak < 20_000_000


def dated(dates, transplant="26/02/2024"):
    return {"s": [["Tx date", "Date", "A2"], *([transplant, each, 5] for each in dates)]}


HALF_SWAPPED = ["28/02/2024", date(2024, 1, 3), date(2024, 5, 3), "14/03/2024"]


@pytest.mark.parametrize("write", [as_xlsx, as_xls, as_ods])
def test_half_swapped_dates_are_asked_about(write):
    content = write(dated(HALF_SWAPPED))
    with pytest.raises(data.Question, match=r"row 3, column B: 3 January 2024 .* 1 March 2024") as caught:
        read(content)
    assert (caught.value.option, list(caught.value.choices)) == ("swapped_dates", ["swap", "keep"])
    for answer, days in ("swap", [2, 4, 8, 17]), ("keep", [-54, 2, 17, 67]):
        assert sorted(read(content, answers=(("", "swapped_dates", answer),)).samples["day"]) == days


def test_the_transplant_date_is_swapped_back_with_the_others():
    content = as_xlsx(dated(["02/28/2024", *HALF_SWAPPED[1:3], "03/14/2024"], date(2024, 10, 2)))
    assert list(read(content, answers=(("", "swapped_dates", "swap"),)).samples["day"]) == [18, 20, 24, 33]


@pytest.mark.parametrize(
    "dates",
    [
        ["28/02/2024", date(2024, 3, 1), date(2024, 3, 5), "14/03/2024"],
        ["14/03/2024", date(2024, 3, 5), date(2024, 3, 1), "28/02/2024"],
        ["28/02/2024", date(2024, 3, 1), "14/03/2024", "27/02/2024", date(2024, 3, 5), "15/03/2024"],
        [*HALF_SWAPPED, date(2024, 3, 20)],
    ],
)
def test_dates_that_are_merely_mixed_are_left_alone(dates):
    content = as_xlsx(dated(dates))
    assert rows(read(content)) == rows(read(content, answers=(("", "swapped_dates", "swap"),)))


def test_a_web_page_named_xls():
    page = """<html><head><meta charset="windows-1251"><title>Export</title><style>td {}</style></head>
        <h2>Patient: Иванов</h2><TABLE><tr><th>Antibody<th>Day<th>MFI<th colspan=2>Comment
        <tr><td rowspan=2><b>A</b>2<td>3<td>&lt;500<td>a<br>b<td>c<tr><td>5&nbsp;<td>900</table>"""
    assert rows(read(page.encode("cp1251")), "patient antibody day mfi limit") == [
        ("Иванов", "A2", 3, 500, "below"),
        ("Иванов", "A2", 5, 900, ""),
    ]


def test_an_xml_spreadsheet_named_xls():
    content = b"""<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
        <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
          xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
        <Styles><Style ss:ID="id"><NumberFormat ss:Format="000"/></Style></Styles>
        <Worksheet ss:Name="s"><Table><Row ss:Index="2">
          <Cell ss:StyleID="id" ss:MergeDown="1"><Data ss:Type="Number">7</Data></Cell>
          <Cell ss:Index="3"><Data ss:Type="DateTime">2024-03-01T00:00:00.000</Data></Cell></Row>
        <Row ss:Hidden="1"><Cell ss:Index="2"><Data ss:Type="DateTime">1899-12-31T06:00:00.000</Data></Cell>
          <Cell ss:Formula="=1+1"/></Row></Table></Worksheet></Workbook>"""
    assert cells_of(content, answers=SKIP) == [["", "", ""], ["007", "", "2024-03-01"], ["007", "06:00", ""]]
    assert [warning[-3:] for warning in warnings_of(content)] == ["C3.", " 3."]

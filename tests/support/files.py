"""Writes rows of cells in each format that is read, and reads them back."""

import csv
import io
from datetime import date

import xlsxwriter
import xlwt
from odf import opendocument, table, text

from dsafit import data


def as_text(rows, separator=",", encoding="utf-8"):
    csv.writer(output := io.StringIO(), delimiter=separator).writerows(rows)
    return output.getvalue().encode(encoding)


def as_xlsx(sheets, finish=lambda book: None):
    options = {"in_memory": True, "default_date_format": "dd/mm/yyyy", "strings_to_formulas": False}
    with xlsxwriter.Workbook(output := io.BytesIO(), options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        finish(book)
    return output.getvalue()


def as_xls(sheets):
    book, plain, dated = xlwt.Workbook(), xlwt.XFStyle(), xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell, dated if isinstance(cell, date) else plain)
    book.save(output := io.BytesIO())
    return output.getvalue()


def as_ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for cell in row or [""]:
                line.addElement(_ods_cell(cell))
    book.write(output := io.BytesIO())
    return output.getvalue()


def _ods_cell(cell):
    if isinstance(cell, date):
        return table.TableCell(valuetype="date", datevalue=cell.isoformat())
    if not isinstance(cell, str):
        return table.TableCell(valuetype="float", value=cell)
    element = table.TableCell(valuetype="string") if cell else table.TableCell()
    element.addElement(text.P(text=cell))
    return element


def read(*contents, named=None, **options):
    """Read texts or bytes as the files a.csv, b.csv and so on, and any `named` ones."""
    files = {f"{name}.csv": content for name, content in zip("abcdef", contents, strict=False)} | (
        named or {}
    )
    sources = [
        data.Source(name, each if isinstance(each, bytes) else each.encode()) for name, each in files.items()
    ]
    return data.read(sources, data.ReadOptions(**options))


def rows(dataset, columns="patient antibody day mfi"):
    return list(dataset.samples[columns.split()].itertuples(index=False, name=None))


def example_files(folder):
    return sorted(path for path in folder.iterdir() if not path.name.startswith("expected"))


def warnings_of(content, **options):
    grids = data.grids_of(data.Source("a.csv", content), data.ReadOptions(**options))
    return [warning for grid in grids for warning in grid.warnings]


def cells_of(content, **options):
    """The first sheet's rows as text."""
    grid = data.grids_of(data.Source("a.csv", content), data.ReadOptions(**options))[0]
    return [list(grid.row(row)) for row in range(len(grid.codes))]

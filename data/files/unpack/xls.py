"""What calamine does not tell of an xls file."""

import io

import xlrd

from .formats import matters
from .sheet import Look

_SIGNED_BY_XLWT = b"\x5c\x00\x70\x00None "  # its record of the last author, which xlrd cannot read


def xls_looks(content: bytes) -> dict[str, Look]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    codes = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    formats = {number: code for number, code in enumerate(codes) if matters(code)}
    # xlwt stores empty text for each formula, which from others is a true result.
    is_calculated = _SIGNED_BY_XLWT not in content
    looks = {}
    for sheet in book.sheets():
        look = looks[sheet.name] = Look(from_1904=bool(book.datemode))
        look.hidden_rows = [range(row, row + 1) for row, about in sheet.rowinfo_map.items() if about.hidden]
        look.hidden_columns = [
            range(column, column + 1) for column, about in sheet.colinfo_map.items() if about.hidden
        ]
        for row in range(sheet.nrows):
            for column, cell in enumerate(sheet.row(row)):
                if cell.xf_index in formats:
                    look.formats[column, formats[cell.xf_index]].append(row)
                if not is_calculated and cell.ctype == xlrd.XL_CELL_TEXT and not cell.value:
                    look.no_result.append((row, column))
    return looks

"""Excel's "XML Spreadsheet 2003", which laboratory systems often name .xls."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from .formats import matters
from .sheet import Look, Place, Sheet, sparse_sheet

_SS = "{urn:schemas-microsoft-com:office:spreadsheet}"
_NO_DAY = datetime(1899, 12, 31)  # the date that a mere time is stored with
_NAMED_FORMATS = {"Fixed", "Percent", "Currency", "Euro Currency", "True/False", "On/Off", "General Number"}


def xml_2003_sheets(content: bytes) -> Iterator[Sheet]:
    book = fromstring(content.lstrip())
    formats = {
        _fact(style, "ID"): code
        for style in book.iterfind("{*}Styles/{*}Style")
        for number in style.iterfind("{*}NumberFormat")
        if (code := _fact(number, "Format")) not in _NAMED_FORMATS and matters(code)
    }
    for sheet in book.iterfind("{*}Worksheet"):
        look = Look(from_1904=book.find("{*}ExcelWorkbook/{*}Date1904") is not None)
        column_styles: dict[int, str] = {}
        for columns, column in _placed(sheet.findall("{*}Table/{*}Column"), "Span"):
            look.hidden_columns += [columns] if _fact(column, "Hidden") == "1" else []
            column_styles |= dict.fromkeys(columns, _fact(column, "StyleID"))
        cells: dict[Place, object] = {}
        for rows, row in _placed(sheet.findall("{*}Table/{*}Row"), "Span"):
            look.hidden_rows += [rows] if _fact(row, "Hidden") == "1" else []
            for columns, cell in _placed(row.findall("{*}Cell"), "MergeAcross"):
                top, left = place = rows.start, columns.start
                if (data := cell.find("{*}Data")) is not None:
                    cells[place] = _value(data)
                if _fact(cell, "Formula") and (data is None or cells[place] is None):
                    look.no_result.append(place)
                style = _fact(cell, "StyleID") or _fact(row, "StyleID") or column_styles.get(left)
                if style in formats:
                    look.formats[left, formats[style]].append(top)
                if down := _fact(cell, "MergeDown"):
                    look.merged.append((place, (top + int(down), left)))
        hidden = "Hidden" in sheet.findtext("{*}WorksheetOptions/{*}Visible", "")
        yield sparse_sheet(_fact(sheet, "Name"), hidden, cells, look)


def _fact(element: Element, name: str) -> str:
    return element.get(_SS + name) or element.get(name, "")


def _placed(elements: list[Element], more: str) -> Iterator[tuple[range, Element]]:
    """Each follows the one before, unless it has an index. The attribute `more` makes it longer."""
    places = range(0)
    for element in elements:
        start = int(_fact(element, "Index") or places.stop + 1) - 1
        places = range(start, start + 1 + int(_fact(element, more) or 0))
        yield places, element


def _value(data: Element) -> object:
    text, kind = "".join(data.itertext()), _fact(data, "Type")
    with suppress(ValueError):
        if kind == "Number":
            return float(text) if text.strip() else None
        if kind == "DateTime":
            moment = datetime.fromisoformat(text.strip()).replace(tzinfo=None)
            return moment.time() if moment.date() <= _NO_DAY.date() else moment
    return text

"""What calamine does not tell of an ods file."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from .formats import matters
from .sheet import Look, Sheet

_TABLE, _STYLE, _NUMBER, _OFFICE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("table", "style", "datastyle", "office")
)
_DURATION = re.compile(r"PT([0-9]{1,6})H([0-9]{1,2})M([0-9]{1,2}(?:\.[0-9]+)?)S")
_MOST_COLUMNS = 16_384


class _Styles:
    """Gives a cell style's number format as Excel would write it."""

    def __init__(self) -> None:
        self.of_numbers: dict[str, Element] = {}
        self.of_cells: dict[str, Element] = {}
        self._codes: dict[str, str] = {}

    def code(self, name: str) -> str:
        """Empty unless the format matters."""
        if name not in self._codes:
            self._codes[name] = ""
            style = self.of_cells.get(name, Element("absent"))
            if own := style.get(_STYLE + "data-style-name"):
                code = ";".join(self._sections(own))
                self._codes[name] = code if matters(code) else ""
            else:
                self._codes[name] = self.code(style.get(_STYLE + "parent-style-name", ""))
        return self._codes[name]

    def _sections(self, name: str) -> Iterator[str]:
        for branch in self.of_numbers.get(name, Element("absent")).iterfind(_STYLE + "map"):
            condition = branch.get(_STYLE + "condition", "").removeprefix("value()").replace("!=", "<>")
            yield f"[{condition}]{self._section(branch.get(_STYLE + 'apply-style-name', ''))}"
        yield self._section(name)

    def _section(self, name: str) -> str:
        return "".join(map(_part, self.of_numbers.get(name, ())))


def _part(part: Element) -> str:
    if part.tag == _NUMBER + "text":
        return '"' + (part.text or "").replace('"', "") + '"'
    if part.tag != _NUMBER + "number":
        others = {"text-content": "@", "fraction": "?/?", "scientific-number": "0E+0"}
        return others.get(part.tag.removeprefix(_NUMBER), "")
    digits = ["0"] * min(int(part.get(_NUMBER + "min-integer-digits", 1)), 30) or ["#"]
    for text in part.iterfind(_NUMBER + "embedded-text"):
        place = max(len(digits) - int(text.get(_NUMBER + "position", 0)), 0)
        digits[place - 1] += f'"{text.text}"' if place else ""
    is_amount = part.get(_NUMBER + "grouping") == "true" or part.get(_NUMBER + "decimal-places", "0") != "0"
    return "".join(digits) + (".#" if is_amount else "")


def with_durations(sheet: Sheet) -> Sheet:
    """Calamine leaves a time of 24 hours or more as the file spells it."""

    def duration(cell: object) -> object:
        if isinstance(cell, str) and (found := _DURATION.fullmatch(cell)):
            return timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=float(found[3]))
        return cell

    return replace(sheet, rows=(list(map(duration, row)) if any(row) else row for row in sheet.rows))


def ods_looks(archive: zipfile.ZipFile) -> dict[str, Look]:
    styles, looks = _Styles(), {}
    look, rows = Look(), range(0)
    defaults: list[str] = []  # each column's cell style
    for element in _elements(archive):
        if element.tag in (_NUMBER + "number-style", _NUMBER + "text-style"):
            styles.of_numbers[element.get(_STYLE + "name", "")] = element
        elif element.tag == _STYLE + "style" and element.get(_STYLE + "family") == "table-cell":
            styles.of_cells[element.get(_STYLE + "name", "")] = element
        elif element.tag == _TABLE + "table-column":
            columns = _repeated(element, "columns", len(defaults))
            defaults += [element.get(_TABLE + "default-cell-style-name", "")] * len(columns[:_MOST_COLUMNS])
            look.hidden_columns += [columns] if _is_hidden(element) else []
        elif element.tag == _TABLE + "table-row":
            rows = _repeated(element, "rows", rows.stop)
            look.hidden_rows += [rows] if _is_hidden(element) else []
            _look_at_row(element, rows, defaults, styles, look)
            element.clear()
        elif element.tag == _TABLE + "table":
            looks[element.get(_TABLE + "name", "")] = look
            look, rows, defaults = Look(), range(0), []
        elif element.tag == _TABLE + "null-date":  # it comes before the first table
            look.from_1904 = element.get(_TABLE + "date-value", "").startswith("1904")
    from_1904 = any(look.from_1904 for look in looks.values())
    for look in looks.values():
        look.from_1904 = from_1904
    return looks


def _elements(archive: zipfile.ZipFile) -> Iterator[Element]:
    for path in ("styles.xml", "content.xml"):
        if path in archive.namelist():
            with archive.open(path) as entry:
                yield from (element for _, element in iterparse(entry))


def _look_at_row(row: Element, rows: range, defaults: list[str], styles: _Styles, look: Look) -> None:
    columns = range(0)
    for cell in row:
        columns = _repeated(cell, "columns", columns.stop)
        if cell.get(_OFFICE + "value-type"):
            for column in columns:
                default = defaults[column] if column < len(defaults) else ""
                if code := styles.code(cell.get(_TABLE + "style-name", default)):
                    look.formats[column, code].extend(rows)
        elif cell.get(_TABLE + "formula") and not len(cell):
            look.no_result += [(row, column) for row in rows for column in columns]


def _repeated(element: Element, what: str, start: int) -> range:
    return range(start, start + int(element.get(f"{_TABLE}number-{what}-repeated", 1)))


def _is_hidden(element: Element) -> bool:
    return element.get(_TABLE + "visibility", "visible") != "visible"

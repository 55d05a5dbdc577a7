"""What calamine does not tell of an xlsx file: formats, formulas without results, and what is hidden.

A sheet is searched for the few cells that matter, since parsing it again would take several times as long.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from .formats import matters
from .sheet import Look, Place, Sheet, sparse_sheet

_TRUE = ("1", "true")
_BUILT_IN = {"12": "# ?/?", "13": "# ??/??"}  # no other built-in format matters
_ATTRIBUTE = re.compile(rb"""([\w:]+)=["']([^"']*)""")
_REFERENCE = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*?\s)??r=["']([A-Z]{1,3})([0-9]+)""")
_HIDDEN = re.compile(rb"""hidden=["'][1t]""")
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+)([0-9]+):([A-Z]+)([0-9]+)""")
_DIMENSION = re.compile(rb"""dimension ref=["'][A-Z0-9]+:([A-Z]+)([0-9]+)""")
_SMALL_BYTES, _MANY_CELLS = 5_000_000, 2_000_000


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._entries = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        book = self._tree("xl/workbook.xml")
        self._from_1904 = _is_set(book, "workbookPr", "date1904")
        self._awaits_calculation = _is_set(book, "calcPr", "fullCalcOnLoad")
        targets = {
            link.get("Id"): posixpath.normpath(posixpath.join("/xl", link.get("Target", "")))[1:].lower()
            for link in self._tree("xl/_rels/workbook.xml.rels")
        }
        self._paths = {
            sheet.get("name"): self._entries.get(targets.get(link, ""))
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id")
        }
        styles = self._tree("xl/styles.xml")
        codes = _BUILT_IN | {
            each.get("numFmtId", ""): each.get("formatCode", "")
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self._formats = {
            b"%d" % number: code
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if matters(code := codes.get(style.get("numFmtId", ""), ""))
        }

    def look(self, name: str) -> Look:
        look = Look(from_1904=self._from_1904)
        zeros: list[Place] = []
        is_calculated = not self._awaits_calculation
        for xml in self._pieces(name):
            _find_hidden(xml, look)
            self._find_formats(xml, look)
            for place, result in _formulas(xml, with_results=not is_calculated):
                if result is None:
                    look.no_result.append(place)
                elif result == b"0":
                    zeros.append(place)
                else:
                    is_calculated = True
        # A program that cannot calculate, such as XlsxWriter, stores 0 for every formula.
        look.no_result += [] if is_calculated else zeros
        return look

    def is_sparse(self, name: str) -> bool:
        """Whether a few cells lie far apart. Calamine would take memory for every cell between them."""
        if not (path := self._paths.get(name)) or self._archive.getinfo(path).file_size > _SMALL_BYTES:
            return False
        corner = _DIMENSION.search(self._archive.read(path))
        return corner is not None and (_column(corner[1]) + 1) * int(corner[2]) > _MANY_CELLS

    def sparse_sheet(self, content: bytes, name: str, hidden: bool) -> Sheet:
        import openpyxl  # slow to import, and seldom needed

        sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)[name]
        sheet.reset_dimensions()
        cells = {
            (row, column): cell
            for row, line in enumerate(sheet.values)
            for column, cell in enumerate(line)
            if cell is not None
        }
        look = self.look(name)
        look.merged = [
            ((int(top) - 1, _column(left)), (int(bottom) - 1, _column(right)))
            for xml in self._pieces(name)
            for left, top, right, bottom in _MERGED.findall(xml)
        ]
        return sparse_sheet(name, hidden, cells, look)

    def _tree(self, path: str) -> Element:
        entry = self._entries.get(path)
        return fromstring(self._archive.read(entry)) if entry else Element("absent")

    def _pieces(self, name: str) -> Iterator[bytes]:
        """The sheet's XML, cut between rows."""
        if not (path := self._paths.get(name)):
            return
        rest = b""
        with self._archive.open(path) as entry:
            while more := entry.read(1 << 20):
                xml, end, rest = (rest + more).rpartition(b"row>")
                yield xml + end
        yield rest

    def _find_formats(self, xml: bytes, look: Look) -> None:
        if not self._formats:
            return
        for found in re.finditer(rb""" s=["'](%s)["'][^>/]*>""" % b"|".join(self._formats), xml):
            if cell := _REFERENCE.match(xml, xml.rfind(b"<", 0, found.start())):
                look.formats[_column(cell[1]), self._formats[found[1]]].append(int(cell[2]) - 1)


def _is_set(book: Element, tag: str, attribute: str) -> bool:
    return any(each.get(attribute) in _TRUE for each in book.iterfind("{*}" + tag))


def _find_hidden(xml: bytes, look: Look) -> None:
    for found in _HIDDEN.finditer(xml):
        tag = xml[xml.rfind(b"<", 0, found.start()) : xml.find(b">", found.start())]
        facts = dict(_ATTRIBUTE.findall(tag))
        if re.match(rb"<(\w+:)?row\s", tag) and b"r" in facts:
            look.hidden_rows.append(range(int(facts[b"r"]) - 1, int(facts[b"r"])))
        elif re.match(rb"<(\w+:)?col\s", tag):
            look.hidden_columns.append(range(int(facts[b"min"]) - 1, int(facts[b"max"])))


def _formulas(xml: bytes, with_results: bool) -> Iterator[tuple[Place, bytes | None]]:
    """The formulas that hold no result and, if asked, the others too."""
    end = re.search(rb"</(\w+:|)row>", xml)
    prefix = end[1] if end else b""  # of the namespace, which few programs write
    formula = rb"<%sf(?:\s[^>]*)?(?:/>|>[^<]*</%sf>)\s*" % (prefix, prefix)
    unless_stored = b"" if with_results else rb"(?!\s|<%sv(?:\s[^>/]*)?>[^<])" % prefix
    result = rb"(<%s(?:v|is)\b[^>]*>([^<]*))?" % prefix
    for found in re.finditer(formula + unless_stored + result, xml):
        start = xml.rfind(b"<", 0, found.start())
        if cell := _REFERENCE.match(xml, start):
            is_text = found[1] and re.search(rb"""t=["'](str|inlineStr)""", xml[start : found.start()])
            stored = found[2] if is_text else (found[2] or b"").strip() or None
            yield (int(cell[2]) - 1, _column(cell[1])), stored


@cache
def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1

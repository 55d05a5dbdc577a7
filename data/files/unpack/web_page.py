"""The tables of a web page, which laboratory systems often name .xls, as one sheet.

Text between the tables gets rows of its own, so that it can be their title.
"""

import re
from html.parser import HTMLParser

from .sheet import Look, Place, Sheet, sparse_sheet

_NOT_SHOWN = {"script", "style", "title", "xml"}
_BREAKS = {"br", "p", "div", "caption", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def web_page_sheet(text: str) -> Sheet:
    page = _Page()
    page.feed(text)
    page.close()
    page.end_text()
    return sparse_sheet("", False, page.cells, page.look)


class _Page(HTMLParser):
    """End tags are optional in HTML, so whatever starts also ends what came before."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: dict[Place, object] = {}
        self.look = Look()
        self._row, self._column = -1, 0
        self._cell: Place | None = None
        self._text: list[str] = []
        self._taken_until: dict[int, int] = {}  # for a column, the last row of a cell that spans rows
        self._is_shown = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        facts = {key: value or "" for key, value in attrs}
        is_hidden = "hidden" in facts or _HIDDEN.search(facts.get("style", ""))
        self.handle_endtag(tag)
        if tag in _NOT_SHOWN:
            self._is_shown = False
        elif tag == "table":
            self._taken_until.clear()
        elif tag == "tr":
            self._row, self._column = self._row + 1, 0
            self.look.hidden_rows += [range(self._row, self._row + 1)] if is_hidden else []
        elif tag in ("td", "th"):
            self._row = max(self._row, 0)
            while self._taken_until.get(self._column, -1) >= self._row:
                self._column += 1
            self._cell = self._row, self._column
            columns = range(self._column, self._column + _span(facts.get("colspan", "")))
            if (bottom := self._row + _span(facts.get("rowspan", "")) - 1) > self._row:
                self._taken_until |= dict.fromkeys(columns, bottom)
                self.look.merged.append((self._cell, (bottom, self._column)))
            self._column = columns.stop

    def handle_endtag(self, tag: str) -> None:
        if tag in _NOT_SHOWN:
            self._is_shown = True
        elif tag in _BREAKS and self._cell:
            self._text.append(" ")
        elif tag in _BREAKS or tag in ("table", "tr", "td", "th"):
            self.end_text()

    def handle_data(self, data: str) -> None:
        if self._is_shown:
            self._text.append(data)

    def end_text(self) -> None:
        text = " ".join("".join(self._text).split())
        if self._cell:
            self.cells[self._cell] = text
        elif text:
            self._row += 1
            self.cells[self._row, 0] = text
        self._cell, self._text = None, []


def _span(text: str) -> int:
    return max(int(text), 1) if re.fullmatch("[0-9]{1,4}", text) else 1

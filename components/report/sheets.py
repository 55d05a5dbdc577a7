"""Flows paragraphs, tables and plots down A4 pages. Lengths are in points, from the top left."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from dsafit.components.plotting import matplotlib_figure
from dsafit.components.plotting.fonts import lettering
from dsafit.components.plotting.plot import Frame, Plot

WIDTH, HEIGHT = 595.28, 841.89
MARGIN, TOP, BOTTOM = 46.0, 62.0, 790.0
TEXT_WIDTH = WIDTH - 2 * MARGIN
CELL_GAP, ROW_PADDING, MOST_SLACK = 8.0, 2.5, 55.0


class Style(NamedTuple):
    size: float
    weight: str = "normal"
    colour: str = "#000000"

    @property
    def leading(self) -> float:
        return 1.35 * self.size


TITLE, HEADING, LEAD, BODY = Style(16, "bold"), Style(11, "bold"), Style(10.5), Style(8.5)
CELL, STRONG, SMALL = Style(7.5), Style(7.5, "bold"), Style(6.8, colour="#444444")
Cell = Sequence[tuple[str, Style]]  # paragraphs, one under another


class Sheets:
    """`stamp` goes on every plot. `missing` gathers the letters that no font has."""

    def __init__(self, stamp: str = "") -> None:
        self.pages: list[Figure] = []
        self.missing: set[str] = set()
        self._stamp = stamp
        self._widths: dict[tuple[str, Style], float] = {}
        self.new_page()

    def new_page(self) -> None:
        self.pages.append(Figure((WIDTH / 72, HEIGHT / 72)))
        self._y = TOP

    def keep_together(self, height: float) -> bool:
        """Turns the page unless this much fits on it, and says whether it did."""
        if full := self._y + height > BOTTOM:
            self.new_page()
        return full

    def paragraph(self, text: str, style: Style = BODY, after: float = 4) -> None:
        for line in self._wrap(text, style, TEXT_WIDTH):
            self.keep_together(style.leading)
            self._write(self.pages[-1], MARGIN, self._y, line, style)
            self._y += style.leading
        self._y += after

    def heading(self, text: str, with_next: float = 45) -> None:
        self._y += 9 * (self._y > TOP)
        self.keep_together(HEADING.leading + with_next)
        self.paragraph(text, HEADING, after=3)

    def plot(self, plot: Plot, height: float) -> None:
        self.keep_together(height)
        top = 1 - self._y / HEIGHT
        part = Frame(MARGIN / WIDTH, 1 - MARGIN / WIDTH, top - height / HEIGHT, top)
        matplotlib_figure.draw(replace(plot, stamp=self._stamp), self.pages[-1], part)
        self._y += height + 4

    def table(self, rows: Sequence[Mapping[str, Cell]]) -> None:
        """Columns are as wide as their text asks, and the headings come again on each page."""
        headings: list[Cell] = [[(heading, STRONG)] for heading in rows[0]]
        body = [list(row.values()) for row in rows]
        widths = self._column_widths([headings, *body])
        heading_lines = self._lines(headings, widths)
        for index, cells in enumerate(body):
            lines = self._lines(cells, widths)
            needed = _height(lines) + _height(heading_lines) * (index == 0)
            if self.keep_together(min(needed, (BOTTOM - TOP) / 2)) or index == 0:
                self._row(heading_lines, widths, "#000000")
            self._row(lines, widths, "#BBBBBB")
        self._y += 5

    def finish(self, header: str, mark: str, footer: str) -> list[Figure]:
        """Every page names its patient, since printed pages get separated."""
        first_line, *more = self._wrap(header, STRONG, TEXT_WIDTH - self._width(mark, STRONG) - 20)
        for number, page in enumerate(self.pages, 1):
            self._write(page, MARGIN, 32, f"{first_line}…" if more else first_line, STRONG)
            self._write(page, WIDTH - MARGIN, 32, mark, STRONG, "right")
            self._rule(page, 45, "#888888")
            self._write(page, MARGIN, 803, footer, SMALL)
            self._write(page, WIDTH - MARGIN, 803, f"Page {number} of {len(self.pages)}", SMALL, "right")
        return self.pages

    def _column_widths(self, rows: Sequence[Sequence[Cell]]) -> list[float]:
        """The narrowest columns get all that they ask for, and the others share what is left."""
        asked = [
            CELL_GAP
            + 1
            + max(
                sum(self._width(word, style) for word in _words(text))
                for cell in column
                for text, style in cell
            )
            for column in zip(*rows, strict=True)
        ]
        widths, room = list(asked), TEXT_WIDTH
        for done, index in enumerate(sorted(range(len(asked)), key=asked.__getitem__)):
            widths[index] = min(asked[index], room / (len(asked) - done))
            room -= widths[index]
        return [width + min(room / len(widths), MOST_SLACK) for width in widths]

    def _lines(self, cells: Sequence[Cell], widths: Sequence[float]) -> list[list[tuple[str, Style]]]:
        return [
            [(line, style) for text, style in cell for line in self._wrap(text, style, width - CELL_GAP)]
            for cell, width in zip(cells, widths, strict=True)
        ]

    def _row(self, columns: list[list[tuple[str, Style]]], widths: Sequence[float], rule: str) -> None:
        """Line by line, so that a note longer than a page runs on to the next."""
        self._y += ROW_PADDING
        for depth in range(max(map(len, columns))):
            self.keep_together(CELL.leading)
            for index, lines in enumerate(columns):
                if depth < len(lines):
                    self._write(self.pages[-1], MARGIN + sum(widths[:index]), self._y, *lines[depth])
            self._y += CELL.leading
        self._y += ROW_PADDING
        self._rule(self.pages[-1], self._y, rule)

    def _wrap(self, text: str, style: Style, width: float) -> Iterator[str]:
        """Breaks between words, and inside one only if it is wider than a line."""
        self.missing |= lettering(text).missing
        line, used = "", 0.0
        for word in _words(text):
            for piece in [word] if self._width(word.rstrip(), style) <= width else word:
                if line and used + self._width(piece.rstrip(), style) > width:
                    yield line
                    line, used = "", 0.0
                line, used = line + piece, used + self._width(piece, style)
        if line:
            yield line

    def _width(self, text: str, style: Style) -> float:
        if (text, style) not in self._widths:
            letters = lettering(text)
            font = FontProperties(family=letters.families, size=style.size, weight=style.weight)
            width = (
                text_to_path.get_text_width_height_descent(letters.text, font, ismath=False)[0]
                if letters.text
                else 0
            )
            self._widths[text, style] = width + 0.36 * style.size * text[-1:].isspace()
        return self._widths[text, style]

    @staticmethod
    def _write(page: Figure, x: float, y: float, line: str, style: Style, align: str = "left") -> None:
        baseline = 1 - (y + style.leading * 0.75) / HEIGHT
        matplotlib_figure.write(
            page,
            x / WIDTH,
            baseline,
            line,
            size=style.size,
            weight=style.weight,
            color=style.colour,
            ha=align,
        )

    @staticmethod
    def _rule(page: Figure, y: float, colour: str) -> None:
        page.add_artist(
            Line2D([MARGIN / WIDTH, 1 - MARGIN / WIDTH], [1 - y / HEIGHT] * 2, color=colour, lw=0.4)
        )


def _words(text: str) -> list[str]:
    """Each with the space after it. "day 12" stays on one line."""
    return re.findall(r"(?:day )?\S+\s*", text)


def _height(columns: list[list[tuple[str, Style]]]) -> float:
    return max(map(len, columns)) * CELL.leading + 2 * ROW_PADDING


def plain(rows: Sequence[Mapping[str, str]]) -> list[dict[str, Cell]]:
    return [{heading: [(text, CELL)] for heading, text in row.items()} for row in rows]

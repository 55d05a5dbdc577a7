"""A sheet of cells. Each distinct value is kept once, so that it is also interpreted only once."""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from ..errors import Cell, UnreadableCells, table_name
from ..limits import check_limit

Value = str | float  # a float is a workbook's own number, which has no decimal mark to settle
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Array = NDArray[Any]

NO_RESULT = "(formula without a result)"  # stands in such a cell until it is corrected or skipped

_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_KEPT_AS_TEXT = re.compile(r"""'('*[=+\-@].*)|="([^"]*)\"""", re.DOTALL)


def text_of(value: Value) -> str:
    return value if isinstance(value, str) else repr(value).removesuffix(".0")


@dataclass(frozen=True, eq=False)
class Grid:
    file: str
    sheet: str
    values: list[Value]  # the first is the empty cell
    codes: NDArray[np.int32]  # for each cell, its place in `values`
    lengths: Indices  # how many cells each row was written with
    separator: str = ""
    notes: tuple[str, ...] = ()
    hidden: bool = False
    warnings: tuple[str, ...] = ()  # each continues "<the grid's name>: "
    guessed_encoding: str = ""  # its name for people, if nothing made it certain
    numbers: Mapping[str, float] = field(default_factory=dict)  # behind the texts that number formats show
    from_1904: bool = False  # whether a date without its format counts days from 1904

    @classmethod
    def of(cls, file: str, sheet: str, rows: Iterable[Sequence[Value]], separator: str = "") -> Self:
        known: dict[Value, int] = defaultdict(count(1).__next__, {"": 0})
        written, widths = array("i"), array("i")
        for row in rows:
            written.extend(map(known.__getitem__, row))
            widths.append(len(row))
        lengths = np.array(widths, dtype=np.intp)
        width = int(lengths.max(initial=0))
        for what, size in ("rows", len(lengths)), ("columns", width), ("cells", len(lengths) * width):
            check_limit(what, size, file, sheet)
        recoded, values = pd.factorize(np.array([_trimmed(value) for value in known], dtype=object))
        codes = np.zeros((len(lengths), width), dtype=np.int32)
        codes[np.arange(width) < lengths[:, None]] = recoded.astype(np.int32)[np.asarray(written)]
        return cls(file, sheet, values.tolist(), codes, lengths, separator)

    @property
    def name(self) -> str:
        return table_name(self.file, self.sheet)

    @cached_property
    def filled(self) -> Indices:
        """How many cells of each row are not empty."""
        counts: Indices = np.count_nonzero(self.codes, axis=1)
        return counts

    def row(self, index: int) -> tuple[str, ...]:
        """A row's text; empty cells if the sheet has no such row."""
        if not 0 <= index < len(self.codes):
            return ("",) * int(self.codes.shape[1])
        return tuple(text_of(self.values[code]) for code in self.codes[index].tolist())

    def block(self, rows: Sequence[int] | Indices, columns: Sequence[int] | Indices) -> "Block":
        down, across = np.asarray(rows, dtype=np.intp), np.asarray(columns, dtype=np.intp)
        codes, used = pd.factorize(self.codes[down[:, None], across].ravel())
        values = [self.values[code] for code in used.tolist()]
        return Block(self, down, across, values, codes.reshape(len(down), len(across)))

    def noted(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def warned(self, *warnings: str) -> Self:
        return replace(self, warnings=(*self.warnings, *warnings))

    def edited(self, edits: Iterable[Cell]) -> Self:
        height, width = self.codes.shape
        own = [
            edit
            for edit in edits
            if (edit.file, edit.sheet) == (self.file, self.sheet)
            and 0 < edit.row <= height
            and 0 < edit.column <= width
        ]
        if not own:
            return self
        known, codes = {value: code for code, value in enumerate(self.values)}, self.codes.copy()
        for edit in own:
            codes[edit.row - 1, edit.column - 1] = known.setdefault(_trimmed(edit.text), len(known))
        return replace(self, values=list(known), codes=codes).noted(f"Cells edited: {len(own)}.")


@dataclass(frozen=True, eq=False)
class Block:
    """Some rows and columns of a grid. A column, a row or one cell broadcasts against a table's values."""

    grid: Grid
    rows: Indices
    columns: Indices
    values: list[Value]
    codes: Indices

    def map(self, meaning: Callable[[Value], Any], dtype: DTypeLike = object) -> Array:
        return np.fromiter(map(meaning, self.values), dtype, len(self.values))[self.codes]

    def texts(self) -> Array:
        self.check_results()
        return self.map(text_of)

    def check_results(self) -> None:
        """For cells that are about to be read, as opposed to looked at."""
        if NO_RESULT in self.values:
            cells = self.cells(self.codes == self.values.index(NO_RESULT))
            raise UnreadableCells(
                "is a formula that was never calculated. Type its value, or open the workbook in a "
                "spreadsheet program and save it again",
                [replace(cell, text="") for cell in cells],
                "formulas",
                {"skip": "Read such formulas as empty cells"},
            )

    def cells(self, chosen: Mask, most: int = 10) -> list[Cell]:
        """The first chosen cells, to name in a message."""
        return [
            Cell(
                self.grid.file,
                self.grid.sheet,
                int(self.rows[down]) + 1,
                int(self.columns[across]) + 1,
                text_of(self.values[self.codes[down, across]]),
            )
            for down, across in np.argwhere(chosen)[:most]
        ]


def _trimmed(value: Value) -> Value:
    """Without padding, or the marks that keep a spreadsheet from taking text for a formula or a number."""
    if not isinstance(value, str):
        return value if abs(value) < 1e300 else str(value)  # as text, it is reported and cannot overflow
    if not value.isascii():
        value = unicodedata.normalize("NFC", value.translate(_UNSEEN))
    value = value.strip().strip("\0")
    if value.startswith(("'", "=")) and (found := _KEPT_AS_TEXT.fullmatch(value)):
        return found[1] or found[2].strip()
    return value

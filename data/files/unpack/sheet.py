"""What the reader of each format finds in a sheet."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

Place = tuple[int, int]  # row and column, from 0


@dataclass
class Look:
    """What a sheet holds besides its values."""

    # For a column and a number format that matters, the rows that have it, in order.
    formats: dict[tuple[int, str], list[int]] = field(default_factory=lambda: defaultdict(list))
    no_result: list[Place] = field(default_factory=list)  # formulas that were never calculated
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    from_1904: bool = False
    is_unknown: bool = False  # the file is too odd for anything but its values to be read


@dataclass
class Sheet:
    name: str
    hidden: bool
    size: Place  # how many rows and columns
    rows: Iterable[list[object]]
    look: Look


def sparse_sheet(name: str, hidden: bool, cells: dict[Place, object], look: Look) -> Sheet:
    """Blank cells are left out, so that a stray space far from the table costs nothing."""
    rows: dict[int, dict[int, object]] = defaultdict(dict)
    for (row, column), cell in cells.items():
        if cell is not None and str(cell).strip():
            rows[row][column] = cell
    size = max(rows, default=-1) + 1, max(map(max, rows.values()), default=-1) + 1

    def line(row: int) -> list[object]:
        filled = rows.get(row, {})
        return [filled.get(column, "") for column in range(max(filled, default=-1) + 1)]

    return Sheet(name, hidden, size, map(line, range(size[0])), look)

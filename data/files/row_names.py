"""R writes a name before each row, but no heading for it, so that the header is one cell short."""

from dataclasses import replace

import numpy as np

from ..cells.dates import date_readings
from ..cells.numbers import day_readings, is_readable, mfi_readings, number_readings
from ..roles import VALUE_ROLES, role_of
from .grid import Grid


def with_row_names(grid: Grid, text: str) -> Grid:
    """Moves such a header to the right. A separator after each row, or 12,345, looks much the same."""
    rows = np.flatnonzero(grid.filled)
    if len(rows) < 2 or (grid.lengths[rows[1:]] != grid.lengths[rows[0]] + 1).any():
        return grid
    head, body = int(rows[0]), rows[1:]
    width = int(grid.lengths[head])
    if width < 2 or not grid.codes[head, 0] or len(np.unique(grid.codes[body, 0])) < len(body):
        return grid
    headings, first = grid.row(head)[:width], [grid.row(row) for row in body[:50].tolist()]
    as_is, moved = (
        sum(_fits(heading, row[column]) for row in first for column, heading in enumerate(headings, shift))
        for shift in (0, 1)
    )
    names = [row[0] for row in first]
    is_quoted = f'\n"{names[0]}"' in text[:65_536]
    is_counted = names == [str(number + 1) for number in range(len(names))]
    has_last = bool(grid.codes[body, width].any())
    # Among commas, days 1, 2, 3 before a split number would pass for counted rows.
    is_sure = (is_quoted and all(map(str.isdigit, names))) or (is_counted and grid.separator != ",")
    if moved < as_is or (moved == as_is and not (is_sure and has_last)):
        doubt = "the header is one cell shorter than the rows. It is taken to start at the first column."
        return grid.warned(doubt) if moved == as_is and has_last else grid
    codes, lengths = grid.codes.copy(), grid.lengths.copy()
    codes[head], lengths[head] = np.roll(codes[head], 1), width + 1
    return replace(grid, codes=codes, lengths=lengths).noted(
        "The header is one cell short, so the first column is taken as row names, as R writes them."
    )


def _fits(heading: str, cell: str) -> bool:
    """Whether the cell is plainly what the heading promises."""
    role = role_of(heading)
    if role.endswith("date"):
        return is_readable(date_readings(cell))
    if role == "day":
        return is_readable(day_readings(cell))
    if role == "antibody":
        return bool(cell) and not is_readable(number_readings(cell))
    names_values = role in VALUE_ROLES or (not role and any(map(str.isdigit, heading)))  # A2, POD 3
    return names_values and (cell == "NA" or is_readable(mfi_readings(cell)))

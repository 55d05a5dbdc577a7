"""Dates that a spreadsheet half swapped.

Set to month-first dates, it takes 05/03/2024 for 3 May and leaves 14/03/2024 as text. The column then holds
text beside date cells, and no date cell has a day above 12. The reverse happens too.
"""

import re

import numpy as np

from ..errors import Question
from ..files.grid import Array, Block, Mask, Value
from .dates import date_text, is_serial, swapped

_DATE_CELL = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9:.]+)?")
_TYPED = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}")


def looks_swapped(block: Block, dates: Array) -> bool:
    """Whether the cells are mixed in that way, and their order speaks against taking them as they are."""
    if not any(map(_was_left_as_text, block.values)):
        return False
    taken = ~np.isnan(dates)
    kept, mended = dates[taken], with_swapped(block, dates)[taken]
    turns, turns_mended = _turns(kept), _turns(mended)
    if not turns or not (changed := len(np.unique(kept[kept != mended]))):
        return False
    if turns_mended < turns or (turns_mended == turns and _travel(mended) < 0.5 * _travel(kept)):
        return True
    # Rows in no order say nothing, but five dates are all early in their months only once in a hundred.
    return changed >= 5 and turns >= 0.3 * int(np.count_nonzero(np.diff(kept)))


def with_swapped(block: Block, dates: Array) -> Array:
    """Unchanged if any date cell has a day above 12, which shows that they were understood."""
    cells = _date_cells(block, dates)
    distinct, places = np.unique(dates[cells], return_inverse=True)
    others, mended = np.array([swapped(days) for days in distinct]), dates.copy()
    if not np.isnan(others).any():
        mended[cells] = others[places]
    return mended


def swapped_question(block: Block, dates: Array) -> Question:
    mended = with_swapped(block, dates)
    changed = np.abs(mended - dates) > 0.5
    kept, other = date_text(dates[changed][0]), date_text(mended[changed][0])
    return Question(
        f"{block.cells(changed, most=1)[0].place}: {kept} may have been typed as {other}. Only the dates "
        "with a day above 12 are text here, and the others are out of order, as happens when a spreadsheet "
        "swaps day and month.",
        "swapped_dates",
        {"swap": f"{other}: swap day and month in this sheet's date cells", "keep": f"{kept}: keep them"},
        block.grid.file,
    )


def _date_cells(block: Block, dates: Array) -> Mask:
    def is_date_cell(value: Value) -> bool:
        return bool(_DATE_CELL.fullmatch(value)) if isinstance(value, str) else is_serial(value)

    return np.asarray(block.map(is_date_cell, bool) & ~np.isnan(dates))


def _was_left_as_text(value: Value) -> bool:
    found = _TYPED.match(value) if isinstance(value, str) else None
    return found is not None and max(int(found[1]), int(found[2])) > 12


def _turns(dates: Array) -> int:
    """How many steps go against the usual direction, which may be either."""
    steps = np.diff(dates)
    return int(min(np.count_nonzero(steps < 0), np.count_nonzero(steps > 0)))


def _travel(dates: Array) -> float:
    return float(np.abs(np.diff(dates)).sum())

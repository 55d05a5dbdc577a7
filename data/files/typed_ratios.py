"""Dilutions and titres that a spreadsheet took for times: 1:256 is kept as one hour and 256 minutes."""

import re
from dataclasses import replace

import numpy as np

from ..errors import column_letters
from .grid import Grid, Value

_USUAL = {first * 2**step for first in (1, 5, 25) for step in range(15)} | {3, 30, 500, 1000}
_CLOCK = re.compile(r"([0-9]{1,3}):([0-5][0-9])(?::00)?")


def with_typed_ratios(grid: Grid) -> Grid:
    """Writes 1:256 again, in columns whose times are all such ratios."""
    ratios = {
        code: ratio
        for code, value in enumerate(grid.values)
        if (":" in value if isinstance(value, str) else 0 < value < 1)
        and value not in grid.numbers
        and (ratio := _ratio(value)) is not None
    }
    if not _USUAL.intersection(ratios.values()):
        return grid
    known, codes = {value: code for code, value in enumerate(grid.values)}, grid.codes.copy()
    changed = []
    for number, column in enumerate(codes.T, 1):
        found = {code: ratios[code] for code in np.unique(column).tolist() if code in ratios}
        # One or two times of day can be such ratios by chance, but samples are seldom drawn at 1 a.m.
        is_sure = len(found) > 2 or any(
            ratio < 60 or not isinstance(grid.values[code], str) for code, ratio in found.items()
        )
        wrong = {code: f"1:{ratio}" for code, ratio in found.items() if grid.values[code] != f"1:{ratio}"}
        if wrong and is_sure and _USUAL.issuperset(found.values()):
            for code, text in wrong.items():
                column[column == code] = known.setdefault(text, len(known))
            changed.append(column_letters(number))
    if not changed:
        return grid
    note = f"Times in column {', '.join(changed)} are read as the ratios that were typed, such as 1:16."
    return replace(grid, values=list(known), codes=codes).noted(note)


def _ratio(value: Value) -> int | None:
    """The minutes after the first hour, if the value is a time."""
    if isinstance(value, str):
        found = _CLOCK.fullmatch(value)
        return int(found[1]) * 60 + int(found[2]) - 60 if found else None
    # A time without a format is a fraction of a day. One with few decimals is rather a measurement.
    minutes = value * 1440
    is_time = abs(minutes - round(minutes)) < 1e-5 and round(value, 6) != value and minutes > 120
    return round(minutes) - 60 if is_time else None

"""A dataset as the tidy CSV, and its reading in words: the same on the page and on the command line."""

import csv
from collections.abc import Iterator, Sequence
from typing import TextIO

import numpy as np
import pandas as pd

import data
from components import escaping

_ROWS_AT_ONCE = 100_000


def write_tidy(dataset: data.Dataset, output: TextIO) -> None:
    """Reading this back gives the same identifiers and numbers."""
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(data.TIDY_COLUMNS)
    for start in range(0, len(dataset.samples), _ROWS_AT_ONCE):
        part = dataset.samples.iloc[start : start + _ROWS_AT_ONCE]
        writer.writerows(zip(*(_cells(part[name]) for name in data.TIDY_COLUMNS), strict=True))


def _cells(column: "pd.Series[str]") -> list[str]:
    codes, distinct = pd.factorize(column)
    texts = [
        escaping.spreadsheet(value) if isinstance(value, str) else repr(value).removesuffix(".0")
        for value in distinct.tolist()
    ]
    cells: list[str] = np.array(texts, dtype=object)[codes].tolist()
    return cells


def explanation(dataset: data.Dataset) -> Iterator[str]:
    for report in dataset.reports:
        yield f"{report.header.name}: {report.layout}; {report.rows_used:,} rows used"
        for heading, role in zip(report.header.headings, report.header.roles, strict=True):
            yield f"  {heading}: {data.ROLES.get(role, 'Other')}"
        yield from (f"  {note}" for note in report.notes)
        yield from (
            f"  Not used ({why}): rows {row_ranges(rows)}" for why, rows in report.rows_not_used.items()
        )


def row_ranges(rows: Sequence[int], most: int = 12) -> str:
    """Such as "2–4, 9 and 31 more"."""
    ordered = np.sort(rows)
    breaks = np.flatnonzero(np.diff(ordered) > 1)[:most] + 1
    runs = np.split(ordered, breaks)[:most]
    text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    rest = len(ordered) - sum(map(len, runs))
    return f"{text} and {rest:,} more" if rest else text

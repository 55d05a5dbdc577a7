"""How files were understood: the same words on the Data page and from `dsafit read --explain`."""

from collections.abc import Iterator, Sequence

import numpy as np

from dsafit import data


def explanation(dataset: data.Dataset) -> Iterator[str]:
    for report in dataset.reports:
        yield f"{report.header.name}: {report.layout}; {report.rows_used:,} rows used"
        for heading, role in zip(report.header.headings, report.header.roles, strict=True):
            yield f"  {heading}: {data.ROLES.get(role, 'Other')}"
        yield from (f"  {note}" for note in report.notes)
        yield from (f"  {line}" for line in rows_not_used(report))


def rows_not_used(report: data.TableReport) -> list[str]:
    return [f"Not used ({why}): rows {_row_ranges(rows)}" for why, rows in report.rows_not_used.items()]


def _row_ranges(rows: Sequence[int], most: int = 12) -> str:
    """Such as "2–4, 9 and 31 more"."""
    ordered = np.sort(rows)
    breaks = np.flatnonzero(np.diff(ordered) > 1)[:most] + 1
    runs = np.split(ordered, breaks)[:most]
    text = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    rest = len(ordered) - sum(map(len, runs))
    return f"{text} and {rest:,} more" if rest else text

"""Finds the tables of a grid: their headers, titles and rows of data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..cells.numbers import is_readable, mfi_readings
from ..files.grid import Grid, Indices, Value
from ..limits import check_limit
from ..options import ColumnMap
from ..roles import role_of
from .headers import heads_at, is_antibody, time_role
from .table import Heads, Layout, Table
from .titles import is_title, title_facts

_SEARCHED_ROWS = 60
_ACROSS_ROLES = {
    *("patient", "antibody", "day", "date", "transplant_date", "group", "limit"),
    *("sample", "run_date", "vendor", "lot", "dilution", "event", "comment"),
}


def tables_in(grid: Grid, maps: Sequence[ColumnMap]) -> list[Table]:
    """At least one table, whose layout may be UNKNOWN."""
    filled = np.flatnonzero(grid.filled)
    first = _first_header(grid, filled[:_SEARCHED_ROWS].tolist(), maps)
    tables = [_table(grid, first, filled[filled <= first.row - first.height])]
    pieces: list[list[Indices]] = [[]]
    start = first.row + 1
    for heads in _later_headers(grid, first, maps):
        top = title = heads.row - heads.height + 1
        while title > start and is_title(grid.row(title - 1)):
            title -= 1
        pieces[-1].append(np.arange(start, title))
        above = title + np.flatnonzero(grid.filled[title:top])
        if above.size or heads.headings != tables[-1].heads.headings:
            check_limit("tables", len(tables) + 1, grid.file, grid.sheet)
            tables.append(_table(grid, heads, above))
            pieces.append([])
            if "patient" not in tables[-1].title and re.search(r"(?i)^$|\bclass\b", tables[-1].caption):
                tables[-1].title = tables[-2].title | tables[-1].title  # more of the same patient
        else:
            tables[-1].not_used.append(("repeated header", np.arange(top, heads.row + 1)))
        start = heads.row + 1
    pieces[-1].append(np.arange(start, len(grid.codes)))
    for table, rows in zip(tables, pieces, strict=True):
        table.rows = np.concatenate(rows)
        table.leave_out(np.flatnonzero(grid.filled[table.rows] == 0), "empty")
        _find_rows_across(table)
    return tables


def _table(grid: Grid, heads: Heads, above: Indices) -> Table:
    captions = [text for row in above[-1:].tolist() for text in grid.row(row) if text]
    return Table(
        grid,
        heads,
        rows=above[:0],
        title=title_facts(grid, above[-_SEARCHED_ROWS:].tolist()),
        caption=" ".join(captions),
        notes=list(grid.notes),
        not_used=[("title", above)],
    )


def _first_header(grid: Grid, rows: list[int], maps: Sequence[ColumnMap]) -> Heads:
    if maps and (bare := heads_at(grid, -1, maps)).layout.has_samples and _is_data(grid, rows[0]):
        return bare
    for row in rows:
        if grid.filled[row] > 1 and _is_header(heads := heads_at(grid, row, maps)):
            return heads
    # Take the first row that is about as full as any. If it holds numbers, the table has no header.
    fullest = grid.filled[rows].max()
    row = next(row for row in rows if grid.filled[row] > fullest * 0.6)
    return (
        replace(heads_at(grid, -1, maps), row=row - 1, height=0)
        if _is_data(grid, row)
        else heads_at(grid, row, maps)
    )


def _is_data(grid: Grid, row: int) -> bool:
    cells = [text for text in grid.row(row) if text]
    return any(is_readable(mfi_readings(text)) for text in cells) and not any(map(role_of, cells))


def _is_header(heads: Heads) -> bool:
    """In a title, labels and values take turns; in a side table's header, headings stand side by side."""
    beside = any(left and right for left, right in zip(heads.roles, heads.roles[1:], strict=False))
    return heads.layout.has_samples or (heads.layout is not Layout.UNKNOWN and beside)


def _later_headers(grid: Grid, first: Heads, maps: Sequence[ColumnMap]) -> Iterator[Heads]:
    """Headers of tables stacked below the first, or repeated where files were joined."""
    if first.layout is Layout.TRANSPOSED:
        corner = first.roles.index("antibody")
        likely = grid.codes[:, corner] == grid.codes[first.row, corner]
    else:
        known = {text for text in grid.row(first.row) if text}
        weights = np.fromiter((_weight(value, known) for value in grid.values), np.int8, len(grid.values))
        found = weights[grid.codes]
        likely = (found == 2).any(axis=1) & (np.count_nonzero(found, axis=1) > 1) & (found >= 0).all(axis=1)
    seen: dict[bytes, Heads] = {}
    last = first.row
    for row in np.flatnonzero(likely & (grid.filled > 1)).tolist():
        if row <= last or (row == last + 1 and grid.filled[row] < grid.filled[last]):  # a row of units
            continue
        if (key := grid.codes[row].tobytes()) not in seen or seen[key].height > 1:
            check_limit("tables", len(seen), grid.file, grid.sheet)
            seen[key] = heads_at(grid, row, maps)
        if _is_header(seen[key]):
            last = row + seen[key].height - 1
            yield replace(seen[key], row=last)


def _weight(value: Value, known: set[str]) -> int:
    """2 for a heading, 1 for an antibody, -1 for a number or a date, which a header does not hold."""
    if not isinstance(value, str) or value[:1].isdigit():
        return -1
    return 2 if value in known or role_of(value) else int(is_antibody(value))


def _find_rows_across(table: Table) -> None:
    """In a transposed table, find the rows that describe its columns of values."""
    grid, heads, columns = table.grid, table.heads, table.columns("values")
    if table.layout is not Layout.TRANSPOSED:
        return
    kinds = [time_role(grid.row(heads.row)[column]) for column in columns[:20]]
    table.across["date" if kinds.count("date") > kinds.count("day") else "day"] = heads.row
    corner = heads.roles.index("antibody")
    titles = table.not_used[0][1]
    nearby = np.concatenate([titles[-_SEARCHED_ROWS:], table.rows])
    labels = grid.block(nearby, [corner]).map(lambda value: role_of(str(value)))[:, 0]
    for row, role in zip(nearby[labels != ""].tolist(), labels[labels != ""], strict=True):
        if role not in _ACROSS_ROLES or role in table.across:
            continue
        entries = [text for text in grid.block([row], columns).texts()[0] if text]
        if role == "antibody" and not all(map(is_antibody, entries)):
            continue  # a row of values that is labelled "DSA"
        if row > heads.row or (
            len(entries) > 1 and not any(text.endswith(":") or role_of(text) for text in entries)
        ):
            table.across[role] = row
    table.rows = table.rows[~np.isin(table.rows, list(table.across.values()))]
    table.not_used[0] = ("title", titles[~np.isin(titles, list(table.across.values()))])

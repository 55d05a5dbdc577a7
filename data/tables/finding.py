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
from .titles import has_values_below, is_title, title_facts

_SEARCHED_ROWS = 60
_TITLE_ROWS = 12  # from a title block to its table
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
        top = heads.row - heads.height + 1
        title = _title_start(grid, start, top, maps)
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
    return [each for table in tables for each in (table, *_title_tables(table, maps))]


def title_rows(table: Table) -> list[int]:
    rows: list[int] = table.not_used[0][1][-_SEARCHED_ROWS:].tolist()
    return rows


def _title_start(grid: Grid, start: int, top: int, maps: Sequence[ColumnMap]) -> int:
    """The first row of the title above the header at `top`. Rows before `start` are another table's."""
    while top > start:
        if top - 2 >= start and _is_title_block(grid, top - 2, maps):
            top -= 2
        elif is_title(grid.row(top - 1)):
            top -= 1
        else:
            break
    return top


def _is_title_block(grid: Grid, row: int, maps: Sequence[ColumnMap]) -> bool:
    """Whether labels and one row of their values start here, and stand above a table of samples."""
    if not has_values_below(grid, row) or heads_at(grid, row, maps).layout.has_samples:
        return False
    set_off = False  # by an empty row, so that this is not a longer list of patients
    for below in range(row + 2, min(row + _TITLE_ROWS, len(grid.codes))):
        set_off |= not grid.filled[below]
        if has_values_below(grid, below - 1):
            continue
        heads = heads_at(grid, below, maps)
        if grid.filled[below] > 1 and heads.layout.has_samples:
            return "patient" not in heads.roles
        is_more_title = set_off or is_title(grid.row(below))
        if not has_values_below(grid, below) and (_is_header(heads) or not is_more_title):
            return False
    return False


def _title_tables(table: Table, maps: Sequence[ColumnMap]) -> Iterator[Table]:
    """A title block is a side table too, which can hold more than a title: a column for each locus, say."""
    grid, rows = table.grid, title_rows(table)[-_TITLE_ROWS:]
    for row in rows:
        if "patient" in table.title and row + 1 in rows and has_values_below(grid, row):
            heads, named = heads_at(grid, row, maps), table.title["patient"]
            if heads.layout is Layout.PATIENTS and named.rows[0] == row + 1:
                # The patient comes from the title, which has the whole name.
                roles = tuple("ignore" if role == "patient" else role for role in heads.roles)
                table.title.pop("donor", None)  # or its first column would be read twice
                yield Table(grid, replace(heads, roles=roles), np.array([row + 1]), title={"patient": named})


def _table(grid: Grid, heads: Heads, above: Indices) -> Table:
    captions = [text for row in above[-1:].tolist() for text in grid.row(row) if text]
    return Table(
        grid,
        heads,
        rows=above[:0],
        title=title_facts(grid, above[-_SEARCHED_ROWS:].tolist()),
        caption=" ".join(captions),
        notes=list(grid.notes),
        warnings=list(grid.warnings),
        not_used=[("title", above)],
    )


def _first_header(grid: Grid, rows: list[int], maps: Sequence[ColumnMap]) -> Heads:
    if maps and (bare := heads_at(grid, -1, maps)).layout.has_samples and _is_data(grid, rows[0]):
        return bare
    values_row = -1
    for row in rows:
        if _is_title_block(grid, row, maps):
            values_row = row + 1
        elif row != values_row and grid.filled[row] > 1 and _is_header(heads := heads_at(grid, row, maps)):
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
        if _is_header(seen[key]) and (seen[key].layout.has_samples or not _is_title_block(grid, row, maps)):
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

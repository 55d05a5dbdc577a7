"""xlsx, xls and ods, and the HTML and XML tables that pass for them."""

import io
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ..errors import InputError, column_letters
from ..limits import check_limit
from ..options import ReadOptions
from .grid import NO_RESULT, Grid, Mask, Value
from .typed_ratios import with_typed_ratios
from .unpack.sheet import Look

# As a package of its own, so that the child does not wait for pandas and all else that this one imports.
_START = "import sys; sys.path.append(sys.argv[1]); from unpack.program import main; main(sys.argv[2])"
_MOST_NAMED = 8


def workbook_grids(
    name: str, content: bytes, options: ReadOptions, kind: Literal["packed", "html", "xml"]
) -> list[Grid]:
    command = [sys.executable, "-P", "-c", _START, str(Path(__file__).parent), kind]
    try:
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                check_limit("unpacked bytes", sum(entry.file_size for entry in archive.infolist()), name)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            assert child.stdin and child.stdout
            try:
                with suppress(BrokenPipeError), child.stdin:
                    child.stdin.write(content)
                output = child.stdout
                return list(_grids(name, lambda: pickle.load(output), options))
            finally:
                child.kill()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, EOFError, pickle.UnpicklingError) as error:
        raise InputError(
            f"{name} cannot be opened as a workbook: it is damaged, of another kind, or too large for the "
            "memory limit (a stray cell far from the table can do that). Save it again as xlsx or CSV.",
            name,
        ) from error


def _grids(name: str, receive: Callable[[], tuple[Any, ...]], options: ReadOptions) -> Iterator[Grid]:
    rows = cells = sheets = 0
    while (message := receive())[0] == "sheet":
        _, sheet, hidden, (height, width) = message
        rows, cells, sheets = rows + height, cells + height * width, sheets + 1
        for what, size in ("rows", rows), ("cells", cells), ("tables", sheets):
            check_limit(what, size, name)
        lines = chain.from_iterable(iter(lambda: receive()[1], []))
        grid = Grid.of(name, sheet, _without_empty_end(lines))
        _, facts, numbers = receive()
        look = Look(**facts)
        grid = replace(grid, hidden=hidden, numbers=numbers, from_1904=look.from_1904)
        if look.is_unknown:
            grid = grid.warned("number formats could not be read, so 007 or <500 may be a plain number here.")
        grid = _with_formulas(grid, look.no_result, options)
        for (top, left), (bottom, _) in look.merged:  # a cell merged downwards speaks for each of its rows
            grid.codes[top : bottom + 1, left : left + 1] = grid.codes[top : top + 1, left : left + 1]
        yield grid if hidden else with_typed_ratios(_mention_hidden(grid, look))
    if message[0] == "password":
        raise InputError(f"{name} is protected by a password. Save a copy without one.", name)


def _without_empty_end(rows: Iterable[list[Value]]) -> Iterator[list[Value]]:
    empty = 0
    for row in rows:
        if not row:
            empty += 1
            continue
        if empty:
            yield from [[]] * empty
            empty = 0
        yield row


def _with_formulas(grid: Grid, places: list[tuple[int, int]], options: ReadOptions) -> Grid:
    """Marks the formulas that hold no result. The reading stops only if it comes to need one."""
    if not places:
        return grid
    rows, columns = np.array(places).T
    height, width = max(len(grid.codes), rows.max() + 1), max(grid.codes.shape[1], columns.max() + 1)
    check_limit("cells", int(height * width), grid.file, grid.sheet)
    below, beside = height - len(grid.codes), width - grid.codes.shape[1]
    codes = np.pad(grid.codes, ((0, below), (0, beside)))
    grid = replace(grid, codes=codes, lengths=np.pad(grid.lengths, (0, below)))
    is_read = not grid.hidden and {(grid.file, ""), (grid.file, grid.sheet)}.isdisjoint(options.skipped)
    is_marked = is_read and options.answer("formulas", grid.file) != "skip"
    codes[rows, columns] = len(grid.values) if is_marked else 0
    grid = replace(grid, values=[*grid.values, NO_RESULT]) if is_marked else grid
    mended = {
        (edit.row - 1, edit.column - 1)
        for edit in options.edits
        if (edit.file, edit.sheet) == (grid.file, grid.sheet)
    }
    if not is_read or not (left := sorted(set(places) - mended)):
        return grid
    names = [f"{column_letters(column + 1)}{row + 1}" for row, column in left[:_MOST_NAMED]]
    return grid.warned(f"formulas that hold no result are not read: {_some(names, len(left))}.")


def _mention_hidden(grid: Grid, look: Look) -> Grid:
    def filled_among(spans: list[range], axis: int) -> list[int]:
        if not spans:
            return []
        hidden: Mask = np.zeros(grid.codes.shape[1 - axis], bool)
        for span in spans:
            hidden[span.start : span.stop] = True
        return [int(place) + 1 for place in np.flatnonzero(hidden & grid.codes.any(axis=axis))]

    for what, numbers, name in (
        ("rows", filled_among(look.hidden_rows, axis=1), str),
        ("columns", filled_among(look.hidden_columns, axis=0), column_letters),
    ):
        if numbers:
            names = _some([name(number) for number in numbers[:_MOST_NAMED]], len(numbers))
            grid = grid.warned(f"hidden {what} are read like the others: {names}.")
    return grid


def _some(names: list[str], count: int) -> str:
    return ", ".join(names) + (f" and {count - len(names):,} more" if count > len(names) else "")

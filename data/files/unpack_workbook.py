"""A program of its own: a workbook on standard input, a stream of pickled messages on standard output.

A few damaged bytes can make the workbook library ask for gigabytes and abort, which must not take the
server down. This file therefore imports nothing from the package, and starts quickly.
"""

import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

MEMORY_BYTES = 2 * 1024**3


def _plain(cell: object) -> str | float:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, int | float) and not isinstance(cell, bool) and abs(cell) < 1e300:
        return float(cell)
    return str(cell)  # a date comes out as year-month-day


def _messages(content: bytes) -> Iterator[tuple[Any, ...]]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        try:
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            merged = sheet.merged_cell_ranges
        except MergedCellsNotSupported:
            sheet, merged = workbook.get_sheet_by_name(about.name, load_merged_cells=False), []
        if sheet.start is None or sheet.end is None:
            continue
        yield "sheet", about.name, about.visible != SheetVisibleEnum.Visible, sheet.end, merged
        # The library keeps the empty rows above the first cell, but not the empty columns to its left.
        margin: list[str | float] = [""] * sheet.start[1]
        rows = (margin + list(map(_plain, row)) for row in sheet.iter_rows(preserve_errors=True))
        while chunk := list(islice(rows, 1 + 100_000 // (sheet.end[1] + 1))):
            yield "rows", chunk
        yield "rows", []


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put patient data on disk
        with suppress(ValueError):  # a lower limit is in force, or the system takes none
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        for message in _messages(sys.stdin.buffer.read()):
            pickle.dump(message, sys.stdout.buffer)
        pickle.dump(("end",), sys.stdout.buffer)
    except PasswordError:
        pickle.dump(("password",), sys.stdout.buffer)


if __name__ == "__main__":
    main()

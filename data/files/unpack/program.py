"""A workbook on standard input, a stream of pickled messages on standard output."""

import pickle
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import time, timedelta
from itertools import chain, islice
from typing import Any

from python_calamine import CellError, PasswordError

from .formats import shown_number, shown_text
from .sheet import Look, Sheet

MEMORY_BYTES = 2 * 1024**3

Row = list[str | float]


def _plain(cell: object) -> str | float:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, int | float) and not isinstance(cell, bool) and abs(cell) < 1e300:
        return float(cell)
    if isinstance(cell, time):
        clock = _clock(cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6)
        return clock if cell.hour in (1, *range(10, 24)) else f"0{clock}"  # 1:16 may be a dilution
    if isinstance(cell, timedelta) and cell >= timedelta(0):
        return _clock(cell.total_seconds())
    return str(cell).removesuffix(" 00:00:00")  # a date comes out as year-month-day


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{second:02}" if second else "")


def _plain_rows(rows: list[list[Any]]) -> list[Row]:
    """Without the blank cells at their ends."""
    for row in rows:
        if row and type(row[-1]) is str and not row[-1].strip():
            _trim(row)
    if {str, float}.issuperset(map(type, chain.from_iterable(rows))):  # the usual case, and a quick one
        return rows
    return [[cell if type(cell) in (str, float) else _plain(cell) for cell in row] for row in rows]


def _trim(row: list[Any]) -> None:
    if row.count("") == len(row):
        row.clear()
    while row and isinstance(row[-1], str) and not row[-1].strip():
        row.pop()


def _show(chunk: list[Row], top: int, look: Look, numbers: dict[str, float]) -> None:
    """Puts in what the formats show. `numbers` gets the number behind each such text."""
    for (column, code), rows in look.formats.items():
        shown: dict[str | float, str | float] = {"": ""}
        for row in rows[bisect_left(rows, top) : bisect_left(rows, top + len(chunk))]:
            if column >= len(cells := chunk[row - top]):
                continue
            if (cell := cells[column]) not in shown:
                shown[cell] = _shown(cell, code, numbers)
            cells[column] = shown[cell]


def _shown(cell: str | float, code: str, numbers: dict[str, float]) -> str | float:
    if isinstance(cell, str):
        return shown_text(cell, code)
    if not (found := shown_number(cell, code)):
        return cell
    text, has_digits = found[0].strip(), found[1]
    if has_digits:
        numbers[text] = cell
    return text


def _messages(sheet: Sheet) -> Iterator[tuple[Any, ...]]:
    yield "sheet", sheet.name, sheet.hidden, sheet.size
    rows, top = iter(sheet.rows), 0
    numbers: dict[str, float] = {}
    while chunk := _plain_rows(list(islice(rows, 1 + 100_000 // (sheet.size[1] + 1)))):
        _show(chunk, top, sheet.look, numbers)
        top += len(chunk)
        yield "rows", chunk
    yield "rows", []
    yield "look", vars(sheet.look) | {"formats": {}}, numbers


def _sheets(kind: str, content: bytes) -> Iterable[Sheet]:
    if kind == "html":
        from .web_page import web_page_sheet

        return [web_page_sheet(content.decode())]
    if kind == "xml":
        from .xml_2003 import xml_2003_sheets

        return xml_2003_sheets(content)
    from .packed import packed_sheets

    return packed_sheets(content)


def main(kind: str) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would put patient data on disk
        with suppress(ValueError):  # a lower limit is in force, or the system takes none
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        for sheet in _sheets(kind, sys.stdin.buffer.read()):
            for message in _messages(sheet):
                pickle.dump(message, sys.stdout.buffer)
        pickle.dump(("end",), sys.stdout.buffer)
    except PasswordError:
        pickle.dump(("password",), sys.stdout.buffer)

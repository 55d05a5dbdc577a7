"""xlsx, xls and ods."""

import io
import pickle
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..limits import check_limit
from .grid import Grid

_PROGRAM = Path(__file__).with_name("unpack_workbook.py")


def workbook_grids(name: str, content: bytes) -> list[Grid]:
    command = [sys.executable, "-P", str(_PROGRAM)]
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
                return list(_grids(name, lambda: pickle.load(output)))
            finally:
                child.kill()
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, EOFError, pickle.UnpicklingError) as error:
        raise InputError(
            f"{name} cannot be opened as a workbook: it is damaged, of another kind, or too large for the "
            "memory limit (a stray cell far from the table can do that). Save it again as xlsx or CSV.",
            name,
        ) from error


def _grids(name: str, receive: Callable[[], tuple[Any, ...]]) -> Iterator[Grid]:
    rows = cells = sheets = 0
    while (message := receive())[0] == "sheet":
        _, sheet, hidden, (last_row, last_column), merged = message
        rows, cells, sheets = rows + last_row + 1, cells + (last_row + 1) * (last_column + 1), sheets + 1
        for what, size in ("rows", rows), ("cells", cells), ("tables", sheets):
            check_limit(what, size, name)
        grid = Grid.of(name, sheet, chain.from_iterable(iter(lambda: receive()[1], [])))
        for (top, left), (bottom, _) in merged:  # a cell merged downwards speaks for each of its rows
            grid.codes[top : bottom + 1, left : left + 1] = grid.codes[top : top + 1, left : left + 1]
        yield replace(grid, hidden=hidden)
    if message[0] == "password":
        raise InputError(f"{name} is protected by a password. Save a copy without one.", name)

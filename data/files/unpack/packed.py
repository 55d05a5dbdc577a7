"""xlsx, xlsb, xls and ods. Calamine reads the values, and each format's own module the rest."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

from .sheet import Look, Sheet


def packed_sheets(content: bytes) -> Iterator[Sheet]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    try:
        read = _reader(content, workbook)
    except Exception:  # calamine forgives more than the other libraries, which raise errors of any kind
        read = partial(_sheet, workbook, lambda _: Look(is_unknown=True))
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            yield read(about.name, about.visible != SheetVisibleEnum.Visible)


def _reader(content: bytes, workbook: CalamineWorkbook) -> Callable[[str, bool], Sheet]:
    """Each format's module is imported only when a file needs it."""
    archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
    if archive and "content.xml" not in archive.namelist():
        from .xlsx import Xlsx

        xlsx = Xlsx(archive)
        return lambda name, hidden: (
            xlsx.sparse_sheet(content, name, hidden)
            if xlsx.is_sparse(name)
            else _sheet(workbook, xlsx.look, name, hidden)
        )
    if archive:
        from .ods import ods_looks, with_durations

        looks = defaultdict(Look, ods_looks(archive))
        return lambda name, hidden: with_durations(_sheet(workbook, looks.__getitem__, name, hidden))
    from .xls import xls_looks

    return partial(_sheet, workbook, defaultdict(Look, xls_looks(content)).__getitem__)


def _sheet(workbook: CalamineWorkbook, look_at: Callable[[str], Look], name: str, hidden: bool) -> Sheet:
    look = look_at(name)
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        look.merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is None or sheet.end is None:
        return Sheet(name, hidden, (0, 0), [], look)
    # The library keeps the empty rows above the first cell, but not the empty columns to its left.
    margin: list[object] = [""] * sheet.start[1]
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    rows = (margin + row for row in rows) if margin else rows
    return Sheet(name, hidden, (sheet.end[0] + 1, sheet.end[1] + 1), rows, look)

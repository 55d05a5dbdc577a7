"""Tables as files for a spreadsheet. Text stays text, whatever it starts with."""

import csv
import io
import math
from collections.abc import Mapping
from typing import TextIO

import numpy as np
import pandas as pd

from dsafit import data
from dsafit.components.shared import escaping

_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles θ and accents
_ROWS_AT_ONCE = 100_000
_WIDEST_COLUMN = 60  # characters


def to_csv(table: pd.DataFrame) -> bytes:
    safe = table.map(lambda cell: escaping.spreadsheet(cell) if isinstance(cell, str) else cell)
    return safe.rename(columns=escaping.spreadsheet).to_csv(index=False).encode(_ENCODING)


def to_xlsx(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for name, table in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(table.columns):
                sheet.write_string(0, column, heading, bold)
                width = max(len(heading), 10)
                # Each cell by its type: the general `write` makes a formula of {=…} under any option.
                for row, cell in enumerate(table.iloc[:, column].tolist(), 1):
                    if isinstance(cell, str):
                        sheet.write_string(row, column, cell)
                        width = max(width, len(cell))
                    elif cell is not None and math.isfinite(cell):
                        sheet.write_number(row, column, cell)
                sheet.set_column(column, column, min(width + 2, _WIDEST_COLUMN))
    return file.getvalue()


def write_tidy(dataset: data.Dataset, output: TextIO) -> None:
    """Reading this back gives the same identifiers and numbers."""
    writer = csv.writer(output, lineterminator="\n")
    trailing = [name for name in ("dilution", "time") if (dataset.samples[name] != "").any()]
    columns = [*data.TIDY_COLUMNS, *trailing]
    writer.writerow(columns)
    for start in range(0, len(dataset.samples), _ROWS_AT_ONCE):
        part = dataset.samples.iloc[start : start + _ROWS_AT_ONCE]
        if "dilution" in trailing:
            part = part.assign(dilution=part["dilution"].replace("", "1"))
        writer.writerows(zip(*(_cells(part[name]) for name in columns), strict=True))


def _cells(column: "pd.Series[str]") -> list[str]:
    codes, distinct = pd.factorize(column)
    texts = [
        escaping.spreadsheet(value) if isinstance(value, str) else repr(value).removesuffix(".0")
        for value in distinct.tolist()
    ]
    cells: list[str] = np.array(texts, dtype=object)[codes].tolist()
    return cells


def tidy_csv(dataset: data.Dataset) -> bytes:
    write_tidy(dataset, text := io.StringIO())
    return text.getvalue().encode(_ENCODING)

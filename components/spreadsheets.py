"""Tables as files for a spreadsheet. Text stays text, whatever it starts with."""

import io
import math
from collections.abc import Mapping

import pandas as pd

from components import escaping

_WIDEST_COLUMN = 60  # characters


def to_csv(table: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel garbles θ."""
    safe = table.map(lambda cell: escaping.spreadsheet(cell) if isinstance(cell, str) else cell)
    return safe.rename(columns=escaping.spreadsheet).to_csv(index=False).encode("utf-8-sig")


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

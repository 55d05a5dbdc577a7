"""A spreadsheet's errors, such as #N/A, where a patient, an antibody or a sample should be named."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..errors import UnreadableCells
from ..files.grid import Block, Mask, Value
from ..options import ReadOptions
from ..tables.finding import title_rows
from ..tables.table import Table

# Each language has its own: #NV, #¡VALOR!, #Н/Д. They are in capitals, and "#12" is somebody.
_ERROR = re.compile(r"#[^\d\sa-z]{2,}(0!?)?|#n/a|(Err|Fehler):\d{3}")
_CHOICES = {"skip": "Leave these values out", "keep": "Keep it as a name"}
_REASON = "an error in place of a name"


def settle_error_names(tables: list[Table], options: ReadOptions) -> None:
    for table in tables:
        answer = options.answer("error_names", table.grid.file)
        if answer == "keep":
            continue
        for role, block in _names(table):
            if not any(map(_is_error, block.values)):
                continue
            errors = block.map(_is_error, bool)
            if answer != "skip":
                cells = table.grid.block(block.rows, block.columns).cells(errors)  # a title with its label
                problem = f"is a spreadsheet's error, not the name of the {role}"
                raise UnreadableCells(problem, cells, "error_names", _CHOICES)
            _leave_out(table, block, errors)
            table.warnings.append(f"values with an error in place of the {role} are left out.")


def _is_error(value: Value) -> bool:
    return isinstance(value, str) and bool(_ERROR.fullmatch(value))


def _names(table: Table) -> Iterator[tuple[str, Block]]:
    """One at a time, since the rows may change in between."""
    for role in ("patient", "antibody", "sample"):
        for number in range(max(1, len(table.columns(role)))):
            if len(table.rows):
                yield from ((role, block) for block in table.blocks(role)[number : number + 1])
    if _is_error(table.caption) and len(table.rows) and not table.has("patient"):
        row = title_rows(table)[-1]
        yield "patient", table.grid.block([row], [table.grid.row(row).index(table.caption)])


def _leave_out(table: Table, block: Block, errors: Mask) -> None:
    """With the empty cells that follow each, which would otherwise continue the name before the error."""
    written = block.map(lambda value: value != "", bool).ravel()
    errors = errors.ravel()[np.maximum.accumulate(np.where(written, np.arange(len(written)), 0))]
    if np.array_equal(block.rows, table.rows):
        table.leave_out(np.flatnonzero(errors), _REASON)
    elif errors.all():  # a title
        table.leave_out(np.arange(len(table.rows)), _REASON)
    else:  # a row that names the columns
        dropped = set(block.columns[errors].tolist())
        roles = ("ignore" if column in dropped else role for column, role in enumerate(table.heads.roles))
        table.heads = replace(table.heads, roles=tuple(roles))

"""The account of a reading: what became of each row of each table."""

import numpy as np
import pandas as pd

from ..dataset import TableReport
from .records import Records

_BASES = {
    "raw": "Values are raw.",
    "corrected": "Values are background-corrected.",
    "": "The file does not say whether values are raw or background-corrected.",
}


def table_reports(records: Records, used: pd.DataFrame) -> tuple[TableReport, ...]:
    """`used` has the table, row and basis of every sample that was read."""
    positions = used.groupby("table").indices
    rows, bases = used["row"].to_numpy(), used["basis"].to_numpy()
    reports = []
    for number, table in enumerate(records.tables[: records.first_typed]):
        own = positions.get(number, [])
        # A row with several values is used if any of them is. Otherwise its first reason stands.
        used_rows = settled = pd.unique(rows[own])
        reasons: dict[str, tuple[int, ...]] = {}
        untaken = [("no value: not taken, or empty", table.rows)] if table.layout.has_samples else []
        for reason, left_out in table.not_used + untaken:
            if (new := left_out[~np.isin(left_out, settled)]).size:
                new = np.sort(pd.unique(new))
                reasons[reason] = reasons.get(reason, ()) + tuple((new + 1).tolist())
                settled = np.concatenate([settled, new])
        count = len(used_rows) if table.layout.has_samples else int((~np.isin(table.rows, settled)).sum())
        notes = [*table.notes, *(_BASES[basis] for basis in sorted(set(bases[own])))]
        layout = "export of a bead panel" if table.is_export else table.layout.value
        reports.append(TableReport(table.header, layout, count, reasons, tuple(dict.fromkeys(notes))))
    return tuple(reports)


def all_warnings(records: Records) -> tuple[str, ...]:
    of_tables = [f"{table.grid.name}: {warning}" for table in records.tables for warning in table.warnings]
    return tuple(dict.fromkeys(of_tables + records.warnings))

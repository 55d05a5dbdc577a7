"""Turns the fields of many tables into one frame, in which each record remembers its table and row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..files.grid import Mask
from ..tables.table import Table
from .texts import Fields


@dataclass
class Records:
    """All tables of a reading, and the account of what is left out. Typed-in tables come last."""

    tables: list[Table]
    fields: list[Fields]
    first_typed: int
    warnings: list[str] = field(default_factory=list)

    def frame(
        self, blanks: Mapping[str, str | float], keep: Callable[[Table, Fields], Mask | None]
    ) -> pd.DataFrame:
        """The columns of `blanks`, which also gives what stands in for each, with `table` and `row`."""
        parts: dict[str, list[np.ndarray]] = {
            name: [np.empty(0, object if isinstance(blank, str) else type(blank))]
            for name, blank in {**blanks, "table": 0, "row": 0}.items()
        }
        for number, (table, fields) in enumerate(zip(self.tables, self.fields, strict=True)):
            if not fields or (kept := keep(table, fields)) is None:
                continue
            columns = [
                np.asarray(fields.get(name, blanks.get(name, number)), parts[name][0].dtype) for name in parts
            ]
            kept, *columns = np.broadcast_arrays(kept, *columns)
            for name, column in zip(parts, columns, strict=True):
                parts[name].append(column[kept])
        joined = {name: np.concatenate(parts.pop(name)) for name in list(parts)}  # freeing each as it goes
        return pd.DataFrame(
            {name: pd.Series(column, dtype=column.dtype, copy=False) for name, column in joined.items()},
            copy=False,
        )

    def leave_out(self, frame: pd.DataFrame, chosen: "Mask | pd.Series[bool]", reason: str) -> pd.DataFrame:
        """The frame without the chosen records, whose rows go into their tables' accounts."""
        if not chosen.any():
            return frame
        for number, rows in frame.loc[chosen, ["table", "row"]].groupby("table")["row"]:
            self.tables[int(str(number))].not_used.append((reason, rows.to_numpy()))
        return frame[~chosen]

    def place(self, record: "pd.Series[Any]") -> str:
        return f"{self.tables[record['table']].grid.name}, row {record['row'] + 1}"

    def file_of(self, *records: "pd.Series[Any]") -> str:
        """The file that holds all of these records. Empty if no one does, or if any was typed in."""
        numbers = [int(record["table"]) for record in records]
        files = {self.tables[number].grid.file if number < self.first_typed else "" for number in numbers}
        return files.pop() if len(files) == 1 else ""

    def overruled(self, frame: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
        """The frame without what the files say where something was typed in."""
        typed = frame["table"] >= self.first_typed
        if not typed.any():
            return frame
        return frame[typed | ~typed.groupby([frame[key] for key in keys]).transform("any")]

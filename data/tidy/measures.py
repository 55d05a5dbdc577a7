"""What is measured beside the antibodies' MFI: graft function, and titres. Neither may be pooled with it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..cells.conventions import Conventions
from ..cells.numbers import is_negative, is_not_taken, is_readable, limit_of, mfi_readings
from ..dataset import MEASURE_COLUMNS
from ..errors import Question, listed
from ..files.grid import Mask, text_of
from ..roles import function_named
from ..tables.table import Table
from .records import Records
from .texts import Fields
from .timing import with_days
from .values import TITRE

_BLANKS: dict[str, str | float] = dict.fromkeys(["patient", "measure", "measured_limit"], "")
_BLANKS |= dict.fromkeys(["day", "date", "measured"], np.nan)


def function_fields(table: Table, conventions: Conventions) -> Fields:
    """`measure`, `measured` and `measured_limit`. An unreadable cell never holds up the antibodies."""
    columns = table.columns("function")
    if not columns:
        return {}
    block = table.grid.block(table.rows, columns)
    readable = [is_readable(mfi_readings(value)) and not is_negative(value) for value in block.values]
    kept = [value if fits else "" for value, fits in zip(block.values, readable, strict=True)]
    if unread := [text_of(each) for each in set(block.values) - set(kept) if not is_not_taken(each)]:
        table.warnings.append(f"graft function that is not a number is left out: {listed(sorted(unread))}.")
    try:
        values = conventions.values(replace(block, values=kept), table.notes)
    except Question as question:
        table.warnings.append(f"graft function is not read. {question}")
        return {}
    headings = np.array([[table.heads.headings[column] for column in columns]], dtype=object)
    return {"measure": headings, "measured": values, "measured_limit": block.map(limit_of)}


def apart_from_antibodies(samples: pd.DataFrame, records: Records) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The samples, and the rows among them that are of something else. Alone, those are the samples."""
    kinds = {label: function_named(label) for label in samples["antibody"].unique()}
    if not any(kinds.values()) and not samples["titre"].any():
        return samples, _as_measures(samples[:0].assign(kind=""))
    titres = samples.groupby(["patient", "antibody"])["titre"].transform("any")
    samples = samples.assign(titre=titres, kind=samples["antibody"].map(kinds).mask(titres, TITRE))
    antibodies = samples["kind"] == ""
    if not antibodies.any():
        antibodies = titres if titres.any() else ~antibodies
    others = samples[~antibodies]
    if labels := others.loc[others["titre"], "antibody"].unique().tolist():
        records.warnings.append(
            f"Titres cannot share an axis with MFI, so {listed(labels)} are kept with the graft function. "
            "To fit them, read them without the MFI."
        )
    return records.leave_out(samples, ~antibodies, "graft function or a titre: kept apart"), _as_measures(
        others
    )


def _as_measures(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.rename(columns={"antibody": "measure", "mfi": "value"})[
        [*MEASURE_COLUMNS, "date", "table", "row"]
    ]


def measure_records(
    among_samples: pd.DataFrame, transplants: "pd.Series[float]", records: Records
) -> pd.DataFrame:
    """Those among the samples and those in columns of their own, for the patients who have samples."""

    def measured(_: Table, fields: Fields) -> Mask | None:
        return np.isfinite(fields["measured"]) if "measured" in fields else None

    in_columns = records.frame(_BLANKS, measured).rename(
        columns={"measured": "value", "measured_limit": "limit"}
    )
    kinds = {label: function_named(label) for label in in_columns["measure"].unique()}
    measures = pd.concat(
        [among_samples, in_columns.assign(kind=in_columns["measure"].map(kinds))], ignore_index=True
    )
    if len(transplants) == 1:
        measures["patient"] = measures["patient"].replace("", transplants.index[0])
    measures = with_days(measures, transplants, records)
    unplaced = measures["day"].isna() | ~measures["patient"].isin(transplants.index)
    if unplaced.any():
        names = listed(measures.loc[unplaced, "patient"].unique().tolist())
        records.warnings.append(
            f"Graft function without a day, or of patients without samples, is left out: {names}."
        )
    measures = records.leave_out(measures, unplaced, "no day, or no samples of this patient")
    return (
        measures[MEASURE_COLUMNS]
        .drop_duplicates()
        .sort_values(["patient", "measure", "day"], ignore_index=True)
    )


def unit_of(samples: pd.DataFrame, records: Records) -> str:
    if samples["titre"].all():
        return TITRE
    units = {records.tables[number].unit for number in samples["table"].unique()}
    labels = samples["antibody"].unique()
    if units == {"MFI"} and all(map(function_named, labels)):  # under a heading such as "Value"
        units = set(labels)
    return units.pop() if len(units) == 1 else "value"

"""Days after the transplant, from dates."""

import numpy as np
import pandas as pd

from ..errors import MissingFacts, listed
from ..options import ReadOptions
from .records import Records

_SKIP = {"skip": "Leave these samples out"}


def transplant_dates(samples: pd.DataFrame, stated: "pd.Series[float]") -> "pd.Series[float]":
    """Where none is stated, samples that have both a date and a day may agree on one."""
    implied = (np.floor(samples["date"]) - np.floor(samples["day"])).dropna()
    if implied.empty:
        return stated
    ends = implied.groupby(samples["patient"]).agg(["min", "max"])
    return stated.fillna(ends["min"].where((ends["min"] == ends["max"]) & (ends["min"].abs() < 80_000)))


def with_days(frame: pd.DataFrame, transplants: "pd.Series[float]", records: Records) -> pd.DataFrame:
    """Calendar days, unless the transplant has a time of day too. A day that the file states stands."""
    start = frame["patient"].map(transplants).astype(float)
    counted = (frame["date"].where(start % 1 > 0, np.floor(frame["date"])) - start).round(6)
    if (wrong := frame[(frame["day"] - counted).abs() >= 1]).size:
        records.warnings.append(
            f"The day does not agree with the dates in {len(wrong):,} places, first at "
            f"{records.place(wrong.iloc[0])}. The day is used."
        )
    return frame.assign(day=frame["day"].fillna(counted), date=frame["date"].fillna(start + frame["day"]))


def dated_samples(
    samples: pd.DataFrame, transplants: "pd.Series[float]", records: Records, options: ReadOptions
) -> pd.DataFrame:
    answers = np.array([options.answer("undated", table.grid.file) for table in records.tables], object)
    answer = answers[samples["table"]]
    undrawn = samples["day"].isna() & samples["date"].isna() & (answer == "run-date")
    if undrawn.any():
        samples = samples.assign(date=samples["date"].mask(undrawn, samples["run_date"]))
        records.warnings.append("Run dates stand in for missing draw dates, as you asked.")
    samples = with_days(samples, transplants, records)
    undated = samples["day"].isna()
    if undated.any():
        if (unsettled := undated & (answer != "skip")).any():
            raise _question(samples[unsettled], records, offer_run_dates=(answer[unsettled] == "").any())
        names = listed(samples.loc[undated, "patient"].unique().tolist())
        records.warnings.append(f"{undated.sum():,} values without a day are left out, of patients {names}.")
    return records.leave_out(samples, undated, "no draw date or no transplant date")


def _question(undated: pd.DataFrame, records: Records, *, offer_run_dates: bool) -> MissingFacts:
    if (undrawn := undated[undated["date"].isna()]).size:
        names = [name for name in undrawn["sample"].unique() if name]
        whose = f" for the samples {listed(names)}" if names else ""
        has_run_date = undrawn["run_date"].notna().any() and offer_run_dates
        return MissingFacts(
            f"{records.place(undrawn.iloc[0])}: no draw date{whose}. "
            + ("The run date is not the day the blood was drawn. " if has_run_date else "")
            + 'Add a table with the columns "Sample ID", "Patient ID" and "Draw date".',
            "typed_draws",
            [key for key in dict.fromkeys(zip(undrawn["sample"], undrawn["patient"], strict=True)) if key[0]],
            ({"run-date": "Use the run dates"} if has_run_date else {}) | _SKIP,
            records.file_of(undrawn.iloc[0]),
        )
    names = undated["patient"].unique().tolist()
    return MissingFacts(
        f"{records.place(undated.iloc[0])}: the samples have dates, but there is no transplant date for "
        f'{listed(names)}. Add a table with the columns "Patient ID" and "Transplant date".',
        "typed_patients",
        [(name,) for name in names],
        _SKIP,
        records.file_of(undated.iloc[0]),
    )


def as_dates(days: "pd.Series[float]") -> "pd.Series[pd.Timestamp]":
    seconds = (days.where(days.between(-25_000, 85_000)) * 86_400).round().to_numpy(float)
    return pd.Series(seconds.astype("datetime64[s]"), days.index)

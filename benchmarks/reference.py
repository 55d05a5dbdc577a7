"""Real public series, none of them DSA, from the folder that DSAFIT_REFERENCE_DATA names."""

import os
from pathlib import Path

import pandas as pd

from dsafit.models import Series

_COLUMNS = {
    "covid_antibodies": (["sample_id", "isotype"], "dos", "ug_per_ml"),
    "kidney_gfr": (["id"], "day", "gfr"),
    "hiv_viral_load": (["Patid"], "Day", "log10.RNA."),
    "pertussis_mfi": (["subject_id", "isotype", "antigen"], "actual_day_relative_to_boost", "MFI"),
}
NAMES = tuple(_COLUMNS)


def reference_series(name: str) -> list[Series]:
    keys, day, value = _COLUMNS[name]
    table = pd.read_csv(Path(os.environ["DSAFIT_REFERENCE_DATA"]) / f"{name}.csv").dropna(subset=[day, value])
    return [Series.of(rows[day], rows[value]) for _, rows in table.groupby(keys)]

"""Forecasts of real kidney function (not DSA) for 28 days, from each patient's first 21 days.

The priors were tuned on every other patient; the rest are scored.
"""

import argparse

import numpy as np
import pandas as pd

from dsafit.models import Model, PriorSettings

from .calibration import forecast_scores, split
from .reference import reference_series


def scores(tuning: bool, priors: PriorSettings) -> pd.DataFrame:
    halves = [split(series, 21) for series in reference_series("kidney_gfr")[int(not tuning) :: 2]]
    usable = [
        (known, later)
        for known, later in halves
        if known.distinct_days >= Model.M3.days_needed and len(later)
    ]
    return pd.DataFrame([forecast_scores(known, later, priors) for known, later in usable])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="score the patients that were tuned on")
    table = scores(parser.parse_args().tuning, PriorSettings())
    print(f"{len(table)} patients\n{table.mean().round(3).to_string()}")
    resampled = table.to_numpy()[np.random.default_rng(0).integers(len(table), size=(2000, len(table)))].mean(
        axis=1
    )
    low, high = np.quantile(resampled[:, 0] / resampled[:, 1], [0.025, 0.975])
    ratio = table["forecast"].mean() / table["last value"].mean()
    print(f"Error over the last value's: {ratio:.3f} ({low:.2f} to {high:.2f})")
    pooled = np.average(table["forecast covered"], weights=table["later samples"])
    print(f"Covered, counting samples and not patients: {pooled:.1%}")
    print(f"The last value is better for {(table['forecast'] > table['last value']).mean():.0%} of patients")


if __name__ == "__main__":
    main()

"""Each sample beside each curve. Every NRMSE can be worked out again from this table alone."""

from collections.abc import Mapping

import pandas as pd

from dsafit import data
from dsafit.components.shared.samples import LIMIT_WORDS
from dsafit.models import Analysis, Floats, Model

BAND_COLUMNS = ("band_low", "band_high")


def samples_table(analysis: Analysis, further: Mapping[Model, Floats]) -> pd.DataFrame:
    """`further` holds other models' curves at the fitted samples."""
    series = analysis.series
    limits = [LIMIT_WORDS.get(code, "") for code in series.limits.tolist()]
    table = pd.DataFrame(
        {"day": series.days, "value": series.values, "limit": limits, "fitted": analysis.used}
    )
    curves = {model: analysis.result(model).fitted for model in analysis.assessments or analysis.fits}
    columns = {str(model): curve for model, curve in {**curves, **further}.items()}
    if analysis.band:
        columns |= zip(BAND_COLUMNS, analysis.band_at_samples, strict=True)
    for heading, values in columns.items():
        table.loc[analysis.used, heading] = values
    return table


def named(table: pd.DataFrame, dataset: data.Dataset, key: data.SeriesKey) -> pd.DataFrame:
    """For a download, which must say whose it is in every row."""
    whose = pd.DataFrame({"patient": key[0], "antibody": key[1], "unit": dataset.unit}, index=table.index)
    whole = whose.join(table)
    return whole.assign(data="synthetic") if dataset.synthetic else whole


def places_in_files(analysis: Analysis, dataset: data.Dataset, key: data.SeriesKey) -> list[str] | None:
    """Where each sample was read; None if it was not read from a file."""
    rows = dataset.rows(*key)
    if "row" not in rows:
        return None
    places = {name: f"{table}, row {row}" for name, table, row in rows[["id", "table", "row"]].to_numpy()}
    return [places[name] for name in analysis.series.sample_ids]

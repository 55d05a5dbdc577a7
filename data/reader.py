"""Files in, a dataset out."""

import io
from collections.abc import Sequence

import pandas as pd

from .dataset import ASSAY_COLUMNS, EVENT_COLUMNS, TIDY_COLUMNS, Dataset
from .errors import InputError
from .options import ReadOptions, Source


def read(sources: Sequence[Source], options: ReadOptions = ReadOptions()) -> Dataset:  # noqa: B008
    """Read tidy tables."""
    try:
        tables = [pd.read_csv(io.BytesIO(each.content), dtype=str, keep_default_na=False) for each in sources]
        samples = pd.concat(tables).astype({"day": float, "mfi": float})
    except (ValueError, KeyError) as error:
        raise InputError(f"Not a tidy table: {error}") from error
    samples = samples.reindex(columns=TIDY_COLUMNS + ASSAY_COLUMNS, fill_value="").assign(date=pd.NaT)
    samples = samples.sort_values(["patient", "antibody", "day"], ignore_index=True)
    patients = samples.groupby("patient")[["group"]].first().assign(transplant_date=pd.NaT, donor="")
    return Dataset(samples, patients, pd.DataFrame(columns=EVENT_COLUMNS))

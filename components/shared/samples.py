"""A dataset's samples as a series, and each as the laboratory reported it."""

from dsafit.components.shared import numbers
from dsafit.data import Dataset, SeriesKey
from dsafit.models import ABOVE, BELOW, Reading, Series

LIMIT_WORDS = {BELOW: "below", ABOVE: "above"}  # as in the tidy table
_SIGNS = {BELOW: "<", ABOVE: ">"}


def series_of(dataset: Dataset, key: SeriesKey) -> Series:
    return Series.of(*dataset.arrays(*key), ids=dataset.ids(*key), treatments=dataset.treatment_days(key[0]))


def sample_at(series: Series, index: int) -> Reading:
    return Reading(float(series.days[index]), float(series.values[index]), int(series.limits[index]))


def reported(sample: Reading) -> str:
    """9,100 or <500"""
    size = abs(sample.value)
    digits = len(str(round(size))) if 100 <= size < 1e7 else 3
    return _SIGNS.get(sample.limit, "") + numbers.number(sample.value, digits)


def on_day(sample: Reading, unit: str = "") -> str:
    """9,100 MFI on day 12"""
    return f"{reported(sample)} {unit}".rstrip() + f" on day {numbers.day(sample.day)}"

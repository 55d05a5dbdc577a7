"""All that is known of one patient, gathered from the dataset. Nothing of any other patient is in it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple, Self

import pandas as pd

from dsafit import data, models
from dsafit.components.shared.samples import series_of
from dsafit.data import Event, SeriesKey

CLASSES = ("I", "II", "")
ASSAY_FACTS = ("vendor", "lot")


class Levels(NamedTuple):
    """Under `cutoff` an antibody is negative. Over `saturation` the beads may understate it.

    One that is not set is infinite, so that no sample lies beyond it.
    """

    cutoff: float = data.USUAL_CUTOFF
    saturation: float = data.USUAL_SATURATION

    @classmethod
    def of(cls, unit: str, cutoff: float | None, saturation: float | None) -> Self:
        """Those that the user set. Only MFI has usual ones."""
        usual = cls() if unit == "MFI" else cls(-math.inf, math.inf)
        return cls(
            usual.cutoff if cutoff is None else cutoff, usual.saturation if saturation is None else saturation
        )

    @property
    def has_cutoff(self) -> bool:
        return math.isfinite(self.cutoff)

    @property
    def threshold(self) -> str:
        """What a negative sample is below."""
        return "cut-off" if self.has_cutoff else "reporting limit"


class AssayChange(NamedTuple):
    """`day` is that of the first sample after the change."""

    day: float
    fact: str
    before: str
    after: str


@dataclass(frozen=True, eq=False)
class Antibody:
    name: str
    series: models.Series
    settings: models.Settings
    history: models.History
    assay_changes: tuple[AssayChange, ...]
    dilutions: Mapping[str, models.Series]  # its other traces, by name

    def assay_changes_since(self, day: float) -> list[AssayChange]:
        return [each for each in self.assay_changes if day < each.day <= self.history.latest.day]


@dataclass(frozen=True, eq=False)
class Record:
    """`antibodies` has the rising and sustained ones first."""

    patient: str
    antibodies: tuple[Antibody, ...]
    totals: Mapping[str, models.Totals]  # of MFI, by HLA class; "" for labels that name none
    events: tuple[Event, ...]
    transplant: datetime | None
    levels: Levels
    unit: str
    synthetic: bool

    def of_class(self, hla_class: str) -> list[Antibody]:
        return [each for each in self.antibodies if data.hla_class(each.name) == hla_class]

    @property
    def assay_changes(self) -> list[AssayChange]:
        """Each once, though antibodies sampled on different days meet it on different days."""
        found: list[AssayChange] = []
        in_force: set[tuple[str, str, str]] = set()
        for change in sorted(change for each in self.antibodies for change in each.assay_changes):
            if change[1:] not in in_force:
                found.append(change)
                in_force = {each for each in in_force if (each[0], each[2]) != change[1:3]} | {change[1:]}
        return found

    def date_of(self, day: float) -> datetime | None:
        try:
            return self.transplant + timedelta(day) if self.transplant else None
        except OverflowError:  # a mistyped day, beyond the calendar
            return None


def patient_record(
    dataset: data.Dataset, patient: str, settings: Mapping[SeriesKey, models.Settings], levels: Levels
) -> Record:
    antibodies = [
        _antibody(dataset, (patient, name), settings.get((patient, name), models.Settings()), levels.cutoff)
        for name in dataset.antibodies[patient]
    ]
    antibodies.sort(key=lambda each: each.history.precedence)
    classes = {
        hla_class: [each.history.readings for each in antibodies if data.hla_class(each.name) == hla_class]
        for hla_class in (CLASSES if dataset.unit == "MFI" else ())
    }
    return Record(
        patient,
        tuple(antibodies),
        {hla_class: models.totals(readings) for hla_class, readings in classes.items() if readings},
        dataset.events_of(patient),
        _transplant(dataset, patient),
        levels,
        dataset.unit,
        dataset.synthetic,
    )


def _antibody(dataset: data.Dataset, key: SeriesKey, settings: models.Settings, cutoff: float) -> Antibody:
    series, rows = series_of(dataset, key), dataset.rows(*key)
    changes = []
    for fact in ASSAY_FACTS:
        stated = [pair for pair in zip(rows["day"].tolist(), rows[fact].tolist(), strict=True) if pair[1]]
        changes += [
            AssayChange(day, fact, old, new) for (_, old), (day, new) in pairwise(stated) if old != new
        ]
    dilutions = {name: series_of(dataset, (key[0], name)) for name in dataset.dilutions.get(key, [])}
    history = models.history(series, cutoff, settings.left_out)
    return Antibody(key[1], series, settings, history, tuple(sorted(changes)), dilutions)


def _transplant(dataset: data.Dataset, patient: str) -> datetime | None:
    """As stated, or as the samples' dates and days imply."""
    found = dataset.patients["transplant_date"].get(patient)
    if isinstance(found, pd.Timestamp):
        return found.to_pydatetime()
    for name in dataset.antibodies[patient]:
        for date, day in dataset.rows(patient, name)[["date", "day"]].dropna().itertuples(index=False):
            return datetime.combine(date.date(), datetime.min.time()) - timedelta(day // 1)
    return None

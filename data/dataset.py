"""The result of a reading: tidy tables, and an account of how they were made."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np
import pandas as pd

from .errors import Header
from .events import TREATMENT_KINDS, Event

SeriesKey = tuple[str, str]  # patient, antibody

TIDY_COLUMNS = ["patient", "antibody", "day", "mfi", "limit", "group"]
ASSAY_COLUMNS = ["vendor", "lot", "dilution", "basis"]
PATIENT_COLUMNS = ["transplant_date", "donor", "group"]
EVENT_COLUMNS = ["patient", "day", "kind", "text"]
BEAD_COLUMNS = ["patient", "bead", "match", "antigen", "reason", "highest", "read"]
CONFLICT_COLUMNS = ["patient", "antibody", "day", "mfi", "limit", "table", "row"]


@dataclass(frozen=True)
class TableReport:
    """How one table of a file was understood."""

    header: Header
    layout: str
    rows_used: int
    rows_not_used: dict[str, tuple[int, ...]]  # reason: row numbers
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Text is never missing in these tables, only empty. Treat them as read-only.

    samples: TIDY_COLUMNS, `date` (NaT if unknown) and ASSAY_COLUMNS. A series' rows are together, by day.
        `basis` is "raw", "corrected", or empty if the file does not say. `id` names a sample within its
        series (identity.py). `table` and `row` say where it was read, if it came from a file.
    patients: indexed by patient; PATIENT_COLUMNS and, as text, whatever else is known of each.
    events: EVENT_COLUMNS; `kind` is one of EVENT_KINDS.
    beads: BEAD_COLUMNS, for each patient's beads in vendors' exports, whether read or not.
    conflicts: CONFLICT_COLUMNS, where overlapping tables disagree.
    warnings: what the user should know before trusting the result.
    """

    samples: pd.DataFrame
    patients: pd.DataFrame
    events: pd.DataFrame
    synthetic: bool = False
    unit: str = "MFI"  # or the heading of a column of other values
    reports: tuple[TableReport, ...] = ()
    warnings: tuple[str, ...] = ()
    beads: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=BEAD_COLUMNS))
    conflicts: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=CONFLICT_COLUMNS))
    has_negatives: bool = False  # cells such as "neg", whose value is the cut-off

    @cached_property
    def series(self) -> dict[SeriesKey, slice]:
        """The positions in `samples` of each (patient, antibody)."""
        patients, antibodies = (self.samples[name].to_numpy(object) for name in ("patient", "antibody"))
        changes = (patients[1:] != patients[:-1]) | (antibodies[1:] != antibodies[:-1])
        edges = [0, *(np.flatnonzero(changes) + 1).tolist(), len(patients)] if len(patients) else []
        return {(patients[a], antibodies[a]): slice(a, b) for a, b in pairwise(edges)}

    @cached_property
    def antibodies(self) -> dict[str, list[str]]:
        """Each patient's antibodies."""
        found: dict[str, list[str]] = {}
        for patient, antibody in self.series:
            found.setdefault(patient, []).append(antibody)
        return found

    def rows(self, patient: str, antibody: str) -> pd.DataFrame:
        return self.samples.iloc[self.series[patient, antibody]]

    def arrays(self, patient: str, antibody: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A series' days, values and limits, without the cost of a table."""
        days, values, limits, _ = self._arrays
        span = self.series[patient, antibody]
        return days[span], values[span], limits[span]

    def ids(self, patient: str, antibody: str) -> np.ndarray:
        """Those of a series' samples, in the order of `arrays`."""
        return self._arrays[-1][self.series[patient, antibody]]

    def treatment_days(self, patient: str) -> list[float]:
        return [each.day for each in self.events_of(patient) if each.kind in TREATMENT_KINDS]

    def events_of(self, patient: str) -> tuple[Event, ...]:
        """In time order."""
        return self._events.get(patient, ())

    @cached_property
    def _events(self) -> dict[str, tuple[Event, ...]]:
        rows = sorted(self.events[EVENT_COLUMNS].to_numpy(object).tolist())
        return {
            patient: tuple(Event(*row[1:]) for row in own) for patient, own in groupby(rows, itemgetter(0))
        }

    @cached_property
    def _arrays(self) -> list[np.ndarray]:
        return [self.samples[name].to_numpy() for name in ("day", "mfi", "limit", "id")]

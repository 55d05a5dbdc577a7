"""The result of a reading: tidy tables, and an account of how they were made."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np
import pandas as pd

from .cells.dilutions import trace_name
from .errors import Header
from .events import TREATMENT_KINDS, Event

SeriesKey = tuple[str, str]  # patient, antibody

TIDY_COLUMNS = ["patient", "antibody", "day", "mfi", "limit", "group"]
ASSAY_COLUMNS = ["vendor", "lot", "dilution", "basis"]
PATIENT_COLUMNS = ["transplant_date", "donor", "group"]
EVENT_COLUMNS = ["patient", "day", "kind", "text", "later"]
MEASURE_COLUMNS = ["patient", "day", "kind", "measure", "value", "limit"]
BEAD_COLUMNS = ["patient", "bead", "match", "antigen", "reason", "highest", "read", "donor"]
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

    samples: TIDY_COLUMNS, `date` (NaT if unknown), `time`, `later` and ASSAY_COLUMNS. A series' rows are
        together, in time order. `later` is the share of a day since the patient's first sample or treatment
        of that day. `dilution` is empty for neat serum, else such as "16".
        `basis` is "raw", "corrected", or empty if the file does not say. `id` names a sample within its
        series (identity.py). `table` and `row` say where it was read, if it came from a file.
    patients: indexed by patient; PATIENT_COLUMNS and, as text, whatever else is known of each.
    events: EVENT_COLUMNS; `kind` is one of EVENT_KINDS.
    measures: MEASURE_COLUMNS: graft function, and any titres beside MFI. `measure` is as the file has it.
    beads: BEAD_COLUMNS, for each patient's beads in vendors' exports, and antibodies that a donor type
        judges, whether read or not.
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
    measures: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=MEASURE_COLUMNS))
    has_negatives: bool = False  # cells such as "neg", whose value is the cut-off

    @cached_property
    def traces(self) -> dict[SeriesKey, slice]:
        """The positions in `samples` of each antibody at each dilution, named such as DQ7 and DQ7 1:16."""
        return {key: rows for key, _, rows in self._traces}

    @cached_property
    def series(self) -> dict[SeriesKey, slice]:
        """One of the traces for each antibody: that of neat serum or, if it has none, the least diluted."""
        return {key: rows for key, main, rows in self._traces if key == main}

    @cached_property
    def dilutions(self) -> dict[SeriesKey, list[str]]:
        """The names of the other traces of each series that has some."""
        found: dict[SeriesKey, list[str]] = {}
        for key, main, _ in self._traces:
            if key != main:
                found.setdefault(main, []).append(key[1])
        return found

    @cached_property
    def _traces(self) -> list[tuple[SeriesKey, SeriesKey, slice]]:
        """Each one's key, that of its antibody's series, and its positions."""
        names = self.samples[["patient", "antibody", "dilution"]].to_numpy(object)
        changes = np.flatnonzero((names[1:] != names[:-1]).any(axis=1)) + 1
        edges = [0, *changes.tolist(), len(names)] if len(names) else []
        main: dict[SeriesKey, SeriesKey] = {}
        found = []
        for first, end in pairwise(edges):
            patient, antibody, dilution = names[first]
            key = (patient, trace_name(antibody, dilution))
            found.append((key, main.setdefault((patient, antibody), key), slice(first, end)))
        return found

    @cached_property
    def antibodies(self) -> dict[str, list[str]]:
        """Each patient's antibodies."""
        found: dict[str, list[str]] = {}
        for patient, antibody in self.series:
            found.setdefault(patient, []).append(antibody)
        return found

    def rows(self, patient: str, antibody: str) -> pd.DataFrame:
        return self.samples.iloc[self.traces[patient, antibody]]

    def arrays(self, patient: str, antibody: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A series' days, values and limits. A day's second draw has the share of a day that had passed."""
        days, values, limits, _ = self._arrays
        span = self.traces[patient, antibody]
        return days[span], values[span], limits[span]

    def ids(self, patient: str, antibody: str) -> np.ndarray:
        """Those of a series' samples, in the order of `arrays`."""
        return self._arrays[-1][self.traces[patient, antibody]]

    def treatment_days(self, patient: str) -> list[float]:
        return [each.moment for each in self.events_of(patient) if each.kind in TREATMENT_KINDS]

    def events_of(self, patient: str) -> tuple[Event, ...]:
        """In time order."""
        return self._events.get(patient, ())

    @cached_property
    def _events(self) -> dict[str, tuple[Event, ...]]:
        rows = sorted(self.events[EVENT_COLUMNS].to_numpy(object).tolist(), key=itemgetter(0, 1, 4))
        return {
            patient: tuple(Event(*row[1:]) for row in own) for patient, own in groupby(rows, itemgetter(0))
        }

    @cached_property
    def _arrays(self) -> list[np.ndarray]:
        moments = self.samples["day"].to_numpy() + self.samples["later"].to_numpy()
        return [moments, *(self.samples[name].to_numpy() for name in ("mfi", "limit", "id"))]

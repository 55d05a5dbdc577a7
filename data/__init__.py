"""Laboratory files in, tidy tables out; HLA names; the demo cohort."""

from .dataset import PATIENT_COLUMNS, TIDY_COLUMNS, Dataset, SeriesKey, TableReport
from .demo import DEMO_CASES, DEMO_COURSES, demo_cohort
from .errors import (
    Cell,
    Header,
    InputError,
    MissingFacts,
    NoSamples,
    Question,
    UnknownColumns,
    UnknownPatients,
    UnreadableCells,
    column_letters,
    listed,
)
from .events import EVENT_KINDS, TREATMENT_KINDS, Event
from .files import grids_of
from .hla.names import hla_class, locus
from .identity import ids_by_day
from .limits import LIMITS
from .matters import BY_FILE_NAME, MATTERS
from .options import TYPED_HEADINGS, USUAL_CUTOFF, USUAL_SATURATION, ColumnMap, ReadOptions, Source
from .reader import read
from .roles import ROLES
from .tidy.side_tables import EVERY_PATIENT

__all__ = [
    "BY_FILE_NAME",
    "DEMO_CASES",
    "DEMO_COURSES",
    "EVENT_KINDS",
    "EVERY_PATIENT",
    "LIMITS",
    "MATTERS",
    "PATIENT_COLUMNS",
    "ROLES",
    "TIDY_COLUMNS",
    "TREATMENT_KINDS",
    "TYPED_HEADINGS",
    "USUAL_CUTOFF",
    "USUAL_SATURATION",
    "Cell",
    "ColumnMap",
    "Dataset",
    "Event",
    "Header",
    "InputError",
    "MissingFacts",
    "NoSamples",
    "Question",
    "ReadOptions",
    "SeriesKey",
    "Source",
    "TableReport",
    "UnknownColumns",
    "UnknownPatients",
    "UnreadableCells",
    "column_letters",
    "demo_cohort",
    "grids_of",
    "hla_class",
    "ids_by_day",
    "listed",
    "locus",
    "read",
]

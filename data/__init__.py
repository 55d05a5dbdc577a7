"""Laboratory files in, tidy tables out; HLA names; the demo cohort."""

from .dataset import TIDY_COLUMNS, Dataset, TableReport
from .demo import DEMO_CASES, DEMO_COURSES, demo_cohort
from .errors import (
    Cell,
    Header,
    InputError,
    MissingFacts,
    Question,
    UnknownColumns,
    UnreadableCells,
    column_letters,
)
from .events import EVENT_KINDS
from .files.grid import Grid
from .hla.names import hla_class, locus
from .limits import LIMITS
from .options import TYPED_HEADINGS, ColumnMap, ReadOptions, Source
from .reader import read, sheets_of
from .roles import ROLES
from .tidy.side_tables import EVERY_PATIENT

__all__ = [
    "DEMO_CASES",
    "DEMO_COURSES",
    "EVENT_KINDS",
    "EVERY_PATIENT",
    "LIMITS",
    "ROLES",
    "TIDY_COLUMNS",
    "TYPED_HEADINGS",
    "Cell",
    "ColumnMap",
    "Dataset",
    "Grid",
    "Header",
    "InputError",
    "MissingFacts",
    "Question",
    "ReadOptions",
    "Source",
    "TableReport",
    "UnknownColumns",
    "UnreadableCells",
    "column_letters",
    "demo_cohort",
    "hla_class",
    "locus",
    "read",
    "sheets_of",
]

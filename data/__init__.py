"""Laboratory files in, tidy tables out; HLA names; the demo cohort."""

from .dataset import TIDY_COLUMNS, Dataset, TableReport
from .demo import DEMO_CASES, DEMO_COURSES, demo_cohort
from .errors import Cell, Header, InputError, MissingFacts, Question, UnknownColumns, UnreadableCells
from .events import EVENT_KINDS
from .hla.names import hla_class, locus
from .options import TYPED_HEADINGS, ColumnMap, ReadOptions, Source
from .reader import read

__all__ = [
    "DEMO_CASES",
    "DEMO_COURSES",
    "EVENT_KINDS",
    "TIDY_COLUMNS",
    "TYPED_HEADINGS",
    "Cell",
    "ColumnMap",
    "Dataset",
    "Header",
    "InputError",
    "MissingFacts",
    "Question",
    "ReadOptions",
    "Source",
    "TableReport",
    "UnknownColumns",
    "UnreadableCells",
    "demo_cohort",
    "hla_class",
    "locus",
    "read",
]

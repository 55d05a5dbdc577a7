"""What a reading starts from: the files, and all that the user chose, corrected or typed."""

from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, is_dataclass, replace
from typing import Any, Literal, Self, get_args, get_origin

from .errors import Cell, InputError

Rows = tuple[tuple[str, ...], ...]

USUAL_CUTOFF, USUAL_SATURATION = 1000.0, 10_000.0  # MFI, until the user gives their laboratory's own

TYPED_HEADINGS = {
    "typed_patients": ("Patient", "Transplant date", "Donor type", "Group"),
    "typed_draws": ("Sample", "Patient", "Draw date"),
    "typed_events": ("Patient", "Day", "Date", "Event", "Comment"),
}


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class ColumnMap:
    """(heading, role) pairs, for tables with exactly these `headings`, or for all if there are none."""

    roles: tuple[tuple[str, str], ...]
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReadOptions:
    columns: tuple[ColumnMap, ...] = ()
    # (file, answer) pairs. The file "" stands for every file that leaves the matter open.
    date_order: tuple[tuple[str, str], ...] = ()  # "dmy", "mdy" or "ymd"
    decimal: tuple[tuple[str, str], ...] = ()  # "point" or "comma"
    cutoff: float = USUAL_CUTOFF  # what "neg" is below
    edits: tuple[Cell, ...] = ()
    skipped: tuple[tuple[str, str], ...] = ()  # (file, sheet)
    # Side tables, with the columns of TYPED_HEADINGS. They overrule the files.
    typed_patients: Rows = ()
    typed_draws: Rows = ()
    typed_events: Rows = ()
    undated: Literal["ask", "skip", "run-date"] = "ask"  # samples whose day cannot be worked out
    values: Literal["corrected", "raw"] = "corrected"  # which to take where an export has both
    all_beads: bool = False
    beads: tuple[tuple[str, str, bool], ...] = ()  # (patient or "" for all, bead, whether to read it)
    combine: Literal["separate", "highest", "mean"] = "separate"  # the beads of one donor antigen

    def without(self, files: Set[str]) -> Self:
        """Forget what was said about these files, which would not hold for others of the same name."""
        return replace(
            self,
            date_order=tuple(pair for pair in self.date_order if pair[0] not in files),
            decimal=tuple(pair for pair in self.decimal if pair[0] not in files),
            skipped=tuple(pair for pair in self.skipped if pair[0] not in files),
            edits=tuple(cell for cell in self.edits if cell.file not in files),
        )

    def to_json(self) -> dict[str, Any]:
        """A value for `json.dumps`."""
        return asdict(self)

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> Self:
        """The inverse of `to_json`. Options that `saved` lacks keep their defaults."""
        options: Self = _restored(cls, saved)
        return options


def _restored(kind: Any, value: Any) -> Any:
    """A value of the annotated kind, from what JSON made of it."""
    parts = get_args(kind)
    if is_dataclass(kind) and isinstance(kind, type) and isinstance(value, dict):
        found = {
            item.name: _restored(item.type, value[item.name]) for item in fields(kind) if item.name in value
        }
        with suppress(TypeError):  # a required field is missing
            return kind(**found)
    elif get_origin(kind) is tuple and isinstance(value, list | tuple):
        parts = parts[:1] * len(value) if parts[-1] is Ellipsis else parts
        if len(parts) == len(value):
            return tuple(map(_restored, parts, value))
    elif get_origin(kind) is Literal:
        if value in parts:
            return value
    elif type(value) is kind or (kind is float and type(value) is int):
        return value
    raise InputError("The saved reading options are damaged.")

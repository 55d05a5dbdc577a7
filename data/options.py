"""What a reading starts from: the files, and all that the user chose, corrected or typed."""

import math
import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace
from typing import Literal, Self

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

    @property
    def is_json(self) -> bool:
        """No laboratory file is, so it can only be a saved analysis."""
        return self.name.casefold().endswith(".json") or bool(re.match(rb'\s*\{\s*"kind"', self.content))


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
    # Under which an antibody is negative, and so what "neg" is below. None: the usual one, if it is MFI.
    cutoff: float | None = None
    answers: tuple[tuple[str, str, str], ...] = ()  # (file or "" for all, one of MATTERS, answer)
    edits: tuple[Cell, ...] = ()
    skipped: tuple[tuple[str, str], ...] = ()  # (file, sheet)
    # Side tables, with the columns of TYPED_HEADINGS. They overrule the files.
    typed_patients: Rows = ()
    typed_draws: Rows = ()
    typed_events: Rows = ()
    event_kinds: tuple[
        tuple[str, tuple[str, ...]], ...
    ] = ()  # (an event's text, the kinds that the user gave it)
    values: Literal["corrected", "raw"] = "corrected"  # which to take where an export has both
    all_beads: bool = False
    beads: tuple[tuple[str, str, bool], ...] = ()  # (patient or "" for all, bead, whether to read it)
    combine: Literal["separate", "highest", "mean"] = "separate"  # the beads of one donor antigen

    def __post_init__(self) -> None:
        if self.cutoff is not None and not 0 <= self.cutoff < math.inf:
            raise InputError("The cut-off must be a number that is not negative.")

    def answer(self, matter: str, file: str) -> str:
        """The latest for this file, else for all files; empty if there is none."""
        given = {whose: answer for whose, about, answer in self.answers if about == matter}
        return given.get(file, given.get("", ""))

    def answered(self, matter: str, answer: str, files: Iterable[str]) -> Self:
        """An empty answer opens the matter again."""
        names = list(dict.fromkeys(files))
        others = [each for each in self.answers if each[1] != matter or each[0] not in names]
        return replace(self, answers=(*others, *((name, matter, answer) for name in names if answer)))

    def without(self, files: Set[str]) -> Self:
        """Forget what was said about these files, which would not hold for others of the same name."""
        return replace(
            self,
            date_order=tuple(pair for pair in self.date_order if pair[0] not in files),
            decimal=tuple(pair for pair in self.decimal if pair[0] not in files),
            answers=tuple(each for each in self.answers if each[0] not in files),
            skipped=tuple(pair for pair in self.skipped if pair[0] not in files),
            edits=tuple(cell for cell in self.edits if cell.file not in files),
        )

"""A recognised table: where in its grid each role stands."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from ..errors import Header
from ..files.grid import Block, Grid, Indices
from ..roles import VALUE_ROLES, letters

_EXPORT_HEADINGS = {"rawdata", "rawvalue", "normalvalue", "assignment", "catalogid", "specabbr"}


class Layout(StrEnum):
    LONG = "one row for each value"
    WIDE = "one column for each antibody"
    TRANSPOSED = "one column for each day"
    PATIENTS = "side table of patients"
    DRAWS = "side table of draw dates"
    EVENTS = "side table of events"
    FUNCTION = "side table of graft function"
    ANTIGENS = "side table of alleles and their antigens"
    UNKNOWN = "not recognised"
    SKIPPED = "skipped"

    @property
    def has_samples(self) -> bool:
        return self in (Layout.LONG, Layout.WIDE, Layout.TRANSPOSED)


@dataclass(frozen=True)
class Heads:
    """A header: its last row (-1 if the table has none), and the role of each column."""

    row: int
    headings: tuple[str, ...]
    roles: tuple[str, ...]
    layout: Layout
    height: int = 1
    mapped: bool = False  # whether the user chose any of the roles


@dataclass(eq=False)
class Table:
    """A role stands down a column, across a row or in the title. Later steps add to the account."""

    grid: Grid
    heads: Heads
    rows: Indices
    across: dict[str, int] = field(default_factory=dict)
    title: dict[str, Block] = field(default_factory=dict)
    caption: str = ""
    has_negatives: bool = False
    unit: str = "MFI"
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    not_used: list[tuple[str, Indices]] = field(default_factory=list)

    @property
    def layout(self) -> Layout:
        return self.heads.layout

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.heads.roles) if role in roles]

    def has(self, role: str) -> bool:
        return role in self.across or role in self.heads.roles or role in self.title

    def blocks(self, role: str) -> list[Block]:
        if role in self.across:
            return [self.grid.block([self.across[role]], self.columns("values"))]
        down = [self.grid.block(self.rows, [column]) for column in self.columns(role)]
        return down or ([self.title[role]] if role in self.title else [])

    @property
    def value_columns(self) -> list[int]:
        return self.columns("values", *VALUE_ROLES)

    @property
    def is_export(self) -> bool:
        """Whether a vendor's program wrote it, so that it holds a whole panel and not only DSA."""
        marked = self.has("bead") or not _EXPORT_HEADINGS.isdisjoint(map(letters, self.heads.headings))
        return marked and self.layout is Layout.LONG and self.has("antibody")

    def leave_out(self, chosen: Indices, reason: str) -> None:
        """Take the rows at these positions of `rows` out of the table."""
        self.not_used.append((reason, self.rows[chosen]))
        self.rows = np.delete(self.rows, chosen)

    @property
    def header(self) -> Header:
        first_rows = tuple(self.grid.row(row) for row in self.rows[:5].tolist())
        return Header(self.grid.file, self.grid.sheet, self.heads.headings, self.heads.roles, first_rows)

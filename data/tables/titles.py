"""Facts above a header: `Patient: 007` in one cell, or a label with its value in the next."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..files.grid import Block, Grid
from ..roles import role_of

_ROLES = {"patient", "transplant_date", "donor", "group", "antibody", "sample", "vendor", "lot", "dilution"}
_LABELLED = re.compile(r"([^:=]+?) ?[:=] *(.+)|(\D+?)[ #]+(\S*\d\S*|\d\d? \w+ \d{4})")


def title_facts(grid: Grid, rows: Iterable[int]) -> dict[str, Block]:
    facts: dict[str, Block] = {}
    for row in rows:
        cells = [(column, text) for column, text in enumerate(grid.row(row)) if text]
        for (column, text), (next_column, next_text) in zip(cells, [*cells[1:], (0, "")], strict=False):
            role = role_of(text)
            labelled = role != "antibody" or text.endswith(":") or "dsa" not in text.lower()
            if (
                role in _ROLES
                and labelled
                and next_text
                and not next_text.endswith(":")
                and role_of(next_text) not in _ROLES
            ):
                facts.setdefault(role, grid.block([row], [next_column]))
            for role, value in _labelled(text):
                facts.setdefault(role, replace(grid.block([row], [column]), values=[value]))
    return facts


def is_title(texts: Iterable[str]) -> bool:
    """Whether a row between two tables belongs to the next one's title."""
    cells = [text for text in texts if text]
    return (
        len(cells) < 2
        or role_of(cells[0]) in _ROLES - {"antibody"}
        or cells[0].endswith(":")
        or (":" in cells[0] and any(_labelled(cells[0])))
    )


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    whole = role_of(text.partition(":")[0]) == "donor"  # a typing has commas of its own
    for part in [text[:1000]] if whole else re.split(r"[;|]|, (?!\d{4})| [-–—] |\s{2,}", text[:300]):
        if found := _LABELLED.fullmatch(part.strip("# ")):
            role = role_of(found[1] or found[3])
            if role in _ROLES and (found[1] or role in ("patient", "transplant_date")):
                yield role, found[2] or found[4]

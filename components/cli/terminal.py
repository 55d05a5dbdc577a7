"""Plain wording laid out for a terminal."""

from collections.abc import Iterable, Mapping, Sequence

from dsafit.components.shared import escaping
from dsafit.components.shared.key_figure import KeyFigure


def table(rows: Sequence[Mapping[str, str]]) -> list[str]:
    lines = [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)) for line in lines]


def figure_lines(figures: Iterable[KeyFigure]) -> list[str]:
    return [f"{each.label}: {each.value} ({each.detail})" for each in figures]


def text(lines: Iterable[str]) -> str:
    return "\n".join(escaping.terminal(line.rstrip()) for line in lines)

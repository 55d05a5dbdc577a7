"""Shows plain wording on the page, escaped."""

from collections.abc import Collection, Mapping, Sequence

import streamlit as st

from components import escaping
from components.wording.summary import KeyFigure


def show_key_figures(figures: Sequence[KeyFigure]) -> None:
    with st.grid(len(figures), min_column_width=155, gap="xsmall"):
        for label, value, detail, explanation in (map(escaping.markdown, figure) for figure in figures):
            st.metric(label, value, delta_description=detail, help=explanation)


def markdown_table(rows: Sequence[Mapping[str, str]], right: Collection[str] = ()) -> str:
    """One element however many cells, so it is drawn faster than `st.table`. Cells must be Markdown."""
    rule = ["--:" if heading in right else ":--" for heading in rows[0]]
    lines = [list(rows[0]), rule, *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def escaped(rows: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    return [{heading: escaping.markdown(cell) for heading, cell in row.items()} for row in rows]

"""The elements that pages share, so that each looks and escapes the same everywhere."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Literal

import streamlit as st

from dsafit.components.shared import escaping
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.data import Dataset

SYNTHETIC_BADGE = ":orange-badge[Synthetic]"


def show_key_figures(figures: Sequence[KeyFigure]) -> None:
    with st.grid(len(figures), min_column_width=155, gap="xsmall"):
        for label, value, detail, explanation in (map(escaping.markdown, figure) for figure in figures):
            st.metric(label, value, delta_description=detail, help=explanation)


def show_table(
    rows: Sequence[Mapping[str, str]],
    right: Collection[str] = (),
    width: int | Literal["stretch"] = "stretch",
) -> None:
    """One element however many cells, so it is drawn faster than `st.table`. Cells must be Markdown."""
    rule = ["--:" if heading in right else ":--" for heading in rows[0]]
    lines = [list(rows[0]), rule, *(list(row.values()) for row in rows)]
    st.markdown("\n".join(f"| {' | '.join(line)} |" for line in lines), width=width)


def escaped(rows: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    return [{heading: escaping.markdown(cell) for heading, cell in row.items()} for row in rows]


def glossary(meanings: Mapping[str, str], terms: Iterable[str]) -> str:
    """As Markdown."""
    return "\n".join(f"- **{term}.** {meanings[term]}" for term in terms)


def show_open_tab(
    tabs: Mapping[str, Callable[..., None]],
    *arguments: Any,
    key: str,
    on_change: Callable[[], None] | Literal["rerun"] = "rerun",
) -> None:
    """Only the open tab's function is called, with the `arguments`."""
    for tab, show in zip(st.tabs(list(tabs), key=key, on_change=on_change), tabs.values(), strict=True):
        if tab.open:
            with tab:
                show(*arguments)


def offer_csv(label: str, make: Callable[[], bytes], stem: str, dataset: Dataset) -> None:
    """`make` runs on the click."""
    name = f"synthetic-{stem}.csv" if dataset.synthetic else f"{stem}.csv"
    st.download_button(label, make, name, "text/csv", on_click="ignore")

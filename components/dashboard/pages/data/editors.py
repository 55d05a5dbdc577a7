"""Tables to type in. Streamlit forgets a widget that is not shown, so each keeps a draft in the workspace."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import Attempt, merged, pending, revise
from dsafit.components.workspace import Workspace

Row = tuple[str, ...]
TypedCells = dict[tuple[Any, str], str]  # by the row's label and the heading

_DATES = ("Date", "Draw date", "Transplant date")
_DATE = st.column_config.DateColumn(
    format="YYYY-MM-DD", min_value=date(1950, 1, 1), max_value=date(2100, 1, 1)
)
_KINDS = dict.fromkeys(_DATES, _DATE) | {"Day": st.column_config.NumberColumn()}
_MOST_FLAGS = 5


@dataclass
class _Rows:
    given: tuple[Row, ...] = ()  # what the draft started from
    typed: tuple[Row, ...] = ()
    shown: tuple[Row, ...] = ()  # what the widget started from: it reports changes to these
    version: int = 0
    checked: bool = False


@dataclass
class _Drafts:
    cells: dict[Hashable, TypedCells] = field(default_factory=dict)
    rows: dict[str, _Rows] = field(default_factory=dict)


def typed_cells(workspace: Workspace, table: Hashable) -> TypedCells:
    """What was typed into a table of fixed rows, and is not applied yet."""
    return workspace.kept(_Drafts).cells.setdefault(table, {})


def edit_cells(table: pd.DataFrame, typed: TypedCells, scope: Hashable, fixed: Sequence[str] = ()) -> None:
    """Changes go into `typed`. `scope` is what the table shows."""
    for (label, name), text in list(typed.items()):
        if label in table.index and _text(name, table.loc[label, name]) == text:
            del typed[label, name]
    if not typed and st.session_state.pop("cells-typed", False):  # the widget must forget them too
        st.session_state["cells-version"] = st.session_state.get("cells-version", 0) + 1
    key = f"cells-{hash(scope):x}-{st.session_state.get('cells-version', 0)}"
    labels = table.index.tolist()

    def keep() -> None:
        st.session_state["cells-typed"] = True
        for row, changes in st.session_state[key]["edited_rows"].items():
            typed.update({(labels[int(row)], name): _text(name, value) for name, value in changes.items()})

    shown = table.copy()
    for (label, name), text in typed.items():
        if label in shown.index:
            shown.loc[label, name] = _values(name, [text]).iloc[0]
    st.data_editor(
        shown,
        key=key,
        on_change=keep,
        disabled=["_index", *fixed],
        column_config={name: _DATE for name in _DATES if name in table and name not in fixed},
        height=min(330, 35 * (len(table) + 1) + 3),
        placeholder="",
    )


def edit_rows(
    workspace: Workspace,
    start: Attempt | Workspace,
    option: str,
    lacks: Callable[[Mapping[str, str]], list[str]],
    config: Mapping[str, Any],
    offered: Sequence[Row] = (),
) -> None:
    """One of the typed side tables. `lacks` says what a row still needs; `offered` are rows to complete."""
    headings, applied = data.TYPED_HEADINGS[option], getattr(start.options, option)
    draft = workspace.kept(_Drafts).rows.setdefault(option, _Rows())
    given = (*applied, *offered)
    if given != draft.given or f"{option}-{draft.version}" not in st.session_state:
        draft.shown = draft.typed = merged(draft.given, given, draft.typed)
        draft.given, draft.version = given, draft.version + 1
    key, blank = f"{option}-{draft.version}", {("",) * len(headings), *offered}

    def needs(row: Row) -> list[str]:
        return lacks(dict(zip(headings, row, strict=True)))

    def keep() -> None:
        draft.typed = _edited(draft.shown, headings, st.session_state[key])

    def apply() -> None:
        complete = tuple(row for row in draft.typed if not needs(row))
        draft.checked = any(needs(row) for row in draft.typed if row not in blank)
        revise(workspace, start if start is pending() else workspace, **{option: complete})
        workspace.kept(_Drafts).rows[option] = draft  # the first files to be read empty the workspace

    def discard() -> None:
        draft.given, draft.typed, draft.checked = (), (), False
        draft.version += 1

    columns = {
        name: _values(name, [row[place] for row in draft.shown]) for place, name in enumerate(headings)
    }
    st.data_editor(
        pd.DataFrame(columns),
        key=key,
        on_change=keep,
        num_rows="dynamic",
        hide_index=True,
        column_config={**_KINDS, **config},
        placeholder="",
    )
    offer_apply(apply, discard, changed=set(draft.typed) - blank != set(applied))
    flags = [
        f"Row {number} is not applied: it needs {' and '.join(needs(row))}."
        for number, row in enumerate(draft.typed, 1)
        if draft.checked and row not in blank and needs(row)
    ]
    if flags:
        more = [f"Nor are {len(flags) - _MOST_FLAGS:,} more."] if len(flags) > _MOST_FLAGS else []
        st.warning("  \n".join(flags[:_MOST_FLAGS] + more))


def offer_apply(apply: Callable[[], None], discard: Callable[[], None], *, changed: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        # Never disabled: the click that ends the typing in a cell may be on this button.
        st.button("Apply the changes", type="primary", on_click=apply)
        if changed:
            st.button("Discard", type="tertiary", on_click=discard)
            st.badge("Not applied yet", color="orange")


def _edited(rows: Sequence[Row], headings: Sequence[str], state: Mapping[str, Any]) -> tuple[Row, ...]:
    kept = [
        dict(zip(headings, row, strict=True)) | state["edited_rows"].get(position, {})
        for position, row in enumerate(rows)
        if position not in state["deleted_rows"]
    ]
    return tuple(tuple(_text(name, row.get(name)) for name in headings) for row in kept + state["added_rows"])


def _text(heading: str, value: Any) -> str:
    """The editor gives a date with a time of day, and None for an empty cell."""
    text = "" if pd.isna(value) else str(value).strip()
    return text[:10] if heading in _DATES else text


def _values(heading: str, texts: list[str]) -> "pd.Series[Any]":
    column = pd.Series(texts, dtype="str")
    if heading in _DATES:
        return pd.to_datetime(column, errors="coerce", format="ISO8601")
    return pd.to_numeric(column, errors="coerce").astype(float) if heading == "Day" else column

"""Draw dates: those typed in, and the samples that lack one."""

from collections.abc import Mapping

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.pages.data.editors import Row, edit_rows
from dsafit.components.dashboard.reading.attempt import Attempt, pending
from dsafit.components.server.users import shared_executor
from dsafit.components.shared import numbers
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.reading import read_files

_OPTION = "typed_draws"


def has_draws(workspace: Workspace) -> bool:
    options = workspace.options
    return bool(_waiting() or len(workspace.dataset.beads) or options.typed_draws or _has_undated(options))


def show_draws(workspace: Workspace) -> None:
    attempt = _waiting()
    start = attempt or workspace
    undated = _undated(attempt.error) if attempt else []
    if _has_undated(start.options):
        undated = workspace.derived(_undated_without_answers, start.sources, start.options) or undated
    where = " in the files that wait" if attempt else ""
    lacking = f" Without a date{where}: {numbers.counted(len(undated), 'sample')}." if undated else ""
    st.caption(f"The day on which each sample's blood was drawn. What you type overrules the files.{lacking}")
    edit_rows(workspace, start, _OPTION, _draw_lacks, {}, undated)


def _waiting() -> Attempt | None:
    attempt = pending()
    return attempt if attempt and _undated(attempt.error) else None


def _has_undated(options: data.ReadOptions) -> bool:
    return any(matter == "undated" for _, matter, _ in options.answers)


def _undated(error: data.InputError) -> list[Row]:
    if isinstance(error, data.MissingFacts) and error.option == _OPTION:
        return [(*key, "") for key in error.keys]
    return []


def _undated_without_answers(sources: tuple[data.Source, ...], options: data.ReadOptions) -> list[Row]:
    """Samples that were left out, or given their run dates, are those that the reading would ask about."""
    unanswered = options.answered("undated", "", ["", *(source.name for source in sources)])
    try:
        read_files(sources, unanswered, shared_executor())
    except data.InputError as error:
        return _undated(error)
    return []


def _draw_lacks(row: Mapping[str, str]) -> list[str]:
    return [f"a {heading.lower()}" for heading in ("Sample", "Draw date") if not row[heading]]

"""A reading that did not succeed is kept beside the loaded data, until the user mends or discards it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from dsafit import data
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.saved_file import reopen_in

_KEY = "reading-attempt"


@dataclass(frozen=True, eq=False)
class Attempt:
    sources: tuple[data.Source, ...]
    options: data.ReadOptions
    error: data.InputError


def pending() -> Attempt | None:
    attempt: Attempt | None = st.session_state.get(_KEY)
    return attempt


def discard() -> None:
    st.session_state.pop(_KEY, None)


def try_reading(workspace: Workspace, sources: Sequence[data.Source], options: data.ReadOptions) -> None:
    with _attempting(sources, options):
        workspace.load(
            sources, replace(options, cutoff=workspace.options.cutoff)
        )  # it may have moved meanwhile


@contextmanager
def _attempting(sources: Sequence[data.Source], options: data.ReadOptions) -> Iterator[None]:
    discard()
    try:
        yield
    except data.InputError as error:
        # Its traceback and cause would keep every cell of the files in memory.
        error.__cause__ = error.__context__ = None
        st.session_state[_KEY] = Attempt(tuple(sources), options, error.with_traceback(None))


def revise(workspace: Workspace, start: Attempt | Workspace, **changes: Any) -> None:
    """Read the files of `start` again, with some options changed."""
    try_reading(workspace, start.sources, replace(start.options, **changes))


def add_files(workspace: Workspace, new: Sequence[data.Source]) -> None:
    """New files join those loaded, or those that wait for a side table. A namesake is replaced."""
    if len(new) == 1 and new[0].is_json:
        with _attempting((), workspace.options):
            if workspace.unsaved:
                raise data.InputError('This would replace unsaved work. To do that, use "Save or reopen".')
            reopen_in(workspace, new[0].content)
        return
    attempt = pending()
    waiting = attempt if attempt and isinstance(attempt.error, data.MissingFacts | data.NoSamples) else None
    start = waiting or workspace
    added: dict[str, data.Source] = {}
    for source in new:  # files of one upload can share a name if they come from different folders
        name = source.name if source.name not in added else f"{len(added) + 1} {source.name}"
        added[name] = replace(source, name=name)
    files = {source.name: source for source in start.sources} | added  # a namesake keeps its place
    changed = {source.name for source in start.sources if added.get(source.name, source) != source}
    try_reading(workspace, list(files.values()), start.options.without(changed))


def remove_file(workspace: Workspace, start: Attempt | Workspace, name: str) -> None:
    rest = [source for source in start.sources if source.name != name]
    if rest:
        try_reading(workspace, rest, start.options.without({name}))
    else:
        discard()
        if start is workspace:
            workspace.show_demo()


def with_edits(options: data.ReadOptions, cells: Iterable[data.Cell]) -> tuple[data.Cell, ...]:
    return tuple({replace(cell, text=""): cell for cell in (*options.edits, *cells)}.values())


def with_answer(
    answers: tuple[tuple[str, str], ...], file: str, answer: str | None
) -> tuple[tuple[str, str], ...]:
    others = tuple(pair for pair in answers if pair[0] != file)
    return (*others, (file, answer)) if answer else others

"""A reading that did not succeed is kept beside the loaded data, until the user mends or discards it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from dsafit import data
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.saved_file import reopen_in

_KEY = "reading-attempt"
Item = TypeVar("Item")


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
    """Read the files of `start` again, with some options changed. Files that wait go on waiting."""
    waiting, before = _waiting(workspace) if start is workspace else None, start.options
    try_reading(workspace, start.sources, replace(before, **changes))
    if waiting:
        carried: dict[str, Any] = {
            name: merged(getattr(before, name), now, getattr(waiting.options, name))
            if isinstance(now, tuple)
            else now
            for name, now in changes.items()
        }
        try_reading(workspace, waiting.sources, replace(waiting.options, **carried))


def merged(before: Sequence[Item], after: Sequence[Item], other: Sequence[Item]) -> tuple[Item, ...]:
    """`other`, changed as `before` was changed into `after`."""
    removed, known = set(before) - set(after), {*before, *other}
    return (*(item for item in other if item not in removed), *(item for item in after if item not in known))


def answer(
    workspace: Workspace, start: Attempt | Workspace, matter: str, files: Sequence[str], text: str
) -> None:
    """Settle one of `data.MATTERS` for these files alone. An empty text opens it again."""
    options = start.options
    if shared := options.answer(matter, ""):  # as a command line gives it
        others = [source.name for source in start.sources if options.answer(matter, source.name) == shared]
        options = options.answered(matter, "", [""]).answered(matter, shared, others)
    revise(workspace, start, answers=options.answered(matter, text, files).answers)


def _waiting(workspace: Workspace) -> Attempt | None:
    """The attempt, if it holds files that are not loaded."""
    attempt = pending()
    return attempt if attempt and not set(attempt.sources) <= set(workspace.sources) else None


def _to_be_joined(workspace: Workspace) -> tuple[Sequence[data.Source], data.ReadOptions]:
    """The files that new ones join: all that wait, except one that was refused outright."""
    attempt = pending()
    if attempt and isinstance(attempt.error, data.Question | data.NoSamples):
        return attempt.sources, attempt.options
    if not (attempt := _waiting(workspace)) or not (refused := attempt.error.file):
        return workspace.sources, workspace.options
    loaded = [source for source in workspace.sources if source.name == refused]
    if not loaded:
        return [source for source in attempt.sources if source.name != refused], attempt.options.without(
            {refused}
        )
    # The file that it was to replace comes back, with all that was said about it.
    sources = [loaded[0] if source.name == refused else source for source in attempt.sources]
    options = attempt.options.without({refused})
    restored: dict[str, Any] = {
        name: merged((), getattr(workspace.options, name), getattr(options, name))
        for name in ("date_order", "decimal", "answers", "skipped", "edits")
    }
    return sources, replace(options, **restored)


def add_files(workspace: Workspace, new: Sequence[data.Source]) -> None:
    """New files join those loaded, or those that wait on a question. A namesake is replaced."""
    if len(new) == 1 and new[0].is_json:
        with _attempting((), workspace.options):
            if workspace.unsaved:
                raise data.InputError('This would replace unsaved work. To do that, use "Save or reopen".')
            reopen_in(workspace, new[0].content)
        return
    sources, options = _to_be_joined(workspace)
    added: dict[str, data.Source] = {}
    for source in new:  # files of one upload can share a name if they come from different folders
        name = source.name if source.name not in added else f"{len(added) + 1} {source.name}"
        added[name] = replace(source, name=name)
    files = {source.name: source for source in sources} | added  # a namesake keeps its place
    changed = {source.name for source in sources if added.get(source.name, source) != source}
    try_reading(workspace, list(files.values()), options.without(changed))


def remove_file(workspace: Workspace, start: Attempt | Workspace, name: str) -> None:
    waiting = _waiting(workspace) if start is workspace else None
    rest = [source for source in start.sources if source.name != name]
    if rest:
        try_reading(workspace, rest, start.options.without({name}))
    else:
        discard()
        if start is workspace:
            workspace.show_demo()
    if waiting:
        remove_file(workspace, waiting, name)


def with_edits(options: data.ReadOptions, cells: Iterable[data.Cell]) -> tuple[data.Cell, ...]:
    return tuple({replace(cell, text=""): cell for cell in (*options.edits, *cells)}.values())


def with_answer(
    answers: tuple[tuple[str, str], ...], file: str, answer: str | None
) -> tuple[tuple[str, str], ...]:
    others = tuple(pair for pair in answers if pair[0] != file)
    return (*others, (file, answer)) if answer else others

"""Shows why a reading stopped, and takes the answer."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import (
    Attempt,
    answer,
    discard,
    pending,
    remove_file,
    revise,
    with_answer,
    with_edits,
)
from dsafit.components.dashboard.reading.encoding import pick_encoding
from dsafit.components.dashboard.reading.picker import pick_columns
from dsafit.components.dashboard.reading.whose import ask_whose
from dsafit.components.shared import escaping
from dsafit.components.workspace import Workspace

MOST_DATES = 12
EARLIEST, LATEST = date(1950, 1, 1), date(2100, 1, 1)


def show_question(workspace: Workspace) -> None:
    """Call it above every page."""
    place = st.container()  # always there, so that the page below keeps its position
    if (attempt := pending()) is None:
        return
    error = attempt.error
    with place.container(border=True, key="reading-question"):
        # The other unreadable cells are listed by the form that corrects them.
        message = error.first_sentence if isinstance(error, data.UnreadableCells) else str(error)
        (st.warning if isinstance(error, data.Question) else st.error)(escaping.markdown(message))
        if isinstance(error, data.UnknownColumns):
            pick_columns(
                error.header, attempt.options, lambda columns: revise(workspace, attempt, columns=columns)
            )
        elif isinstance(error, data.UnreadableCells):
            _correct_cells(workspace, attempt, error)
        elif isinstance(error, data.MissingFacts):
            _type_dates(workspace, attempt, error)
        elif isinstance(error, data.UnknownPatients):
            ask_whose(workspace, attempt, error)
        elif _is_about_encoding(attempt):
            pick_encoding(workspace, attempt, error.file, width=300)
        with st.container(horizontal=True, vertical_alignment="center"):
            if isinstance(error, data.Question):
                _offer_choices(workspace, attempt, error)
            _offer_ways_out(workspace, attempt)
        st.caption(_meanwhile(workspace, attempt))


def _meanwhile(workspace: Workspace, attempt: Attempt) -> str:
    new = _new_files(workspace, attempt)
    waiting = f" Waiting to be read: {escaping.markdown(data.listed(new, 4))}." if len(new) > 1 else ""
    return f"Until this is settled, the page below shows what was loaded before.{waiting}"


def _new_files(workspace: Workspace, attempt: Attempt) -> list[str]:
    return [source.name for source in attempt.sources if source not in workspace.sources]


def _is_about_encoding(attempt: Attempt) -> bool:
    """A file that is refused in the encoding that was named for it can be tried in another."""
    if isinstance(attempt.error, data.Question):
        return attempt.error.option == "encoding"
    return bool(attempt.error.file and attempt.options.answer("encoding", attempt.error.file))


def _offer_choices(workspace: Workspace, attempt: Attempt, question: data.Question) -> None:
    if question.option == "all_beads":
        st.button("Read all beads", on_click=partial(revise, workspace, attempt, all_beads=True, beads=()))
    matter = "undated" if isinstance(question, data.MissingFacts) else question.option
    files = list(question.files) or [source.name for source in attempt.sources]
    others = [name for name in _new_files(workspace, attempt) if name not in files]
    key = f"for-all-{hash(attempt):x}"

    def choose(choice: str) -> None:
        if matter in data.MATTERS:
            answer(workspace, attempt, matter, files + others if st.session_state.get(key) else files, choice)
        else:
            answers = with_answer(getattr(attempt.options, matter), question.file, choice)
            revise(workspace, attempt, **{matter: answers})

    for choice, meaning in question.choices.items():
        st.button(escaping.markdown(meaning), on_click=partial(choose, choice))
    if matter == "undated" and question.choices and others:  # there is often an export for each run
        st.checkbox("For all files that wait", key=key)


def _offer_ways_out(workspace: Workspace, attempt: Attempt) -> None:
    error = attempt.error
    if isinstance(error, data.UnknownColumns) and error.header.sheet:
        skipped = (*attempt.options.skipped, (error.header.file, error.header.sheet))
        st.button("Skip this sheet", on_click=partial(revise, workspace, attempt, skipped=skipped))
    names = [source.name for source in attempt.sources]
    if error.file in names and len(names) > 1:
        label = escaping.markdown(f"Leave out {error.file}")
        st.button(label, on_click=partial(remove_file, workspace, attempt, error.file))
    st.button("Cancel", on_click=discard, type="tertiary")


def _correct_cells(workspace: Workspace, attempt: Attempt, error: data.UnreadableCells) -> None:
    cells, names = error.cells, error.option == "error_names"
    keys = {f"cell-{hash(cell):x}": cell for cell in cells}

    def submit() -> None:
        typed = [replace(cell, text=st.session_state[key]) for key, cell in keys.items()]
        revise(workspace, attempt, edits=with_edits(attempt.options, set(typed) - set(cells)))

    with st.form("correct-cells", border=False):
        with st.container(horizontal=True):
            for key, cell in keys.items():
                st.text_input(escaping.markdown(cell.place), cell.text, key=key, width=300)
        st.caption(
            f"Type what the cell should hold{'' if names else ', or NT for a value that was not taken'}. "
            "Your file is not changed."
        )
        st.form_submit_button("Correct and read again", type="primary", on_click=submit)


def _type_dates(workspace: Workspace, attempt: Attempt, missing: data.MissingFacts) -> None:
    keys = {f"date-{hash(names):x}": names for names in missing.keys[:MOST_DATES]}
    headings = data.TYPED_HEADINGS[missing.option]

    def submit() -> None:
        rows = [(*names, str(st.session_state[key])) for key, names in keys.items() if st.session_state[key]]
        padded = [row + ("",) * (len(headings) - len(row)) for row in rows]
        revise(workspace, attempt, **{missing.option: (*getattr(attempt.options, missing.option), *padded)})

    if not keys:
        return
    with st.form("type-dates", border=False):
        st.caption(
            "Upload or paste that table in the sidebar, or type the dates here (year/month/day)."
            + (
                f" These are the first {MOST_DATES} of {len(missing.keys):,}."
                if len(missing.keys) > MOST_DATES
                else ""
            )
            + (" The Data page lists them all, under Draw dates." if missing.option == "typed_draws" else "")
        )
        with st.container(horizontal=True):
            for key, names in keys.items():
                label = escaping.markdown(f"{headings[len(names)]} of {names[0]}")
                whose = escaping.markdown(f"Patient {names[-1]}")
                st.date_input(label, None, EARLIEST, LATEST, key=key, help=whose, width=220)
        st.form_submit_button("Use these dates", type="primary", on_click=submit)

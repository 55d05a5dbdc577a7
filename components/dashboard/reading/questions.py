"""Shows why a reading stopped, and takes the answer."""

from dataclasses import replace
from datetime import date
from functools import partial

import streamlit as st

from dsafit import data
from dsafit.components.dashboard.reading.attempt import (
    Attempt,
    discard,
    pending,
    remove_file,
    revise,
    with_answer,
    with_edits,
)
from dsafit.components.dashboard.reading.picker import pick_columns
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
            _correct_cells(workspace, attempt, error.cells)
        elif isinstance(error, data.MissingFacts):
            _type_dates(workspace, attempt, error)
        with st.container(horizontal=True):
            if isinstance(error, data.Question):
                _offer_choices(workspace, attempt, error)
            _offer_ways_out(workspace, attempt)
        st.caption("Until this is settled, the page below shows what was loaded before.")


def _offer_choices(workspace: Workspace, attempt: Attempt, question: data.Question) -> None:
    if question.option == "all_beads":
        st.button("Read all beads", on_click=partial(revise, workspace, attempt, all_beads=True, beads=()))
    for choice, meaning in question.choices.items():
        matter = "undated" if isinstance(question, data.MissingFacts) else question.option
        if matter in data.MATTERS:
            files = [question.file] if question.file else [source.name for source in attempt.sources]
            change: dict[str, object] = {"answers": attempt.options.answered(matter, choice, files).answers}
        else:
            change = {
                question.option: with_answer(getattr(attempt.options, question.option), question.file, choice)
            }
        st.button(escaping.markdown(meaning), on_click=partial(revise, workspace, attempt, **change))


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


def _correct_cells(workspace: Workspace, attempt: Attempt, cells: tuple[data.Cell, ...]) -> None:
    keys = {f"cell-{hash(cell):x}": cell for cell in cells}

    def submit() -> None:
        typed = [replace(cell, text=st.session_state[key]) for key, cell in keys.items()]
        revise(workspace, attempt, edits=with_edits(attempt.options, set(typed) - set(cells)))

    with st.form("correct-cells", border=False):
        with st.container(horizontal=True):
            for key, cell in keys.items():
                st.text_input(escaping.markdown(cell.place), cell.text, key=key, width=300)
        st.caption(
            "Type what the cell should hold, or NT for a value that was not taken. Your file is not changed."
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
        st.caption("Upload or paste that table in the sidebar, or type the dates here (year/month/day).")
        with st.container(horizontal=True):
            for key, names in keys.items():
                label = escaping.markdown(f"{headings[len(names)]} of {names[0]}")
                whose = escaping.markdown(f"Patient {names[-1]}")
                st.date_input(label, None, EARLIEST, LATEST, key=key, help=whose, width=220)
        st.form_submit_button("Use these dates", type="primary", on_click=submit)

"""A file's cells, to be corrected."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.pages.data.editors import edit_cells, offer_apply, typed_cells
from dsafit.components.dashboard.reading.attempt import revise, with_edits
from dsafit.components.workspace import Workspace

ROWS_AT_ONCE = 200


def _kept(key: str) -> dict[str, Any]:
    """So that the user comes back to the table that they were typing in."""
    return {"key": key, "persist_state": "session"}


def show_cells(workspace: Workspace) -> None:
    sources = {source.name: source for source in workspace.sources}
    file_place, sheet_place, row_place = st.columns(3)
    grids = workspace.derived(
        data.grids_of,
        sources[file_place.selectbox("File", sources, **_kept("cells-file"))],
        workspace.options,
    )
    sheets = {grid.sheet: grid for grid in grids}
    grid = (
        sheets[sheet_place.selectbox("Sheet", sheets, **_kept("cells-sheet"))] if len(grids) > 1 else grids[0]
    )
    grid = grid.edited(workspace.options.edits)
    height, width = grid.codes.shape
    first = row_place.number_input("From row", 1, height, step=ROWS_AT_ONCE) if height > ROWS_AT_ONCE else 1
    numbers = range(first, min(first + ROWS_AT_ONCE, height + 1))
    letters = [data.column_letters(column + 1) for column in range(width)]
    typed = typed_cells(workspace, ("cells", sources[grid.file], grid.sheet))

    def apply() -> None:
        cells = [
            data.Cell(grid.file, grid.sheet, row, letters.index(letter) + 1, text)
            for (row, letter), text in typed.items()
        ]
        edits = with_edits(workspace.options, cells)
        revise(workspace, workspace, edits=edits)
        if workspace.options.edits == edits:  # otherwise a question is open, and may be cancelled
            typed.clear()

    table = pd.DataFrame([grid.row(number - 1) for number in numbers], list(numbers), letters)
    edit_cells(table.rename_axis("Row"), typed, (grid.name, first, workspace.dataset))
    offer_apply(apply, typed.clear, changed=bool(typed))
    if edits := workspace.options.edits:
        st.caption("Your files are not changed. These edits are kept with the analysis:")
        st.dataframe(
            pd.DataFrame([(cell.place, cell.text) for cell in edits], columns=["Cell", "Now"]),
            hide_index=True,
        )
        st.button("Undo all edits", on_click=partial(revise, workspace, workspace, edits=()))

"""The account of each file, and its cells."""

from functools import partial

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import remove_file, revise, with_answer, with_edits
from dsafit.components.dashboard.reading.picker import pick_columns
from dsafit.components.shared import escaping
from dsafit.components.shared.reading import rows_not_used
from dsafit.components.workspace import Workspace

ROWS_AT_ONCE = 200
_ANSWERS = {
    "date_order": ("Date order", {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"}),
    "decimal": ("Decimal mark", {"point": "point", "comma": "comma"}),
}


def show_files(workspace: Workspace) -> None:
    reports = workspace.dataset.reports
    overview = [
        (each.header.name, each.layout, each.rows_used, sum(map(len, each.rows_not_used.values())))
        for each in reports
    ]
    columns = ["Table", "Understood as", "Rows used", "Rows not used"]
    st.dataframe(pd.DataFrame(overview, columns=columns), hide_index=True)
    position = 0
    if len(reports) > 1:
        position = st.selectbox(
            "Table", range(len(reports)), format_func=lambda n: f"{n + 1}. {overview[n][0]}"
        )
    report = reports[position]
    header = report.header
    roles: dict[str, list[str]] = {}
    for heading, role in zip(header.headings, header.roles, strict=True):
        roles.setdefault(data.ROLES.get(role, "Other columns"), []).append(heading)
    left, right = st.columns(2)
    left.markdown(_bullets("Columns", [f"{role}: {', '.join(names[:40])}" for role, names in roles.items()]))
    right.markdown(_bullets("Reading", [*report.notes, *(rows_not_used(report) or ["Every row was used."])]))
    with st.expander("Correct this reading"):
        pick_columns(header, workspace.options, lambda columns: revise(workspace, workspace, columns=columns))
        _correct_conventions(workspace, header.file)
    with st.container(horizontal=True):
        label = escaping.markdown(f"Remove {header.file}")
        st.button(label, on_click=partial(remove_file, workspace, workspace, header.file))
        if header.sheet:
            skipped = tuple(set(workspace.options.skipped) ^ {(header.file, header.sheet)})
            label = "Skip this sheet" if (header.file, header.sheet) in skipped else "Read this sheet"
            st.button(label, on_click=partial(revise, workspace, workspace, skipped=skipped))


def _bullets(title: str, lines: list[str]) -> str:
    return f"**{title}**\n" + "".join(f"\n- {escaping.markdown(line)}" for line in lines)


def _correct_conventions(workspace: Workspace, file: str) -> None:
    options = workspace.options

    def answer(option: str, way: str) -> None:
        revise(workspace, workspace, **{option: with_answer(getattr(options, option), file, way)})

    places = st.columns(len(_ANSWERS))
    for place, (option, (label, ways)) in zip(places, _ANSWERS.items(), strict=True):
        place.selectbox(
            label,
            ["", *ways],
            format_func=({"": "as the file shows"} | ways).__getitem__,
            help="It applies to the columns that can be read in more than one way.",
            **bound(option, dict(getattr(options, option)).get(file, ""), partial(answer, option), file),
        )


def show_cells(workspace: Workspace) -> None:
    sources = {source.name: source for source in workspace.sources}
    file_place, sheet_place, row_place = st.columns(3)
    grids = workspace.derived(
        data.grids_of, sources[file_place.selectbox("File", sources)], workspace.options
    )
    sheets = {grid.sheet: grid for grid in grids}
    grid = sheets[sheet_place.selectbox("Sheet", sheets)] if len(grids) > 1 else grids[0]
    grid = grid.edited(workspace.options.edits)
    height, width = grid.codes.shape
    first = row_place.number_input("From row", 1, height, step=ROWS_AT_ONCE) if height > ROWS_AT_ONCE else 1
    numbers = range(first, min(first + ROWS_AT_ONCE, height + 1))
    letters = [data.column_letters(column + 1) for column in range(width)]
    key = f"cells-{hash((grid.name, first, workspace.dataset)):x}"

    def submit() -> None:
        cells = [
            data.Cell(grid.file, grid.sheet, first + int(row), letters.index(letter) + 1, text or "")
            for row, changes in st.session_state[key]["edited_rows"].items()
            for letter, text in changes.items()
        ]
        revise(workspace, workspace, edits=with_edits(workspace.options, cells))

    with st.form("edit-cells", border=False):
        table = pd.DataFrame([grid.row(number - 1) for number in numbers], list(numbers), letters)
        st.data_editor(
            table.rename_axis("Row"), key=key, disabled=["_index"], height=min(330, 36 * (len(table) + 1))
        )
        st.form_submit_button("Apply the changes", type="primary", on_click=submit)
    if edits := workspace.options.edits:
        st.caption("Your files are not changed. These edits are kept with the analysis:")
        st.dataframe(
            pd.DataFrame([(cell.place, cell.text) for cell in edits], columns=["Cell", "Now"]),
            hide_index=True,
        )
        st.button("Undo all edits", on_click=partial(revise, workspace, workspace, edits=()))

"""The account of each file, and the ways to correct it."""

from functools import partial

import pandas as pd
import streamlit as st

from dsafit import data
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import answer, remove_file, revise, with_answer
from dsafit.components.dashboard.reading.encoding import pick_encoding
from dsafit.components.dashboard.reading.picker import pick_columns
from dsafit.components.dashboard.reading.whose import name_patient
from dsafit.components.shared import escaping
from dsafit.components.shared.reading import rows_not_used
from dsafit.components.workspace import Workspace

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
    name_patient(workspace, report)
    _show_answers(workspace, header.file)
    with st.expander("Correct this reading"):
        pick_columns(header, workspace.options, lambda columns: revise(workspace, workspace, columns=columns))
        _correct_conventions(workspace, header)
    with st.container(horizontal=True):
        label = escaping.markdown(f"Remove {header.file}")
        st.button(label, on_click=partial(remove_file, workspace, workspace, header.file))
        if header.sheet:
            skipped = tuple(set(workspace.options.skipped) ^ {(header.file, header.sheet)})
            label = "Skip this sheet" if (header.file, header.sheet) in skipped else "Read this sheet"
            st.button(label, on_click=partial(revise, workspace, workspace, skipped=skipped))


def _bullets(title: str, lines: list[str]) -> str:
    return f"**{title}**\n" + "".join(f"\n- {escaping.markdown(line)}" for line in lines)


def _show_answers(workspace: Workspace, file: str) -> None:
    given = {matter: text for matter in data.MATTERS if (text := workspace.options.answer(matter, file))}
    if not given:
        return
    with st.container(gap=None):
        st.markdown(f"**Your answers for {escaping.markdown(file)}**")
        for matter, text in given.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(escaping.markdown(data.MATTERS[matter].said(text)), width="content")
                withdraw = partial(answer, workspace, workspace, matter, [file], "")
                st.button(":primary[Withdraw]", key=f"withdraw-{matter}", on_click=withdraw, type="tertiary")


def _correct_conventions(workspace: Workspace, header: data.Header) -> None:
    options, file = workspace.options, header.file

    def settle(option: str, way: str) -> None:
        revise(workspace, workspace, **{option: with_answer(getattr(options, option), file, way)})

    *places, last = st.columns(len(_ANSWERS) + 1)
    if not header.sheet:  # a workbook has no encoding to choose
        with last:
            pick_encoding(workspace, workspace, file)
    for place, (option, (label, ways)) in zip(places, _ANSWERS.items(), strict=True):
        place.selectbox(
            label,
            ["", *ways],
            format_func=({"": "as the file shows"} | ways).__getitem__,
            help="It applies to the columns that can be read in more than one way.",
            **bound(option, dict(getattr(options, option)).get(file, ""), partial(settle, option), file),
        )

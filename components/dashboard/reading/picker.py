"""The column picker."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from dsafit import data

_MAIN = ("patient", "antibody", "day", "date", "mfi", "group")
_SEVERAL = {"antibody", "mfi", "donor", "comment", "event", "ignore"}
_HELP = {
    "patient": "Leave empty if the file or sheet holds one patient.",
    "antibody": "Several columns are joined into one name. Leave empty if each antibody has its own column.",
    "day": "Days since the transplant. Give this or the draw date.",
    "date": "The day the blood was drawn. It needs a transplant date, here or in another table.",
    "mfi": "One column of values; or several, each headed by its antibody or its day.",
    "group": "Such as AMR and no-AMR.",
}


def pick_columns(
    header: data.Header, options: data.ReadOptions, apply: Callable[[tuple[data.ColumnMap, ...]], None]
) -> None:
    """The choice holds for every table with the same headings."""
    key = f"columns-{hash(header):x}"
    roles = [role for role in data.ROLES if role != "values"]

    def submit() -> None:
        chosen = dict.fromkeys(header.headings, "")
        for role in reversed(roles):  # the main roles win where a column is picked twice
            picked = st.session_state[f"{key}-{role}"]
            headings = picked if role in _SEVERAL else [] if picked is None else [picked]
            named = len(headings) > 1 or any(
                header.roles[header.headings.index(h)] == "values" for h in headings
            )
            chosen |= dict.fromkeys(headings, "values" if role == "mfi" and named else role)
        others = (each for each in options.columns if each.headings != header.headings)
        apply((*others, data.ColumnMap(tuple(chosen.items()), header.headings)))

    st.dataframe(pd.DataFrame(header.first_rows[:3], columns=header.headings), hide_index=True)
    with st.form(key, border=False):
        _choose(header, list(_MAIN), key)
        with st.expander("More columns"):
            _choose(header, [role for role in roles if role not in _MAIN], key)
        st.form_submit_button("Read with these columns", type="primary", on_click=submit)


def _choose(header: data.Header, roles: list[str], key: str) -> None:
    for position, role in enumerate(roles):
        if position % 3 == 0:
            places = st.columns(3)
        same = ("mfi", "values") if role == "mfi" else (role,)
        now = [heading for heading, its in zip(header.headings, header.roles, strict=True) if its in same]
        place, label, help_text = places[position % 3], f"{data.ROLES[role]} column", _HELP.get(role)
        if role in _SEVERAL:
            place.multiselect(
                label, header.headings, now, key=f"{key}-{role}", help=help_text, placeholder="None"
            )
        else:
            # Streamlit lets a box be emptied only if it has no index, so the choice goes in by its key.
            st.session_state.setdefault(f"{key}-{role}", now[0] if now else None)
            place.selectbox(
                label, header.headings, None, key=f"{key}-{role}", help=help_text, placeholder="None"
            )

"""The picker for a text file's encoding."""

from typing import Literal

import streamlit as st

from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.reading.attempt import Attempt, answer
from dsafit.components.workspace import Workspace

_USUAL = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


def pick_encoding(
    workspace: Workspace, start: Attempt | Workspace, file: str, width: int | Literal["stretch"] = "stretch"
) -> None:
    now = start.options.answer("encoding", file)
    files = [file] if file else [source.name for source in start.sources]

    def choose(name: str | None) -> None:
        answer(workspace, start, "encoding", files, (name or "").strip())

    st.selectbox(
        "Encoding",
        list(dict.fromkeys([*_USUAL, *filter(None, [now])])),
        None,
        format_func=lambda name: f"{_USUAL[name]} ({name})" if name in _USUAL else name,
        placeholder="as the file shows" if start is workspace else "Choose or type one",
        accept_new_options=True,
        help="Choose another if letters are garbled. Any encoding's name can be typed, such as koi8-r.",
        width=width,
        **bound("encoding", now or None, choose, (file, start is workspace)),
    )

"""The events that the tables note, once for each kind that they name."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..errors import listed
from ..events import EVENT_KINDS, kinds_in
from ..files.grid import Mask
from ..options import ReadOptions
from ..tables.table import Layout, Table
from .records import Records
from .texts import Fields

_BLANKS: dict[str, str | float] = {"patient": "", "event": "", "comment": "", "mark": ""}
_BLANKS |= dict.fromkeys(["day", "date", "clock"], np.nan)


def event_records(records: Records, patients: pd.Index, options: ReadOptions) -> pd.DataFrame:
    def noted(table: Table, fields: Fields) -> Mask | None:
        if "event" not in fields or not {"day", "date"} & fields.keys():
            return None
        written: Mask = fields["event"] != ""
        if table.layout is Layout.EVENTS:
            return written | (fields.get("comment", "") != "")
        return None if written.all() else written  # beside every sample, it describes the patient

    events = records.frame(_BLANKS, noted)
    if len(patients) == 1:
        events["patient"] = events["patient"].replace("", patients[0])
    strangers = ~events["patient"].isin(patients)
    if strangers.any():
        names = listed(events.loc[strangers, "patient"].unique().tolist())
        records.warnings.append(f"Events are left out for patients without samples: {names}.")
    events = records.leave_out(events, strangers, "no samples of this patient")
    pairs = list(zip(events["event"], events["comment"], strict=True))
    corrected = dict(options.event_kinds)
    described = {pair: _described(*pair, corrected) for pair in set(pairs)}
    rows = [(row, kind, described[pair][0]) for row, pair in enumerate(pairs) for kind in described[pair][1]]
    events = events.take([row for row, _, _ in rows]).reset_index(drop=True)
    return events.assign(kind=[kind for _, kind, _ in rows], text=[text for _, _, text in rows])


def _described(
    event: str, comment: str, corrected: Mapping[str, tuple[str, ...]]
) -> tuple[str, tuple[str, ...]]:
    """The event's whole text, and its kinds."""
    text = ": ".join(filter(None, (event, comment))).removeprefix("other: ")
    if text in corrected:
        kinds = tuple(kind for kind in EVENT_KINDS if kind in corrected[text] and kind != "other")
        return text, kinds or ("other",)
    return text, ("other",) if event == "other" else kinds_in(text)

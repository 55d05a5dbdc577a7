"""The events that the tables note, each with its kind."""

import numpy as np
import pandas as pd

from ..errors import listed
from ..events import event_kind
from ..files.grid import Mask
from ..options import ReadOptions
from ..tables.table import Layout, Table
from .fields import Fields
from .records import Records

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
    texts = [
        ": ".join(filter(None, pair)).removeprefix("other: ")
        for pair in zip(events["event"], events["comment"], strict=True)
    ]
    kinds = {text: event_kind(text) for text in events["event"].unique()}
    return events.assign(kind=events["event"].map(kinds), text=texts)

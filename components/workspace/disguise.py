"""A dataset fit to show to an audience. Only what is named here is kept, so a new column cannot leak."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from dsafit import data
from dsafit.data import SeriesKey
from dsafit.data.cells.dilutions import is_factor
from dsafit.data.hla.names import is_hla

_OUTCOME = re.compile(
    r"((no|non|without)[ _-]?)?(ab?mr|tcmr|rejection|dsa)|yes|no|true|false|controls?|cases?", re.I
)


def disguise(dataset: data.Dataset) -> tuple[data.Dataset, dict[SeriesKey, SeriesKey]]:
    """The copy, and each series' new name. Days after the transplant stay, and dates go."""
    samples = dataset.samples
    patients = _aliases(samples["patient"], "Patient")
    antibodies = _aliases(
        samples["antibody"], "Antibody", lambda label: is_hla(label) and label not in patients
    )
    groups = _aliases(pd.concat([samples["group"], dataset.patients["group"]]), "Group", _OUTCOME.fullmatch)
    names = {
        "patient": patients,
        "antibody": antibodies,
        "group": groups,
        "vendor": _aliases(samples["vendor"], "Vendor"),
        "lot": _aliases(samples["lot"], "Lot"),
        "dilution": _aliases(samples["dilution"], "Dilution", is_factor),
    }
    shown = samples[["mfi", "limit", "basis"]].assign(
        day=samples["day"] + samples["later"],
        later=0.0,
        time="",
        date=np.datetime64("NaT", "s"),
        **{column: samples[column].map(aliases) for column, aliases in names.items()},
    )
    shown["id"] = data.ids_by_day(shown)
    facts = pd.DataFrame(
        {
            "transplant_date": pd.NaT,
            "donor": "",
            "group": dataset.patients["group"].reindex(list(patients), fill_value="").map(groups).tolist(),
        },
        index=pd.Index(list(patients.values()), name="patient"),
    )
    events = dataset.events.loc[
        dataset.events["patient"].isin(list(patients)), ["patient", "day", "kind", "later"]
    ]
    events = events.assign(patient=events["patient"].map(patients), text=events["kind"])
    # Another unit is a heading that the user wrote, which could name anyone.
    unit = dataset.unit if dataset.unit in ("MFI", "titre") else "units"
    copy = data.Dataset(shown, facts, events, dataset.synthetic, unit)
    return copy, dict(zip(dataset.traces, copy.traces, strict=True))


def _aliases(
    column: "pd.Series[str]", noun: str, keep: Callable[[str], object] = lambda _: False
) -> dict[str, str]:
    texts = column.unique().tolist()
    hidden = [text for text in texts if text and not keep(text)]
    return {text: text for text in texts} | {text: f"{noun} {count}" for count, text in enumerate(hidden, 1)}

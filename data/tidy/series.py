"""Makes each series whole: one label, one kind of value, and each sample once."""

import math

import numpy as np
import pandas as pd

from ..cells.dilutions import is_factor
from ..dataset import CONFLICT_COLUMNS
from ..errors import listed, quoted
from ..hla.names import is_hla, names_in
from ..limits import check_limit
from .records import Records

_SERIES = ["patient", "antibody"]
_MOMENT = [*_SERIES, "dilution", "day", "later"]  # only samples that share all of these are replicates
_UNLIKE = 2.0  # replicates that differ by this factor
_NOTICEABLE = 0.1  # and by this share of their series' highest, so that background is spared
_BACKGROUND = 500.0  # MFI


def one_spelling(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    """A2, a2 and HLA-A2 are one antibody of a patient, under the label that comes first."""
    keys = {
        label: repr([(n.gene, n.fields, n.allelic) for n in names_in(label)]) if is_hla(label) else label
        for label in samples["antibody"].unique()
    }
    if len(set(keys.values())) == len(keys):
        return samples
    first = samples.groupby([samples["patient"], samples["antibody"].map(keys)])["antibody"].transform(
        "first"
    )
    if respelled := samples.loc[first != samples["antibody"], "antibody"].unique().tolist():
        records.warnings.append(f"Joined to the same antibody under another spelling: {listed(respelled)}.")
    return samples.assign(antibody=first.astype(object))


def one_basis(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    """Where raw and corrected values meet, take raw ones throughout if possible, else keep them apart."""
    if samples["basis"].nunique() < 2:
        return samples
    series = samples.groupby(_SERIES).ngroup()

    def somewhere(mask: "pd.Series[bool]") -> "pd.Series[bool]":
        return series.isin(series[mask].unique())

    corrected = samples["basis"] == "corrected"
    mixed = somewhere(corrected) & somewhere(samples["basis"] == "raw")
    apart = mixed & somewhere(corrected & samples["raw_mfi"].isna())
    unsure = somewhere(samples["basis"] == "") & somewhere(samples["basis"] != "")
    for chosen, outcome in (
        (mixed & ~apart, "Raw values are used throughout, as some samples have no corrected one"),
        (apart, "Raw and background-corrected values are kept as separate series"),
        (unsure, "Only some files say whether values are raw or corrected"),
    ):  # fmt: skip
        if chosen.any():
            names = (samples.loc[chosen, "patient"] + " " + samples.loc[chosen, "antibody"]).unique().tolist()
            records.warnings.append(f"{outcome}: {listed(names)}.")
    switched = mixed & ~apart & corrected
    return samples.assign(
        mfi=samples["mfi"].mask(switched, samples["raw_mfi"]),
        limit=samples["limit"].mask(switched, samples["raw_limit"]),
        basis=samples["basis"].mask(switched, "raw"),
        antibody=samples["antibody"].mask(
            apart & (samples["basis"] != ""), samples["antibody"] + " (" + samples["basis"] + ")"
        ),
    )


def each_once(samples: pd.DataFrame, records: Records) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The samples without those that another table repeats, and the values on which tables disagree."""
    moment = _MOMENT
    shared = samples[samples.duplicated(moment, keep=False)]
    if shared.empty:
        return samples, pd.DataFrame(columns=CONFLICT_COLUMNS)
    # Equal rows of one table are replicates, unless an export lists the same bead of a sample again.
    value = [*moment, "mfi", "limit"]
    again = shared["exported"] & shared.duplicated([*value, "table", "sample", "bead"])
    shared = shared[~again].assign(copy=lambda frame: frame.groupby([*value, "table"]).cumcount())
    repeated = shared.duplicated([*value, "copy"])
    dropped = again.index[again].union(shared.index[repeated])
    samples = records.leave_out(samples, samples.index.isin(dropped), "the same sample stands elsewhere")

    kept = shared[~repeated]
    most_in_one_table = (
        shared.groupby([*moment, "table"])["mfi"]
        .transform("size")
        .groupby([shared[key] for key in moment])
        .transform("max")
    )
    conflicts = kept[kept.groupby(moment)["mfi"].transform("size") > most_in_one_table[kept.index]]
    conflicts = conflicts.sort_values(moment, kind="stable")
    if len(conflicts):
        first, second = conflicts.iloc[0], conflicts.iloc[-1 + conflicts.groupby(moment).size().iloc[0]]
        records.warnings.append(
            f"Conflicting values, all kept as replicates ({len(conflicts):,} in all). The first: patient "
            f"{quoted(first['patient'])}, {quoted(first['antibody'])}, day {first['day']:g} is "
            f"{first['mfi']:.10g} in {records.place(first)} and "
            f"{second['mfi']:.10g} in {records.place(second)}."
        )
    names = [records.tables[number].grid.name for number in conflicts["table"]]
    return samples, conflicts.assign(table=names, row=conflicts["row"] + 1)[CONFLICT_COLUMNS].reset_index(
        drop=True
    )


def _check_sizes(samples: pd.DataFrame, traces: np.ndarray) -> None:
    sizes = np.bincount(traces)
    longest = samples.iloc[int(np.argmax(traces == sizes.argmax()))]
    check_limit("series", len(sizes))
    whose = f"Patient {quoted(longest['patient'])}, {quoted(longest['antibody'])}"
    check_limit("samples in one series", int(sizes.max()), subject=whose)


def in_order(samples: pd.DataFrame) -> pd.DataFrame:
    """Patients and their antibodies as they first appear, neat serum first, and each series in time."""
    patient = pd.factorize(samples["patient"].to_numpy())[0]
    antibody = pd.factorize(samples["antibody"].to_numpy())[0]
    series = pd.factorize(patient * (antibody.max() + 1) + antibody)[0]
    codes, dilutions = pd.factorize(samples["dilution"].to_numpy())
    factors = [1.0 if not each else float(each) if is_factor(each) else math.inf for each in dilutions]
    dilution = np.argsort(np.argsort(factors, kind="stable"))[codes]
    _check_sizes(samples, pd.factorize(series * len(dilutions) + dilution)[0])
    keys = (samples["later"].to_numpy(), samples["day"].to_numpy(), dilution, series, patient)
    return samples.take(np.lexsort(keys))


def point_out_unlike_replicates(samples: pd.DataFrame, records: Records) -> None:
    """They may be of two sera or dilutions that their table does not tell apart. Takes them `in_order`."""
    days = samples["day"].to_numpy()
    again = np.flatnonzero(days[1:] == days[:-1])
    if not again.size:
        return
    replicates = samples.iloc[np.union1d(again, again + 1)]
    groups = replicates.groupby([*_MOMENT, "table"], sort=False)["mfi"]
    low, high = groups.transform("min"), groups.transform("max")
    suspects = replicates[(high > _UNLIKE * low.abs()) & (high > low)]
    if suspects.empty:
        return
    highest = samples.groupby(_SERIES)["mfi"].transform("max")[suspects.index]
    least = (_NOTICEABLE * highest).clip(
        lower=_BACKGROUND if records.tables[suspects["table"].iloc[0]].unit == "MFI" else 0
    )
    unlike = suspects[(high - low)[suspects.index] > least].drop_duplicates(_MOMENT)
    if len(unlike):
        first = unlike.iloc[0]
        records.warnings.append(
            f"Readings of one series and day differ far beyond assay noise ({len(unlike):,} in all), "
            f"and are kept as replicates. The first: patient {quoted(first['patient'])}, "
            f"{quoted(first['antibody'])}, day {first['day']:g}, from {low[unlike.index[0]]:.10g} to "
            f"{high[unlike.index[0]]:.10g}, in {records.place(first)}. "
            "If they are of different sera, add a column for the time or dilution."
        )

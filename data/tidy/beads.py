"""From all of a patient's beads, or antibodies, to those that the donor's type, or the user, points to."""

import re
from functools import cache

import numpy as np
import pandas as pd

from ..dataset import BEAD_COLUMNS
from ..errors import listed, quoted
from ..hla.donor_type import DonorType, donor_type
from ..hla.matching import DOUBTFUL, SPECIFIC, Match, Panel
from ..hla.names import names_in
from ..options import ReadOptions
from .chains import pair_chains
from .picks import standing_picks
from .records import Records
from .side_tables import antigen_table

UNTYPED = "no donor type"
_NOT_JUDGED = Match("not judged", "", "the donor type does not cover it")
_NOT_THE_DONORS = Match("", "")
_NO_TYPE = re.compile(r"\D*|\d(/\d+)?|[012](\W?[012]){2}")  # "unknown", or a count of mismatches: 3/6, 1-2-1
_MOST_PATIENTS = 20  # named in one warning


def whole_beads(samples: pd.DataFrame, records: Records) -> pd.DataFrame:
    """Without control beads, and with the two rows of a DQ or DP bead as one."""
    if not samples["exported"].any():
        return samples
    samples = records.leave_out(samples, samples["exported"] & (samples["antibody"] == ""), "control bead")
    samples, second = pair_chains(samples, samples["exported"].to_numpy())
    samples = records.leave_out(samples, second, "second chain of a DQ or DP bead")
    labels = samples.loc[samples["exported"], "antibody"].unique()
    if lone := [label for label in labels if len(names := names_in(label)) == 1 and names[0].is_alpha_chain]:
        records.warnings.append(
            f"No beta chain with the same value follows {listed(lone)}: kept as separate beads."
        )
    return samples


def chosen_beads(
    samples: pd.DataFrame, donors: "pd.Series[str]", records: Records, options: ReadOptions
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The samples that are read, and a table of every patient's beads, with the `donor` type of each."""
    judged = samples.loc[
        _to_judge(samples, donors, records, options), ["patient", "antibody", "antigen", "mfi", "exported"]
    ]
    if judged.empty:
        return samples, pd.DataFrame(columns=BEAD_COLUMNS)
    stated = judged[judged["antigen"] != ""].drop_duplicates("antibody")
    antigens = antigen_table(records) | dict(zip(stated["antibody"], stated["antigen"], strict=True))
    groups = judged.groupby(["patient", "antibody"], sort=False)
    beads = groups.agg(highest=("mfi", "max"), exported=("exported", "all"))
    beads = beads.rename_axis(["patient", "bead"]).reset_index()
    beads["donor"] = beads["patient"].map(donors)
    beads["match"], beads["antigen"], beads["reason"] = zip(
        *((m.kind, m.antigen, m.reason) for m in _all_matches(beads, antigens, records)), strict=True
    )
    asked = _asked(beads, donors, records, options)
    beads["read"] = [
        options.all_beads or bool(kind) if wanted is None else wanted
        for wanted, kind in zip(asked, beads["match"].tolist(), strict=True)
    ]
    undecided = beads[[wanted is None and not options.all_beads for wanted in asked]]
    _warn_of_set_aside(undecided[~undecided["exported"] & ~undecided["read"]], records)
    _warn(undecided, records)

    position = groups.ngroup().reindex(samples.index, fill_value=-1).to_numpy()
    combined = beads["antigen"].where((beads["match"] == SPECIFIC) | pd.Series(asked).astype(bool), "")
    samples = samples.assign(
        antigen=pd.Series(np.append(combined.to_numpy(object), "")[position], samples.index, object)
    )
    unread = ~np.append(beads["read"], True)[position]
    samples = records.leave_out(samples, unread, "bead is not donor-specific, or not chosen")
    return samples, beads[BEAD_COLUMNS]


def _to_judge(
    samples: pd.DataFrame, donors: "pd.Series[str]", records: Records, options: ReadOptions
) -> "pd.Series[bool]":
    """All of an export. Of any other table, the patients who have a donor type, unless it is read whole."""
    typed = [patient for patient, donor in donors.items() if not _NO_TYPE.fullmatch(donor)]
    if not typed:
        return samples["exported"]
    whole = np.array([options.answer("plain_tables", table.grid.file) == "all" for table in records.tables])
    return samples["exported"] | (samples["patient"].isin(typed) & ~whole[samples["table"]])


def _all_matches(beads: pd.DataFrame, antigens: dict[str, str], records: Records) -> list[Match]:
    panel, parsed = Panel(beads["bead"].unique().tolist(), antigens), cache(donor_type)
    labels, exported, donors = (beads[name].to_numpy(object) for name in ("bead", "exported", "donor"))
    matches = np.empty(len(beads), dtype=object)
    for patient, positions in beads.groupby("patient", sort=False).indices.items():
        own = dict(zip(labels[positions], exported[positions], strict=True))
        matches[positions] = _matches(str(patient), parsed(donors[positions[0]]), own, panel, records)
    return list(matches)


def _matches(
    patient: str, donor: DonorType, exported: dict[str, bool], panel: Panel, records: Records
) -> list[Match]:
    """`exported` says of each of the patient's labels whether only exports have it."""
    if donor.unread:
        records.warnings.append(
            f"Patient {quoted(patient)}: not understood in the donor type: {listed(donor.unread)}."
        )
    found, unmatched = panel.match(donor, set(exported))
    if unmatched and any(exported.values()):  # a table kept by hand is not expected to have every antigen
        records.warnings.append(
            f"Patient {quoted(patient)}: no bead matches the donor's {listed(unmatched, 20)}."
        )
    # Someone chose the antibodies of such a table, and a word that was not understood may be the reason.
    understood = not any(re.search(r"\d", word) for word in donor.unread)

    def match(label: str) -> Match:
        if exported[label] and not donor.antigens:
            return Match(UNTYPED, "")
        own = found.get(label, _NOT_THE_DONORS)
        if own.kind or exported[label] or (understood and panel.can_rule_out(donor, label)):
            return own
        return _NOT_JUDGED

    return list(map(match, exported))


def _asked(
    beads: pd.DataFrame, donors: "pd.Series[str]", records: Records, options: ReadOptions
) -> list[bool | None]:
    """Whether the user wants each bead read; None where they have not said."""
    picks, ended = standing_picks(options.beads, dict(zip(donors.index, donors, strict=True)))
    if ended:
        records.warnings.append(
            f"The donor type of {listed(ended)} is new, so the beads that were picked before no longer count."
        )
    labels = beads["bead"].tolist()
    if absent := sorted({bead for _, bead in picks} - set(labels)):
        records.warnings.append(f"The exports have no bead named {listed(absent)}.")
    keys = zip(beads["patient"].tolist(), labels, strict=True)
    return [picks.get(key, picks.get(("", key[1]))) for key in keys]


def _warn_of_set_aside(aside: pd.DataFrame, records: Records) -> None:
    if aside.empty:
        return
    patients = aside["patient"].unique()
    named = [
        f"{listed(aside.loc[aside['patient'] == patient, 'bead'].tolist(), 20)} of patient {quoted(patient)}"
        for patient in patients[:_MOST_PATIENTS]
    ]
    if more := len(patients) - len(named):
        named.append(f"some of {more:,} more patients")
    records.warnings.append(
        f"Not read, as they are not against the donor's type: {'; '.join(named)}. "
        "To get them back, choose them under Beads on the Data page, or give --plain-tables all."
    )


def _warn(undecided: pd.DataFrame, records: Records) -> None:
    if untyped := undecided.loc[undecided["match"] == UNTYPED, "patient"].unique().tolist():
        records.warnings.append(
            f"No donor type for {listed(untyped)}, so all beads are read, donor-specific or not. "
            "Give the donor type, or choose the beads."
        )
    doubts: dict[tuple[str, str], list[str]] = {}
    for patient, reason, bead in undecided.loc[
        undecided["match"] == DOUBTFUL, ["patient", "reason", "bead"]
    ].to_numpy():
        doubts.setdefault((patient, reason), []).append(bead)
    records.warnings += [
        f"Patient {quoted(patient)}: doubtful match, as {reason}: {listed(beads, 20)}. Read until you decide."
        for (patient, reason), beads in doubts.items()
    ]


def combine_beads(samples: pd.DataFrame, how: str) -> pd.DataFrame:
    """One value for each donor antigen and sample: the "highest" or the "mean" of its beads."""
    if how == "separate":
        return samples
    covered = samples[samples["exported"] & (samples["antigen"] != "")]
    counts = covered.groupby(["patient", "antigen"])["antibody"].transform("nunique")
    several = covered[counts > 1].sort_values("mfi", ascending=False, kind="stable")
    if several.empty:
        return samples
    keys = ["patient", "antigen", "day", "later", "sample", "basis", "dilution"]
    combined = several.drop_duplicates(keys)
    combined["antibody"] = (
        combined["antigen"] + f" ({how} of " + counts[combined.index].astype(str) + " beads)"
    ).astype(object)
    if how == "mean":
        groups = several.groupby(keys)
        combined["mfi"], combined["raw_mfi"] = (
            groups["mfi"].transform("mean"),
            groups["raw_mfi"].transform("mean"),
        )
        combined["limit"] = groups["limit"].transform("max")  # a mean with a limit in it is itself a limit
    return pd.concat([samples.drop(several.index), combined]).sort_index()

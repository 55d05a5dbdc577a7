"""From an export's whole panel to the beads that the donor's type, or the user, points to."""

import numpy as np
import pandas as pd

from ..dataset import BEAD_COLUMNS
from ..errors import listed, quoted
from ..hla.matching import DOUBTFUL, SPECIFIC, Match, Panel
from ..hla.names import names_in, typing_in
from ..options import ReadOptions
from .chains import pair_chains
from .records import Records
from .side_tables import antigen_table

UNTYPED = "no donor type"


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
    """The samples that are read, and a table of every patient's beads."""
    exported = samples.loc[samples["exported"], ["patient", "antibody", "antigen", "mfi"]]
    if exported.empty:
        return samples, pd.DataFrame(columns=BEAD_COLUMNS)
    stated = exported[exported["antigen"] != ""].drop_duplicates("antibody")
    antigens = antigen_table(records) | dict(zip(stated["antibody"], stated["antigen"], strict=True))
    panel = Panel(exported["antibody"].unique().tolist(), antigens)
    groups = exported.groupby(["patient", "antibody"], sort=False)
    beads = groups["mfi"].max().rename("highest").rename_axis(["patient", "bead"]).reset_index()
    labels = beads["bead"].to_numpy(object)
    matches = np.empty(len(beads), dtype=object)
    for patient, positions in beads.groupby("patient", sort=False).indices.items():
        matches[positions] = _matches(
            str(patient), donors[str(patient)], labels[positions].tolist(), panel, records
        )
    beads["match"], beads["antigen"], beads["reason"] = zip(
        *((m.kind, m.antigen, m.reason) for m in matches), strict=True
    )
    choices = {(patient, bead): wanted for patient, bead, wanted in options.beads}
    asked = [
        choices.get(key, choices.get(("", key[1]))) for key in zip(beads["patient"], labels, strict=True)
    ]
    beads["read"] = [
        options.all_beads or bool(match.kind) if wanted is None else wanted
        for wanted, match in zip(asked, matches, strict=True)
    ]
    _warn(beads[[wanted is None and not options.all_beads for wanted in asked]], records)
    if absent := sorted({bead for _, bead in choices} - set(labels)):
        records.warnings.append(f"The exports have no bead named {listed(absent)}.")

    position = groups.ngroup().reindex(samples.index, fill_value=-1).to_numpy()
    combined = beads["antigen"].where((beads["match"] == SPECIFIC) | pd.Series(asked).astype(bool), "")
    samples = samples.assign(
        antigen=pd.Series(np.append(combined.to_numpy(object), "")[position], samples.index, object)
    )
    unread = ~np.append(beads["read"], True)[position]
    return records.leave_out(samples, unread, "bead is not donor-specific, or not chosen"), beads[
        BEAD_COLUMNS
    ]


def _matches(patient: str, donor: str, labels: list[str], panel: Panel, records: Records) -> list[Match]:
    names, unread = typing_in(donor)
    if unread:
        records.warnings.append(
            f"Patient {quoted(patient)}: not understood in the donor type: {listed(unread)}."
        )
    if not names:
        return [Match(UNTYPED, "")] * len(labels)
    found, unmatched = panel.match(names, set(labels))
    if unmatched:
        records.warnings.append(
            f"Patient {quoted(patient)}: no bead matches the donor's {listed(unmatched, 20)}."
        )
    other = Match("", "")
    return [found.get(label, other) for label in labels]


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
    keys = ["patient", "antigen", "day", "sample", "basis"]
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

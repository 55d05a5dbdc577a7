"""One label and one record for each bead of an export."""

import re

import numpy as np
import pandas as pd

from ..hla.names import names_in


def bead_label(specificity: str) -> str:
    """From a list padded with dashes: "-,DQA1*05:01,-,DQB1*02:01". A control bead's is empty."""
    parts = [part for part in re.split(r"\s*,\s*", specificity) if part.strip("- ")]
    antigens = [part for part in parts if part.lower() not in ("bw4", "bw6")]
    return "/".join(antigens or parts)


def pair_chains(samples: pd.DataFrame, exported: np.ndarray) -> tuple[pd.DataFrame, np.ndarray]:
    """Label the first of two rows that are one DQ or DP bead with both chains; mark the second."""
    codes, labels = pd.factorize(samples["antibody"].to_numpy())
    genes = np.array([names[0].gene if len(names := names_in(label)) == 1 else "" for label in labels], "U4")
    chain = np.select([genes == gene for gene in ("DQA1", "DQB1", "DPA1", "DPB1")], [1, 2, 4, 5], -9)[codes]
    alike = exported[:-1].copy()
    for name in ("table", "patient", "sample", "bead", "mfi"):
        column = samples[name].to_numpy()
        alike &= column[1:] == column[:-1]
    steps = np.diff(chain)
    # Equal neighbours can also pair across two beads, but only the file's true order pairs them all.
    table = samples["table"].to_numpy()[:-1]
    beta_first = np.bincount(table, alike & (steps == -1)) > np.bincount(table, alike & (steps == 1))
    first = np.flatnonzero(alike & (steps == np.where(beta_first[table], -1, 1)))
    alpha = first + (steps[first] < 0)
    antibody = labels[codes]
    antibody[first] = labels[codes[alpha]] + "/" + labels[codes[2 * first + 1 - alpha]]
    antigen = samples["antigen"].to_numpy().copy()
    antigen[first] += " " + antigen[first + 1]
    second = np.zeros(len(samples), dtype=bool)
    second[first + 1] = True
    columns = {"antibody": antibody, "antigen": antigen}
    return samples.assign(
        **{name: pd.Series(new, samples.index, object) for name, new in columns.items()}
    ), second

"""One label and one record for each bead of an export."""

import re

import numpy as np
import pandas as pd

from ..files.grid import Mask
from ..hla.names import names_in

_HETERODIMERS = (("DQA1", "DQB1"), ("DPA1", "DPB1"))  # the genes of the alpha and of the beta chain
_SHARED_BY_CHAINS = ("table", "patient", "sample", "bead", "dilution", "mfi")


def bead_label(specificity: str) -> str:
    """From a list padded with dashes: "-,DQA1*05:01,-,DQB1*02:01". A control bead's is empty."""
    parts = [part for part in re.split(r"\s*,\s*", specificity) if part.strip("- ")]
    antigens = [part for part in parts if part.lower() not in ("bw4", "bw6")]
    return "/".join(antigens or parts)


def pair_chains(samples: pd.DataFrame, exported: Mask) -> tuple[pd.DataFrame, Mask]:
    """Some exports give a DQ or DP bead two rows, one for each chain.

    Returns the samples with each such first row labelled "alpha/beta", and a mask of the second rows.
    """
    antibody = samples["antibody"].to_numpy(object, copy=True)
    antigen = samples["antigen"].to_numpy(object, copy=True)
    alpha_then_beta, beta_then_alpha = _partner_chain_follows(antibody)
    same_reading = exported[:-1] & _same_reading_follows(samples)
    alpha_then_beta &= same_reading
    beta_then_alpha &= same_reading

    # Neighbouring beads with equal MFI also pair one's second chain with the other's first. Only a table's
    # true order of chains pairs them all, so the order with more pairs is taken.
    table = samples["table"].to_numpy()[:-1]
    lists_beta_first = (np.bincount(table, beta_then_alpha) > np.bincount(table, alpha_then_beta))[table]
    first_rows = np.flatnonzero(np.where(lists_beta_first, beta_then_alpha, alpha_then_beta))
    second_rows = first_rows + 1
    alpha_rows = np.where(lists_beta_first[first_rows], second_rows, first_rows)
    beta_rows = np.where(lists_beta_first[first_rows], first_rows, second_rows)

    antibody[first_rows] = antibody[alpha_rows] + "/" + antibody[beta_rows]
    antigen[first_rows] = antigen[first_rows] + " " + antigen[second_rows]
    is_second_row = np.zeros(len(samples), dtype=bool)
    is_second_row[second_rows] = True
    paired = samples.assign(
        antibody=pd.Series(antibody, samples.index, object), antigen=pd.Series(antigen, samples.index, object)
    )
    return paired, is_second_row


def _partner_chain_follows(antibody: np.ndarray) -> tuple[Mask, Mask]:
    """For each row but the last: is it an alpha chain above its locus's beta chain, or the reverse?"""
    label_of_row, labels = pd.factorize(antibody)  # so that each label is parsed once
    genes = np.array([_only_gene(label) for label in labels], dtype=object)
    alpha_then_beta = np.zeros_like(label_of_row[1:], dtype=bool)
    beta_then_alpha = alpha_then_beta.copy()
    for alpha_gene, beta_gene in _HETERODIMERS:
        is_alpha, is_beta = (genes == alpha_gene)[label_of_row], (genes == beta_gene)[label_of_row]
        alpha_then_beta |= is_alpha[:-1] & is_beta[1:]
        beta_then_alpha |= is_beta[:-1] & is_alpha[1:]
    return alpha_then_beta, beta_then_alpha


def _only_gene(label: str) -> str:
    names = names_in(label)
    return names[0].gene if len(names) == 1 else ""


def _same_reading_follows(samples: pd.DataFrame) -> Mask:
    """For each row but the last: has the next the same MFI, for the same bead of the same sample?"""
    columns = (samples[name].to_numpy() for name in _SHARED_BY_CHAINS)
    return np.asarray(np.logical_and.reduce([column[:-1] == column[1:] for column in columns]))

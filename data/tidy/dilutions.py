"""The dilution of each of a table's values, wherever the table states it."""

import numpy as np
import pandas as pd

from ..cells.dilutions import dilution_of, dilution_said, is_factor, split_dilution
from ..errors import listed
from ..files.grid import Array, Value
from ..tables.table import Table
from .texts import Fields, constant_text


def heading_dilutions(table: Table, role: str) -> Array:
    """One for each column of the role; None where its heading states none."""
    _, dilutions = _dilutions_in([table.heads.headings[column] for column in table.columns(role)])
    return dilutions.reshape(1, -1)


def dilution_fields(table: Table, fields: Fields) -> Fields:
    """`dilution`, from each antibody's label, else the values' heading, else its own column."""
    found: Fields = {}
    sources = [fields["dilution"]] if "dilution" in fields else []
    if "antibody" in fields:
        codes, labels = pd.factorize(fields["antibody"].ravel())
        names, dilutions = _dilutions_in(labels.tolist())
        if pd.notna(dilutions).any():
            found["antibody"] = names[codes].reshape(fields["antibody"].shape)
            sources.insert(0, dilutions[codes].reshape(fields["antibody"].shape))
    sources.append(_dilution_column(table))
    dilution = sources.pop()
    for source in reversed(sources):
        dilution = np.where(pd.notna(source), source, dilution)
    if unknown := [text for text in pd.unique(dilution.ravel()) if text and not is_factor(text)]:
        table.warnings.append(
            f"not understood as dilutions, so each is kept apart from neat serum: {listed(unknown)}."
        )
    return found | {"dilution": dilution}


def _dilution_column(table: Table) -> Array:
    """Its own; else a comment or a sample's name that holds some."""
    if table.has("dilution"):
        return table.blocks("dilution")[0].map(dilution_of)
    readers = {"comment": dilution_said, "sample": _dilution_of_sample}
    for role, reader in readers.items():
        for block in table.blocks(role):
            if ((found := block.map(reader)) != "").any():
                table.notes.append(f"Dilutions are taken from the {role} column.")
                return found
    return constant_text("")


def _dilution_of_sample(value: Value) -> str:
    """Such as "S12 1:10". With a slash or an underscore, it may be part of the name."""
    return (isinstance(value, str) and "1:" in value and split_dilution(value)[1]) or ""


def _dilutions_in(labels: list[str]) -> tuple[Array, Array]:
    """The labels without their dilutions, and each one's dilution or None."""
    names, dilutions = np.array([split_dilution(label) for label in labels], dtype=object).reshape(-1, 2).T
    return names, dilutions

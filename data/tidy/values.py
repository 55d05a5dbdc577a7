"""A table's values, with their limits and unit."""

import re
from functools import partial

import numpy as np
import pandas as pd

from ..cells.conventions import Conventions
from ..cells.numbers import is_negative, is_titre, limit_of
from ..errors import UnreadableCells, listed
from ..files.grid import Array, Block, Mask, Value, text_of
from ..limits import check_limit
from ..options import USUAL_CUTOFF
from ..roles import ABOVE_FLAG, BELOW_FLAG, MISSING_FLAG, TITRE_HEADING, VALUE_ROLES, letters, role_of
from ..tables.headers import ABO_LABEL
from ..tables.table import Layout, Table
from .dilutions import heading_dilutions
from .texts import Fields, constant_text

TITRE = "titre"

_LIMIT_WORDS = {"": "", "=": "", "below": "below", "<": "below", "above": "above", ">": "above"}
_VENDORS = {"rawdata": "One Lambda", "normalvalue": "One Lambda", "rawvalue": "Immucor"}
_FLAGS = {"below": BELOW_FLAG, "above": ABOVE_FLAG, "missing": MISSING_FLAG}
_NOT_FLAGGED = re.compile(r"|0|no?|f(alse)?|none|ok|pass(ed)?|valid|[-–—.]+|n/?a", re.IGNORECASE)


def value_fields(table: Table, conventions: Conventions) -> Fields:
    """`mfi`, `limit` and `basis`; and `raw_mfi` and `raw_limit`, to fall back on, where there are both."""
    role = _value_role(table, conventions.options.values == "raw")
    block = table.grid.block(table.rows, table.columns(role))
    table.unit = _unit(table, role)
    titres = _titres(table, block)
    mfi, limit = _read(table, block, conventions, titres)
    if table.has("limit"):
        stated = table.blocks("limit")[0].map(lambda value: _LIMIT_WORDS.get(text_of(value).lower()))
        if pd.isna(stated).any():
            cells = table.blocks("limit")[0].cells(pd.isna(stated))
            raise UnreadableCells('is not "below", "above" or empty', cells)
        limit = np.where(stated != "", stated, limit)
    basis = {"corrected_mfi": "corrected", "raw_mfi": "raw"}.get(role, "")
    fields = {"mfi": mfi, "limit": limit, "basis": constant_text(basis), "titre": titres}
    if basis == "corrected" and len(table.columns("raw_mfi")) == mfi.shape[1]:
        raw_block = table.grid.block(table.rows, table.columns("raw_mfi"))
        raw, raw_limit = fields["raw_mfi"], fields["raw_limit"] = _read(table, raw_block, conventions, titres)
        lacking = np.isnan(mfi)
        fields["mfi"], fields["limit"] = np.where(lacking, raw, mfi), np.where(lacking, raw_limit, limit)
        fields["basis"] = np.where(lacking, constant_text("raw"), fields["basis"])
    _honour_flags(table, fields)
    if table.layout is Layout.LONG:
        fields["dilution"] = heading_dilutions(table, role)
    vendors = [_VENDORS[key] for key in map(letters, table.heads.headings) if key in _VENDORS]
    return fields | ({"vendor": constant_text(vendors[0])} if vendors and not table.has("vendor") else {})


def _value_role(table: Table, prefer_raw: bool) -> str:
    wanted = ("raw_mfi",) if prefer_raw else ()
    return next(role for role in (*wanted, "values", "corrected_mfi", "mfi", "raw_mfi") if table.has(role))


def _unit(table: Table, role: str) -> str:
    """MFI, unless the column is of titres or the user mapped one of something else."""
    heading = table.heads.headings[table.columns(role)[0]]
    if role != "mfi" or "mfi" in letters(heading):
        return "MFI"
    if re.match(TITRE_HEADING, letters(heading)):
        return TITRE
    return "MFI" if role_of(heading) in VALUE_ROLES else heading


def _titres(table: Table, block: Block) -> Mask:
    """Which values are titres, by their column or as they are written."""
    headings = [letters(table.heads.headings[column][:80]) for column in block.columns.tolist()]
    titres = np.array([[table.unit == TITRE or bool(re.fullmatch(ABO_LABEL, each)) for each in headings]])
    # One pass over the text is far quicker than a look at each cell.
    if re.search(r"1 ?(:|/|in)", "\n".join(value for value in block.values if isinstance(value, str))):
        return np.asarray(titres | block.map(is_titre, bool))
    return titres


def _read(table: Table, block: Block, conventions: Conventions, titres: Mask) -> tuple[Array, Array]:
    taken = np.count_nonzero(block.map(lambda value: value != "", bool))
    check_limit("values", int(taken), table.grid.file, table.grid.sheet)
    cutoff = conventions.options.cutoff
    values = conventions.values(block, table.notes)
    limits = block.map(limit_of)
    if (limits == "below").any() and (negative := block.map(is_negative, bool)).any():
        table.has_negatives = True
        if cutoff is None and (table.unit != "MFI" or (titres | ~np.isfinite(values) | negative).all()):
            cutoff = float(values[values > 0].min()) if (values > 0).any() else 1.0
            table.warnings.append(
                f'no cut-off is set, so "neg" is taken as below the lowest value, {cutoff:g}.'
            )
        values = np.where(negative, USUAL_CUTOFF if cutoff is None else cutoff, values)
    return values, limits


def _honour_flags(table: Table, fields: Fields) -> None:
    """A flag is honoured where its heading or its own text says what it means, and mentioned otherwise."""
    for column in table.columns("flag"):
        heading, block = table.heads.headings[column], table.grid.block(table.rows, [column])
        meanings = block.map(partial(_meaning_of_flag, heading))
        if fields["mfi"].shape[1] > 1:  # it does not say which of the row's values it is about
            meanings = np.where(meanings != "", "unknown", "")
        for side in ("below", "above"):
            fields["limit"] = np.where(meanings == side, constant_text(side), fields["limit"])
        fields["mfi"] = np.where(meanings == "missing", np.nan, fields["mfi"])
        if count := np.count_nonzero(np.isin(meanings, list(_FLAGS))):
            table.notes.append(
                f"Values that {listed([heading])} makes limits, or marks as missing: {count:,}."
            )
        if count := np.count_nonzero(meanings == "unknown"):
            table.warnings.append(
                f"the column {listed([heading])} flags {count:,} of the rows, but not as below, above or "
                "missing, so they are read as plain values. Write a limit as <500, and a missing value as NT."
            )


def _meaning_of_flag(heading: str, value: Value) -> str:
    text = text_of(value)[:80]
    if _NOT_FLAGGED.fullmatch(text):
        return ""
    said = {"<": "below", "left": "below", ">": "above", "right": "above"}.get(text.lower(), letters(text))
    for meaning, words in _FLAGS.items():
        if (
            said == meaning
            or re.fullmatch(words, said)
            or re.fullmatch(f"(is)?({words})(flag)?", letters(heading))
        ):
            return meaning
    return "unknown"

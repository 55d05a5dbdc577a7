"""Reads each role of a table into an array. The arrays broadcast against the table's block of values."""

import re

import numpy as np
import pandas as pd

from ..cells.conventions import Conventions
from ..cells.numbers import is_negative, is_readable, limit_of, number_readings
from ..errors import Question, UnreadableCells, listed
from ..files.grid import Array, Block, Mask, text_of
from ..limits import check_limit
from ..roles import letters
from ..tables.screening import check_series_apart
from ..tables.table import Layout, Table
from .chains import bead_label
from .donors import donor_types
from .texts import joined_texts

Fields = dict[str, Array]

_TEXT_ROLES = (
    "patient",
    "antibody",
    "isotype",
    "sample",
    "group",
    "antigen",
    "vendor",
    "lot",
    "dilution",
    "bead",
)
_LIMIT_WORDS = {"": "", "=": "", "below": "below", "<": "below", "above": "above", ">": "above"}
_VENDORS = {"rawdata": "One Lambda", "normalvalue": "One Lambda", "rawvalue": "Immucor"}


def fields_of(table: Table, conventions: Conventions, defaults: dict[str, str]) -> Fields:
    fields = {role: _joined(table.blocks(role), " ") for role in _TEXT_ROLES if table.has(role)}
    fields |= {role: _joined(table.blocks(role), "; ") for role in ("event", "comment") if table.has(role)}
    if table.has("donor"):
        fields["donor"] = donor_types(table)
    for role in ("day", "date", "transplant_date", "run_date"):
        if table.has(role):
            fields |= _times(table, role, conventions)
    if table.layout.has_samples:
        fields |= _values(table, conventions)
        _name_series(table, fields, defaults)
        _check_complete(table, fields, dated=not conventions.options.answer("undated", table.grid.file))
    elif "patient" in fields:
        _fill_merged(table, fields, "patient", np.zeros((1, 1)))
    return fields | {"row": table.rows[:, None]}


def _joined(blocks: list[Block], separator: str) -> Array:
    return joined_texts([block.texts() for block in blocks], separator)


def _times(table: Table, role: str, conventions: Conventions) -> Fields:
    block = table.blocks(role)[0]
    if role == "day":
        return {role: conventions.days(block, table.notes)}
    if role == "run_date" and conventions.options.answer("undated", table.grid.file) != "run-date":
        return {role: np.where(block.map(bool, bool), 0.0, np.nan)}  # only whether there is one
    try:
        return {role: conventions.dates(block, table.notes)}
    except Question as question:
        if question.option != "date_order" or not table.has("day") or not _always_has_day(table):
            raise
        table.notes.append("The date order is open, so dates are not shown. The days do not depend on it.")
        return {}


def _always_has_day(table: Table) -> bool:
    return bool(table.blocks("day")[0].map(lambda value: value != "", bool).all())


def _values(table: Table, conventions: Conventions) -> Fields:
    """`mfi`, `limit` and `basis`; and `raw_mfi` and `raw_limit`, to fall back on, where there are both."""

    def read(role: str) -> tuple[Array, Array]:
        block = table.grid.block(table.rows, table.columns(role))
        filled = int(np.count_nonzero(block.map(lambda value: value != "", bool)))
        check_limit("values", filled, table.grid.file, table.grid.sheet)
        table.has_negatives |= any(map(is_negative, block.values))
        return conventions.values(block, table.notes), block.map(limit_of)

    wanted = ("raw_mfi",) if conventions.options.values == "raw" else ()
    role = next(role for role in (*wanted, "values", "corrected_mfi", "mfi", "raw_mfi") if table.has(role))
    mfi, limit = read(role)
    if table.has("limit"):
        block = table.blocks("limit")[0]
        stated = block.map(lambda value: _LIMIT_WORDS.get(text_of(value).lower()))
        if pd.isna(stated).any():
            raise UnreadableCells('is not "below", "above" or empty', block.cells(pd.isna(stated)))
        limit = np.where(stated != "", stated, limit)
    basis = {"corrected_mfi": "corrected", "raw_mfi": "raw"}.get(role, "")
    fields = {"mfi": mfi, "limit": limit, "basis": _constant(basis)}
    if basis == "corrected" and table.has("raw_mfi"):
        raw, raw_limit = fields["raw_mfi"], fields["raw_limit"] = read("raw_mfi")
        lacking = np.isnan(mfi)
        fields["mfi"], fields["limit"] = np.where(lacking, raw, mfi), np.where(lacking, raw_limit, limit)
        fields["basis"] = np.where(lacking, _constant("raw"), fields["basis"])
    vendors = [_VENDORS[key] for key in map(letters, table.heads.headings) if key in _VENDORS]
    return fields | ({"vendor": _constant(vendors[0])} if vendors and not table.has("vendor") else {})


def _constant(text: str) -> Array:
    return np.array([[text]], dtype=object)


def _name_series(table: Table, fields: Fields, defaults: dict[str, str]) -> None:
    if table.layout is Layout.WIDE:
        headings = (table.heads.headings[column] for column in table.columns("values"))
        labels = [
            re.sub(r"(?i)^mfi[ _:-]+|[ _-]*[(\[]?mfi[)\]]?$| column [A-Z]+$", "", text) or text
            for text in headings
        ]
        fields["antibody"] = np.array([labels], dtype=object)
        unused = [
            table.heads.headings[column] for column in table.columns("") if _holds_numbers(table, column)
        ]
        if unused:
            table.warnings.append(f"not read, as no HLA name heads them: {listed(unused)}.")
    elif table.is_export:
        codes, distinct = pd.factorize(fields["antibody"].ravel())
        fields["antibody"] = np.array(list(map(bead_label, distinct)), dtype=object)[codes].reshape(-1, 1)
        fields.setdefault("sample", _constant(defaults["sample"]))
    if "isotype" in fields:
        fields["antibody"] = joined_texts(
            [fields[role] for role in ("isotype", "antibody") if role in fields], " "
        )
    for role in ("patient", "antibody"):
        unnamed = role in fields and table.layout is not Layout.TRANSPOSED and not (fields[role] != "").any()
        if role not in fields or unnamed:
            fields[role] = _constant(defaults[role])
            fields[f"{role}_assumed"] = np.ones((1, 1), dtype=bool)
            table.notes.append(
                f"No {role} is named in the table, so it is taken as {listed([defaults[role]])}."
            )
    _fill_merged(table, fields, "patient", np.zeros((1, 1)))
    if table.layout is Layout.LONG:
        if not table.is_export:
            _fill_merged(table, fields, "antibody", fields["patient"])
        for role in {"day", "date", "sample"} & fields.keys():
            _fill_merged(table, fields, role, None)
    if table.layout is not Layout.TRANSPOSED:
        keys = (fields[role] for role in ("patient", "antibody", "day", "date") if role in fields)
        check_series_apart(table, [np.broadcast_to(key[:, 0], len(table.rows)) for key in keys])


def _holds_numbers(table: Table, column: int) -> bool:
    return any(
        is_readable(number_readings(value)) for value in table.grid.block(table.rows[:50], [column]).values
    )


def _fill_merged(table: Table, fields: Fields, role: str, within: Array | None) -> None:
    """Fill a column that is written once for each run of rows, as merged cells are when saved as text.

    A stray empty cell in a column that is otherwise written in full is left empty, to be asked about.
    """
    line = fields[role].ravel()
    written = (
        line != ""
        if line.dtype == object
        else table.blocks(role)[0].map(lambda value: value != "", bool).ravel()
    )
    if written.all() or not written.any():
        return
    starts = np.flatnonzero(written)
    mostly_runs = np.mean(np.diff(starts, append=len(line)) > 1) >= 0.5
    if within is None:  # a day is shared only by different antibodies
        run = pd.DataFrame(
            {"run": np.cumsum(written), "label": np.broadcast_to(fields["antibody"][:, 0], len(line))}
        )
        merged = mostly_runs and not run.duplicated().any()
    else:
        outer = np.broadcast_to(within.ravel(), len(line))
        merged = (
            mostly_runs
            or not pd.DataFrame({"outer": outer[starts], "label": line[starts]}).duplicated().any()
        )
    if merged:
        source = np.maximum.accumulate(np.where(written, np.arange(len(line)), 0))
        fields[role] = line[source].reshape(fields[role].shape)
        table.notes.append(f"Empty {role} cells continue the one before them.")


def _check_complete(table: Table, fields: Fields, dated: bool) -> None:
    taken = ~np.isnan(fields["mfi"])

    def require(role: str, lacking: Mask, problem: str) -> None:
        if (lacking := lacking & taken).any():
            block = table.blocks(role)[0]
            axes = tuple(axis for axis in (0, 1) if block.codes.shape[axis] == 1)
            raise UnreadableCells(problem, block.cells(np.asarray(lacking.any(axis=axes, keepdims=True))))

    if table.is_export:  # side tables may complete it
        return
    for role in ("patient", "antibody"):
        require(role, fields[role] == "", f"leaves a value without its {role}")
    if (timing := [role for role in ("day", "date") if role in fields]) and dated and "sample" not in fields:
        undated = np.isnan(fields[timing[0]]) & np.isnan(fields[timing[-1]])
        require(timing[0], undated, f"leaves a value without its {timing[0]}")

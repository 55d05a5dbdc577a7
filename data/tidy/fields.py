"""Reads each role of a table into an array. The arrays broadcast against the table's block of values."""

import re
import time
from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pandas as pd

from ..cells.conventions import Conventions
from ..cells.dates import date_text
from ..cells.numbers import is_readable, number_readings
from ..cells.times import split_mark
from ..errors import Cell, Question, UnreadableCells, listed
from ..files.grid import Array, Block, Mask
from ..limits import LIMITS, check_limit
from ..options import ReadOptions
from ..roles import function_named
from ..tables.screening import check_series_apart
from ..tables.table import Layout, Table
from .chains import bead_label
from .dilutions import dilution_fields
from .donors import donor_types
from .measures import function_fields
from .naming import UNNAMED_ANTIBODY
from .texts import Fields, constant_text, joined_texts
from .time_of_day import time_of_day_fields
from .values import value_fields

_TEXT_ROLES = (
    "patient",
    "antibody",
    "isotype",
    "sample",
    "group",
    "antigen",
    "vendor",
    "lot",
    "bead",
)


def fields_of(table: Table, conventions: Conventions, defaults: dict[str, str]) -> Fields:
    _check_size(table)
    fields = {role: _joined(table.blocks(role), " ") for role in _TEXT_ROLES if table.has(role)}
    fields |= {role: _joined(table.blocks(role), "; ") for role in ("event", "comment") if table.has(role)}
    if table.has("donor"):
        fields["donor"] = donor_types(table)
    for role in ("day", "date", "transplant_date", "run_date"):
        if table.has(role):
            fields |= _times(table, role, conventions)
    fields |= time_of_day_fields(table, fields)
    fields |= function_fields(table, conventions)
    if table.layout.has_samples:
        fields |= value_fields(table, conventions)
        _name_series(table, fields, defaults)
        _check_not_future(table, fields, np.isfinite(fields["mfi"]), conventions.options)
        _check_complete(table, fields, dated=not conventions.options.answer("undated", table.grid.file))
    elif "patient" in fields:
        _fill_merged(table, fields, "patient", np.zeros((1, 1)))
    return fields | {"row": table.rows[:, None]}


def _check_size(table: Table) -> None:
    """Too many series or samples show in a long table's names, before any value is read."""
    plain = table.layout is Layout.LONG and not table.is_export and not table.has("dilution")
    if not plain or len(table.rows) <= LIMITS["samples in one series"]:
        return
    taken = table.grid.codes[table.rows, table.value_columns[0]] != 0
    series = np.zeros(len(table.rows), dtype=np.int64)
    for column in table.columns("patient", "antibody", "isotype"):
        codes = table.grid.codes[table.rows, column]
        series, taken = pd.factorize(series * len(table.grid.values) + codes)[0], taken & (codes != 0)
    more_may_tell_apart = not table.has("patient") and table.columns("", "sample")
    if taken.any() and not more_may_tell_apart:
        sizes = np.bincount(series[taken])
        check_limit("series", int(np.count_nonzero(sizes)), table.grid.file, table.grid.sheet)
        check_limit("samples in one series", int(sizes.max()), table.grid.file, table.grid.sheet)


def _joined(blocks: list[Block], separator: str) -> Array:
    return joined_texts([block.texts() for block in blocks], separator)


def _times(table: Table, role: str, conventions: Conventions) -> Fields:
    block = table.blocks(role)[0]
    block = replace(block, values=[split_mark(value)[0] for value in block.values])
    if role == "day":
        return {role: conventions.days(block, table.notes)}
    if role == "run_date" and conventions.options.answer("undated", table.grid.file) != "run-date":
        return {role: np.where(block.map(bool, bool), 0.0, np.nan)}  # only whether there is one
    try:
        dates = conventions.dates(block, table.notes)
    except Question as question:
        if question.option != "date_order" or not table.has("day") or not _always_has_day(table):
            raise
        table.notes.append("The date order is open, so dates are not shown. The days do not depend on it.")
        return {}
    return {role: dates}


def _always_has_day(table: Table) -> bool:
    return bool(table.blocks("day")[0].map(lambda value: value != "", bool).all())


def _name_series(table: Table, fields: Fields, defaults: dict[str, str]) -> None:
    if table.layout is Layout.WIDE:
        headings = (table.heads.headings[column] for column in table.columns("values"))
        labels = [
            re.sub(r"(?i)^mfi[ _:-]+|[ _-]*[(\[]?mfi[)\]]?$| column [A-Z]+$", "", text) or text
            for text in headings
        ]
        names, marks = np.array(list(map(split_mark, labels)), dtype=object).T
        fields["antibody"] = names[None]
        if (marks != "").any():
            fields["mark"] = marks[None]
        unused = [
            table.heads.headings[column] for column in table.columns("") if _holds_numbers(table, column)
        ]
        if unused:
            table.warnings.append(f"not read, as no HLA name heads them: {listed(unused)}.")
    elif table.is_export:
        codes, distinct = pd.factorize(fields["antibody"].ravel())
        fields["antibody"] = np.array(list(map(bead_label, distinct)), dtype=object)[codes].reshape(-1, 1)
        fields.setdefault("sample", constant_text(defaults["sample"]))
    fields |= dilution_fields(table, fields)
    defaults = defaults | {"antibody": _unnamed_label(table, defaults["antibody"])}
    if "isotype" in fields:
        fields["antibody"] = joined_texts(
            [fields[role] for role in ("isotype", "antibody") if role in fields], " "
        )
    for role in ("patient", "antibody"):
        unnamed = role in fields and table.layout is not Layout.TRANSPOSED and not (fields[role] != "").any()
        if role not in fields or unnamed:
            fields[role] = constant_text(defaults[role])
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
        _check_apart(table, fields)


def _unnamed_label(table: Table, usual: str) -> str:
    """What the values are, if the table, its sheet or its file says that they are no antibody's MFI."""
    if usual != UNNAMED_ANTIBODY:
        return usual
    if table.unit != "MFI":
        return table.unit
    names = (table.caption, table.grid.sheet, PurePath(table.grid.file).stem)
    return next(filter(function_named, names), usual)


def _check_apart(table: Table, fields: Fields) -> None:
    def column(role: str) -> Array:
        return np.broadcast_to(fields[role][:, 0], len(table.rows))

    roles = ("patient", "antibody", "day", "date", "clock", "mark", "dilution")
    dated = np.zeros(len(table.rows), dtype=bool)
    for role in fields.keys() & {"day", "date"}:
        dated |= ~np.isnan(column(role))
    check_series_apart(table, [column(role) for role in roles if role in fields], dated)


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


def _cells(table: Table, role: str, chosen: Mask) -> list[Cell]:
    """The cells of a role that go with the chosen values."""
    block = table.blocks(role)[0]
    axes = tuple(axis for axis in (0, 1) if block.codes.shape[axis] == 1)
    return block.cells(np.asarray(chosen.any(axis=axes, keepdims=True)))


def _check_not_future(table: Table, fields: Fields, taken: Mask, options: ReadOptions) -> None:
    """A planned visit has no value yet. A day's grace allows for time zones."""
    if "date" not in fields or options.answer("future_dates", table.grid.file) == "keep":
        return
    future = taken & (np.floor(fields["date"]) > time.time() // 86_400 + 1)
    if future.any():
        when = date_text(float(np.broadcast_to(fields["date"], future.shape)[future][0]))
        choices = {"keep": "Keep these dates"}
        raise UnreadableCells(
            f"is in the future ({when})", _cells(table, "date", future), "future_dates", choices
        )


def _check_complete(table: Table, fields: Fields, dated: bool) -> None:
    taken = ~np.isnan(fields["mfi"])

    def require(role: str, lacking: Mask, problem: str) -> None:
        if (lacking & taken).any():
            raise UnreadableCells(problem, _cells(table, role, lacking & taken))

    if table.is_export:  # side tables may complete it
        return
    for role in ("patient", "antibody"):
        require(role, fields[role] == "", f"leaves a value without its {role}")
    if (timing := [role for role in ("day", "date") if role in fields]) and dated and "sample" not in fields:
        undated = np.isnan(fields[timing[0]]) & np.isnan(fields[timing[-1]])
        require(timing[0], undated, f"leaves a value without its {timing[0]}")

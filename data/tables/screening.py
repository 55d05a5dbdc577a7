"""Decides which tables and rows hold data, and stops where the columns are in doubt."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd

from ..cells.dates import date_readings
from ..cells.dilutions import split_dilution
from ..cells.numbers import day_readings, is_readable, mfi_readings
from ..cells.times import split_mark
from ..errors import UnknownColumns, UnreadableCells, listed
from ..files.grid import NO_RESULT, Mask, Value, text_of
from ..roles import ROLES, VALUE_ROLES, letters, role_of
from .headers import is_antibody
from .table import Layout, Table

_SHARED_ROLES = {
    "",
    "values",
    "ignore",
    "donor",
    "comment",
    "event",
    "isotype",
    "antigen",
    "time",
    "flag",
    "function",
}
_TOTAL = re.compile(r"(.*\W)?(sub)?totals?(\W.*)?|(sum|summe|mean|average|median)\W*", re.IGNORECASE)
_MOST_UNUSED = 30  # columns that are searched for what tells rows apart
_STATISTIC = {"min", "max", "n", "sd", "count"}  # these could also name a patient
_CONTROL = re.compile(r"[np]c\d?|con\d|(neg(ative)?|pos(itive)?)?(control|ctrl|con)(bead)?\d?|blank")


def screen_file(tables: list[Table], skipped: set[str]) -> None:
    """Settle the layout of each table of one file, and leave out the rows that are not data."""
    any_known = any(table.layout is not Layout.UNKNOWN for table in tables)
    for table in tables:
        roles = set(table.heads.roles)
        looks_like_samples = bool(roles & {"day", "date", *VALUE_ROLES}) or any(
            map(is_antibody, table.heads.headings)
        )
        if {"", table.grid.sheet} & skipped:
            _skip(table, "skipped on request")
        elif table.grid.hidden:
            _skip(table, "hidden sheet")
            table.warnings.append("a hidden sheet, which is not read. Unhide it to have it read.")
        elif table.layout is not Layout.UNKNOWN:
            if table.heads.row >= 0:
                table.grid.block([table.heads.row], range(len(table.heads.roles))).check_results()
            _check_roles(table)
            _leave_out_notes(table)
            _point_out_guessed_letters(table)
        elif not roles & {"day", "date", *VALUE_ROLES} and _lists_patients(table):
            table.heads = replace(table.heads, layout=Layout.PATIENTS)
        elif any_known and not looks_like_samples:
            _skip(table, "no table recognised")
            table.warnings.append("no table was recognised here, so nothing was read from it.")
        else:
            raise unknown_columns(table)


def unknown_columns(table: Table) -> UnknownColumns:
    roles = set(table.heads.roles)
    lacking = [] if roles & {"day", "date"} else ["the day or draw date"]
    lacking += [] if roles & {"values", *VALUE_ROLES} else ["the MFI"]
    return UnknownColumns(
        f"{table.grid.name}: no samples found, as no column was recognised as {' or as '.join(lacking)}. "
        f"The columns are {listed(table.heads.headings, 20)}.",
        table.header,
    )


def _skip(table: Table, reason: str) -> None:
    table.heads = replace(table.heads, layout=Layout.SKIPPED)
    table.leave_out(np.arange(len(table.rows)), reason)


def _lists_patients(table: Table) -> bool:
    blocks = [table.grid.block(table.rows, [column]) for column in table.columns("patient")]
    return len(blocks) == 1 and len(blocks[0].values) == len(table.rows) > 0


def _check_roles(table: Table) -> None:
    if table.layout is Layout.LONG and table.has("bead") and not table.has("antibody"):
        raise UnknownColumns(f"{table.grid.name}: the beads have no column of specificities.", table.header)
    joined = {"patient", "antibody"} if table.heads.mapped else set()
    for role, count in Counter(table.heads.roles).items():
        if count > 1 and role not in _SHARED_ROLES | joined and not _differ_by_dilution(table, role):
            rivals = listed([table.heads.headings[column] for column in table.columns(role)])
            raise UnknownColumns(
                f'{table.grid.name}: the columns {rivals} could each be "{ROLES[role]}". Choose one.',
                table.header,
            )


def _differ_by_dilution(table: Table, role: str) -> bool:
    dilutions = [split_dilution(table.heads.headings[column])[1] or "" for column in table.columns(role)]
    return role in VALUE_ROLES and len(set(dilutions)) == len(dilutions)


def _leave_out_notes(table: Table) -> None:
    grid = table.grid
    if table.layout.has_samples:
        _check_split_numbers(table)
        leading = sorted({int(grid.codes[table.rows[:50]].any(axis=0).argmax()), *table.columns("patient")})
        totals = _any(
            table, [column for column in leading if table.heads.roles[column] != "comment"], _is_total
        )
        table.leave_out(np.flatnonzero(totals), "a total or a note")
        for column in table.columns("antibody")[:1]:
            labels = grid.block(table.rows, [column]).map(lambda value: _why_no_antibody(text_of(value)))[
                :, 0
            ]
            for reason in set(labels) - {""}:
                table.leave_out(np.flatnonzero(labels == reason), reason)
                labels = labels[labels != reason]
    timing = table.columns("day", "date") or table.columns("run_date")
    if table.layout is Layout.TRANSPOSED or not timing:
        lone = (grid.filled[table.rows] == 1) & ~_any(
            table, table.columns("patient") + table.value_columns, bool
        )
        table.leave_out(np.flatnonzero(lone), "a note")
        return
    timed = _any(table, timing, _is_time)
    inside = np.maximum.accumulate(timed) & np.maximum.accumulate(timed[::-1])[::-1]
    suspects = np.flatnonzero(~timed)
    notes = [
        position
        for position in suspects[:20_000].tolist()
        if _is_note(table, grid.row(table.rows[position]), inside[position] or not timed.any())
    ]
    table.leave_out(np.array(notes, dtype=np.intp), "a total or a note")


def _any(table: Table, columns: list[int], test: Callable[[Value], bool]) -> Mask:
    return np.asarray(table.grid.block(table.rows, columns).map(test, bool).any(axis=1))


def _point_out_guessed_letters(table: Table) -> None:
    """Only in text that is shown later on: a wrong letter in a comment harms nobody."""
    if not table.grid.guessed_encoding:
        return
    columns = table.columns("patient", "antibody", "group", "event")
    texts = [table.caption, *table.title.values(), *table.grid.block(table.rows, columns).values]
    if foreign := [text for text in map(str, texts) if not text.isascii()]:
        table.warnings.append(
            f"the encoding is guessed to be {table.grid.guessed_encoding}. "
            f"If {listed(foreign[:1])} looks wrong, name another."
        )


def _is_total(value: Value) -> bool:
    return isinstance(value, str) and not value[-1:].isdigit() and bool(_TOTAL.fullmatch(value[:80]))


def _is_time(value: Value) -> bool:
    when = split_mark(value)[0]
    return when == NO_RESULT or is_readable(day_readings(when)) or is_readable(date_readings(when))


def _why_no_antibody(label: str) -> str:
    if _CONTROL.fullmatch(letters(label[:80])):
        return "control bead"
    return "a total or a note" if role_of(label) in ("ignore", "comment") or _is_total(label) else ""


def _is_note(table: Table, row: tuple[str, ...], among_data: bool) -> bool:
    """For a row without a day or date. If it is kept and has a value, the missing day is asked for."""
    cells = [text for text in row if text]
    if cells[0].startswith("# ") or _is_total(cells[0]) or cells[0].lower() in _STATISTIC:
        return True
    if not table.layout.has_samples:
        return len(cells) == 1
    values = [row[column] for column in table.value_columns if row[column]]
    if values:
        return (len(cells) == 1 and not is_readable(mfi_readings(values[0]))) or (
            not among_data
            and not any(re.search(r"\d", text) or is_readable(mfi_readings(text)) for text in values)
        )
    starts_patient = len(cells) == 1 and any(row[column] for column in table.columns("patient"))
    return not starts_patient and not any(
        _is_time(row[column]) for column in table.columns("transplant_date")
    )


def _check_split_numbers(table: Table) -> None:
    """An unquoted 12,345 in a comma-separated file makes two cells, and would be read as 12."""
    grid, width = table.grid, table.grid.lengths[table.heads.row]
    if grid.separator != "," or not table.heads.height or table.heads.row < 0:
        return
    rows = table.rows[grid.lengths[table.rows] > width]
    columns = np.array(
        [column for column in table.value_columns if column + 1 < grid.codes.shape[1]], np.intp
    )
    digits = grid.block(rows, columns + 1).map(lambda value: text_of(value).replace(".", "").isdigit(), bool)
    if digits.any():
        problem = (
            "is followed by more cells than the header has. Put quotation marks around 12,345 and the like"
        )
        raise UnreadableCells(problem, grid.block(rows, columns).cells(digits))


def check_series_apart(table: Table, keys: list[np.ndarray], dated: Mask) -> None:
    """Samples of one patient, antibody and day are replicates, unless an unused column tells them apart."""
    unused = table.columns("", "antigen") + ([] if table.has("patient") else table.columns("sample"))
    if not unused or table.is_export or not table.columns("day", "date"):
        return
    frame = pd.DataFrame({number: pd.factorize(key[dated])[0] for number, key in enumerate(keys)})
    repeats = int(frame.duplicated().sum())
    named = table.has("patient") and (table.has("antibody") or table.layout is Layout.WIDE)
    telling = []
    for column in unused[:_MOST_UNUSED] if repeats else ():
        codes = table.grid.codes[table.rows[dated], column]
        left = frame.assign(other=codes).duplicated().sum()
        telling += [table.heads.headings[column]] if left < repeats else []
        labels = codes.all() and len(np.unique(codes)) <= len(codes) * 0.6
        if labels and left < repeats * 0.7 and not (named and repeats < len(frame) / 3):
            raise UnknownColumns(
                f"{table.grid.name}: days repeat, and the column {listed([table.heads.headings[column]])} "
                "tells their rows apart. Say whether it names the patient or the antibody, or is not used.",
                table.header,
            )
    if telling:
        table.warnings.append(
            f"rows of one series and day are kept as replicates, though they differ under {listed(telling)}. "
            "If that is a time, a dilution or the antibody, give it that role."
        )

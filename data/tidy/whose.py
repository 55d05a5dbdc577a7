"""Asks whose a file is, where taking its name for the patient's would be a guess."""

from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd

from ..errors import UnknownPatients, listed
from ..matters import BY_FILE_NAME
from ..options import ReadOptions
from ..tables.table import Layout, Table
from .naming import Names
from .records import Records
from .texts import Fields

_COMPARED_VALUES = 2000  # of each table
_Values = dict[tuple[str, ...], float]


def check_whose(records: Records, names: dict[Table, Names], options: ReadOptions) -> None:
    read = {table: fields for table, fields in zip(records.tables, records.fields, strict=True) if fields}
    with_samples = [table for table in read if table.layout.has_samples]
    unnamed = [table for table in with_samples if "patient_assumed" in read[table]]
    if not unnamed or len({table.grid.file for table in with_samples}) < 2:
        return
    guessed = {table for table in unnamed if names[table].guessed}
    stated = [fields for table, fields in read.items() if "patient" in fields and table not in guessed]
    patients = dict.fromkeys(name for fields in stated for name in pd.unique(fields["patient"].ravel()))
    known, drawn = {name.casefold() for name in patients}, _samples_with_patient(read)
    unsettled = [
        table
        for table in unnamed
        if table in guessed
        and not options.answer("whose", table.grid.file).strip()
        and names[table].patient.casefold() not in known
        and not drawn.issuperset(read[table].get("sample", np.array([""])).ravel())
    ]
    all_by_file = len(guessed) == len(with_samples) and all(names[each].source == "file" for each in guessed)
    if not unsettled or (all_by_file and _plainly_apart({table: read[table] for table in with_samples})):
        return
    files = list(dict.fromkeys(table.grid.file for table in unsettled))
    taken = listed(list(dict.fromkeys(names[table].patient for table in unsettled)), 3)
    raise UnknownPatients(
        f"No patient is named in {listed(files)}. "
        + ("Whose is it?" if len(files) == 1 else "Whose are they? Several may be one patient's."),
        {BY_FILE_NAME: f"Call the {'patient' if len(unsettled) == 1 else 'patients'} {taken}"},
        files,
        [name for name in patients if name not in ("", "*")][:50],
    )


def _samples_with_patient(read: dict[Table, Fields]) -> set[str]:
    found: set[str] = set()
    for table, fields in read.items():
        if table.layout is Layout.DRAWS and "patient" in fields:
            samples, patients = np.broadcast_arrays(fields["sample"], fields["patient"])
            found.update(samples[patients != ""])
    return found - {""}


def _plainly_apart(read: dict[Table, Fields]) -> bool:
    """Whether no two of the files can be one patient's. An export says too little to tell."""
    if any(table.is_export for table in read):
        return False
    values: dict[str, _Values] = defaultdict(dict)
    transplants: dict[str, set[float]] = defaultdict(set)
    for table, fields in read.items():
        values[table.grid.file] |= _first_values(fields)
        dates = fields.get("transplant_date", np.empty(0))
        transplants[table.grid.file].update(np.unique(dates[np.isfinite(dates)]))
    return all(
        transplants[one].isdisjoint(transplants[other])
        if transplants[one] and transplants[other]
        else _disagree(values[one], values[other])
        for one, other in combinations(values, 2)
    )


def _first_values(fields: Fields) -> _Values:
    """By antibody and day."""
    role = "day" if "day" in fields else "date"
    if role not in fields:
        return {}
    arrays = np.broadcast_arrays(fields["antibody"], fields[role], fields["mfi"])
    return {
        (role, antibody, str(time)): value
        for antibody, time, value in zip(*(array.flat[:_COMPARED_VALUES] for array in arrays), strict=True)
        if np.isfinite(time + value)
    }


def _disagree(one: _Values, other: _Values) -> bool:
    """On most of what both measured: a few differences would only be corrections."""
    shared = one.keys() & other.keys()
    return 2 * sum(one[key] != other[key] for key in shared) > len(shared)

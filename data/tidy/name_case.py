"""Patients whose names differ in letter case alone: one person, or two?"""

from collections import defaultdict

import numpy as np
import pandas as pd

from ..errors import SharedQuestion, listed, quoted
from ..options import ReadOptions
from .records import Records

_CHOICES = {"join": "They are the same patient", "apart": "They are different patients"}
_MOST_NAMED = 5
_Spellings = dict[str, list[int]]  # the tables that have each


def settle_name_case(records: Records, options: ReadOptions) -> None:
    clashes = _clashes(records)
    files = [_files(spellings, records) for spellings in clashes]
    answers = [{options.answer("name_case", file) for file in own} for own in files]
    if any("" in given for given in answers):
        # All are named, settled or not, since a file's answer holds for every name in it.
        raise _question(clashes, records, list(dict.fromkeys(file for own in files for file in own)))
    joined = {
        name: next(iter(spellings))
        for spellings, given in zip(clashes, answers, strict=True)
        if given == {"join"}
        for name in list(spellings)[1:]
    }
    for table, fields in zip(records.tables, records.fields, strict=True):
        if joined and "patient" in fields:
            codes, names = pd.factorize(fields["patient"].ravel())
            respelt = np.array([joined.get(name, name) for name in names], dtype=object)
            fields["patient"] = respelt[codes].reshape(fields["patient"].shape)
            if changed := [name for name in names if name in joined]:
                table.notes.append(f"Joined to the same patient in another letter case: {listed(changed)}.")


def _clashes(records: Records) -> list[_Spellings]:
    """Only for patients with samples, whose own spelling comes first."""
    found: dict[str, _Spellings] = defaultdict(dict)
    numbers = [number for number, fields in enumerate(records.fields) if "patient" in fields]
    for number in sorted(numbers, key=lambda number: not records.tables[number].layout.has_samples):
        # A table of draws may be all that names an export's patients.
        has_patients = records.tables[number].layout.has_samples or "sample" in records.fields[number]
        for name in pd.unique(records.fields[number]["patient"].ravel()):
            if has_patients or name.casefold() in found:
                found[name.casefold()].setdefault(name, []).append(number)
    return [spellings for spellings in found.values() if len(spellings) > 1]


def _files(spellings: _Spellings, records: Records) -> list[str]:
    """Those that have the name; or all, if it was only typed in."""
    numbers = sorted(number for own in spellings.values() for number in own if number < records.first_typed)
    return [records.tables[number].grid.file for number in numbers or range(records.first_typed)]


def _question(clashes: list[_Spellings], records: Records, files: list[str]) -> SharedQuestion:
    first = " and ".join(
        f"{quoted(name)} ({records.tables[numbers[0]].grid.name})"
        for name, numbers in list(clashes[0].items())[:_MOST_NAMED]
    )
    others = [name for spellings in clashes[1:] for name in spellings]
    likewise = f" So do {listed(others)}." if others else ""
    return SharedQuestion(
        f"The patients {first} differ only in letter case.{likewise}", "name_case", _CHOICES, files
    )

"""Names for the patient and the antibody of a table that has no column for them."""

import re
from collections import Counter, defaultdict
from pathlib import PurePath

from ..hla.names import is_hla
from ..roles import letters
from ..tables.table import Layout, Table

UNNAMED_ANTIBODY = "DSA"
_NO_PATIENT = re.compile(
    r"(sheet|tabelle|feuil(le)?|hoja|blad|foglio|table)\d*|(hla|dsa|mfi)?(class|cl)(i|ii|1|2)(dsa|mfi)?|"
    r"(dsa|mfi|hla|data|results?|export|monitoring)+20\d\d"
)


def default_names(tables: list[Table], known_patients: set[str]) -> dict[Table, dict[str, str]]:
    """From the caption of a stacked table, else from the sheet's name, else from the file's."""
    with_samples = [table for table in tables if table.layout.has_samples]
    in_grid, sheets = Counter(table.grid for table in with_samples), defaultdict(set)
    for table in with_samples:
        sheets[table.grid.file].add(table.grid.sheet)
    stems = Counter(PurePath(file).stem for file in sheets)
    names = {}
    for table in with_samples:
        file, sheet = table.grid.file, table.grid.sheet
        stem = PurePath(file).stem if stems[PurePath(file).stem] == 1 else file
        labels = [table.caption] if in_grid[table.grid] > 1 and table.caption else []
        labels += (
            [sheet] if len(sheets[file]) > 1 or re.search(r"\d", sheet) or sheet in known_patients else []
        )
        needs_antibody = table.layout is Layout.LONG and not table.has("antibody")
        antibody = next(filter(is_hla, [*labels, *re.split(r"[ _]", stem)]), "") if needs_antibody else ""
        patient = next(
            (label for label in labels if label != antibody and not _NO_PATIENT.fullmatch(letters(label))), ""
        )
        if (
            not patient
            and len(sheets[file]) > 1
            and re.fullmatch(r"(?!.*cl)\D+\d+", sheet.lower())
            and sheet != antibody
        ):
            patient = f"{stem} {sheet}"  # Sheet1 and Sheet2 may be different people
        patient = patient or stem.removesuffix(antibody).rstrip(" _") or stem or "Patient"
        if needs_antibody and not antibody and table.has("patient") and len(sheets[file]) > 1:
            antibody = "" if _NO_PATIENT.fullmatch(letters(sheet)) else sheet
        names[table] = {
            "patient": _known(patient.strip(), known_patients),
            "antibody": antibody or UNNAMED_ANTIBODY,
            "sample": sheet if len(sheets[file]) > 1 else PurePath(file).stem,
        }
    return names


def _known(name: str, known_patients: set[str]) -> str:
    """The file "dsa_007" belongs to patient 007, if a side table lists one."""
    inside = known_patients.intersection([*re.split(r"[\s_]+", name), *re.split(r"[\s_-]+", name)])
    return inside.pop() if name not in known_patients and len(inside) == 1 else name

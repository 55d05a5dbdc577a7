"""Names for the patient and the antibody of a table that has no column for them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Literal

from ..hla.names import is_hla
from ..matters import BY_FILE_NAME
from ..options import ReadOptions
from ..roles import function_named, letters
from ..tables.headers import time_role
from ..tables.table import Layout, Table

UNNAMED_ANTIBODY = "DSA"
_CLASS = "(hla|dsa|mfi)?(class|cl)(i|ii|1|2)(dsa|mfi)?"
_NO_PATIENT = re.compile(
    rf"(sheet|tabelle|feuil(le)?|hoja|blad|foglio|table)\d*|{_CLASS}|"
    r"(dsa|mfi|hla|data|results?|export|monitoring)+20\d\d"
)
# Names that may be a patient's, but more likely that of a part of one patient's record.
_PART = re.compile(
    rf"({_CLASS}|dsa|mfi|hla|sab|igg|c1q|data|results?|report|export|monitoring|followup|pre|post|tx|"
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|"
    r"(sep(tem)?|octo?|nov(em)?|dec(em)?)(ber)?|"
    r"transplant|(19|20)\d\d|(week|month|year|run|visit|page|export|results?|data)\d{1,2})*"
)


@dataclass(frozen=True)
class Names:
    patient: str
    antibody: str
    sample: str
    source: Literal["caption", "sheet", "file", "answer"]  # of the patient
    guessed: bool = False

    @property
    def defaults(self) -> dict[str, str]:
        return {"patient": self.patient, "antibody": self.antibody, "sample": self.sample}


def default_names(tables: list[Table], known_patients: set[str], options: ReadOptions) -> dict[Table, Names]:
    """From the user's answer, else a stacked table's caption, else the sheet's name, else the file's."""
    files: dict[str, list[Table]] = defaultdict(list)
    for table in tables:
        if table.layout.has_samples:
            files[table.grid.file].append(table)
    stems = Counter(PurePath(file).stem for file in files)
    covers = _cover_sheets(tables)
    names: dict[Table, Names] = {}
    for file, own in files.items():
        stem = PurePath(file).stem if stems[PurePath(file).stem] == 1 else file
        antibodies = [table for table in own if not function_named(table.grid.sheet)] or own
        found = _with_known(_names_in_file(antibodies, stem, known_patients), known_patients)
        first, *others = found.values()
        whose = (
            first if all(each.patient == first.patient for each in others) else replace(first, patient=stem)
        )
        found |= {table: replace(whose, antibody=UNNAMED_ANTIBODY) for table in own if table not in found}
        only = "" if options.answer("whose", file) else covers.get(file)
        if only and len({name.patient for name in found.values()}) == 1 and found[own[0]].guessed:
            found = {table: replace(name, patient=only, guessed=False) for table, name in found.items()}
        names |= found
    names |= _shared_between_files(names, known_patients)
    for file, own in files.items():
        if (answer := options.answer("whose", file).strip()) in ("", BY_FILE_NAME):
            continue
        # An answer for all files must not join the sheets of a cohort's workbook that came with them.
        is_own = len(files) == 1 or any(each[:2] == (file, "whose") for each in options.answers)
        guessed = [table for table in own if names[table].guessed]
        for table in guessed or (own if is_own else []):
            names[table] = replace(names[table], patient=answer, source="answer", guessed=False)
    return names


def _cover_sheets(tables: list[Table]) -> dict[str, str]:
    """The patient of each file whose own side tables list just one."""
    listed: dict[str, set[str]] = defaultdict(set)
    for table in tables:
        if table.layout is Layout.PATIENTS:
            for block in table.blocks("patient"):
                listed[table.grid.file].update(filter(None, block.texts().ravel()))
    return {file: patients.pop() for file, patients in listed.items() if len(patients) == 1}


def _shared_between_files(names: dict[Table, Names], known_patients: set[str]) -> dict[Table, Names]:
    """A sheet called "Kidney" in two workbooks need not be one patient's, unlike one called "RX1"."""
    files = defaultdict(set)
    for table, name in names.items():
        if name.patient not in known_patients and not re.search(r"\d", name.patient):
            files[name.patient].add(table.grid.file)
    return {
        table: replace(name, guessed=True) for table, name in names.items() if len(files[name.patient]) > 1
    }


def is_part(label: str) -> bool:
    """Whether a name suits a part of a record better than a patient. No name at all does too."""
    key = letters(label[:80])
    is_date = not label.isdigit() and time_role(label) == "date"
    return bool(_NO_PATIENT.fullmatch(key) or _PART.fullmatch(key)) or is_date


def _names_in_file(tables: list[Table], stem: str, known_patients: set[str]) -> dict[Table, Names]:
    in_sheet = Counter(table.grid.sheet for table in tables)
    several = len(in_sheet) > 1
    captioned = Counter(caption for caption, _ in {(table.caption, table.grid.sheet) for table in tables})
    names = {}
    for table in tables:
        sheet = table.grid.sheet
        caption = table.caption if in_sheet[sheet] > 1 else ""
        label = sheet if several or re.search(r"\d", sheet) or sheet in known_patients else ""
        needs_antibody = table.layout is Layout.LONG and not table.has("antibody")
        words = [caption, label, *re.split(r"[ _]", stem)]
        antibody = next(filter(is_hla, words), "") if needs_antibody else ""
        caption, label = (
            "" if text == antibody or _NO_PATIENT.fullmatch(letters(text)) else text.strip()
            for text in (caption, label)
        )
        if caption and captioned[table.caption] > 1 and caption not in known_patients and not is_part(label):
            # Such as "Before" on every patient's sheet. Whether it is the patient or not, nothing is joined.
            caption = "" if is_part(caption) or ":" in caption else f"{label} {caption}"
        by_file = stem.removesuffix(antibody).rstrip(" _") or stem or "Patient"
        if several and sheet != antibody and not re.fullmatch(_CLASS, letters(sheet)):
            by_file = f"{stem} {sheet}"  # Sheet1 and Sheet2 may be different people
        if needs_antibody and not antibody and table.has("patient") and several:
            antibody = "" if _NO_PATIENT.fullmatch(letters(sheet)) else sheet
        names[table] = Names(
            caption or label or by_file.strip(),
            antibody or UNNAMED_ANTIBODY,
            sheet if several else PurePath(table.grid.file).stem,
            "caption" if caption else "sheet" if label else "file",
            guessed=is_part(caption or label) or table.is_export,
        )
    return names


def _with_known(names: dict[Table, Names], known_patients: set[str]) -> dict[Table, Names]:
    """The file "dsa_007" belongs to patient 007, if a side table lists one. Not so "007 A" and "007 B"."""
    known = {name.patient: _known(name.patient, known_patients) for name in names.values()}
    rivals = Counter(
        patient
        for name, patient in known.items()
        if name == patient or not is_part(name.replace(patient, ""))
    )
    return {
        table: replace(name, patient=known[name.patient], guessed=False)
        if known[name.patient] in known_patients and rivals[known[name.patient]] < 2
        else name
        for table, name in names.items()
    }


def _known(name: str, known_patients: set[str]) -> str:
    inside = known_patients.intersection([*re.split(r"[\s_]+", name), *re.split(r"[\s_-]+", name)])
    return inside.pop() if name not in known_patients and len(inside) == 1 else name

"""What a file can leave open. An answer holds for the file that it was given for."""

from typing import NamedTuple

BY_FILE_NAME = "*"  # as `whose`: the file's own name is the patient's
_MEANINGS = {
    BY_FILE_NAME: "named after the file or sheet",
    "join": "one patient",
    "apart": "different patients",
    "skip": "left out",
    "keep": "read as written",
    "swap": "swapped back",
    "run-date": "the run dates are used",
    "all": "all are read",
}


class Matter(NamedTuple):
    about: str
    choices: tuple[str, ...] = ()  # none: any text
    label: str = ""  # of an answer, on the page

    def said(self, answer: str) -> str:
        is_choice = answer in (*self.choices, BY_FILE_NAME)
        return f"{self.label or self.about}: {_MEANINGS.get(answer, answer) if is_choice else answer}"


MATTERS = {
    "encoding": Matter("of a text file, such as cp1250, cp1251 or shift_jis", (), "Encoding"),
    "whose": Matter(
        f"the patient of a file that names none; {BY_FILE_NAME} takes the file's name", (), "Patient"
    ),
    "name_case": Matter(
        "for patients whose names differ in letter case alone",
        ("join", "apart"),
        "Names that differ in letter case",
    ),
    "error_names": Matter(
        "for rows with an error such as #N/A in place of a name", ("skip", "keep"), "Errors in place of names"
    ),
    "formulas": Matter(
        "for formulas that a workbook holds no result of", ("skip",), "Formulas without a result"
    ),
    "swapped_dates": Matter(
        "for dates whose day and month a spreadsheet may have swapped",
        ("swap", "keep"),
        "Dates that may be swapped",
    ),
    "future_dates": Matter("for samples dated in the future", ("keep",), "Dates in the future"),
    "undated": Matter(
        "leave out samples without a day, or take their run dates",
        ("skip", "run-date"),
        "Samples without a day",
    ),
    "plain_tables": Matter(
        "read every antibody of a table that is no export, whatever the donor",
        ("all",),
        "Antibodies, whatever the donor type",
    ),
}

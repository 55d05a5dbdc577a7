"""What a file can leave open. An answer holds for the file that it was given for."""

from typing import NamedTuple

BY_FILE_NAME = "*"  # as `whose`: the file's own name is the patient's


class Matter(NamedTuple):
    about: str
    choices: tuple[str, ...] = ()  # none: any text


MATTERS = {
    "encoding": Matter("of a text file, such as cp1250, cp1251 or shift_jis"),
    "whose": Matter(f"the patient of a file that names none; {BY_FILE_NAME} takes the file's name"),
    "name_case": Matter("for patients whose names differ in letter case alone", ("join", "apart")),
    "error_names": Matter("for rows with an error such as #N/A in place of a name", ("skip", "keep")),
    "formulas": Matter("for formulas that a workbook holds no result of", ("skip",)),
    "swapped_dates": Matter("for dates whose day and month a spreadsheet may have swapped", ("swap", "keep")),
    "future_dates": Matter("for samples dated in the future", ("keep",)),
    "undated": Matter("leave out samples without a day, or take their run dates", ("skip", "run-date")),
    "plain_tables": Matter("read every antibody of a table that is no export, whatever the donor", ("all",)),
}

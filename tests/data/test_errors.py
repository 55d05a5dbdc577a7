"""An error says, as data, which file is to blame, and leaves a worker process whole."""

import pickle

import pytest

from dsafit import data
from tests.support.files import as_xlsx, read

NAME = "a.csv, second: try"  # the other file's name is a prefix of it
GOOD = "patient,day,mfi\nP,1,5\n"
EXPORT = "Patient,Sample ID,Allele,Raw Value\nQ,S1,A*02:01,5\n"
DATED = "Patient,Date,MFI,Tx date\nQ,2024-01-19,5,2024-01-13\n"
DRAWS = "Sample ID,Patient,Day\n"
FAULTY = {
    "is a PDF": b"%PDF-1.7",
    "is empty": " \n",
    "raw xPONENT": "Program,xPONENT\n",
    "neither a workbook nor": bytes(range(1, 9)) * 9,
    "quotation mark": 'patient,day,mfi\nQ,1,"5\nQ,2,6\nQ,3,7\n',
    "cannot be opened as a workbook": b"PK\x03\x04",
    "not well-formed": "<haml><patient></haml>",
    "not HAML": "<html></html>",
    "is not a number": "patient,day,mfi\nQ,1,7O0\nQ,2,8O0\n",
    "Nothing in the file settles": "Patient,Date,MFI\nQ,02/01/2024,5\n",
    "no draw date": EXPORT,
    "no transplant date": "Patient,Date,MFI\nQ,2024-01-19,5\n",
    "two transplant dates": DATED + "Q,2024-01-20,5,2024-01-14\n",
    "no patient is named": "Patient,Sample ID,Day,Allele,Raw Value\n,S1,1,A*02:01,5\nQ,S2,2,A*02:01,6\n",
}


def error_of(files):
    with pytest.raises(data.InputError) as caught:
        read(named=files)
    return caught.value


@pytest.mark.parametrize("cause", FAULTY)
def test_the_faulty_file_is_blamed_also_after_pickling(cause):
    error = error_of({"a.csv": GOOD, NAME: FAULTY[cause]})
    assert cause in str(error)
    assert error.file == NAME
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


@pytest.mark.parametrize(
    ("cause", "files", "blamed"),
    [
        ("two transplant dates", {"a": DATED, "b": "Patient,Tx date\nQ,2024-01-14\n"}, ""),
        ("two draw dates", {"a": EXPORT, "b": DRAWS + "S1,Q,1\nS1,Q,2\n"}, "b"),
        ("two draw dates", {"a": EXPORT, "b": DRAWS + "S1,Q,1\n", "c": DRAWS + "S1,Q,2\n"}, ""),
        ("but patient", {"a": EXPORT, "b": DRAWS + "S1,R,1\nS2,Q,2\n"}, ""),
        ("no samples to read", {"a": DRAWS + "S1,Q,1\n"}, "a"),
        ("no samples to read", {"a": DRAWS + "S1,Q,1\n", "b": DRAWS + "S2,Q,2\n"}, ""),
    ],
)
def test_a_fault_that_spans_files_blames_none(cause, files, blamed):
    error = error_of(files)
    assert cause in str(error)
    assert error.file == blamed


def test_a_limit_blames_the_file_and_not_its_sheet(monkeypatch):
    monkeypatch.setitem(data.LIMITS, "columns", 3)
    error = error_of({"a.csv": GOOD, NAME: as_xlsx({"one, two": [["patient", "day", "A2", "B7"]]})})
    assert str(error).startswith(f"{NAME}, sheet one, two: too large.")
    assert error.file == NAME


def test_a_limit_on_all_files_together_blames_none(monkeypatch):
    monkeypatch.setitem(data.LIMITS, "bytes", len(GOOD) + 1)
    error = error_of({"The": GOOD, "b.csv": GOOD})
    assert str(error).startswith("The files: too large.")
    assert error.file == ""


def test_unreadable_cells_give_their_first_sentence_apart():
    error = data.UnreadableCells("is odd", [data.Cell("a.csv", "", row, 3, "x") for row in (2, 3)])
    assert error.first_sentence == 'a.csv, row 2, column C: "x" is odd.'
    assert str(error) == error.first_sentence + '\nLikewise a.csv, row 3, column C: "x"'

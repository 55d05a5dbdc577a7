"""Several files together, side tables, saved options, limits and damaged files."""

import zipfile
from io import BytesIO

import pytest

from benchmarks import fuzz_readers
from dsafit import data
from tests.support.files import as_xlsx, read, rows

TIDY = "patient,antibody,day,mfi\n"


def test_overlapping_files_keep_replicates_but_do_not_double_them():
    first = TIDY + "P,A2,1,5\nP,A2,1,5\nP,A2,2,6\n"
    dataset = read(first, "Patient,Day,HLA-A2\nP,1,5\nP,2,6\nP,3,7\n", first)
    assert rows(dataset, "antibody day") == [("A2", 1), ("A2", 1), ("A2", 2), ("A2", 3)]
    assert dataset.conflicts.empty
    assert dataset.reports[1].rows_not_used == {"the same sample stands elsewhere": (2, 3)}


def test_conflicting_values_are_shown_and_replicates_are_not():
    dataset = read(TIDY + "P,A2,1,5\nP,A2,2,6\nP,A2,2,7\n", TIDY + "P,A2,2,7\nP,A2,1,9\n")
    assert dataset.conflicts[["mfi", "table", "row"]].to_numpy().tolist() == [
        [5, "a.csv", 2],
        [9, "b.csv", 3],
    ]
    assert "5 in a.csv, row 2 and 9 in b.csv, row 3" in dataset.warnings[0]


def test_columns_that_describe_a_patient_are_kept():
    samples = (
        "patient,day,mfi,failure,weight,DOB\nP,1,5,1,70,1970-01-01\nP,2,5,1,71,1970-01-01\nQ,1,5,0,60,\n"
    )
    dataset = read(samples, "Patient,Sex\nP,F\nR,M\n", "ID,Group\nP,AMR\nQ,amr\n")
    assert dataset.patients.drop(columns="transplant_date").to_dict("list") == {
        "donor": ["", ""],
        "group": ["AMR", "AMR"],
        "failure": ["1", "0"],
        "Sex": ["F", ""],
    }
    assert dataset.reports[1].rows_not_used == {"no samples of this patient": (3,)}


def test_two_transplant_dates_are_asked_about():
    files = "Patient,Date,MFI,Tx date\nP,2024-01-09,5,2024-01-01\n", "Patient,Tx date\nP,2024-01-02\n"
    with pytest.raises(data.MissingFacts, match="two transplant dates"):
        read(*files)
    assert rows(read(*files, typed_patients=(("P", "2024-01-04", "", ""),)), "day") == [(5,)]


def test_events():
    dataset = read(
        "Patient,Tx date,Day,MFI,Event\nP,2024-01-01,1,5,\nP,,2,NT,PLEX\n",
        "Patient,Date,Treatment,Notes\nP,2024-01-04,IVIg,2 g/kg\n"
        "P,2024-01-05,No rejection,\nQ,2024-01-05,Biopsy,\n",
        typed_events=(("P", "9", "", "rejection", ""),),
    )
    assert dataset.events.drop(columns="later").to_numpy().tolist() == [
        ["P", 2, "plasma exchange", "PLEX"],
        ["P", 3, "IVIG", "IVIg: 2 g/kg"],
        ["P", 4, "other", "No rejection"],
        ["P", 9, "rejection", "rejection"],
    ]
    assert '"Q"' in dataset.warnings[0]


@pytest.mark.parametrize("what", sorted(set(data.LIMITS) - {"unpacked bytes"}))
def test_limits(what, monkeypatch):
    files = [TIDY + "".join(f"{patient},A2,{day},5\n" for day in range(3)) for patient in "PQR"]
    monkeypatch.setitem(data.LIMITS, what, 2)
    with pytest.raises(data.InputError, match=f"limit is 2 {what}"):
        read(*files)


def test_a_workbook_is_measured_before_it_is_unpacked(monkeypatch):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 100_000)
    monkeypatch.setitem(data.LIMITS, "unpacked bytes", 10_000)
    with pytest.raises(data.InputError, match="unpacked bytes"):
        read(packed.getvalue())


def test_a_stray_far_cell_does_not_exhaust_memory():
    with pytest.raises(data.InputError, match="too large"):
        read(as_xlsx({"s": [["day"]]}, lambda book: book.worksheets()[0].write(999_999, 90, 1)))


@pytest.mark.parametrize("files", fuzz_readers.SEEDS)
def test_the_fuzzers_seeds_are_readable(files):
    assert len(read(*files).samples) > 0


def test_damaged_files_give_only_clear_errors():
    assert {outcome for outcome, *_ in fuzz_readers.outcomes(150, seed=1)} == {"read", "clear error"}

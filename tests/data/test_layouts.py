"""Tables as people keep them."""

import pytest

from dsafit import data
from tests.support.files import as_xlsx, read, rows

BOTH = [("007", "A2", 3, 900), ("007", "A2", 9, 800), ("007", "DQ7", 3, 70), ("007", "DQ7", 9, 60)]
WIDE = "Day,A2,DQ7\n3,900,70\n9,800,60\n"
SAME_SAMPLES = {
    "merged, saved as text": "Patient,DSA,Day,MFI\n007,A2,3,900\n,,9,800\n,DQ7,3,70\n,,9,60\n",
    "merged days": "Patient,Day,DSA,MFI\n007,3,A2,900\n,,DQ7,70\n,9,A2,800\n,,DQ7,60\n",
    "patient on a row of its own": "Patient,Day,A2,DQ7\n007,,,\n,3,900,70\n,9,800,60\n",
    "header over two rows": "Patient,Day,MFI,\n,,A2,DQ7\n007,3,900,70\n007,9,800,60\n",
    "class headings": ",,Class I,Class II\nPatient,Day,A2 MFI,DQ7 (MFI)\n007,3,900,70\n007,9,800,60\n",
    "units under the header": "Patient,Day,A2,DQ7\n,days,MFI,MFI\n007,3,900,70\n007,9,800,60\n",
    "title in one cell": "DSA monitoring - Patient 007\n" + WIDE,
    "title in cells": "Patient ID,007,Group,AMR\nDate,2024-06-01\n\n" + WIDE,
    "totals and notes": "Patient: 007\n" + WIDE + "Total,1700,130\nMax,900,70\n\nChecked by,JS\n",
    "margin": ",,,\n,Patient:,007,\n,Day,A2,DQ7\n,3,900,70\n,9,800,60\n",
    "repeated header": "Patient,Day,A2,DQ7\n007,3,900,70\nPatient,Day,A2,DQ7\n007,9,800,60\n",
    "classes stacked": "Patient: 007\nClass I\nDay,A2\n3,900\n9,800\n\nClass II\nDay,DQ7\n3,70\n9,60\n",
    "transposed": "Patient,Antibody,3,9,Comment\n007,A2,900,800,\n,DQ7,70,60,x\n",
    "transposed, bare corner": "Patient 007\n,Day 3,Day 9\nA2,900,800\nDQ7,70,60\nSum,970,860\n",
    "rows of facts": "Patient,007,007\nDate,2024-03-01,2024-03-07\nPOD,3,9\nA2,900,800\nDQ7,70,60\n",
    "transposed, two rows": "Patient,Specificity,MFI,\n,,POD 3,POD 9\n007,A2,900,800\n007,DQ7,70,60\n",
    "tidy, turned": "patient,007,007,007,007\nantibody,A2,A2,DQ7,DQ7\nday,3,9,3,9\nmfi,900,800,70,60\n",
    "spaces": "Patient ID  Day   A2  DQ7\n007           3  900   70\n007           9  800   60\n",
    "Excel marks": 'sep=;\r\nPatient;Timepoint;A2;DQ7\r\n="007";POD 3;900;70\r\n="007";POD 9;800;60\r\n',
    "comment over lines": 'Patient,Day,A2,DQ7,Notes\n007,3,900,70,"one,\ntwo"\n007,9,800,60,5" tube\n',
}


@pytest.mark.parametrize("text", SAME_SAMPLES.values(), ids=SAME_SAMPLES)
def test_layout(text):
    assert rows(read(text)) == BOTH


def test_cells_merged_in_a_workbook():
    def merge(book):
        book.worksheets()[0].merge_range("A2:A3", "007")

    cells = [["Patient", "Day", "A2"], ["", 3, 900], ["", 9, 800], ["7", 3, 1], ["7", 9, 2]]
    assert rows(read(as_xlsx({"DSA": cells}, merge)), "patient") == [("007",), ("007",), ("7",), ("7",)]


def test_a_workbooks_cell_is_named_where_it_stands():
    with pytest.raises(data.UnreadableCells, match=r'a.csv, sheet P1, row 4, column D: "7O0"'):
        read(as_xlsx({"P1": [[], [], ["", "", "Day", "A2"], ["", "", 3, "7O0"]]}))


def test_sheets_without_a_table_and_hidden_ones_are_reported():
    cells = [["Day", "A2"], [3, 900]]
    book = as_xlsx(
        {"P1": cells, "Notes": [["Ask Jo"]], "Old": cells}, lambda book: book.worksheets()[2].hide()
    )
    dataset = read(book)
    assert list(dataset.antibodies) == ["P1"]
    assert ["sheet Notes" in dataset.warnings[0], "hidden" in dataset.warnings[1]] == [True, True]


@pytest.mark.parametrize(
    ("files", "patients"),
    [
        ({"007.csv": WIDE, "7.csv": WIDE}, ["007", "7"]),
        ({"x/dsa.csv": WIDE, "y/dsa.csv": WIDE}, ["x/dsa.csv", "y/dsa.csv"]),
        ({"dsa_007.csv": WIDE, "p.csv": "Patient,Group\n007,AMR\n"}, ["007"]),
        ({"a.csv": f"Smith\n{WIDE}\nJones\n{WIDE}"}, ["Smith", "Jones"]),
        (
            {"P1.xlsx": as_xlsx({"Class I": [["Day", "A2"], [3, 1]], "Class II": [["Day", "DR4"], [3, 1]]})},
            ["P1"],
        ),
        ({f"{name}.xlsx": as_xlsx({"Sheet1": [["Day", "A2"], [3, 1]]}) for name in "PQ"}, ["P", "Q"]),
        ({f"{name}.xlsx": as_xlsx({"DSA 2024": [["Day", "A2"], [3, 1]]}) for name in "PQ"}, ["P", "Q"]),
    ],
)
def test_patients_named_by_their_file_sheet_or_caption(files, patients):
    assert list(read(named=files, answers=(("", "whose", data.BY_FILE_NAME),)).antibodies) == patients


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("patient,day,mfi\nP1,1,5\nP1,2,5\n,3,5\nP2,1,5\nP2,2,5\n", "row 4, column A.*without its patient"),
        ("day,antibody,mfi\n1,A2,5\n2,A2,5\n,A2,5\n", "row 4, column A.*without its day"),
        ("Antibody,Pre-Tx,POD 3,POD 9\nA2,1,2,3\n", '"Pre-Tx" is not a day'),
        ("day,MFI,mfi \n1,2,3\n", "could each be"),
        ("Wer,day,mfi\nP,1,5\nP,2,5\nQ,1,6\nQ,2,6\n", '"Wer" tells their rows apart'),
        ('day,mfi,note\n1,5,"open\n2,6,\n3,7,\n', "line 2.*not closed"),
        ("Week,MFI\n1,5\n", "day or draw date"),
        ("3,900\n9,800\n", "column A"),
        ("Sample ID,Run date,A2\nS1,2024-03-01,5\n", "no draw date"),
        ('"Program","xPONENT",""\n"Build","4.2"\n', "HLA Fusion or MATCH IT!"),
        (" \n,,\n", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (bytes(range(256)), "neither a workbook nor"),
        ("<html><table></table></html>", "not HAML"),
        ('<!DOCTYPE h [<!ENTITY a "b">]><haml>&a;</haml>', "entities"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(text, message):
    with pytest.raises(data.InputError, match=message):
        read(text)


def test_a_table_without_a_header_can_be_mapped():
    with pytest.raises(data.UnknownColumns) as asked:
        read("3,900\n9,800\n")
    headings = asked.value.header.headings
    columns = (data.ColumnMap(tuple(zip(headings, ["day", "mfi"], strict=True)), headings),)
    assert rows(read("3,900\n9,800\n", columns=columns), "day mfi") == [(3, 900), (9, 800)]


def test_a_mapping_holds_only_for_its_own_header():
    mapped = data.ColumnMap((("Sample ID", "patient"), ("fluo", "mfi")), ("Sample ID", "day", "fluo"))
    dataset = read("Sample ID,day,fluo\nX,1,5\n", "Patient,Sample ID,day,mfi\nY,S1,1,5\n", columns=(mapped,))
    assert list(dataset.antibodies) == ["X", "Y"]


def test_numbers_under_other_headings_are_reported():
    assert '"Tacrolimus", "C4d"' in read("Day,A2,Tacrolimus,C4d\n3,900,140,2\n").warnings[0]


def test_every_row_is_accounted_for():
    (report,) = read("Title\nDay,A2,B7\n3,900,NT\n\n5,NT,\nTotal,900,\n").reports
    assert report.rows_used == 1
    assert report.rows_not_used == {
        "title": (1,),
        "empty": (4,),
        "no value: not taken, or empty": (5,),
        "a total or a note": (6,),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Müller", "Ø", "–1 é"])
def test_encodings(encoding, name):
    assert list(read(f"patient,day,mfi\n{name},1,5\n".encode(encoding)).antibodies) == [name]

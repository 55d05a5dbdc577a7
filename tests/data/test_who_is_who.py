"""Whose a table is: titles, sheets' and files' names, and the questions where they do not say."""

import pickle
import re
from pathlib import Path

import pytest

from dsafit import data
from tests.support.files import as_xlsx, read, rows

WIDE = "Day,A2\n3,900\n9,800\n"
CELLS = [["Day", "A2"], [3, 900]]
EXPORTS = {
    f"run{day}.csv": f"Sample ID,Day,Allele,Raw Value\nS{day},{day},A*02:01,{day}00\n" for day in (1, 2, 3)
}
MANUAL = (Path(__file__).parents[2] / "docs" / "who-is-who.md").read_text(encoding="utf-8")


def patients(*contents, **options):
    return list(read(*contents, **options).antibodies)


def answer(matter, text, file=""):
    return ((file, matter, text),)


def question(*contents, **options):
    with pytest.raises(data.Question) as asked:
        read(*contents, **options)
    assert vars(pickle.loads(pickle.dumps(asked.value))) == vars(asked.value)
    return asked.value


@pytest.mark.parametrize(
    ("title", "patient"),
    [
        ([["Patient: Roe, Ann"]], "Roe, Ann"),
        ([["Patient: Roe, Max"]], "Roe, Max"),
        ([["Patient: Roe - Ann; Group: AMR"]], "Roe - Ann"),
        ([["Patient: Roe, Ann, transplanted 2024-02-27"]], "Roe, Ann"),
        ([["Patient: 007 - DSA monitoring"]], "007"),
        ([["Patient: 007, male"]], "007"),
        ([["Patient:", "Roe", "Ann"]], "Roe, Ann"),
        ([["Patient", "Roe", "Sex", "F"]], "Roe"),
        ([["Patient", "Roe"], ["Ward", "3"]], "Roe"),
        ([["Name: Roe"], ["First name: Ann"]], "Roe, Ann"),
        ([["Name: Roe"], ["MRN: 123"]], "123"),
        ([["Study ID: T-1"], ["Patient: 007"]], "007"),
        ([["Study ID: DSA-12"]], "DSA-12"),
        ([["Study: desensitisation"]], "RX1"),
        ([["Study", "Aurora"]], "RX1"),
        ([["Study 2024"]], "RX1"),
        ([["Name: DSA monitoring"]], "RX1"),
        ([["Subject: antibody results"]], "RX1"),
        ([["Patient:", "", "DOB", "1970-01-01"]], "RX1"),
        ([["Patient ID", "DOB", "Sex"], ["007", "1970-01-01", "F"]], "007"),
        ([["Patient ID", "Surgeon"], ["007", "Doe"], []], "007"),
        ([["Study", "Patient", "Group"], ["Aurora", "007", "AMR"], []], "007"),
        ([["Patient"], ["Roe, Ann"]], "Roe, Ann"),
        ([["Patient:"], ["Class I"]], "RX1"),
        ([["Group", "AMR", "Patient", "Roe"], ["Class I"]], "Roe"),
    ],
)
def test_title(title, patient):
    assert patients(as_xlsx({"RX1": [*title, *CELLS]})) == [patient]


def test_a_csv_does_not_cut_a_name_at_its_comma():
    assert patients(f"Patient: Roe, Ann\n{WIDE}\nPatient: Roe, Bo\n{WIDE}") == ["Roe, Ann", "Roe, Bo"]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("table", ["Date,A2\n2024-03-01,5\n", "Antibody,2024-03-01,2024-03-02\nA2,5,\n"])
def test_stacked_title_blocks(table, gap):
    labels = "Patient ID,Transplant date,Donor A,Donor B\n"
    dataset = read(f"{labels}P,2024-02-27,2,7\n{gap}{table}\n{labels}Q,2024-02-20,2,8\n{gap}{table}")
    assert rows(dataset, "patient day") == [("P", 3), ("Q", 10)]
    assert dataset.patients["donor"].tolist() == ["A2 B7", "A2 B8"]


def test_a_side_table_may_know_a_title_by_a_part_that_is_its_alone():
    titles = ["Patient: 007 - Roe", "Name: Doe\nMRN: 12", "Patient: Poe, Ann", "Patient: Poe, Bo"]
    listing = "Patient,Group\n007,AMR\nDoe,AMR\nPoe,AMR\n"
    assert patients(*(f"{title}\n{WIDE}" for title in titles), listing) == [
        "007",
        "Doe",
        "Poe, Ann",
        "Poe, Bo",
    ]


def test_a_list_of_patients_is_no_title():
    assert patients(f"Patient ID,Group\nP,AMR\nQ,AMR\n\n{WIDE}") == ["a"]


@pytest.mark.parametrize(
    ("sheets", "top", "expected"),
    [
        (["RX1", "RX2"], [["Name: Dr Doe"]], ["RX1", "RX2"]),
        (["RX1", "RX2"], [["Study no: 17"]], ["RX1", "RX2"]),
        (["2023", "2024"], [["Name: Roe"]], ["Roe"]),
        (["Sheet1 (2)", "Sheet1 (3)"], [], ["a Sheet1 (2)", "a Sheet1 (3)"]),
        (["RX1", "RX2"], [["Pre-Tx"], *CELLS, [], ["Post-Tx"]], ["RX1", "RX2"]),
        (["P", "Q"], [["Early"], *CELLS, [], ["Late"]], ["P Early", "P Late", "Q Early", "Q Late"]),
        (["Class I", "Class II"], [["Roe"], *CELLS, [], ["Doe"]], ["Roe", "Doe"]),
    ],
)
def test_sheets_are_not_joined_on_a_guess(sheets, top, expected):
    assert patients(as_xlsx({sheet: [*top, *CELLS] for sheet in sheets})) == expected


def test_a_listed_name_joins_only_the_parts_of_one_record():
    listing = "Patient,Group\nRoe,AMR\n"
    assert patients(as_xlsx({"Roe A": CELLS, "Roe B": CELLS}), listing) == ["Roe A", "Roe B"]
    assert patients(as_xlsx({"Roe class I": CELLS, "Roe class II": CELLS}), listing) == ["Roe"]


def test_a_sheet_copied_with_its_title_is_pointed_out():
    book = as_xlsx({sheet: [["Patient: RX1"], *CELLS] for sheet in ("RX1", "RX2")})
    assert read(book).warnings == ('a.csv, sheet RX2: read as patient "RX1", as its title says.',)


def test_sheets_joined_by_a_name_alone_are_pointed_out():
    book = as_xlsx({sheet: [["Name: Roe"], *CELLS] for sheet in ("Sheet1", "Sheet2")})
    assert 'Sheet2: joined to sheet "Sheet1"' in read(book).warnings[0]


def test_a_cover_sheet_names_the_patient_of_its_workbook():
    cover = {"Info": [["Patient ID", "Group"], ["007", "AMR"]]}
    book = as_xlsx(cover | {"DSA": CELLS})
    assert patients(book) == ["007"]
    assert patients(book, answers=answer("whose", data.BY_FILE_NAME)) == ["a"]
    assert patients(as_xlsx(cover | {"Sheet1": CELLS, "Sheet2": CELLS})) == ["a Sheet1", "a Sheet2"]


def test_exports_without_a_patient_take_any_answer():
    asked = question(named=EXPORTS)
    assert (asked.option, asked.files) == ("whose", tuple(EXPORTS))
    assert rows(read(named=EXPORTS, answers=answer("whose", "P")), "patient day") == [
        ("P", n) for n in (1, 2, 3)
    ]
    assert patients(named=EXPORTS, answers=answer("whose", data.BY_FILE_NAME)) == ["run1", "run2", "run3"]
    one = answer("whose", "Q", "run2.csv")
    assert question(named=EXPORTS, answers=one).files == ("run1.csv", "run3.csv")
    assert patients(named=EXPORTS, answers=(*one, *answer("whose", "P"))) == ["P", "Q"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"run1.csv": EXPORTS["run1.csv"]}, ["run1"]),
        (EXPORTS | {"draws.csv": "Sample ID,Patient,Day\nS1,P,1\nS2,P,2\nS3,Q,3\n"}, ["P", "Q"]),
        ({"p.csv": WIDE, "q.csv": WIDE, "list.csv": "Patient,Group\np,AMR\nq,AMR\n"}, ["p", "q"]),
        ({"p.csv": WIDE, "q.csv": "Day,A2\n3,70\n12,60\n"}, ["p", "q"]),
        ({f"{n}.csv": f"Tx date,2024-01-0{n}\n{WIDE}" for n in (1, 2)}, ["1", "2"]),
        ({"p.csv": WIDE, "all.csv": "Patient,Day,A2\np,20,5\n"}, ["p"]),
        ({name: as_xlsx({"RX1": CELLS, "RX2": CELLS}) for name in ("old", "new")}, ["RX1", "RX2"]),
    ],
)
def test_no_question_where_it_is_no_guess(files, expected):
    assert patients(named=files) == expected


@pytest.mark.parametrize(
    ("files", "asked"),
    [
        ([WIDE, "Day,A2\n20,70\n"], "ab"),
        ([WIDE, "Day,DQ7\n3,70\n"], "ab"),
        ([WIDE, WIDE.replace("800", "810")], "ab"),
        (["Patient,Day,A2\nP,3,5\n", WIDE], "b"),
        ([EXPORTS["run1.csv"], EXPORTS["run1.csv"].replace("100", "7")], "ab"),
        ([as_xlsx({"Kidney": CELLS, "Liver": CELLS})] * 2, "ab"),
        ([as_xlsx({name: CELLS}) for name in ("March 2024", "2024-04-01")], "ab"),
        ([as_xlsx({f"SAB_{n}7": [["Day", "Allele", "Raw Value"], [n, "A*02:01", 5]]}) for n in (1, 2)], "ab"),
        ([as_xlsx({"Run 1": CELLS})] * 2, "ab"),
    ],
)
def test_files_that_may_be_one_patients_are_asked_about(files, asked):
    assert question(*files).files == tuple(f"{name}.csv" for name in asked)


def test_only_its_own_answer_joins_the_sheets_of_a_workbook():
    book = as_xlsx({"RX1": CELLS, "RX2": CELLS})
    assert patients(book, WIDE, answers=answer("whose", "P")) == ["RX1", "RX2", "P"]
    assert patients(book, answers=answer("whose", "P", "a.csv")) == ["P"]


@pytest.mark.parametrize(
    "error", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#NV", "#¡VALOR!", "#Н/Д", "Err:502"]
)
@pytest.mark.parametrize("row", ["{},A2,S2", "Q,{},S2", "Q,A2,{}"])
def test_an_error_is_no_name(error, row):
    text = f"Patient,Antibody,Sample ID,Day,MFI\n#1,A2,S1,1,5\n{row.format(error)},2,6\n"
    asked = question(text)
    assert (asked.option, [(cell.row, cell.text) for cell in asked.cells]) == ("error_names", [(3, error)])
    assert rows(read(text, answers=answer("error_names", "skip"))) == [("#1", "A2", 1, 5)]
    assert len(read(text, answers=answer("error_names", "keep")).samples) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Patient,Day,A2\nP,1,5\n,2,6\n#REF!,3,7\n,4,8\n",
        "Patient,P,,#REF!,\nDay,1,2,3,4\nA2,5,6,7,8\n",
        "Patient: P\nDay,A2\n1,5\n2,6\n\nPatient: #REF!\nDay,A2\n3,7\n",
        "P\nDay,A2\n1,5\n2,6\n\n#REF!\nDay,A2\n3,7\n",
    ],
)
def test_what_an_error_heads_does_not_go_to_the_patient_before(text):
    assert "#REF!" in str(question(text))
    assert rows(read(text, answers=answer("error_names", "skip")), "patient mfi") == [("P", 5), ("P", 6)]


def test_names_that_differ_in_case():
    files = "Patient,Day,A2\nP1,1,5\n", "Patient,Day,A2\np1,2,6\n", "Patient,Day,A2\nQ,2,6\n"
    asked = question(*files)
    assert (asked.option, asked.files) == ("name_case", ("a.csv", "b.csv"))
    assert '"P1" (a.csv) and "p1" (b.csv)' in str(asked)
    assert question(*files, answers=answer("name_case", "join", "a.csv")).option == "name_case"
    assert rows(read(*files, answers=answer("name_case", "join")), "patient") == [("P1",), ("P1",), ("Q",)]
    assert patients(*files, answers=answer("name_case", "apart")) == ["P1", "p1", "Q"]


def test_a_side_table_takes_the_spelling_of_the_samples():
    files = "Patient,Group\np1,AMR\nx,AMR\nX,AMR\n", "Patient,Day,A2\nP1,1,5\n"
    assert '"X"' not in str(question(*files))
    assert rows(read(*files, answers=answer("name_case", "join")), "patient group") == [("P1", "AMR")]


@pytest.mark.parametrize("example", re.findall(r"```csv\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples(example):
    assert rows(read(example)) == [("007", "A2", 3, 2410)]

"""The upload, its questions and the Data page, without a browser."""

import csv
import io
import re
from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from dsafit import data
from dsafit.components.shared.spreadsheets import tidy_csv
from dsafit.components.workspace import View, Work
from dsafit.components.workspace.saved_file import save
from tests.support.examples import assert_rows_as_expected, folders_of
from tests.support.files import example_files

GOOD = b"patient,day,mfi\nP,1,5\n"
EXPORT = "Patient,Sample ID,Run date,Allele,Raw Value\nP,S{0},2024-03-1{0},A*02:01,{0}00\n"
TRANSPLANT = b"Patient,Tx date\nP,2024-03-10\n"


def script():
    import streamlit as st

    from dsafit.components.dashboard.pages.data import show_data
    from dsafit.components.dashboard.reading.questions import show_question
    from dsafit.components.dashboard.reading.upload import show_upload
    from dsafit.components.dashboard.session import current_workspace

    with st.sidebar:
        show_upload(current_workspace())
    show_question(current_workspace())
    show_data()


@pytest.fixture
def app():
    return AppTest.from_function(script, default_timeout=60).run()


def upload(app, files):
    app.file_uploader[0].set_value([(name, content, "text/csv") for name, content in files.items()]).run()
    assert not app.exception


def upload_folder(app, folder):
    upload(app, {path.name: path.read_bytes() for path in example_files(folder)})


def press(app, label):
    next(button for button in app.button if label in button.label.replace("\\", "")).click().run()
    assert not app.exception


def samples(app):
    return app.session_state["workspace"].dataset.samples


def loaded(app):
    return [source.name for source in app.session_state["workspace"].sources]


def open_tab(app, tab):
    app.session_state["data-tab"] = tab
    assert not app.run().exception, tab


def fill(app, label, text):
    next(field for field in app.text_input if label in field.label.replace("\\", "")).set_value(text)


@pytest.mark.parametrize("examples", ["example_inputs", "example_faults"])
def test_every_example_folder(examples, request, subtests):
    for folder in folders_of(request.getfixturevalue(examples)):
        with subtests.test(folder.name):
            app = AppTest.from_function(script, default_timeout=60).run()
            upload_folder(app, folder)
            if (pattern := folder / "expected-error.txt").exists():
                message = app.main.children[0].get("warning") or app.error
                assert re.search(
                    pattern.read_text().strip(), message[0].value.replace("\\", ""), re.IGNORECASE
                )
                press(app, "Cancel")
                continue
            download = tidy_csv(app.session_state["workspace"].dataset).decode("utf-8-sig")
            assert_rows_as_expected(list(csv.DictReader(io.StringIO(download))), folder)
            for tab in [tab.label for tab in app.tabs]:
                open_tab(app, tab)
            press(app, "Clear and show the demo")


@pytest.mark.parametrize(
    ("content", "choice"),
    [
        (b"Patient;Day;MFI\nQ;1;6.120\n", "6120"),
        (b"patient,day,mfi\n#N/A,1,5\nQ,1,5\n", "Leave these values out"),
        (b"patient,day,mfi\np,2,5\n", "the same patient"),
        (b"day,mfi\n1,5\n", "Call the patient"),
    ],
)
def test_files_that_wait_stay_when_more_arrive(app, content, choice):
    upload(app, {"a.csv": GOOD, "b.csv": content})
    upload(app, {"c.csv": GOOD.replace(b"P,", b"R,")})
    press(app, choice)
    assert loaded(app) == ["a.csv", "b.csv", "c.csv"]


def test_a_refused_file_goes_and_those_that_came_with_it_stay(app):
    upload(app, {"a.csv": GOOD, "b.pdf": b"%PDF"})
    upload(app, {"c.csv": GOOD})
    assert loaded(app) == ["a.csv", "c.csv"]
    upload(app, {"a.csv": b"%PDF", "d.csv": GOOD})
    upload(app, {"e.csv": GOOD})
    assert loaded(app) == ["a.csv", "c.csv", "d.csv", "e.csv"]


def test_files_go_on_waiting_while_those_loaded_are_corrected(app):
    upload(app, {"a.csv": b"day,mfi\n1,5\n"})
    upload(app, {"b.csv": b"patient,day,mfi\nQ,1,7O0\n"})
    fill(app, "Patient of a.csv", "P")
    press(app, "Use this name")
    fill(app, "row 2", "700")
    press(app, "Correct and read again")
    assert samples(app)["patient"].tolist() == ["P", "Q"]


def test_files_are_given_to_patients(app):
    upload(app, {f"{day}.csv": f"day,mfi\n{day},5\n".encode() for day in (1, 2, 3)})
    fill(app, "all these files", "P")
    fill(app, "3.csv", "Q")
    press(app, "Use these names")
    assert samples(app)["patient"].tolist() == ["P", "P", "Q"]


def test_a_lone_file_is_named_afterwards_and_keeps_what_was_typed(app):
    upload(app, {"a.csv": b"Date,MFI\n2024-01-19,5\n"})
    app.date_input[0].set_value(date(2024, 1, 1))
    press(app, "Use these dates")
    fill(app, "Patient of a.csv", "007")
    press(app, "Use this name")
    assert samples(app)[["patient", "day"]].to_numpy().tolist() == [["007", 18]]


def test_an_answer_holds_for_its_file_alone_and_can_be_withdrawn(app):
    upload(app, {"1.csv": EXPORT.format(1).encode(), "p.csv": TRANSPLANT})
    press(app, "Use the run dates")
    upload(app, {"2.csv": EXPORT.format(2).encode()})
    assert "S2" in app.warning[0].value and "S1" not in app.warning[0].value
    press(app, "Leave these samples out")
    assert samples(app)["day"].tolist() == [1]
    assert "Samples without a day\\: the run dates are used" in [text.value for text in app.markdown]
    open_tab(app, "Draw dates")
    assert app.dataframe[0].value["Sample"].tolist() == ["S1", "S2"]
    open_tab(app, "Files")
    press(app, "Withdraw")
    assert "S1" in app.warning[0].value and "S2" not in app.warning[0].value


def test_one_answer_for_all_exports_that_wait(app):
    upload(app, {f"{n}.csv": EXPORT.format(n).encode() for n in (1, 2, 3)} | {"p.csv": TRANSPLANT})
    app.checkbox[0].check()
    press(app, "Use the run dates")
    assert samples(app)["day"].tolist() == [1, 2, 3]


@pytest.mark.parametrize("matter", [name for name, matter in data.MATTERS.items() if matter.choices])
@pytest.mark.parametrize("with_cells", [False, True])
def test_every_matter_can_be_answered(app, monkeypatch, matter, with_cells):
    read, choices = data.read, {data.MATTERS[matter].choices[0]: "This way"}

    def asking(sources, options):
        if options.answer(matter, "b.csv"):
            return read(sources, options)
        if with_cells:
            raise data.UnreadableCells("is odd", [data.Cell("b.csv", "", 2, 1, "P")], matter, choices)
        raise data.Question("Which way?", matter, choices, "b.csv")

    monkeypatch.setattr(data, "read", asking)
    upload(app, {"a.csv": GOOD, "b.csv": GOOD})
    press(app, "This way")
    assert app.session_state["workspace"].options.answers == (("b.csv", matter, *choices),)


def test_an_encoding_is_picked_when_asked_and_afterwards(app, monkeypatch):
    read = data.read

    def asking(sources, options):
        if not options.answer("encoding", "a.csv"):
            raise data.Question("Which encoding?", "encoding", file="a.csv")
        return read(sources, options)

    monkeypatch.setattr(data, "read", asking)
    upload(app, {"a.csv": GOOD})
    for name in ("cp1250", "cp1251"):
        next(box for box in app.selectbox if box.label == "Encoding").set_value(name).run()
        assert app.session_state["workspace"].options.answers == (("a.csv", "encoding", name),)


def test_questions_are_answered_one_after_another(app):
    upload(app, {"a.csv": b"Date;MFI\n02/01/2024;7O00\n"})
    press(app, "2 January 2024")
    app.text_input[0].set_value("7000")
    press(app, "Correct and read again")
    app.date_input[0].set_value(date(2024, 1, 1))
    press(app, "Use these dates")
    assert samples(app)[["day", "mfi"]].to_numpy().tolist() == [[1, 7000]]
    upload(app, {"a.csv": b"Day;MFI\n1;9\n"})  # the old file's edit must not touch its successor
    assert samples(app)["mfi"].tolist() == [9]


def test_a_bad_file_loses_nothing_and_does_not_block_the_next(app):
    upload(app, {"good.csv": GOOD})
    upload(app, {"bad.xlsx": b"PK\x03\x04"})
    assert "damaged" in app.error[0].value and samples(app)["patient"].tolist() == ["P"]
    app.text_area[0].set_value("patient\tday\tA2\nQ\t1\t7\n")
    press(app, "Read these cells")
    assert not app.error and samples(app)["patient"].tolist() == ["P", "Q"]


@pytest.mark.parametrize(
    ("good", "bad"), [("run", "run 2.csv"), ("run.csv", "run.csv, again"), ("run, 2.csv", "run")]
)
def test_the_file_to_leave_out_is_the_faulty_one_however_alike_the_names(app, good, bad):
    upload(app, {good: GOOD, bad: b"patient,day,mfi\nQ,1,7O0\nQ,2,8O0\n"})
    assert "7O0" in app.warning[0].value and "8O0" not in app.warning[0].value
    assert [field.value for field in app.text_input[:2]] == ["7O0", "8O0"]
    press(app, f"Leave out {bad}")
    assert [source.name for source in app.session_state["workspace"].sources] == [good]


def test_no_file_is_offered_for_leaving_out_when_none_is_to_blame(app, monkeypatch):
    monkeypatch.setitem(data.LIMITS, "bytes", len(GOOD) + 1)
    upload(app, {"The files": GOOD, "b.csv": GOOD})
    assert "too large" in app.error[0].value
    assert not [button for button in app.button if "Leave out" in button.label]


def test_side_tables_can_follow_and_beads_can_be_picked(app):
    upload(app, {"e.csv": b"Sample ID,Allele,Raw Value\nS1,A*02:01,5\nS1,B*07:02,6\n"})
    upload(app, {"d.csv": b"Sample ID,Patient,Day\nS1,P,3\n"})
    app.session_state["data-tab"] = "Beads"
    app.run().multiselect[0].set_value(["B*07:02"])
    app.session_state["data-tab"] = "Beads"
    press(app, "Use these beads")
    assert samples(app)["antibody"].tolist() == ["B*07:02"]


def test_a_saved_analysis_opens_but_not_over_unsaved_work(app):
    saved = {"saved.json": save(Work((data.Source("a.csv", GOOD),)), View(("P", "DSA")))}
    upload(app, saved)
    upload(app, {"b.csv": GOOD.replace(b"P,", b"Q,")})
    upload(app, saved)
    assert "unsaved work" in app.error[0].value
    assert samples(app)["patient"].tolist() == ["P", "Q"]


def test_a_donor_type_that_matches_nothing_is_no_dead_end(app):
    upload(app, {"e.csv": b"Patient,Day,Allele,Raw Value,Donor type\nP,1,A*02:01,5,B8\n"})
    press(app, "Read all beads")
    assert samples(app)["antibody"].tolist() == ["A*02:01"]

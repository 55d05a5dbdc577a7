"""The upload, its questions and the Data page, without a browser."""

import re
from datetime import date

import pytest
from streamlit.testing.v1 import AppTest

from dsafit import data
from dsafit.components.workspace import View, Work
from dsafit.components.workspace.saved_file import save
from tests.support.files import assert_as_expected, example_files

GOOD = b"patient,day,mfi\nP,1,5\n"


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


def test_every_example_folder(app, example_inputs):
    for folder in sorted(path for path in example_inputs.iterdir() if path.is_dir()):
        upload_folder(app, folder)
        if (pattern := folder / "expected-error.txt").exists():
            message = [*app.warning, *app.error][0].value
            assert re.search(pattern.read_text().strip(), message, re.IGNORECASE), folder
            press(app, "Cancel")
            continue
        assert_as_expected(samples(app).to_dict("records"), folder)
        for tab in [tab.label for tab in app.tabs]:
            app.session_state["data-tab"] = tab
            assert not app.run().exception, (folder, tab)
        press(app, "Clear and show the demo")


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

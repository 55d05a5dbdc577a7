"""Analyses saved when their files were read with fewer questions, or under other names."""

import base64
import gzip

from dsafit.components.plotting.plot import ZoomBox
from tests.components.workspace.test_saved_file import SERIES, changed, opened
from tests.support.files import as_xlsx


def saved(files, series=(), **reading):
    packed = [
        {"name": name, "gzip_base64": base64.b64encode(gzip.compress(content)).decode()}
        for name, content in files.items()
    ]
    choices = [SERIES | {"left_out": [], "first_day": None, "last_day": None} | each for each in series]
    return opened(changed(files=packed, reading=reading, series=choices, cutoff=1000, saturation=10000))


def test_what_is_now_a_question_is_answered_as_it_was_read_then():
    table = b"patient,Tx date,date,A2\nP1,2024-03-01,2024-03-04,9000\np1,2024-03-01,2099-03-04,4000\n"
    workspace = saved({"a.csv": table, "b.csv": b"day,B7\n1,500\n", "c.csv": b"day,B7\n2,600\n"})
    assert list(workspace.dataset.antibodies) == ["P1", "p1", "b", "c"]


def test_its_one_answer_about_undated_samples_holds_for_its_own_files():
    table = b"patient,antibody,day,mfi\nP,A2,1,9000\nP,A2,,4000\n"
    options = saved({"a.csv": table}, undated="skip").options
    assert (options.answer("undated", "a.csv"), options.answer("undated", "b.csv")) == ("skip", "")


def test_a_donor_type_drops_none_of_its_plain_series():
    table = b"patient,day,A2,B7\nP,1,9000,4000\n"
    assert saved({"a.csv": table}, typed_patients=[["P", "", "A2", ""]]).dataset.antibodies["P"] == [
        "A2",
        "B7",
    ]


def test_choices_and_typed_rows_follow_a_patient_whose_name_is_now_read_as_it_shows():
    def padded(book):
        book.worksheets()[0].write_number(1, 0, 7, book.add_format({"num_format": "000"}))

    book = as_xlsx({"DSA": [["patient", "date", "A2"], [7, "2024-03-04", 9000]]}, padded)
    choices = {"patient": "7", "antibody": "A2"}
    workspace = saved({"a.xlsx": book}, [choices], typed_patients=[["7", "2024-03-01", "", ""]])
    assert workspace.work.boxes == {("007", "A2"): (ZoomBox(25, 40, 1000, 2500),)}
    assert workspace.series(("007", "A2")).days.tolist() == [3]


def test_samples_stay_left_out_and_inside_the_window_when_dilutions_and_times_come_apart():
    rows = b"P,A2,3,9000,1,8:00\nP,A2,3,4000,1,14:00\nP,A2,3,90,10,8:00\n"
    table = b"patient,antibody,day,mfi,dilution,time\n" + rows
    choices = {"patient": "P", "antibody": "A2", "left_out": [[3, 4000], [3, 90]], "last_day": 3}
    settings = saved({"a.csv": table}, [choices]).work.settings
    assert (settings["P", "A2"].left_out, settings["P", "A2"].last_day) == ({"day 3 14:00"}, 3.25)
    assert settings["P", "A2 1:10"].left_out == {"day 3 08:00"}


def test_what_is_not_mfi_keeps_its_choices_and_loses_the_usual_cut_off():
    columns = [{"roles": [["gfr", "mfi"]], "headings": []}]
    workspace = saved(
        {"a.csv": b"patient,day,gfr\nP,1,40\n"}, [{"patient": "P", "antibody": "DSA"}], columns=columns
    )
    assert list(workspace.work.boxes) == [("P", "gfr")] and not workspace.levels.has_cutoff

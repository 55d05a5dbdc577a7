"""Choices stay with their samples when the files are read anew."""

from dataclasses import replace

import pytest

from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.workspace import Workspace
from dsafit.data import Cell, InputError, ReadOptions, Source

KEY = ("P", "A2")
ROWS = [
    "2024-03-11,9000,9300",
    "2024-03-14,6000,6300",
    "2024-03-18,19000,19300",
    "2024-03-25,2000,2300",
    "2024-03-25,2100,2400",
    "2024-04-08,1000,1300",
    "2024-04-08,1000,1300",
]


def source(rows, name="dsa.csv"):
    lines = ["patient,antibody,date,corrected mfi,raw mfi", *(f"P,A2,{row}" for row in rows)]
    return Source(name, "\n".join(lines).encode())


def transplant(date):
    return ReadOptions(typed_patients=(("P", date, "", ""),))


@pytest.fixture
def workspace():
    loaded = Workspace()
    loaded.load([source(ROWS)], transplant("2024-03-01"))
    series = loaded.series(KEY)
    loaded.change_settings(KEY, left_out=frozenset(series.ids[[2, 3, 6]]))
    return loaded


def fitted(workspace):
    return workspace.analysis(KEY).samples.values.tolist()


def test_one_of_two_equal_replicates_can_be_left_out(workspace):
    assert fitted(workspace) == [9000, 6000, 2100, 1000]


def test_a_new_transplant_date_moves_the_window_and_boxes_with_the_samples(workspace):
    workspace.change_settings(KEY, first_day=13.0, last_day=24.0)
    workspace.set_boxes(KEY, [ZoomBox(12, 25, 0, 7000)])
    workspace.load(workspace.sources, transplant("2024-03-02"))
    assert fitted(workspace) == [6000, 2100]
    assert workspace.analysis(KEY).outline.peak.value == 9000
    assert workspace.work.boxes[KEY] == (ZoomBox(11, 24, 0, 7000),)


def test_a_corrected_value_stays_left_out(workspace):
    edits = (Cell("dsa.csv", "", 4, 4, "18000"), Cell("dsa.csv", "", 5, 4, "2500"))
    workspace.load(workspace.sources, replace(workspace.options, edits=edits))
    assert fitted(workspace) == [9000, 6000, 2100, 1000]


def test_raw_values_stay_left_out(workspace):
    workspace.load(workspace.sources, replace(workspace.options, values="raw"))
    assert fitted(workspace) == [9300, 6300, 2400, 1300]


def test_a_newer_copy_keeps_the_choices_even_if_sorted_anew_and_renamed(workspace):
    workspace.load([source(["2024-05-01,900,1200", *ROWS[::-1]], "dsa May.csv")], workspace.options)
    assert fitted(workspace) == [9000, 6000, 2100, 1000, 900]


def test_a_sample_that_goes_and_comes_back_is_still_left_out(workspace):
    options = workspace.options
    workspace.load(workspace.sources, replace(options, edits=(Cell("dsa.csv", "", 4, 3, "2024-03-19"),)))
    workspace.load(workspace.sources, options)
    assert fitted(workspace) == [9000, 6000, 2100, 1000]


def test_a_sample_knows_its_row(workspace):
    rows = workspace.dataset.rows(*KEY).set_index("id")
    assert rows.loc["2024-03-25 #2", ["table", "row", "mfi"]].tolist() == ["dsa.csv", 6, 2100]


def test_neg_is_below_the_one_cut_off():
    workspace = Workspace()
    workspace.load([Source("P.csv", b"day,A2\n1,3000\n9,neg\n20,<500\n")], ReadOptions())
    workspace.set_cutoff(1500.0)
    assert workspace.series(KEY).values.tolist() == [3000, 1500, 500]
    with pytest.raises(InputError, match="not negative"):
        workspace.set_cutoff(-1.0)
    assert workspace.levels.cutoff == 1500

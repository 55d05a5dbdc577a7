import base64
import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

from dsafit import data
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.workspace import Work, Workspace
from dsafit.components.workspace.saved_file import reopen_in, save
from dsafit.models import Settings

FORMAT_1 = (
    Path(__file__).parent / "format-1.json"
).read_bytes()  # kept as it was written: never make it anew
KEY = ("SYNTHETIC-1", "A2")


def opened(content):
    workspace = Workspace()
    reopen_in(workspace, content)
    return workspace


def test_format_1_opens_whole():
    workspace = opened(FORMAT_1)
    series, work, view = workspace.series(KEY), workspace.work, workspace.view
    assert series.days.tolist() == [-1, 3, 10, 31, 34, 38, 69, 101]  # by the date order and typed transplant
    assert series.values.tolist() == [4100, 1800, 9000.5, 1900, 1500, 7777, 930, 500]  # mapped, with one edit
    assert series.limits.tolist() == [0] * 7 + [-1]
    assert work.settings == {KEY: Settings("peak", "proportional", 10, 69, frozenset({"2024-04-09"}))}
    assert work.boxes == {KEY: (ZoomBox(25, 40, 1000, 2500),)}
    assert (work.options.cutoff, work.saturation) == (1500, 8000)
    assert (view.series, view.model, view.log_axis, view.by_date) == (KEY, "M1", True, True)
    assert workspace.record(KEY[0]).events == (data.Event(9, "biopsy", "Biopsy"),)
    assert workspace.dataset.patients.loc[KEY[0], "group"] == "AMR"


@pytest.mark.parametrize("start", [lambda: opened(FORMAT_1), Workspace])
def test_saving_and_reopening_changes_nothing(start):
    workspace = start()
    workspace.set_boxes(workspace.view.series, [])  # no boxes is a choice, unlike those proposed
    workspace.change_view(known_until=34.0, day_of_interest=90, typical=(workspace.view.series,))
    again = opened(save(workspace.work, workspace.view))
    assert (again.work, again.view) == (workspace.work, workspace.view)


def test_work_is_unsaved_from_a_change_until_it_is_saved():
    workspace = Workspace()
    workspace.change_view(log_axis=True)
    assert not workspace.unsaved
    workspace.set_cutoff(2000.0)
    assert workspace.unsaved
    workspace.mark_saved()
    assert not workspace.unsaved
    workspace.open(opened(FORMAT_1).work)
    assert workspace.unsaved
    workspace.open(Work())
    assert not workspace.unsaved


def changed(**keys):
    return json.dumps(json.loads(FORMAT_1) | keys).encode()


SERIES, READING = json.loads(FORMAT_1)["series"][0], json.loads(FORMAT_1)["reading"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (FORMAT_1[:-40], "incomplete"),
        (b"\xff\x00\x01", "not valid JSON"),
        (b'{"series": []}', "not an analysis saved by dsafit"),
        (changed(format=3), "newer dsafit"),
        (changed(cutoff="high"), "damaged"),
        (changed(cutoff=float("nan")), "damaged"),
        (changed(files=[{"name": "a.csv", "gzip_base64": "AAAA"}]), "damaged"),
        (changed(series=[SERIES | {"noise": "loud"}]), "damaged"),
        (changed(series=[SERIES | {"zoom_boxes": [[5, 5, 1, 2]]}]), "damaged"),
        (changed(view={"series": KEY, "model": "M9"}), "damaged"),
        (changed(view={"series": KEY, "known_until": "soon"}), "damaged"),
        (changed(view={"series": KEY, "typical": [1]}), "damaged"),
        (changed(format="1"), "damaged"),
        (changed(reading=READING | {"typed_events": 5}), "damaged"),
        (changed(reading=READING | {"cutoff": -1}), "damaged"),
        (changed(reading=READING | {"edits": [{"row": 1}]}), "damaged"),
        (changed(reading=READING | {"combine": "sum"}), "damaged"),
        (changed(reading=READING | {"date_order": [["", "sideways", 3]]}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_reason(content, reason):
    with pytest.raises(data.InputError, match=reason):
        opened(content)


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setitem(data.LIMITS, "bytes", 1000)
    packed = base64.b64encode(gzip.compress(bytes(600))).decode()
    with pytest.raises(data.InputError, match="over 1,000 bytes"):
        opened(changed(files=[{"name": name, "gzip_base64": packed} for name in "ab"]))


def format_1_of(rows, **keys):
    packed = base64.b64encode(gzip.compress(f"patient,antibody,day,mfi\n{rows}".encode())).decode()
    files = [{"name": "a.csv", "gzip_base64": packed}]
    return changed(**{"files": files, "reading": {}, "series": [], "cutoff": 1000} | keys)


def test_format_1_names_its_typical_fits_by_place_and_they_become_series():
    view = {"series": ["P", "A2"], "typical": "2 0 9"}
    workspace = opened(format_1_of("P,A2,1,5\nP,B7,1,5\nQ,A2,1,5", view=view))
    assert workspace.view.typical == (("Q", "A2"), ("P", "A2"))


@pytest.mark.parametrize(
    ("sidebar", "neg", "cutoff"), [(1500, 1000, 1500), (1000, 500, 500), (1500, 500, 1500), (-5, 1000, 1000)]
)
def test_format_1s_two_cut_offs_become_one_and_a_neg_stays_left_out(sidebar, neg, cutoff):
    series = [SERIES | {"left_out": [[9, neg]]}]
    rows = "SYNTHETIC-1,A2,1,4000\nSYNTHETIC-1,A2,9,neg"
    workspace = opened(format_1_of(rows, cutoff=sidebar, reading={"cutoff": neg}, series=series))
    assert workspace.levels.cutoff == cutoff and workspace.series(KEY).values.tolist() == [4000, cutoff]
    assert workspace.settings(KEY).left_out == {"day 9"} and not workspace.unsaved


def test_format_2_opens_whole():
    workspace = opened((Path(__file__).parent / "format-2.json").read_bytes())  # kept as it was written too
    earlier = opened(FORMAT_1)
    assert workspace.work == earlier.work
    assert workspace.view == replace(earlier.view, typical=(KEY,))

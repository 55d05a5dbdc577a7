import gc
import weakref

import pytest

from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.memo import Memo
from dsafit.data import InputError, ReadOptions, Source
from dsafit.models import Settings

KEY = ("007", "A2")
BOX = ZoomBox(1, 3, 100, 900)


def source(*values, patient="007"):
    rows = "".join(f"{patient},A2,{day},{value}\n" for day, value in enumerate(values))
    return Source("dsa.csv", f"patient,antibody,day,mfi\n{rows}".encode())


@pytest.fixture
def workspace():
    loaded = Workspace()
    loaded.load([source(9000, 5000, 3100, 1900, 1500)], ReadOptions())
    return loaded


def test_a_bad_file_loses_nothing(workspace):
    workspace.set_boxes(KEY, [BOX])
    before = workspace.work, workspace.view, workspace.dataset
    with pytest.raises(InputError):
        workspace.load([Source("empty.csv", b"")], ReadOptions())
    assert (workspace.work, workspace.view, workspace.dataset) == before


def test_results_outlive_a_corrected_file_but_not_clearing(workspace):
    class Run:
        pass

    results = [weakref.ref(each) for each in (workspace.kept(Run), workspace.analysis(KEY))]
    workspace.load([source(9000, 5000, 3100, 1900, 1400)], ReadOptions())
    assert workspace.kept(Run) is results[0]()
    workspace.show_demo()
    gc.collect()
    assert [result() for result in results] == [None, None]


def test_an_analysis_is_made_once_for_each_set_of_samples_and_settings(workspace):
    first = workspace.analysis(KEY)
    workspace.change_settings(KEY, left_out=frozenset({"day 4"}))
    assert len(workspace.analysis(KEY).samples) == 4
    workspace.change_settings(KEY, left_out=frozenset())
    assert workspace.analysis(KEY) is first
    assert workspace.work.settings == {}
    assert workspace.analysis(KEY, until=3).series.days.tolist() == [0, 1, 2, 3]

    workspace.load([source(9000, 5000, 3101, 1900, 1500)], ReadOptions())
    assert workspace.analysis(KEY).samples.values[2] == 3101


def test_choices_survive_an_added_file_but_do_not_pass_to_a_namesake_in_another(workspace):
    workspace.set_boxes(KEY, [BOX])
    workspace.change_settings(KEY, first_day=1.0)
    workspace.load([*workspace.sources, source(5, 4, patient="001")], ReadOptions())
    assert (workspace.view.series, workspace.work.boxes) == (KEY, {KEY: (BOX,)})

    workspace.load([source(7, 6, 5)], ReadOptions())
    assert (workspace.settings(KEY), workspace.work.boxes) == (Settings(), {})


def test_the_forecasts_days_do_not_follow_the_user_to_another_series():
    workspace = Workspace()
    workspace.change_view(known_until=20.0, log_axis=True)
    workspace.change_view(series=list(workspace.dataset.series)[1])
    assert (workspace.view.known_until, workspace.view.log_axis) == (None, True)


def test_the_memo_forgets_what_was_used_longest_ago():
    memo, computed = Memo(2), []
    for key in "abacab":
        memo.get(key, lambda key=key: computed.append(key))
    assert computed == list("abcb")

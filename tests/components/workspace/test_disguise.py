import pytest

from dsafit import data
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.workspace import Workspace
from dsafit.components.workspace.anonymous import anonymous
from dsafit.components.workspace.saved_file import reopen_in, save
from tests.support.clinic import FILES, identifiers_in

OWN = ("Okafor-7731", "A2")


@pytest.fixture
def workspace():
    workspace = Workspace()
    workspace.load([data.Source(*file) for file in FILES.items()], data.ReadOptions())
    workspace.change_view(series=OWN)
    workspace.change_settings(OWN, noise="constant", left_out=frozenset({"day 17", "2023-01-01"}))
    workspace.change_view(typical=(OWN,))
    return workspace


def everything(dataset):
    tables = (dataset.samples, dataset.patients, dataset.events, dataset.beads, dataset.conflicts)
    return "".join(table.to_csv() for table in tables) + repr(
        (dataset.reports, dataset.warnings, dataset.unit)
    )


def test_nothing_identifying_is_left_and_no_number_changes(workspace):
    own = workspace.dataset
    assert len(identifiers_in(everything(own))) >= 7
    workspace.hide_identifiers(True)
    assert (
        identifiers_in(everything(workspace.dataset) + repr((workspace.view, workspace.work.settings))) == []
    )
    assert workspace.dataset.samples[["day", "mfi", "limit"]].equals(own.samples[["day", "mfi", "limit"]])
    record = workspace.record(workspace.view.series[0])
    assert [event.kind for event in record.events] == ["biopsy", "other"]
    assert [change.day for change in record.assay_changes] == [35]


def test_choices_follow_the_series_there_and_back(workspace):
    workspace.mark_saved()
    workspace.hide_identifiers(True)
    alias = workspace.view.series
    assert workspace.settings(alias).noise == "constant" and not workspace.unsaved
    workspace.set_boxes(alias, [ZoomBox(1, 2, 3, 4)])
    assert workspace.unsaved and workspace.settings(alias).left_out == {"day 17"}
    workspace.hide_identifiers(False)
    assert workspace.view.series == OWN and workspace.work.boxes == {OWN: (ZoomBox(1, 2, 3, 4),)}


@pytest.mark.parametrize("demo", [False, True])
def test_the_copy_saved_while_hidden_names_nobody_and_opens_as_shown(workspace, demo):
    if demo:
        workspace.show_demo()
    workspace.hide_identifiers(True)
    content = save(*anonymous(workspace.work, workspace.view, workspace.dataset))
    other = Workspace()
    reopen_in(other, content)
    assert identifiers_in(repr((other.work, other.view)) + other.sources[0].content.decode()) == []
    assert other.dataset.synthetic == demo and other.view == workspace.view
    assert other.work.settings == workspace.work.settings
    for key in workspace.dataset.series:
        assert other.series(key).values.tolist() == workspace.series(key).values.tolist()
        assert other.record(key[0]).events == workspace.record(key[0]).events
        assert other.record(key[0]).assay_changes == workspace.record(key[0]).assay_changes


def test_a_unit_of_the_users_own_is_hidden_and_survives_the_copy():
    workspace = Workspace()
    options = data.ReadOptions(columns=(data.ColumnMap((("Okafor", "mfi"),)),))
    workspace.load([data.Source("a.csv", b"day,Okafor\n1,1.125\n2,2.375\n")], options)
    workspace.hide_identifiers(True)
    workspace.open(*anonymous(workspace.work, workspace.view, workspace.dataset))
    assert (workspace.dataset.unit, workspace.dataset.samples["mfi"].tolist()) == ("units", [1.125, 2.375])


def test_a_sample_known_by_its_date_stays_left_out_and_its_date_is_hidden():
    workspace, rows = Workspace(), b"patient,date,mfi\nP,2023-11-20,900\nP,2023-11-27,700\nP,2023-11-27,neg\n"
    options = data.ReadOptions(typed_patients=(("P", "2023-11-14", "", ""),))
    workspace.load([data.Source("a.csv", rows)], options)
    workspace.change_settings(("P", "DSA"), left_out=frozenset({"2023-11-27 #2"}))
    workspace.hide_identifiers(True)
    workspace.set_cutoff(500.0)
    assert identifiers_in(everything(workspace.dataset) + repr(workspace.work.settings)) == []
    assert workspace.analysis(workspace.view.series).samples.values.tolist() == [900, 700]
    workspace.hide_identifiers(False)
    assert workspace.settings(("P", "DSA")).left_out == {"2023-11-27 #2"}
    assert workspace.series(("P", "DSA")).values.tolist() == [900, 500, 700]

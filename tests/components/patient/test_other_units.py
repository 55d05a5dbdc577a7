"""A cut-off, a saturation band and sums belong to MFI."""

from dsafit import data, models
from dsafit.components.patient.summary import summary
from dsafit.components.patient.timeline import timeline_plot, trend_picture
from dsafit.components.report import Chapter, report_pdf
from dsafit.components.workspace import Workspace

TITRES = b"patient,day,Anti-A IgG\nP,0,1:256\nP,7,1:128\nP,14,1:32\nP,30,1:16\n"
DILUTED = b"patient,day,DQ7,DQ7 1:16\nP,0,21000,9000\nP,7,20000,4000\n"


def loaded(content, workspace=None):
    workspace = workspace or Workspace()
    workspace.load([data.Source("a.csv", content)], workspace.options)
    return workspace


def names(record, **options):
    return {layer.name for layer in timeline_plot(record, **options).main.layers} - {""}


def test_titres_are_described_with_no_cut_off_and_no_sum():
    record = loaded(TITRES).record("P")
    words = " ".join(summary(record, {}))
    assert "fell from 256" in words and "cut-off" not in words
    assert names(record) == {"Anti-A IgG"} and not record.totals and "inf" not in trend_picture(record)
    outlooks = {each.name: models.outlook_of(each.series, each.settings) for each in record.antibodies}
    assert report_pdf(Chapter(record, outlooks, {})).startswith(b"%PDF")


def test_a_cut_off_holds_only_for_the_unit_that_it_was_set_in():
    workspace = Workspace()
    workspace.set_cutoff(1500.0)
    assert loaded(DILUTED, workspace).levels.cutoff == 1500
    assert not loaded(TITRES, workspace).levels.has_cutoff
    workspace.set_cutoff(32.0)
    assert "below the cut-off of 32" in " ".join(summary(workspace.record("P"), {}))
    assert loaded(DILUTED, workspace).levels.cutoff == 1000


def test_a_dilution_is_in_no_sum_and_is_no_assay_change():
    record = loaded(DILUTED).record("P")
    assert record.totals["II"].sum.values.tolist() == [21000, 20000] and not record.assay_changes
    assert names(record, dilutions=True) - names(record) == {"DQ7 1:16"}


def test_a_dilution_keeps_its_choices_while_identifiers_are_hidden():
    workspace = loaded(DILUTED)
    workspace.change_view(series=("P", "DQ7 1:16"))
    workspace.hide_identifiers(True)
    workspace.change_settings(workspace.view.series, start="first")
    workspace.hide_identifiers(False)
    assert list(workspace.work.settings) == [("P", "DQ7 1:16")]

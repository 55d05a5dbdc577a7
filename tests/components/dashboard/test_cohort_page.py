"""The Cohort page's logic, without a browser."""

import json
from threading import Event

import pytest
from streamlit.testing.v1 import AppTest

from dsafit import data
from dsafit.components.cohort import study
from dsafit.components.dashboard.pages.cohort import run as running
from dsafit.components.dashboard.pages.cohort.page import TABS
from dsafit.components.dashboard.pages.cohort.run import CohortRun
from dsafit.components.workspace import Workspace
from dsafit.models import Settings
from tests.support.cohorts import cohort_csv


def script():
    from dsafit.components.dashboard.pages.cohort import show_cohort

    show_cohort()


def loaded(content):
    workspace = Workspace()
    workspace.load([data.Source("dsa.csv", content)], data.ReadOptions())
    return workspace


def finished(run):
    run.advance(None)
    while run.job:
        run.job.wait()
        run.advance(None)
    return run.study(False)


def opened(workspace):
    run = workspace.kept(CohortRun)
    run.follow(workspace.dataset, workspace.work.settings)
    finished(run)
    page = AppTest.from_function(script, default_timeout=120)
    page.session_state["workspace"] = workspace
    return page


def shown(page, tab="Model order"):
    page.session_state["cohort-last-tab"] = tab
    assert not page.run().exception
    return " ".join(each.value for each in (*page.markdown, *page.info, *page.code)).replace("\\", "")


@pytest.fixture
def calls(monkeypatch):
    """Whether each summary that was asked for was a quick one. All are made quickly."""
    summarise, asked = study.summarise, []

    def counted(*item, quick):
        asked.append(quick)
        return summarise(*item, quick=True)

    monkeypatch.setattr(study, "summarise", counted)
    return asked


def test_every_tab_and_none_shows_an_identifier_once_they_are_hidden():
    workspace = loaded(cohort_csv(10, groups=("<b>Ward", "Annex")).replace(b"\n00", b"\nSMITH"))
    workspace.change_settings(("SMITH1", "A2"), first_day=12.0)
    page = opened(workspace)
    texts = {tab: shown(page, tab) for tab in TABS}
    assert "The evidence recommends order 1" in texts["Model order"]
    assert "differ in θ0, θ1, dissipation rate and time to halve" in texts["Groups"]
    assert "at the peak after the transplant in 9 and on a chosen day in 1 series" in texts["Download"]
    assert "Left out: 1 series" in texts["Series"] and "SMITH" in texts["Typical fits"]
    shown(page, "Groups")
    assert (
        json.loads(page.get("plotly_chart")[0].proto.spec)["layout"]["xaxis"]["ticktext"][0]
        == "&lt;b&gt;Ward"
    )

    workspace.hide_identifiers(True)
    for tab in TABS:
        everything = shown(page, tab) + "".join(chart.proto.spec for chart in page.get("plotly_chart"))
        everything += "".join(
            [*(each.value.to_csv() for each in page.dataframe), *(b.label for b in page.button)]
        )
        assert "order 1" in everything and "SMITH" not in everything and "Ward" not in everything


@pytest.mark.parametrize("samples", [2, 5])
def test_series_that_are_all_too_short_give_a_page_that_says_so(samples):
    page = opened(loaded(cohort_csv(2, samples=samples)))
    assert all(shown(page, tab).startswith("### No series") for tab in TABS)
    shown(page, "Series")
    assert page.dataframe[-1].value["Reason"].str.startswith("Too few samples").all()


def test_a_choice_for_every_series_is_each_series_own_setting(calls):
    workspace = loaded(cohort_csv(2))
    workspace.change_settings(("001", "A2"), noise="constant", last_day=60.0)
    page = opened(workspace)
    shown(page)
    assert page.sidebar.selectbox[1].value is None
    assert not page.sidebar.selectbox[1].set_value("proportional").run().exception
    assert {workspace.settings(key).noise for key in workspace.dataset.series} == {"proportional"}
    assert workspace.settings(("001", "A2")).last_day == 60
    study = finished(workspace.kept(CohortRun))
    assert {summary.analysis.noise for summary in study.included.values()} == {"proportional"}


def test_only_a_series_that_changed_is_fitted_again(calls):
    workspace, run = loaded(cohort_csv(5)), CohortRun()
    run.follow(workspace.dataset, {})
    first = finished(run)
    assert calls == [True] * 6 + [False] * 6
    assert finished(run) is first
    calls.clear()
    run.follow(workspace.dataset, {("001", "A2"): Settings(last_day=30)})
    assert finished(run).included["001", "A2"].analysis.window == (10, 30)
    assert calls == [True, False]


def test_a_large_cohort_waits_for_a_click_before_the_evidence(calls, monkeypatch):
    monkeypatch.setattr(running, "UNASKED", 4)
    run = CohortRun()
    run.follow(loaded(cohort_csv(5)).dataset, {})
    assert finished(run).quick
    run.resume()
    assert not finished(run).quick


def test_a_cancelled_run_keeps_its_work_and_shows_no_part_of_it(calls, monkeypatch):
    counted, reached, release = study.summarise, Event(), Event()

    def held(*item, quick):
        if calls.count(False) == 16:
            reached.set()
            release.wait(60)
        return counted(*item, quick=quick)

    monkeypatch.setattr(study, "summarise", held)
    run = CohortRun()
    run.follow(loaded(cohort_csv(20)).dataset, {})
    run.advance(None)
    job = run.job
    assert reached.wait(60)
    run.cancel()
    release.set()
    job.wait()
    run.advance(None)
    assert run.job is None and run.progress == (16, 21) and run.study(False).quick
    calls.clear()
    run.resume()
    assert not finished(run).quick
    assert calls == [False] * 5

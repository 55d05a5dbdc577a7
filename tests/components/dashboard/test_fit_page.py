"""The Fit page's logic, without a browser."""

import json
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from dsafit.components.dashboard.pages.fit.details import TABS
from dsafit.components.workspace import Workspace
from dsafit.data import ReadOptions, Source

DAYS = np.array([10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 30, 35, 42, 50, 60, 75, 90])
FALL = (900 + 8000 * np.exp(-(DAYS - 10) / 6)) * (1 + 0.04 * np.sin(DAYS**2.0))
KEY = ("007", "A2")


def open_page(values):
    rows = "".join(f"007,A2,{day},{value:.4g}\n" for day, value in zip(DAYS, values, strict=False))
    workspace = Workspace()
    workspace.load([Source("dsa.csv", f"patient,antibody,day,mfi\n{rows}".encode())], ReadOptions())
    page = AppTest.from_file(Path(__file__).parents[3] / "app.py", default_timeout=120)
    page.session_state["workspace"] = workspace
    return checked(page), workspace


def checked(page):
    page = page.run()
    assert not page.exception
    return page


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def legend(page):
    traces = json.loads(page.get("plotly_chart")[0].proto.spec)["data"]
    return [trace["name"] for trace in traces if trace["showlegend"]]


def curves(page):
    return sorted(name.split()[0].rstrip(":") for name in legend(page) if "NRMSE" in name)


def test_the_recommended_model_is_the_default_and_the_others_are_a_click_away():
    page, _ = open_page(FALL)
    assert curves(page) == ["M1"] and "95% band" in legend(page)
    assert curves(checked(labelled(page.toggle, "System noise").set_value(True))) == ["M1S"]
    checked(labelled(page.toggle, "System noise").set_value(False))
    assert curves(checked(page.segmented_control(key="model").set_value("all"))) == ["M1", "M2", "M3"]


def test_an_order_that_the_series_cannot_carry_says_so():
    page, _ = open_page(FALL[:7])
    checked(page.segmented_control(key="model").set_value("M3"))
    assert curves(page) == ["M1"]
    assert any("too few samples for order 3" in text.value for text in page.markdown)


def test_a_stray_stays_in_the_fit_until_the_user_leaves_it_out():
    page, workspace = open_page(FALL * np.where(DAYS == 26, 3, 1))
    assert "Stray?" in legend(page) and workspace.analysis(KEY).used.all()
    checked(labelled(page.button, "Leave out day 26").click())
    assert DAYS[~workspace.analysis(KEY).used].tolist() == [26]
    assert "Not fitted" in legend(page) and "Stray?" not in legend(page)
    checked(labelled(page.button, "Reset window, samples and noise").click())
    assert workspace.work.settings == {}


def test_moving_one_end_of_the_window_leaves_the_other_automatic():
    page, workspace = open_page(FALL)
    checked(labelled(page.select_slider, "Window (days)").set_range(10.0, 42.0))
    assert (workspace.settings(KEY).first_day, workspace.analysis(KEY).window) == (None, (10, 42))


def test_what_was_known_on_a_day_is_set_against_the_later_samples():
    page, _ = open_page(FALL)
    page.session_state["fit-tab"] = "Forecast"
    labelled(checked(page).select_slider, "What was known on day").set_value(26.0)
    page.session_state["fit-tab"] = "Forecast"
    checked(page)
    assert labelled(page.number_input, "Day of interest").value == 26 + 28
    assert any("of 7 later samples" in caption.value for caption in page.caption)


@pytest.mark.parametrize(
    "values",
    [FALL[:1], FALL[:4], FALL[::-1], FALL - 3000, FALL * 1e-12, FALL * 0, FALL * 0 + 1500],
    ids=["one", "four", "rising", "negative", "tiny", "zeros", "constant"],
)
def test_every_tab_shows_an_odd_series_on_a_log_axis(values):
    page, workspace = open_page(values)
    workspace.change_view(log_axis=True, model="all")
    for tab in TABS:
        page.session_state["fit-tab"] = tab
        shown = [text.value for text in checked(page).markdown] + [figure.value for figure in page.metric]
        assert not [text for text in shown if "nan" in text.split() or "inf" in text.split()]
        assert "Samples" in legend(page) or not values.any()


def test_a_rise_is_fitted_only_on_a_click_and_gets_no_level():
    page, _ = open_page(FALL[::-1])
    assert any("is rising" in each.value for each in page.markdown) and not page.metric
    checked(labelled(page.button, "Fit the rise").click())
    assert labelled(page.metric, "Settling level").value == "Not determined"


def test_moving_the_start_leaves_the_end_before_a_rebound_until_that_is_asked_for():
    page, workspace = open_page(np.where(DAYS > 60, 7000, FALL))
    checked(labelled(page.select_slider, "Window (days)").set_range(12.0, 60.0))
    assert workspace.analysis(KEY).window == (12, 60)
    checked(labelled(page.button, "Fit through the rebound").click())
    assert workspace.analysis(KEY).window == (12, 90)


def test_treatments_are_marked_and_the_window_can_start_after_them():
    page, workspace = open_page(FALL)
    exchanges = tuple(("007", str(day), "", "Plasma exchange", "") for day in (11, 13, 14, 16, 18))
    workspace.load(workspace.sources, ReadOptions(typed_events=exchanges))
    assert "Plasma exchange" in legend(checked(page))
    checked(labelled(page.button, "Start after the last treatment").click())
    assert workspace.analysis(KEY).window == (20, 90)


def test_a_negative_cut_off_is_refused():
    page, workspace = open_page(FALL)
    checked(labelled(page.number_input, "Cut-off (MFI)").set_value(-5.0))
    assert workspace.levels.cutoff == 1000 and "cannot be negative" in page.warning[0].value


def test_the_next_steps_join_the_samples_table():
    page, workspace = open_page(FALL)
    workspace.change_view(next_steps=True)
    page.session_state["fit-tab"] = "Samples"
    assert {"M1", "M3S", "NM1", "NM2", "M4"} <= set(checked(page).dataframe[0].value.columns)

"""The words shown for good and bad fits."""

import re
from functools import cache

import numpy as np
import pytest

from dsafit.components.series import equation
from dsafit.components.series.checks import checks
from dsafit.components.series.comparison import comparison_table, reason
from dsafit.components.series.forecast import forecast_figures, hindsight
from dsafit.components.series.summary import headline, key_figures
from dsafit.components.series.verdicts import DOUBTS, VERDICTS
from dsafit.data import Event
from dsafit.models import Assessment, Doubt, Model, Recommendation, Series, Settings, Verdict, analyse

DAYS = np.array([10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 30, 35, 42, 50, 60, 75, 90.0])
FALL = 900 + 8000 * np.exp(-(DAYS - 10) / 6)
JITTER = 1 + 0.04 * np.random.default_rng(1).standard_normal(DAYS.size)
COURSES = {
    "fall": FALL * JITTER,
    "early": (FALL * JITTER)[:5],
    "three": FALL[:3],
    "constant": np.full(DAYS.size, 1500.0),
    "rise": (500 + 90 * DAYS) * JITTER,
    "rebound": (FALL + 120 * np.maximum(DAYS - 45, 0)) * JITTER,
    "scatter": 3000 * (1 + 5 * (JITTER - 1)),
    "stray": FALL * JITTER * np.where(DAYS == 26, 3, 1),
}


@cache
def analysis_of(course):
    values = COURSES[course].round()
    return analyse(
        Series.of(DAYS[: values.size], values), Settings(start="first" if course == "rise" else "peak")
    )


@pytest.mark.parametrize(
    ("course", "sentence"),
    [
        ("fall", r"A2 fell from 9,023 MFI on day 10 and is settling near 9\d0 \(8\d0 to 9\d0\)\."),
        ("early", r"A2 fell from 9,023 MFI on day 10 to 5,189 on day 14\. Where it will level off .*"),
        (
            "three",
            r"A2 fell from 8,900 MFI on day 10 to 6,632 on day 12\.",
        ),
        ("scatter", r"A2 went from .* on day 90, which noise could explain\."),
        ("constant", r"A2 was 1,500 MFI on day 10, and still is on day 90\."),
        ("rise", r"A2 is rising: from 1,\d+ MFI on day 1\d to 8,\d+ on day 90\."),
        (
            "rebound",
            r"A2 fell from 9,023 MFI on day 10 to 9\d+ on day 42 and is rising again: 6,\d+ on day 90\.",
        ),
    ],
)
def test_headline(course, sentence):
    assert re.fullmatch(sentence, headline("A2", analysis_of(course)))


@pytest.mark.parametrize(("course", "why"), [("rebound", "rose again"), ("rise", "only risen")])
def test_no_model_gives_a_level_for_a_series_that_rises(course, why):
    analysis = analysis_of(course)
    for model in analysis.assessments:
        figure, row = key_figures(analysis, model)[2], equation.quantity_table(analysis, model)[0]
        assert figure.value == "Not determined" and why in figure.detail
        assert row["Estimate (95% interval)"] == f"not determined: {figure.detail}"


def test_treatments_inside_the_window_fail_a_check_that_names_them():
    events = [Event(day, "plasma exchange", "PEX") for day in (-1, 11, 13, 15, 17, 19)]
    analysis = analyse(Series.of(DAYS, COURSES["fall"], treatments=[each.day for each in events]))
    (failed,) = (check for check in checks(analysis, Model.M1, events) if not check.passed)
    assert "(plasma exchange ×5, days 11 to 19)" in failed.finding


def test_background_that_moves_is_said_to_be_below_the_cut_off():
    assert headline("A2", analysis_of("rise"), cutoff=10_000).endswith("It stayed below the cut-off.")
    assert "cut-off" not in headline("A2", analysis_of("rise"), cutoff=1000)


def test_a_computation_that_did_not_converge_fails_a_check_and_is_marked(monkeypatch):
    monkeypatch.setattr(Assessment, "is_precise", False)
    (failed,) = (check for check in checks(analysis_of("fall"), Model.M1) if not check.passed)
    assert "Pareto k" in failed.finding
    assert comparison_table(analysis_of("fall"))[0]["Log evidence"].endswith("(rough)")


def test_the_nrmse_says_how_limits_count():
    limited = analyse(Series.of(DAYS, FALL.clip(1000), np.where(FALL < 1000, "below", "")))
    assert "a limit counts only if" in key_figures(limited, Model.M1)[0].detail
    assert "limit" not in key_figures(analysis_of("fall"), Model.M1)[0].detail


def test_an_undetermined_quantity_gives_its_reason_and_no_number():
    level = key_figures(analysis_of("early"), Model.M1)[2]
    assert (level.value, level.detail) == ("Not determined", "still moving at the last sample")


@pytest.mark.parametrize(
    ("course", "failed"),
    [
        ("fall", set()),
        ("stray", {"Do the samples agree with each other?"}),
        ("early", {"Are there enough samples?", "Has it levelled off?"}),
        ("rise", {"Does the antibody fall?", "Has it levelled off?"}),
    ],
)
def test_checks_fail_for_the_right_reason_and_give_a_remedy(course, failed):
    found = [check for check in checks(analysis_of(course), Model.M1) if not check.passed]
    assert {check.question for check in found} >= failed
    assert bool(found) == bool(failed)
    assert all(check.remedy for check in found)


def test_every_verdict_and_doubt_has_words():
    assert (set(VERDICTS), set(DOUBTS)) == (set(Verdict), set(Doubt))


@pytest.mark.parametrize(
    ("recommendation", "ending"),
    [
        (
            Recommendation(Model.M1, Model.M2, ("M2", Model.M3), None),
            "the samples cannot tell it from M2 or M3.",
        ),
        (Recommendation(Model.M3, Model.M3, (), 243.0), "favour it by 240 to 1 over any simpler model."),
        (
            Recommendation(Model.M2, Model.M3, ("M3",), 1e9),
            "over any simpler model, but cannot tell it from M3.",
        ),
        (
            Recommendation(Model.M2, Model.M3, ("M1", Model.M3), 1.4),
            "the simplest that comes close to the best, M3.",
        ),
    ],
)
def test_reason(recommendation, ending):
    assert reason(recommendation).endswith(ending)


def test_the_table_has_six_models_and_marks_the_smoothed_ones():
    rows = comparison_table(analysis_of("fall"))
    assert [row["Model"] for row in rows] == ["M1", Model.M2, Model.M3, "M1S", "M2S", "M3S"]
    assert ["smoothed" in row["NRMSE"] for row in rows] == [False] * 3 + [True] * 3


def test_the_equation_has_each_theta_in_its_place():
    assert equation.latex([90.0, 0.1, 2e-7]) == (
        r"\frac{d^2x}{dt^2} + 2\times 10^{-7}\,\frac{dx}{dt} + 0.1\,x - 90 = 0"
    )
    assert equation.latex([-3.0, 0.5], system_noise=True) == r"\frac{dx}{dt} + 0.5\,x + 3 = \eta(t)"
    units = [row["Unit"] for row in equation.coefficient_table(analysis_of("fall"), Model.M2)[:3]]
    assert units == ["MFI per day²", "per day²", "per day"]


def test_a_forecast_in_words():
    known = analyse(analysis_of("fall").series.select(DAYS <= 26))
    forecast = known.forecast(28)
    crossings = [
        forecast_figures(known.samples, forecast, 54, level, "MFI")[2] for level in (5000, 1300, 100)
    ]
    assert crossings[0].value == "Already below"
    assert re.fullmatch(r"Around day 2[789]", crossings[1].value)
    assert crossings[2].value == "Not expected"
    later = Series.of([30, 35, 42, 200], [forecast.median[3], 9000, 5000, 0], ["", "", "below", ""])
    assert hindsight(forecast, later) == "Inside the 95% range: 2 of 3 later samples."

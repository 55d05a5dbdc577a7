"""Each further model is recovered from data that SciPy's solver made from its equation."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp

from dsafit.models import Model, Series, Settings, analyse, fit
from dsafit.models.nonlinear import fit_nonlinear, next_steps

DAYS = 12 + np.concatenate([np.arange(30.0), np.arange(30, 72, 2)])
LEVEL, PEAK = 2500.0, 9000.0
TRUTHS = {  # damping and stiffness, as polynomials in x − LEVEL
    Model.NM1: ((0.06, 1e-5, 4e-8), (0.16, 0, 0)),
    Model.NM2: ((0.14, 0, 0), (0.05, 1e-5, 1.2e-8)),
}


def nonlinear_curve(form, days=DAYS):
    damping, stiffness = map(np.polynomial.Polynomial, TRUTHS[form])

    def slope(_, state):
        y, speed = state
        return speed, -damping(y) * speed - stiffness(y) * y

    solution = solve_ivp(slope, days[[0, -1]], [PEAK - LEVEL, 0], t_eval=days, rtol=1e-10, atol=1e-8)
    return LEVEL + solution.y[0]


def two_waves():
    t = DAYS - DAYS[0]
    return LEVEL + 4500 * np.exp(-0.12 * t) * np.cos(0.2 * t) + 1200 * np.exp(-0.04 * t) * np.cos(0.7 * t)


def steps_for(curve, noise="constant"):
    spread = 60 if noise == "constant" else 0.02 * curve
    values = curve + spread * np.random.default_rng(1).standard_normal(DAYS.size)
    return next_steps(analyse(Series.of(DAYS, values), Settings("first", noise), quick=True))


@pytest.mark.parametrize("form", TRUTHS)
def test_exact_data_give_back_the_equation(form):
    found = fit_nonlinear(Series.of(DAYS, nonlinear_curve(form)), form)
    assert found.damping == pytest.approx(TRUTHS[form][0], rel=2e-3, abs=0)
    assert found.stiffness == pytest.approx(TRUTHS[form][1], rel=2e-3, abs=0)
    assert found.settling_level == pytest.approx(LEVEL, rel=1e-4)
    between = np.linspace(DAYS[0], DAYS[-1] + 10, 300)
    assert found.predict(between[::-1]) == pytest.approx(nonlinear_curve(form, between)[::-1], abs=1)


@pytest.mark.parametrize(("form", "noise"), [(Model.NM1, "constant"), (Model.NM2, "proportional")])
def test_a_nonlinear_model_is_preferred_on_its_own_noisy_data(form, noise):
    steps = steps_for(nonlinear_curve(form), noise)
    assert steps.preferred == form
    assert steps.fits[form].settling_level == pytest.approx(LEVEL, rel=0.03)


def test_order_four_is_preferred_on_its_own_noisy_data():
    steps = steps_for(two_waves())
    assert steps.preferred == "M4"
    assert [mode.period for mode in steps.fits["M4"].modes] == pytest.approx([31.4, 8.98], rel=0.05)


def test_extra_parameters_lower_the_error_but_do_not_win():
    t = DAYS - DAYS[0]
    steps = steps_for(LEVEL + 6000 * np.exp(-0.15 * t) * np.cos(0.25 * t))
    samples = steps.fits["M4"].samples
    assert steps.preferred == "M2"
    assert all(each.nrmse < fit(samples.days, samples.values, 2).nrmse for each in steps.fits.values())


def test_units_do_not_matter():
    values = nonlinear_curve(Model.NM2) + 60 * np.random.default_rng(2).standard_normal(DAYS.size)
    plain = fit_nonlinear(Series.of(DAYS, values), Model.NM2)
    scaled = fit_nonlinear(Series.of(24 * DAYS + 5, values / 1e6), Model.NM2)
    assert scaled.fitted * 1e6 == pytest.approx(plain.fitted, rel=1e-4)


@pytest.mark.parametrize(
    ("count", "fitted"), [(3, []), (9, []), (10, [Model.NM1, Model.NM2]), (12, [Model.NM1, Model.NM2, "M4"])]
)
def test_only_models_that_the_samples_can_pay_for_are_tried(count, fitted):
    analysis = analyse(Series.of(DAYS[:count], two_waves()[:count]), Settings("first"), quick=True)
    assert list(next_steps(analysis).fits) == fitted


def test_a_constant_series_has_no_next_step():
    analysis = analyse(Series.of(DAYS, np.full(DAYS.size, 500)), Settings("first"), quick=True)
    assert next_steps(analysis).preferred is None


@pytest.mark.parametrize("form", TRUTHS)
def test_the_curve_solves_its_equation_on_whichever_days_it_is_drawn(form):
    days = np.array([10, 11, 12, 13, 14, 16, 18, 20, 22, 24, 27, 30, 34, 38, 42, 55, 70, 80.0])
    values = (700 + 20000 * np.exp(-(days - 10) / 7)) * np.where(days == 27, 3.5, 1)  # tempts a stiff fit
    found = fit_nonlinear(Series.of(days, values), form)
    damping, stiffness = np.polynomial.Polynomial(found.damping), np.polynomial.Polynomial(found.stiffness)
    exact = solve_ivp(
        lambda _, state: (state[1], -damping(state[0]) * state[1] - stiffness(state[0]) * state[0]),
        days[[0, -1]],
        [found.initial[0] - found.settling_level, found.initial[1]],
        "LSODA",
        t_eval=days,
        rtol=1e-10,
    )
    assert found.fitted == pytest.approx(found.settling_level + exact.y[0], abs=0.003 * values.max())
    grid = np.union1d(days, np.linspace(10, 80, 333))
    assert found.predict(grid)[np.isin(grid, days)] == pytest.approx(found.fitted, rel=1e-9)

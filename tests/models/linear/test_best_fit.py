import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm
from scipy.optimize import minimize

from benchmarks.peers import brute_force
from benchmarks.simulated import simulate
from dsafit.models import Series, Verdict, fit

DAYS = np.array([0, 1, 2, 3, 4, 5, 7, 9, 11, 14, 17, 21, 25, 30, 36, 45, 60, 90], dtype=float)
FALL = 900 + 8000 * np.exp(-0.2 * DAYS)


def certified(folder, name):
    path = folder / "nist" / f"{name}.dat"
    text = path.read_text()
    parameters = [float(number) for number in re.findall(r"b\d =\s+\S+\s+\S+\s+(\S+)", text)]
    y, x = np.loadtxt(path, skiprows=60, unpack=True)
    return x, y, parameters, float(re.search(r"Residual Sum of Squares:\s+(\S+)", text)[1])


def test_mgh17_matches_its_certified_parameters(reference_data):
    x, y, parameters, rss = certified(reference_data, "MGH17")
    result = fit(x, y, 2)
    rates = np.sort(-result.roots.real)
    amplitudes = np.linalg.solve([[1, 1], -rates], result.initial - [result.settling_level, 0])
    assert [result.settling_level, *amplitudes, *rates] == pytest.approx(parameters, rel=5e-7)
    assert result.rss == pytest.approx(rss, rel=1e-9)


@pytest.mark.parametrize(
    ("name", "order"), [("Lanczos1", 3), ("Lanczos2", 3), ("Lanczos3", 3), ("Misra1a", 1), ("BoxBOD", 1)]
)
def test_certified_sums_of_squares_are_reached(reference_data, name, order):
    x, y, _, rss = certified(reference_data, name)
    assert fit(x, y, order).rss <= rss


@pytest.mark.parametrize(
    "roots",
    [[-0.2], [-0.05, -0.6], [-0.2, -0.2], [-0.1 + 0.4j, -0.1 - 0.4j], [-0.15] * 3, [-0.03, -0.2, -0.9],
     [-0.1, -0.04 + 0.3j, -0.04 - 0.3j]],
)  # fmt: skip
def test_an_exact_curve_gives_back_its_equation(roots):
    order, coefficients = len(roots), np.poly(roots).real[:0:-1]
    drift = np.vstack([np.eye(order, k=1)[:-1], -coefficients])
    departure = np.array([8000.0, -500.0, 40.0])[:order]
    result = fit(DAYS + 13, [900 + (expm(drift * day) @ departure)[0] for day in DAYS], order)
    assert result.theta == pytest.approx([900 * coefficients[0], *coefficients], rel=1e-5)
    assert result.initial == pytest.approx(departure + 900 * np.eye(order)[0], rel=1e-5)
    assert result.predict(DAYS + 13) == pytest.approx(result.fitted, rel=1e-10)


# The last two have a small second mode that a grid sees only if it hits the main decay.
@pytest.mark.parametrize(
    ("family", "seed"), [("held-out", 901), ("held-out", 902), ("tuning", 711), ("tuning", 861)]
)
def test_no_brute_force_search_does_better(family, seed):
    case = simulate(family, seed % 3 + 1, seed)
    for order in (1, 2, 3):
        oracle = brute_force(Series.of(case.days, case.values), order, points=4000, starts=8)
        assert fit(case.days, case.values, order).nrmse <= 1.005 * oracle


CLEARS = np.interp(DAYS, [0, 3, 7, 14, 21, 30, 45, 90], [9500, 9000, 7400, 5000, 2700, 900, 130, 50])


@pytest.mark.parametrize("order", [1, 2, 3])
def test_the_level_is_held_at_zero_and_the_fit_is_still_the_best(order):
    result = fit(DAYS, CLEARS, order)
    assert result.settling_level >= 0
    assert result.nrmse == pytest.approx(brute_force(result.samples, order, points=4000, starts=8), rel=0.005)
    assert result.predict(DAYS) == pytest.approx(result.fitted)


@pytest.mark.parametrize("noise", ["constant", "proportional"])
def test_a_negative_sample_frees_the_level(noise):
    assert fit(DAYS[:12], CLEARS[:12], 1, noise=noise).settling_level == 0
    assert fit(DAYS[:12], CLEARS[:12] - 5000, 1, noise=noise).settling_level < -5000


@given(st.integers(0, 999), st.integers(1, 3), st.floats(-12, 12), st.floats(-4, 4), st.floats(-100, 100))
def test_units_origin_and_row_order_do_not_matter(seed, order, value_power, time_power, shift):
    case, rows = simulate("held-out", 3, seed), np.random.default_rng(seed)
    plain, shuffle = fit(case.days, case.values, order), rows.permutation(case.days.size)
    moved = fit((case.days[shuffle] + shift) * 10**time_power, case.values[shuffle] * 10**value_power, order)
    assert moved.nrmse == pytest.approx(plain.nrmse, rel=1e-5)


@given(st.integers(0, 999))
def test_a_higher_order_never_fits_worse(seed):
    case = simulate("held-out", 1, seed)
    squares = np.array([fit(case.days, case.values, order).rss for order in (1, 2, 3, 4)])
    assert (squares[1:] <= squares[:-1] * (1 + 1e-9)).all()


def test_a_fast_wave_is_found_in_a_long_series():
    days = np.arange(2500.0)
    values = 5 * np.exp(-0.002 * days) + np.exp(-0.0005 * days) * np.cos(1.234 * days)
    result = fit(days, values + np.random.default_rng(0).normal(0, 0.2, days.size), 3)
    assert result.frequency == pytest.approx(1.234, abs=1e-3)


def test_derived_quantities_of_known_curves():
    first = fit(DAYS, FALL, 1)
    assert (first.settling_level, first.time_to_halve) == pytest.approx((900, np.log(2) / 0.2), rel=1e-5)
    assert first.verdicts == ()
    wave = fit(DAYS, 900 + 8000 * np.exp(-0.15 * DAYS) * np.cos(0.3 * DAYS), 2)
    (mode,) = wave.modes
    assert (mode.half_life, mode.period) == pytest.approx((np.log(2) / 0.15, 2 * np.pi / 0.3))
    assert (wave.dissipation_rate, wave.frequency) == pytest.approx((0.15, 0.3))
    assert wave.predict(wave.time_to_halve) == pytest.approx(4900, rel=1e-5)


def test_nrmse_divides_by_the_range_and_counts_replicates():
    result = fit(np.repeat(DAYS, 2), np.repeat(FALL, 2) + np.tile([-100, 100], DAYS.size), 1)
    assert result.nrmse == pytest.approx(100 / (np.ptp(FALL) + 200))


@pytest.mark.parametrize("value", [0.0, 700.0, -3.0])
def test_a_constant_series_is_its_own_fit(value):
    result = fit(DAYS, np.full(DAYS.size, value), 3)
    assert result.predict([0, 33.3, 200]) == pytest.approx(value, abs=1e-6)
    assert (result.nrmse, result.verdicts) == (0, ())


def test_a_limit_has_no_residual_on_its_own_side():
    limits = np.select([FALL < 1500, FALL > 7000], ["below", "above"], "")
    result = fit(DAYS, FALL.clip(1500, 7000), 1, limits=limits)
    assert result.fitted == pytest.approx(FALL, rel=1e-6)
    assert result.nrmse < 1e-7


def test_the_proportional_fit_has_the_highest_likelihood():
    values = FALL * np.random.default_rng(2).lognormal(0, 0.2, DAYS.size)
    result = fit(DAYS, values, 1, noise="proportional")

    def deviance(logs):
        level, start, rate = np.exp(logs)
        x = level + (start - level) * np.exp(-rate * DAYS)
        spread = np.hypot(x, 0.03 * values.max())
        return DAYS.size * np.log(np.mean(((values - x) / spread) ** 2)) + 2 * np.log(spread).sum()

    ours = np.log([result.settling_level, result.initial[0], result.theta[1]])
    assert deviance(ours) == pytest.approx(minimize(deviance, np.log([900, 9000, 0.2])).fun, abs=1e-4)


@pytest.mark.parametrize(
    ("values", "order", "verdict"),
    [
        (9000 * np.exp(-0.01 * DAYS), 1, Verdict.NOT_YET_SETTLED),
        (9000 + 10 * DAYS, 1, Verdict.RATE_TOO_SLOW),
        (900 + 8000 * (DAYS == 0), 1, Verdict.RATE_TOO_FAST),
        (900 + 800 * np.exp(-0.3 * DAYS) * np.cos(1.7 * DAYS), 2, Verdict.PERIOD_TOO_SHORT),
        (900 + 800 * np.exp(-0.02 * DAYS) * np.cos(0.8 * DAYS), 2, Verdict.WAVE_UNDERSAMPLED),
    ],
)
def test_verdicts(values, order, verdict):
    assert verdict in fit(DAYS, values, order).verdicts


@pytest.mark.parametrize(
    ("days", "values", "order", "message"),
    [
        ([0, 1, 2, 2], [4, 3, 2, 1], 1, "M1 needs 4 distinct days, not 3"),
        (DAYS, FALL[1:], 1, "same length"),
        (DAYS, FALL * np.nan, 1, "finite"),
        (DAYS, FALL, 0, "order must be"),
    ],
)
def test_bad_calls_say_what_is_wrong(days, values, order, message):
    with pytest.raises(ValueError, match=message):
        fit(days, values, order)

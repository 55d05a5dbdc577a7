"""Best fits of the two nonlinear models. With y = x − L for the settling level L:

NM1:  y″ + (c0 + c1 y + c2 y²) y′ + k0 y = 0      the damping is polynomial in x
NM2:  y″ + c0 y′ + (k0 + k1 y + k2 y²) y = 0      the restoring term is polynomial in x

Each has seven free numbers, as M3 has, and is M2 when its two further coefficients are zero.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy  # loads scipy.optimize only when a fit is asked for
from numpy.typing import ArrayLike

from ..catalogue import Model
from ..linear.best_fit import BestFits, Fit
from ..linear.region import FASTEST_RATE, HIGHEST_FREQUENCY, Region
from ..linear.search import NOISE_FLOOR
from ..series import Floats, Noise, Series, in_days
from .integration import integrate

LONGEST_SPAN = 5000  # in gaps, since the work grows with it
_TRIALS, _STARTS, _FINALISTS = 1500, 24, 3
_STEP = 1e-7  # of the finite differences
_MOST_DAMPING, _MOST_STIFFNESS = 2 * FASTEST_RATE, FASTEST_RATE**2 + HIGHEST_FREQUENCY**2
# A quadratic's coefficients from its values at 0, ½ and 1.
_THROUGH = np.array([[1.0, -3.0, 2.0], [0.0, 4.0, -4.0], [0.0, -1.0, 2.0]])


@dataclass(frozen=True, eq=False)
class NonlinearFit:
    """In days and the samples' own units. `initial` is x and x′ on the first day."""

    name: Model
    samples: Series
    settling_level: float
    initial: tuple[float, float]
    damping: tuple[float, ...]  # c0, c1, c2
    stiffness: tuple[float, ...]  # k0, k1, k2

    def predict(self, days: ArrayLike) -> Floats:
        """From the first day on: a nonlinear curve need not exist before it."""
        region, size = Region.of(self.samples.days), float(np.ptp(self.samples.values))
        times, positions = np.unique(region.times(in_days(days)), return_inverse=True)
        if not (np.isfinite(times) & (times >= 0)).all():
            raise ValueError("days must be finite, and none before the first sample")
        powers = size ** np.arange(3.0)
        start = (self.initial[0] - self.settling_level) / size, self.initial[1] * region.gap / size
        model = [*start, *(powers * region.gap * self.damping), *(powers * region.gap**2 * self.stiffness)]
        curve: Floats = self.settling_level + size * integrate(np.array([model]), times)[0, positions]
        return curve

    @cached_property
    def fitted(self) -> Floats:
        return self.predict(self.samples.days)

    @property
    def nrmse(self) -> float:
        return self.samples.nrmse(self.fitted)


def weighted_residuals(samples: Series, curves: Floats, noise: Noise) -> Floats:
    """Residuals, as shares of the largest value, whose least squares are the most likely under the noise."""
    residuals = samples.residuals(curves) / samples.scale
    if noise == "constant":
        return residuals
    logs = np.log(np.hypot(curves / samples.scale, NOISE_FLOOR))
    weighted: Floats = residuals * np.exp(logs.mean(axis=-1, keepdims=True) - logs)
    return weighted


def fit_nonlinear(samples: Series, form: Model, noise: Noise = "constant") -> NonlinearFit:
    """Polish M2 and the best of many seeded trials, so that it never fits worse than M2."""
    if samples.distinct_days < form.days_needed or not samples.is_informative:
        raise ValueError(f"{form} needs samples that change, on {form.days_needed} distinct days")
    problem = _Problem(samples, form, noise)
    if problem.region.span > LONGEST_SPAN:
        raise ValueError(
            f"{form} needs a window of at most {LONGEST_SPAN:,} times the early gap between samples"
        )
    trials = problem.trials()
    best_trials = trials[np.argsort(problem.squares(trials))[:_STARTS]]
    linear = problem.from_linear(BestFits.of(samples, noise, 2).fits[-1])
    rough = np.array([problem.polish(start, 20) for start in (linear, *best_trials)])
    fine = np.array(
        [problem.polish(start, 200) for start in rough[np.argsort(problem.squares(rough))[:_FINALISTS]]]
    )
    return problem.in_own_units(fine[np.argmin(problem.squares(fine))])


class _Problem:
    """The search, on the region's clock and in shares of the samples' signed range from their last value.

    A point is the level, x(0), x′(0), ln c0, ln k0, and the varying coefficient halfway up and at the top.
    Those values, unlike a polynomial's coefficients, are nearly independent and have natural bounds.
    """

    def __init__(self, samples: Series, form: Model, noise: Noise) -> None:
        self.samples, self.form, self.noise = samples, form, noise
        self.region = Region.of(samples.days)
        self.times = self.region.times(samples.days)
        self.base = float(np.median(samples.values[-3:]))
        self.size = math.copysign(np.ptp(samples.values), samples.values[0] - self.base)
        slowest, most = self.region.slowest_rate, _MOST_DAMPING if form == Model.NM1 else _MOST_STIFFNESS
        self.low = np.array([-np.inf] * 3 + [math.log(slowest), 2 * math.log(slowest), -most, -most])
        self.high = np.array([np.inf] * 3 + [math.log(_MOST_DAMPING), math.log(_MOST_STIFFNESS), most, most])
        bound_on_level = self.low if self.size > 0 else self.high
        bound_on_level[0] = (samples.lowest_possible - self.base) / self.size

    def models(self, points: Floats) -> Floats:
        models = np.zeros((len(points), 8))
        models[:, 0], models[:, 1] = points[:, 1] - points[:, 0], points[:, 2]
        models[:, [2, 5]] = np.exp(points[:, 3:5])
        first = 2 if self.form == Model.NM1 else 5
        models[:, first : first + 3] = np.column_stack([models[:, first], points[:, 5:]]) @ _THROUGH
        return models

    def residuals(self, points: Floats) -> Floats:
        curves = self.base + self.size * (points[:, :1] + integrate(self.models(points), self.times))
        return weighted_residuals(self.samples, curves, self.noise)

    def squares(self, points: Floats) -> Floats:
        return np.asarray(np.sum(self.residuals(points) ** 2, axis=1))

    def polish(self, start: Floats, evaluations: int) -> Floats:
        def residuals(point: Floats) -> Floats:
            return self.residuals(point[None]).ravel()

        def slopes(point: Floats) -> Floats:
            around = self.residuals(point + _STEP * np.eye(point.size + 1, point.size))
            return np.asarray((around[:-1] - around[-1]).T / _STEP)

        return scipy.optimize.least_squares(
            residuals,
            start.clip(self.low, self.high),
            slopes,
            bounds=(self.low, self.high),
            x_scale="jac",
            max_nfev=evaluations,
        ).x

    def trials(self) -> Floats:
        random = np.random.default_rng(0)
        pace = np.exp(random.uniform(math.log(1 / self.region.span), 0, _TRIALS))
        damping, stiffness = pace * random.lognormal(0, 1, _TRIALS), pace**2
        varying = (damping if self.form == Model.NM1 else stiffness) * random.lognormal(0, 1.2, (2, _TRIALS))
        level, start = random.normal(0, 0.02, _TRIALS), (self.samples.values[0] - self.base) / self.size
        slope = pace * random.normal(-0.3, 0.5, _TRIALS)
        points = np.column_stack(
            [level, np.full(_TRIALS, start), slope, *np.log([damping, stiffness]), *varying]
        )
        return points.clip(self.low, self.high)

    def from_linear(self, fit: Fit) -> Floats:
        gap = self.region.gap
        damping, stiffness = fit.theta[2] * gap, fit.theta[1] * gap**2
        states = np.array([fit.settling_level - self.base, fit.initial[0] - self.base, fit.initial[1] * gap])
        varying = damping if self.form == Model.NM1 else stiffness
        return np.array([*states / self.size, math.log(damping), math.log(stiffness), varying, varying])

    def in_own_units(self, point: Floats) -> NonlinearFit:
        model, gap, powers = self.models(point[None])[0], self.region.gap, self.size ** np.arange(3.0)
        level, start = (self.base + self.size * point[:2]).tolist()
        level = max(level, self.samples.lowest_possible)  # rounding can take it just past its bound
        damping, stiffness = model[2:5] / powers / gap, model[5:] / powers / gap**2
        initial = start, float(self.size * point[2] / gap)
        return NonlinearFit(
            self.form, self.samples, level, initial, tuple(damping.tolist()), tuple(stiffness.tolist())
        )

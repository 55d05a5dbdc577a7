"""What the samples say about one of the six models, in days and the samples' own units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..catalogue import Model
from ..kernels.roots import complex_roots
from ..linear.best_fit import BestFits
from ..series import Floats, Mask, Series
from ..verdicts import Doubt
from .estimates import Band, Estimate
from .leave_one_out import LeaveOneOut, leave_one_out
from .likelihood import Paths
from .posterior import Posterior
from .quantities import band_and_halving, settling_level, wave
from .weights import quantiles


@dataclass(frozen=True, eq=False)
class Assessment:
    """`fitted`, `theta` and `initial` are the best fit's for Mn, and posterior means and medians for MnS."""

    posterior: Posterior
    probability: float  # among the series' models
    fitted: Floats
    theta: Floats
    initial: Floats
    settling_level: float
    left_out: LeaveOneOut
    settling: Estimate
    theta_estimates: tuple[Estimate, ...]
    dissipation_rate: Estimate
    frequency: Estimate
    period: Estimate
    oscillation_probability: float
    noise_size: Estimate  # in the samples' units if constant, a share of x if proportional
    halving_doubt: Doubt | None = None  # the series' own, which overrules the model's

    @property
    def samples(self) -> Series:
        return self.posterior.likelihood.prior.samples

    @property
    def order(self) -> int:
        return self.posterior.likelihood.prior.order

    @property
    def system_noise(self) -> bool:
        return self.posterior.likelihood.prior.system_noise

    @property
    def name(self) -> Model:
        return Model.linear(self.order, system_noise=self.system_noise)

    @property
    def log_evidence(self) -> float:
        return self.posterior.log_evidence

    @property
    def log_evidence_error(self) -> float:
        return self.posterior.log_evidence_error

    @property
    def free_energy(self) -> float:
        return self.posterior.free_energy

    @property
    def rss(self) -> float:
        return float(np.sum(self.samples.residuals(self.fitted) ** 2))

    @property
    def nrmse(self) -> float:
        return self.samples.nrmse(self.fitted)

    @property
    def loo_nrmse(self) -> float:
        return self.samples.nrmse(self.left_out.predicted)

    @property
    def surprise(self) -> Floats:
        return self.left_out.surprise

    @property
    def strays(self) -> Mask:
        return self.left_out.strays

    @property
    def band(self) -> Band:
        return self._course[0]

    def predict(self, days: Floats) -> Floats:
        """The smoothed curve, on days inside the window."""
        return np.interp(days, self.band.days, self.band.median)

    @property
    def time_to_halve(self) -> Estimate:
        return self._course[1].overruled(self.halving_doubt)

    @cached_property
    def _course(self) -> tuple[Band, Estimate]:
        """These two need paths on a fine grid, so they are made on first use."""
        return band_and_halving(self.posterior)


def assess(fits: BestFits, posterior: Posterior, paths: Paths) -> Assessment:
    """The model taken alone, so its probability is 1."""
    prior, weights = posterior.likelihood.prior, paths.weights
    best = fits.fits[prior.order - 1]
    scale, region, coordinates = prior.samples.scale, prior.region, prior.roots(posterior.z)
    roots, coefficients = complex_roots(*coordinates), region.coefficients(*coordinates)
    theta = Estimate.of_each(np.vstack([paths.level * scale * coefficients[0], coefficients]), weights)
    settling = settling_level(prior, paths, weights)
    chance, frequency, period = wave(roots[0], region, weights)
    sigma = paths.sigma * paths.floor * scale if prior.noise == "constant" else paths.sigma

    fitted, theta_point, initial, level = best.fitted, best.theta, best.initial, best.settling_level
    if prior.system_noise:
        fitted, level = (paths.at_samples - paths.departures) @ weights * scale, settling.median
        theta_point = np.array([level * theta[1].median, *(estimate.median for estimate in theta[1:])])
        initial = region.derivatives(quantiles(paths.first_state, weights, (0.5,))[0] * scale)
    return Assessment(
        posterior=posterior,
        probability=1.0,
        fitted=fitted,
        theta=theta_point,
        initial=initial,
        settling_level=level,
        left_out=leave_one_out(posterior.likelihood, paths),
        settling=settling,
        theta_estimates=tuple(estimate.checked_for_width() for estimate in theta),
        dissipation_rate=Estimate.of(-roots.real.min(axis=0) / region.gap, weights).checked_for_width(),
        frequency=frequency,
        period=period,
        oscillation_probability=chance,
        noise_size=Estimate.of(sigma, weights),
    )

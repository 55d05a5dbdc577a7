"""What the samples say about one of the six models, in days and the samples' own units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..catalogue import Model
from ..kernels.roots import complex_roots
from ..linear.best_fit import BestFits
from ..series import Floats, Mask, Series
from ..verdicts import Doubt
from .curves import mean_curve
from .estimates import Estimate
from .leave_one_out import LeaveOneOut, leave_one_out
from .posterior import Posterior
from .quantities import settling_level, time_to_halve, wave
from .weights import quantiles


@dataclass(frozen=True, eq=False)
class Assessment:
    """`fitted`, `theta` and `initial` are the best fit's for Mn, and posterior means and medians for MnS."""

    posterior: Posterior
    other_noise: Posterior | None  # this model under the other kind of noise, if that came close
    probability: float  # among the series' models
    fitted: Floats
    theta: Floats
    initial: Floats
    settling_level: float
    settling: Estimate
    theta_estimates: tuple[Estimate, ...]
    dissipation_rate: Estimate
    frequency: Estimate
    period: Estimate
    oscillation_probability: float
    noise_size: Estimate  # in the samples' units if constant, a share of x if proportional
    halving_doubt: Doubt | None = None  # the series' own, which overrules the model's

    @property
    def posteriors(self) -> tuple[Posterior, ...]:
        return (self.posterior, self.other_noise) if self.other_noise else (self.posterior,)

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

    @cached_property
    def left_out(self) -> LeaveOneOut:
        """Made on first use, since it may call for refits."""
        return leave_one_out(self.posterior)

    @property
    def pareto_k(self) -> float:
        """The higher of the sampler's and that of the correction to the exact likelihood."""
        return self.posterior.pareto_k

    @property
    def is_precise(self) -> bool:
        """Whether the importance weights behind the evidence and the intervals can be trusted."""
        return self.posterior.is_precise

    @property
    def loo_pareto_k(self) -> Floats:
        return self.left_out.pareto_k

    @property
    def loo_is_precise(self) -> bool:
        return bool(self.left_out.reliable.all())

    def predict(self, days: Floats) -> Floats:
        """The posterior mean curve, from the first sample's day on. For MnS, `fitted` lies on it."""
        days = np.asarray(days, dtype=float)
        inside = np.maximum(days.ravel(), self.samples.days[0])
        return mean_curve(self.posterior, inside).reshape(days.shape)

    @property
    def time_to_halve(self) -> Estimate:
        return self._own_time_to_halve.overruled(self.halving_doubt)

    @cached_property
    def _own_time_to_halve(self) -> Estimate:
        """Made on first use, since it needs paths on a fine grid."""
        return _vetted(time_to_halve(self.posterior), self.posterior)


def assess(
    fits: BestFits, posterior: Posterior, other_noise: Posterior | None, probability: float
) -> Assessment:
    prior, paths, weights = posterior.likelihood.prior, posterior.paths, posterior.weights
    best = fits.fits[prior.order - 1]
    scale, region, coordinates = prior.samples.scale, prior.region, prior.roots(posterior.z)
    roots, coefficients = complex_roots(*coordinates), region.coefficients(*coordinates)
    theta = Estimate.of_each(np.vstack([paths.level * scale * coefficients[0], coefficients]), weights)
    settling = settling_level(posterior)
    dissipation_rate = Estimate.of(-roots.real.min(axis=0) / region.gap, weights).checked_for_width()
    chance, frequency, period = wave(roots[0], region, weights)
    sigma = paths.sigma * paths.floor * scale if prior.noise == "constant" else paths.sigma

    fitted, theta_point, initial, level = best.fitted, best.theta, best.initial, best.settling_level
    if prior.system_noise:
        fitted, level = mean_curve(posterior, prior.samples.days), settling.median
        theta_point = np.array([level * theta[1].median, *(estimate.median for estimate in theta[1:])])
        initial = region.derivatives(quantiles(paths.first_state, weights, (0.5,))[0] * scale)
    return Assessment(
        posterior=posterior,
        other_noise=other_noise,
        probability=probability,
        fitted=fitted,
        theta=theta_point,
        initial=initial,
        settling_level=level,
        settling=_vetted(settling, posterior),
        theta_estimates=tuple(_vetted(estimate.checked_for_width(), posterior) for estimate in theta),
        dissipation_rate=_vetted(dissipation_rate, posterior),
        frequency=_vetted(frequency, posterior),
        period=_vetted(period, posterior),
        oscillation_probability=chance,
        noise_size=_vetted(Estimate.of(sigma, weights), posterior),
    )


def _vetted(estimate: Estimate, posterior: Posterior) -> Estimate:
    return estimate.doubted(Doubt.IMPRECISE, not posterior.is_precise)

"""Adaptive importance sampling of a likelihood under a standard normal prior.

Each round fits a mixture of Student distributions to all the draws so far and draws from it, quasi-randomly.
Every draw is weighted against the blend of all rounds' mixtures, so none is wasted and no mode is forgotten.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.special import ndtri

from ..series import Floats
from .pareto import Weights, pareto_smoothed
from .weights import IMPOSSIBLE, effective_size, normalised, resample, tempered

DRAWS_PER_ROUND = 512
MOST_ROUNDS = 16
# A Student density in d dimensions with ν degrees of freedom falls as (1 + r²/ν) to the power −(ν + d)/2.
# A whole power needs only multiplications, so ν is chosen to give this one: 10 if d is 2, and 5 if d is 7.
_DENSITY_POWER = 6
_FITTED_DRAWS = 256
_FITTING_STEPS = 3
_LEAST_EFFECTIVE = 40  # effective draws; weights are tempered until a mixture has this many to stand on


class Mixture:
    """Student components, with `centres` (components, dimension) and scale matrices."""

    def __init__(self, shares: Floats, centres: Floats, scales: Floats) -> None:
        self.shares, self.centres, self.factors = shares / shares.sum(), centres, np.linalg.cholesky(scales)
        dimension = centres.shape[1]
        freedom = _degrees_of_freedom(dimension)
        whitening = np.linalg.inv(self.factors) / math.sqrt(freedom)
        self._whitening = whitening.reshape(-1, dimension)
        self._offsets = (whitening @ centres[:, :, None]).reshape(-1, 1)
        height = math.gamma(_DENSITY_POWER) / math.gamma(freedom / 2) / math.pi ** (dimension / 2)
        self._heights = self.shares * height * whitening.diagonal(axis1=1, axis2=2).prod(axis=1)

    def densities(self, z: Floats) -> Floats:
        """Each component's part of the density: (components, draws)."""
        white = self._whitening @ z
        white -= self._offsets
        white = white.reshape(self.shares.size, *z.shape)
        base = 1 / (1 + np.einsum("kdm,kdm->km", white, white))
        cube = base * base * base
        densities: Floats = self._heights[:, None] * cube * cube  # base ** _DENSITY_POWER, but faster
        return densities

    def draw(self, round_: int) -> Floats:
        standard = _student_draws(self.centres.shape[1])[round_]
        ends = np.round(np.cumsum(self.shares) * DRAWS_PER_ROUND).astype(int).tolist()
        parts = zip(self.centres[:, :, None], self.factors, [0, *ends], ends, strict=False)
        return np.hstack([centre + factor @ standard[:, first:end] for centre, factor, first, end in parts])


class ImportanceSample:
    def __init__(self, log_likelihood: Callable[[Floats], Floats], first: Mixture) -> None:
        self._log_likelihood = log_likelihood
        self._mixtures: list[Mixture] = []
        self._own_log_weights: list[Floats] = []
        self.z = np.empty((first.centres.shape[1], 0))
        self._log_joint, self._mixture_density = np.empty(0), np.empty(0)
        self._add_round(first)

    @property
    def rounds(self) -> int:
        return len(self._mixtures)

    def log_evidence(self) -> tuple[float, float]:
        """The estimate and its standard error.

        Here each round is weighted against its own mixture alone. Later mixtures were fitted to its draws, so
        the blend is too high just there, and would bias the evidence downward.
        """
        rounds = np.array(self._own_log_weights)
        highest = rounds.max()
        weights = np.exp(rounds - highest) + 1e-150
        sizes = weights.sum(axis=1) ** 2 / (weights**2).sum(axis=1)
        shares = sizes / sizes.sum()
        evidence = shares @ weights.mean(axis=1)
        error = math.sqrt(shares**2 @ weights.var(axis=1) / DRAWS_PER_ROUND) / evidence
        return float(highest + math.log(evidence)), float(error)

    @property
    def size(self) -> float:
        """The effective number of draws."""
        return effective_size(self.weights)

    def refine(self, size: float, least_rounds: int = 2) -> None:
        while self.rounds < least_rounds or (self.size < size and self.rounds < MOST_ROUNDS):
            self._add_round(fit_mixture(self.z, self.log_weights))

    def smoothed_weights(self, size: float, least_rounds: int) -> Weights:
        """Pareto-smoothed, after as many rounds as this effective size and a light enough tail call for."""
        self.refine(size, least_rounds)
        weights = pareto_smoothed(self.log_weights)
        while not weights.reliable and self.rounds < MOST_ROUNDS:
            self.refine(size, self.rounds + 1)
            weights = pareto_smoothed(self.log_weights)
        return weights

    def _add_round(self, mixture: Mixture) -> None:
        z = mixture.draw(self.rounds)
        log_joint = self._log_likelihood(z) - 0.5 * (
            np.einsum("dm,dm->m", z, z) + len(z) * math.log(2 * math.pi)
        )
        earlier = sum((other.densities(z).sum(axis=0) for other in self._mixtures), np.zeros(DRAWS_PER_ROUND))
        self._mixtures.append(mixture)
        self.z = np.hstack([self.z, z])
        self._log_joint = np.append(self._log_joint, np.where(np.isfinite(log_joint), log_joint, IMPOSSIBLE))
        latest = mixture.densities(self.z).sum(axis=0)
        self._own_log_weights.append(self._log_joint[-DRAWS_PER_ROUND:] - np.log(latest[-DRAWS_PER_ROUND:]))
        self._mixture_density = np.append(self._mixture_density, earlier) + latest
        self.log_weights: Floats = self._log_joint - np.log(self._mixture_density / self.rounds)
        self.weights = normalised(self.log_weights)


def fit_mixture(z: Floats, log_weights: Floats) -> Mixture:
    """A few steps of expectation-maximisation, from centres spread over the weight."""
    weights = tempered(log_weights, _LEAST_EFFECTIVE)
    support, points = effective_size(weights), z[:, resample(weights, _FITTED_DRAWS)]
    dimension = len(points)
    centred = points - points.mean(axis=1, keepdims=True)
    overall = centred @ centred.T / _FITTED_DRAWS + 1e-11 * np.eye(dimension)
    count = int(min(2 * dimension - 2, 1 + support / (2 * dimension)))

    white = np.linalg.inv(np.linalg.cholesky(overall)) @ points
    centres = white[:, (2 * np.arange(count) + 1) * _FITTED_DRAWS // (2 * count)]
    closeness = 2 * centres.T @ white - np.einsum("dk,dk->k", centres, centres)[:, None]
    membership = (closeness == closeness.max(axis=0)).astype(float)
    for step in range(_FITTING_STEPS):
        membership /= membership.sum(axis=0)
        sizes = membership.sum(axis=1) + 1e-9
        means = membership @ points.T / sizes[:, None]
        centred = points - means[:, :, None]
        scatter = (centred * membership[:, None, :]) @ centred.transpose(0, 2, 1)
        # A component that rests on few distinct draws borrows its shape from the whole.
        borrowed = dimension * max(_FITTED_DRAWS / support, 1) * 0.5
        scales = (scatter + 0.3 * borrowed * overall) / (sizes + borrowed)[:, None, None]
        mixture = Mixture(sizes + 0.02 * _FITTED_DRAWS, means, scales)
        if step + 1 < _FITTING_STEPS:
            membership = mixture.densities(points) + 1e-300
    return mixture


def quasi_uniform(dimension: int, count: int) -> Floats:
    """Points that fill the unit cube evenly, as does any run of them: multiples of the roots of primes."""
    steps = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19][:dimension])
    return np.asarray((0.5 + steps[:, None] * np.arange(1, count + 1)) % 1, dtype=float)


def _degrees_of_freedom(dimension: int) -> int:
    return 2 * _DENSITY_POWER - dimension


@cache
def _student_draws(dimension: int) -> Floats:
    """(rounds, dimension, draws)"""
    count, freedom = MOST_ROUNDS * DRAWS_PER_ROUND, _degrees_of_freedom(dimension)
    radii = np.sqrt(freedom / np.random.default_rng(dimension).chisquare(freedom, count))
    draws: Floats = ndtri(quasi_uniform(dimension, count)) * radii
    return np.ascontiguousarray(draws.reshape(dimension, MOST_ROUNDS, -1).swapaxes(0, 1))

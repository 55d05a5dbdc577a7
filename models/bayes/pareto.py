"""Pareto-smoothed importance sampling (Vehtari, Simpson, Gelman, Yao and Gabry).

A generalised Pareto distribution is fitted to the largest weights, which are then replaced by its quantiles.
Its shape k says how heavy their tail is: above 0.7, the draws that matter most have probably not been seen.
"""

import math
from typing import NamedTuple

import numpy as np

from ..series import Floats, Mask

HIGHEST_K = 0.7
_NEARLY_ALL = 0.9
_SHORTEST_TAIL = 5
_GRID = 30  # points of the quadrature in `fit_generalised_pareto`
_PRIOR_K, _PRIOR_DRAWS = 0.5, 10  # k is shrunk towards this value, as if by so many more draws


class Weights(NamedTuple):
    """Each row of `values` sums to 1, and has its own `pareto_k`."""

    values: Floats
    pareto_k: Floats

    @property
    def effective_size(self) -> Floats:
        size: Floats = 1 / np.einsum("...d,...d->...", self.values, self.values)
        return size

    @property
    def reliable(self) -> Mask:
        """k takes no account of scale, so it can be high among weights that hardly differ. Those pass."""
        nearly_equal = self.effective_size >= _NEARLY_ALL * self.values.shape[-1]
        reliable: Mask = (self.pareto_k <= HIGHEST_K) | nearly_equal
        return reliable


def pareto_smoothed(log_weights: Floats) -> Weights:
    """Smooth along the last axis. Too few draws to have a tail are left as they are, with an infinite k."""
    count = log_weights.shape[-1]
    weights = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True))
    length, k = math.ceil(min(count / 5, 3 * math.sqrt(count))), np.full(weights.shape[:-1], np.inf)
    if length >= _SHORTEST_TAIL:
        largest = np.argsort(weights, axis=-1)[..., -length - 1 :]
        tail = np.take_along_axis(weights, largest, axis=-1)
        threshold = tail[..., :1]
        k, scale = fit_generalised_pareto(np.maximum(tail[..., 1:] - threshold, 1e-100))
        k = (length * k + _PRIOR_DRAWS * _PRIOR_K) / (length + _PRIOR_DRAWS)
        log_survival = np.log1p(-(np.arange(length) + 0.5) / length)
        excesses = (scale / k)[..., None] * np.expm1(np.minimum(-k[..., None] * log_survival, 300))
        np.put_along_axis(weights, largest[..., 1:], np.minimum(threshold + excesses, 1), axis=-1)
    return Weights(weights / weights.sum(axis=-1, keepdims=True), k)


def fit_generalised_pareto(excesses: Floats) -> tuple[Floats, Floats]:
    """Shape k and scale σ, from positive values in rising order along the last axis.

    This is Zhang and Stephens's estimate. Given b = k/σ the best k is the mean of ln(1 + b x), so b alone is
    unknown; it is averaged over quantiles of its prior, each weighted by that profile likelihood.
    """
    count = excesses.shape[-1]
    quartile, largest = excesses[..., int(count / 4 + 0.5) - 1, None], excesses[..., -1:]
    grid = (np.sqrt(_GRID / (np.arange(_GRID) + 0.5)) - 1) / (3 * quartile) - 1 / largest
    shapes = np.log1p(grid[..., None] * excesses[..., None, :]).mean(axis=-1)
    profile = count * (np.log(grid / shapes) - shapes)
    weights = np.exp(profile - profile.max(axis=-1, keepdims=True))
    ratio = (weights * grid).sum(axis=-1) / weights.sum(axis=-1)
    k = np.log1p(ratio[..., None] * excesses).mean(axis=-1)
    return k, k / ratio

"""Working with weighted draws."""

import numpy as np

from ..series import Floats, Integers

IMPOSSIBLE = -1e100  # a log weight; far out in the tails, rounding can leave the filter with no number at all


def normalised(log_weights: Floats) -> Floats:
    """Weights that sum to 1 along the last axis."""
    weights: Floats = np.exp(log_weights - log_weights.max(axis=-1, keepdims=True))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def log_mean_exp(log_weights: Floats) -> float:
    highest = log_weights.max()
    return float(highest + np.log(np.exp(log_weights - highest).mean()))


def effective_size(weights: Floats) -> float:
    return float(weights.sum() ** 2 / (weights @ weights))


def tempered(log_weights: Floats, least_size: float) -> Floats:
    """Weights, raised to a power below 1 if that is needed to leave them this many effective draws.

    They are biased, so they serve to fit a proposal and never to estimate anything.
    """
    power, weights = 1.0, normalised(log_weights)
    while (size := effective_size(weights)) < least_size and power > 1e-9:
        power *= 0.7 if size > 4 else 0.3
        weights = normalised(power * log_weights)
    return weights


def resample(weights: Floats, count: int) -> Integers:
    """Systematic resampling: indices that follow the weights with the least added noise."""
    cumulative = np.cumsum(weights)
    chosen: Integers = np.searchsorted(cumulative, (np.arange(count) + 0.5) * (cumulative[-1] / count))
    return chosen


def quantiles(draws: Floats, weights: Floats, shares: tuple[float, ...]) -> Floats:
    """Weighted quantiles of each row of (rows, draws), as (len(shares), rows)."""
    rank = np.argsort(draws, axis=1)
    cumulative = np.cumsum(weights[rank], axis=1)
    rows = np.arange(len(draws))
    places = [(cumulative < share * cumulative[:, -1:]).sum(axis=1) for share in shares]
    return np.array([draws[rows, rank[rows, place]] for place in places])

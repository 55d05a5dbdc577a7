"""Working with weighted draws."""

import numpy as np

from ..series import Floats, Integers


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


def resample(weights: Floats, count: int) -> Integers:
    """Systematic resampling: indices that follow the weights with the least added noise."""
    cumulative = np.cumsum(weights)
    return np.searchsorted(cumulative, (np.arange(count) + 0.5) * (cumulative[-1] / count))


def quantiles(draws: Floats, weights: Floats, shares: tuple[float, ...]) -> Floats:
    """Weighted quantiles of each row of (rows, draws), as (len(shares), rows)."""
    rank = np.argsort(draws, axis=1)
    cumulative = np.cumsum(weights[rank], axis=1)
    rows = np.arange(len(draws))
    places = [(cumulative < share * cumulative[:, -1:]).sum(axis=1) for share in shares]
    return np.array([draws[rows, rank[rows, place]] for place in places])

"""Other ways to the best fit, with none of our kernels: a slow oracle and the usual rival."""

import warnings

import numpy as np
from scipy.optimize import least_squares, leastsq

from dsafit.models import Floats, Series


def _box(days: Floats) -> tuple[float, float, float]:
    gap = float(np.median(np.diff(np.unique(days))[:6]))
    return np.log(0.1 / np.ptp(days)), np.log(2 / gap), np.pi / 2 / gap


def _columns(roots: Floats, wave: bool, t: Floats) -> Floats:
    """(..., samples, order + 1), the level last, for ln(rates), or ln(rate), frequency and ln(rates)."""
    columns = np.exp(-np.exp(np.minimum(roots[..., None, :], 20)) * t[:, None])
    if wave:
        angle = roots[..., 1:2] * t
        columns[..., 0], columns[..., 1] = columns[..., 0] * np.cos(angle), columns[..., 0] * np.sin(angle)
    return np.concatenate([columns, np.ones((*columns.shape[:-1], 1))], axis=-1)


def brute_force(samples: Series, order: int, *, points: int = 20_000, starts: int = 16) -> float:
    """The lowest NRMSE from random points all over the region, with the best well-separated ones polished."""
    t, y = samples.days - samples.days[0], samples.values / samples.scale
    slow, fast, highest = _box(samples.days)
    rng, best, bounded = np.random.default_rng(0), np.inf, y.min() >= 0

    def residuals(roots: Floats, wave: bool) -> Floats:
        columns = _columns(roots, wave, t)
        amplitudes = np.linalg.lstsq(columns, y, rcond=1e-10)[0]
        if bounded and amplitudes[-1] < 0:  # solve again, with the level held at zero
            columns = columns[:, :-1]
            amplitudes = np.linalg.lstsq(columns, y, rcond=1e-10)[0]
        return y - columns @ amplitudes

    for wave in (False, True)[:order]:
        low, high = np.full(order, slow), np.full(order, fast)
        if wave:
            low[1], high[1] = 0, highest
        shares = rng.random((points // 8 ** (3 - order) // (1 if wave else 4), order))
        basis, triangle = np.linalg.qr(_columns(low + (high - low) * shares, wave, t))
        parts = y @ basis
        if bounded:  # a level that would be negative explains nothing
            parts[:, -1] *= parts[:, -1] * triangle[:, -1, -1] > 0
        shares = shares[np.argsort(-np.sum(parts**2, axis=1))]
        if not wave:
            shares.sort(axis=1)
        apart = np.where(wave & (np.arange(order) == 1), 0.03, 0.25)
        for _ in range(starts if wave else starts // 4):
            if len(shares):
                found = least_squares(
                    residuals,
                    low + (high - low) * shares[0],
                    bounds=(low, high),
                    args=(wave,),
                    max_nfev=60,
                    gtol=1e-13,
                )
                best = min(best, 2 * found.cost)
                shares = shares[(np.abs(shares - shares[0]) > apart).any(axis=1)]
    return float(np.sqrt(best / y.size) / np.ptp(y))


def minpack_multistart(samples: Series, starts: int = 32) -> float:
    """M3 alone, as it is usually done: all seven numbers of the closed form, from random starts."""
    t, y = samples.days - samples.days[0], samples.values / samples.scale
    slow, fast, highest = _box(samples.days)
    rng, best = np.random.default_rng(0), np.inf

    def residuals(p: Floats) -> Floats:
        wave = np.exp(-np.exp(p[4]) * t) * (p[2] * np.cos(p[5] * t) + p[3] * np.sin(p[5] * t))
        return p[0] + p[1] * np.exp(-np.exp(p[6]) * t) + wave - y

    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        for _ in range(starts):
            roots = rng.uniform([slow, 0, slow], [fast, highest, fast])
            found = leastsq(residuals, np.append([y[-1], y[0] - y[-1], *rng.normal(0, 0.1, 2)], roots))[0]
            if (
                slow <= min(found[4], found[6])
                and max(found[4], found[6]) <= fast
                and abs(found[5]) <= highest
                and (found[0] >= 0 or y.min() < 0)
            ):
                best = min(best, np.sum(residuals(found) ** 2))
    return float(np.sqrt(best / y.size) / np.ptp(y))

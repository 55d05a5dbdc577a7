"""The global search for the roots: score a grid over the whole region, then polish its best local minima."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .kernels.polish import polish
from .kernels.projection import Target, project
from .kernels.transitions import plan_steps
from .region import FASTEST_RATE, HIGHEST_FREQUENCY, Region
from .series import MEASURED, Floats, Integers, Noise, Series

NOISE_FLOOR = 0.03  # f of proportional noise, as a share of the largest value

_RATE_SPACING = 0.5  # in ln(rate)
_WAVE_RATE_SPACING = 0.9
_FREQUENCY_SPACING = 1.8  # in radians over the span
_MOST_FREQUENCY_SAMPLES = 60_000  # frequencies × samples: keeps the work linear in a long series
_STARTS_PER_GRID = 5
_LANES = 128


@dataclass(frozen=True, eq=False)
class Optima:
    """The local optima of one order, best first, on the region's clock and the series' scale."""

    roots: Floats  # (optima, order) coordinates
    pairs: Integers
    squares: Floats
    normal: Floats  # JᵀJ, the curvature of `squares` / 2
    coefficients: Floats  # level, x − level, x′, … of the best


class Search:
    """Finds the optima of each order in turn, since each order starts from the one below as well."""

    def __init__(self, samples: Series, noise: Noise) -> None:
        self.region = Region.of(samples.days)
        self.times = self.region.times(samples.days)
        values = samples.values / samples.scale
        floor = NOISE_FLOOR if noise == "proportional" else 0.0
        weights = _rough_weights(values) if floor else np.ones(values.size)
        self.target = Target(plan_steps(self.times), values, samples.limits.copy(), weights, floor)
        # A grid has one set of weights, so it is scored with the limits as values, and again without them.
        self._grid_targets = [self.target]
        if samples.limits.any():
            self._grid_targets.append(
                self.target._replace(first_weights=weights * (samples.limits == MEASURED))
            )
        self._grids: dict[tuple[int, int], list[tuple[Floats, Floats]]] = {}

    def optima(self, highest_order: int) -> Iterator[Optima]:
        below = None
        for order in range(1, highest_order + 1):
            starts = [start for pairs in range(order // 2 + 1) for start in self._grid_starts(order, pairs)]
            if below is not None:  # guarantees that a higher order never fits worse
                starts.append(([*below.roots[0], math.log(FASTEST_RATE)], below.pairs[0]))
            below = self._polish(order, starts)
            yield below

    def _polish(self, order: int, starts: list[tuple[list[float], int]]) -> Optima:
        trials, pairs = (np.array(column) for column in zip(*starts, strict=True))
        roots, squares, normal = polish(trials, pairs, *self.region.bounds(order, pairs), self.target)
        rank = np.argsort(squares, kind="stable")[: np.isfinite(squares).sum()]
        coefficients = project(roots[rank[0], :, None].copy(), pairs[rank[:1]], self.target, False)[1]
        return Optima(roots[rank], pairs[rank], squares[rank], normal[rank], coefficients[:, 0])

    def _grid_starts(self, order: int, pairs: int) -> Iterator[tuple[list[float], int]]:
        """The best local minima among models of this order with this many complex pairs."""
        all_complex = order == 2 * pairs
        scored_order = order if all_complex else order - 1
        axes = self._axes(order, pairs)
        if (scored_order, pairs) not in self._grids:
            self._grids[scored_order, pairs] = [
                self._score(axes[:scored_order], pairs, target, self._rates(scored_order - 2 * pairs))
                for target in self._grid_targets
            ]
        for alone, extended in self._grids[scored_order, pairs]:
            scores = (alone if all_complex else extended).reshape([axis.size for axis in axes])
            seen: list[list[float]] = []
            for index in _local_minima(scores):
                start = [float(axis[i]) for axis, i in zip(axes, index, strict=True)]
                start[2 * pairs :] = sorted(start[2 * pairs :])
                if not any(math.dist(start, other) < 0.01 for other in seen):
                    seen.append(start)
                    yield start, pairs
                if len(seen) == _STARTS_PER_GRID * (1 + pairs):
                    break

    def _score(self, axes: list[Floats], pairs: int, target: Target, rates: Floats) -> tuple[Floats, Floats]:
        """Sums of squares at each point of a grid: as it is, and with one more real root at each of `rates`."""
        grid = (
            np.array([mesh.ravel() for mesh in np.meshgrid(*axes, indexing="ij")])
            if axes
            else np.empty((0, 1))
        )
        decays = np.exp(-np.exp(rates)[:, None] * self.times) * target.first_weights
        lengths = np.einsum("ri,ri->r", decays, decays)[:, None] + 1e-300
        alone, extended = [], []
        for first in range(0, grid.shape[1], _LANES):
            roots = grid[:, first : first + _LANES].copy()
            columns = project(roots, np.full(roots.shape[1], pairs), target, True)[2]
            norms = np.einsum("kil,kil->kl", columns, columns)
            # The columns are orthogonal, so one matrix product tells what each further root would gain.
            overlaps = (decays @ columns) ** 2
            new = lengths - np.einsum("krl,kl->rl", overlaps[:-1], 1 / (norms[:-1] + 1e-20))
            gains = overlaps[-1] / np.maximum(new, 1e-12 * lengths)
            alone.append(norms[-1])
            extended.append((norms[-1] - gains).T)
        return np.concatenate(alone), np.concatenate(extended)

    def _axes(self, order: int, pairs: int) -> list[Floats]:
        wave = []
        if pairs:
            thinning = pairs**2 / 2 if pairs > 1 else 1  # two waves square the grid
            wave = [self._log_rates(_WAVE_RATE_SPACING * thinning), self._frequencies(thinning)]
        return wave * pairs + [self._rates(position) for position in range(order - 2 * pairs)]

    def _rates(self, position: int) -> Floats:
        """Each real root has its own axis, a little inside the last one's, so that no two ever coincide."""
        rates = self._log_rates(_RATE_SPACING)
        return rates + np.where(rates < rates[-1], 0.04, -0.04) * position

    def _log_rates(self, spacing: float) -> Floats:
        low, high = math.log(self.region.slowest_rate), math.log(FASTEST_RATE)
        intervals = min(math.ceil((high - low) / spacing), round(12 / spacing))
        return low + (high - low) / intervals * np.arange(intervals + 1)

    def _frequencies(self, thinning: float) -> Floats:
        count = max(12, math.ceil(HIGHEST_FREQUENCY * self.region.span / _FREQUENCY_SPACING / thinning))
        affordable = max(64, _MOST_FREQUENCY_SAMPLES // self.times.size) if thinning == 1 else 40
        spacing = HIGHEST_FREQUENCY / count
        if count <= affordable:
            return spacing * np.append([0.3], np.arange(1, count + 1))
        # Too many to try: take the slow ones, an even spread, and the peaks of the series' own spectrum.
        share = affordable // 3
        slow = spacing * np.append([0.3], np.arange(1, share))
        spread = np.geomspace(spacing * share, HIGHEST_FREQUENCY, share)
        return np.unique(np.concatenate([slow, spread, self._spectral_peaks(share)]))

    def _spectral_peaks(self, count: int) -> Floats:
        ticks = np.minimum(np.round(2 * self.times), 2**18).astype(int)
        values = self.target.values
        # Subtracting a running mean removes the fall, which would otherwise swamp the spectrum.
        width = min(15, values.size) | 1
        trend = np.convolve(
            np.pad(values, width // 2, "reflect", reflect_type="odd"), np.ones(width) / width, "valid"
        )
        length = 2 ** math.ceil(math.log2(4 * (ticks[-1] + 1)))
        power = np.abs(np.fft.rfft(np.bincount(ticks, (values - trend) * self.target.first_weights), length))
        frequencies = 2 * math.pi * np.fft.rfftfreq(length, 0.5)
        inside = (frequencies > 0) & (frequencies <= HIGHEST_FREQUENCY)
        peaks: Floats = frequencies[inside][_local_minima(-power[inside])[:count, 0]]
        return peaks


def _rough_weights(values: Floats) -> Floats:
    """Weights for proportional noise before any curve is known: from each sample and its neighbours."""
    spread = np.log(np.hypot(values, NOISE_FLOOR))
    spread[1:-1] = (spread[:-2] + 2 * spread[1:-1] + spread[2:]) / 4
    return np.exp(-spread)


def _local_minima(scores: Floats) -> Integers:
    """Indices of the points that no neighbour along any axis beats, lowest first."""
    lowest = np.ones(scores.shape, dtype=bool)
    for axis in range(scores.ndim):
        along, marks = scores.swapaxes(0, axis), lowest.swapaxes(0, axis)
        falling = along[1:] < along[:-1]
        marks[1:] &= falling
        marks[:-1] &= ~falling
    found = np.flatnonzero(lowest)
    found = found[np.argsort(scores.ravel()[found], kind="stable")]
    return np.array(np.unravel_index(found, scores.shape)).T

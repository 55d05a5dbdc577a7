"""The global search for the roots: score a grid over the whole region, then polish its best local minima."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..kernels.grid import lowest_minima, score_further_roots
from ..kernels.polish import polish
from ..kernels.projection import Target, orthogonalise, project
from ..kernels.transitions import plan_steps
from ..series import MEASURED, Floats, Integers, Noise, Series
from .region import FASTEST_RATE, HIGHEST_FREQUENCY, Region

HIGHEST_ORDER = 4
NOISE_FLOOR = 0.03  # f of proportional noise, as a share of the largest value

_RATE_SPACING = 0.35
_WAVE_RATE_SPACING = 1.1
_FEWEST_RATE_STEPS = 5  # of a wave; a short span would leave so few that two optima share one
_FREQUENCY_SPACING = 2.2  # in radians over the span
_MOST_FREQUENCY_SAMPLES = 60_000  # frequencies × samples: keeps the work linear in a long series
_SHARP_SPECTRUM = 200  # with this many samples the spectrum's peaks are reliable, and half of that will do
_STARTS_PER_GRID = 7
_CACHED_SAMPLES = 4096  # lanes × samples whose columns stay in the processor's cache

Starts = tuple[Floats, int]  # root coordinates, (starts, order), and their number of complex pairs


@dataclass(frozen=True, eq=False)
class Optima:
    """The local optima of one order, best first, on the region's clock and the series' scale."""

    roots: Floats  # (optima, order) coordinates
    pairs: Integers
    squares: Floats
    coefficients: Floats  # x − level, x′, …, level of the best
    curve: Floats  # of the best, at the samples


class Search:
    """Finds the optima of each order in turn, since each order starts from the one below as well."""

    def __init__(self, samples: Series, noise: Noise) -> None:
        self.region = Region.of(samples.days)
        self.times = self.region.times(samples.days)
        values = samples.values / samples.scale
        floor = NOISE_FLOOR if noise == "proportional" else 0.0
        weights = _rough_weights(values) if floor else np.ones(values.size)
        self.target = Target(
            plan_steps(self.times), values, samples.limits.copy(), weights, floor, samples.lowest_possible
        )
        # A grid has one set of weights, so it is scored with the limits as values, and again without them.
        self._grid_targets = [self.target]
        if samples.limits.any():
            self._grid_targets.append(
                self.target._replace(first_weights=weights * (samples.limits == MEASURED))
            )
        self._scores: dict[tuple[int, int], list[Floats]] = {}
        self._real_axes = _staggered(self._log_rates(_RATE_SPACING))
        self._wave_axes: dict[int, list[Floats]] = {0: []}

    def optima(self, highest_order: int) -> Iterator[Optima]:
        below = None
        for order in range(1, highest_order + 1):
            starts = [start for pairs in range(order // 2 + 1) for start in self._grid_starts(order, pairs)]
            if below is not None:  # guarantees that a higher order never fits worse
                starts.append((np.array([[*below.roots[0], math.log(FASTEST_RATE)]]), below.pairs.item(0)))
            below = self._polish(starts)
            if order == 1:
                self._anchor(below.roots.item(0))
            yield below

    def _anchor(self, log_rate: float) -> None:
        """Put the main decay on the grid: missing it costs more than a small wave gains, and hides it."""
        rates = self._real_axes[0]
        rates[np.abs(rates - log_rate).argmin()] = log_rate
        self._real_axes = _staggered(rates)
        self._scores.clear()

    def _polish(self, starts: list[Starts]) -> Optima:
        trials = np.concatenate([roots for roots, _ in starts])
        pairs = np.array([pairs for roots, pairs in starts for _ in range(len(roots))])
        roots, squares = polish(trials, pairs, self.region.bounds, self.target)
        rank = squares.argsort(kind="stable")
        roots, pairs = roots.take(rank, axis=0), pairs[rank]
        _, coefficients, curve = project(roots[0, :, None], pairs[:1], self.target)
        return Optima(roots, pairs, squares[rank], coefficients[:, 0], curve[:, 0])

    def _grid_starts(self, order: int, pairs: int) -> Iterator[Starts]:
        """The best local minima among models of this order with this many complex pairs."""
        axes, wanted = self._axes(order, pairs), _STARTS_PER_GRID * (1 + pairs)
        shape = np.array([axis.size for axis in axes])
        # If the last root is real, it is added to the grid of the order below.
        extended = order > max(2 * pairs, 1)
        for scores in self._score(order - extended, pairs):
            grid = (scores[:, 1:] if extended else scores[:, 0]).ravel()
            places = lowest_minima(grid, shape, wanted, 2 * pairs)
            roots = np.empty((places.shape[1], order))
            for k, axis in enumerate(axes):
                roots[:, k] = axis[places[k]]
            yield roots, pairs

    def _score(self, order: int, pairs: int) -> list[Floats]:
        """Sums of squares, (grid points, 1 + rates): as each point is, then with one more real root."""
        if (order, pairs) not in self._scores:
            grid = _all_combinations(self._axes(order, pairs))
            decays = np.exp(np.exp(self._real_axes[order - 2 * pairs, :, None]) * -self.times)
            self._scores[order, pairs] = [
                _score_grid(grid, pairs, decays, target) for target in self._grid_targets
            ]
        return self._scores[order, pairs]

    def _axes(self, order: int, pairs: int) -> list[Floats]:
        if pairs not in self._wave_axes:
            thinning = 1 if pairs == 1 else 2  # two waves square the grid
            rates = self._log_rates(_WAVE_RATE_SPACING * thinning, _FEWEST_RATE_STEPS // thinning)
            wave = [rates, self._frequencies(thinning)]
            self._wave_axes[pairs] = wave * pairs
        return [*self._wave_axes[pairs], *self._real_axes[: order - 2 * pairs]]

    def _log_rates(self, spacing: float, fewest_steps: int = 1) -> Floats:
        """Evenly spaced in ln(rate + 1/span), since decays that outlast the span all look alike."""
        alike = 1 / self.region.span
        low, high = math.log(self.region.slowest_rate + alike), math.log(FASTEST_RATE + alike)
        intervals = min(max(math.ceil((high - low) / spacing), fewest_steps), round(12 / spacing))
        return np.log(np.exp(low + (high - low) / intervals * np.arange(intervals + 1)) - alike)

    def _frequencies(self, thinning: float) -> Floats:
        count = max(12, math.ceil(HIGHEST_FREQUENCY * self.region.span / _FREQUENCY_SPACING / thinning))
        budget = _MOST_FREQUENCY_SAMPLES // (2 if self.times.size >= _SHARP_SPECTRUM else 1)
        affordable = max(64, budget // self.times.size) if thinning == 1 else 40
        spacing = HIGHEST_FREQUENCY / count
        if count <= affordable:
            return spacing * np.maximum(np.arange(count + 1), 0.3)
        # Too many to try: take the slow ones, an even spread, and the peaks of the series' own spectrum.
        share = affordable // 3
        slow = spacing * np.maximum(np.arange(share), 0.3)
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
        places = lowest_minima(-power[inside], np.array([inside.sum()]), count, 1)
        peaks: Floats = frequencies[inside][places[0]]
        return peaks


def _staggered(rates: Floats) -> Floats:
    """An axis for each real root, each a little inside the last, so that no two roots ever coincide."""
    inward = np.where(rates < rates[-1], 0.04, -0.04)
    axes: Floats = rates + inward * np.arange(HIGHEST_ORDER + 1)[:, None]
    return axes


def _rough_weights(values: Floats) -> Floats:
    """Weights for proportional noise before any curve is known: from each sample and its neighbours."""
    spread = np.log(np.hypot(values, NOISE_FLOOR))
    spread[1:-1] = (spread[:-2] + 2 * spread[1:-1] + spread[2:]) / 4
    return np.exp(-spread)


def _all_combinations(axes: list[Floats]) -> Floats:
    """(axes, points), as `np.meshgrid` would give them at several times the cost."""
    grid = np.empty((len(axes), *map(len, axes)))
    for k, axis in enumerate(axes):
        grid[k].swapaxes(k, -1)[:] = axis
    return grid.reshape(len(axes), -1)


def _score_grid(grid: Floats, pairs: int, decays: Floats, target: Target) -> Floats:
    decays = decays * target.first_weights
    lengths, lane_pairs = np.vecdot(decays, decays), np.full(grid.shape[1], pairs)
    size = 32 * max(_CACHED_SAMPLES // (32 * target.values.size), 1)
    scores = []
    for first in range(0, grid.shape[1], size):
        lanes = slice(first, first + size)
        levels, columns = orthogonalise(grid[:, lanes].copy(), lane_pairs[lanes], target)
        scores.append(score_further_roots(columns, levels, target.lowest_level, decays @ columns, lengths))
    return np.concatenate(scores)

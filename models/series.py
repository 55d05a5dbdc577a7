"""One antibody's samples, and the user's choices of how to fit them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Noise = Literal["constant", "proportional"]

BELOW, MEASURED, ABOVE = -1, 0, 1
_LIMIT_CODES = {"below": BELOW, "": MEASURED, "above": ABOVE}


@dataclass(frozen=True, eq=False)
class Series:
    """Samples in time order. `limits` is BELOW for `<500`, ABOVE for `>20000`, else MEASURED."""

    days: Floats
    values: Floats
    limits: Integers

    def __post_init__(self) -> None:
        for array in (self.days, self.values, self.limits):
            array.flags.writeable = False

    @classmethod
    def of(cls, days: ArrayLike, values: ArrayLike, limits: ArrayLike | None = None) -> Self:
        """Check and sort samples. `limits` holds the tidy table's words: "", "below" or "above"."""
        times, levels = np.asarray(days, dtype=float), np.asarray(values, dtype=float)
        if times.ndim != 1 or times.shape != levels.shape:
            raise ValueError("days and values must be two lists of the same length")
        if not (np.isfinite(times).all() and np.isfinite(levels).all()):
            raise ValueError("days and values must be finite numbers")
        codes = np.zeros(times.size, dtype=np.int64)
        if limits is not None:
            words = np.asarray(limits).tolist()
            if len(words) != times.size or not set(words) <= _LIMIT_CODES.keys():
                raise ValueError('limits must hold "", "below" or "above" for each sample')
            codes[:] = [_LIMIT_CODES[word] for word in words]
        # Replicates are sorted too, so that the order of a file's rows cannot change a result.
        order = np.lexsort((codes, levels, times))
        return cls(times[order], levels[order], codes[order])

    def __len__(self) -> int:
        return self.days.size

    def select(self, chosen: Mask) -> "Series":
        return self if chosen.all() else Series(self.days[chosen], self.values[chosen], self.limits[chosen])

    def among(self, samples: frozenset[tuple[float, float]]) -> Mask:
        """Which samples are among these (day, value) pairs."""
        found = np.zeros(len(self), dtype=bool)
        for day, value in samples:
            found |= (self.days == day) & (self.values == value)
        return found

    @cached_property
    def distinct_days(self) -> int:
        return int(np.count_nonzero(np.diff(self.days))) + (len(self) > 0)

    @cached_property
    def scale(self) -> float:
        """The largest value. All numerical work divides by it, so that units do not matter."""
        return float(np.abs(self.values).max()) or 1.0

    @cached_property
    def spread(self) -> float:
        return float(self.values.max() - self.values.min())

    @cached_property
    def lowest_possible(self) -> float:
        """No prediction goes below this: zero, unless the samples themselves do."""
        return -np.inf if (self.values < 0).any() else 0.0

    def residuals(self, curve: Floats) -> Floats:
        """Sample minus curve; a limit has none while the curve is on its side of it."""
        difference = self.values - curve
        return np.where(difference * self.limits < 0, 0.0, difference)

    def nrmse(self, curve: Floats) -> float:
        """Root mean square residual over the samples' range; 0 for a constant series."""
        if not self.spread:
            return 0.0
        shares = self.residuals(curve) / self.spread
        return math.sqrt(shares @ shares / shares.size)


@dataclass(frozen=True)
class Settings:
    """How to fit a series. The two days move the window; `left_out` holds (day, value) pairs."""

    start: Literal["peak", "first"] = "peak"
    noise: Noise | Literal["auto"] = "auto"
    first_day: float | None = None
    last_day: float | None = None
    left_out: frozenset[tuple[float, float]] = frozenset()

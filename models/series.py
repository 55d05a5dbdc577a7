"""One antibody's samples, and the user's choices of how to fit them."""

import math
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]
Noise = Literal["constant", "proportional"]
Start = Literal["peak", "after-treatment", "first"]

BELOW, MEASURED, ABOVE = -1, 0, 1
_LIMIT_CODES = {"below": BELOW, "": MEASURED, "above": ABOVE}


@dataclass(frozen=True, eq=False)
class Series:
    """Samples in time order. `limits` is BELOW for `<500`, ABOVE for `>20000`, else MEASURED.

    `ids` names each sample, for choices about it; a series that is worked out from others has none.
    `treatments` are the days on which the patient had one.
    """

    days: Floats
    values: Floats
    limits: Integers
    ids: NDArray[np.object_] | None = None
    treatments: Floats = field(default_factory=lambda: np.empty(0))

    def __post_init__(self) -> None:
        for array in (self.days, self.values, self.limits):
            array.flags.writeable = False

    @classmethod
    def of(
        cls,
        days: ArrayLike,
        values: ArrayLike,
        limits: ArrayLike | None = None,
        *,
        ids: ArrayLike | None = None,
        treatments: ArrayLike = (),
    ) -> Self:
        """Check and sort samples. `limits` holds the tidy table's words: "", "below" or "above".

        Days may be durations. A sample that is masked, in a NumPy masked array, is dropped.
        """
        times, levels = in_days(days), _numbers(values, "values")
        if times.ndim != 1 or times.shape != levels.shape:
            raise ValueError("days and values must be two lists of the same length")
        present = np.ones(times.size, dtype=bool)
        for given in (days, values, limits):
            if isinstance(given, np.ma.MaskedArray) and given.shape == times.shape:
                present &= ~np.ma.getmaskarray(given)
        if (present & ~(np.isfinite(times) & np.isfinite(levels))).any():
            raise ValueError("days and values must be finite numbers")
        codes = np.zeros(times.size, dtype=np.int64)
        if limits is not None:
            words = np.asarray(np.ma.filled(limits, "") if np.ma.isMaskedArray(limits) else limits).tolist()
            if len(words) != times.size or not set(words) <= _LIMIT_CODES.keys():
                raise ValueError('limits must hold "", "below" or "above" for each sample')
            codes[:] = [_LIMIT_CODES[word] for word in words]
        names = None if ids is None else np.asarray(ids, dtype=object)
        if names is not None and names.shape != times.shape:
            raise ValueError("ids must hold one name for each sample")
        # Replicates are sorted too, so that the order of a file's rows cannot change a result.
        order = np.lexsort((codes, levels, times))
        order = order[present[order]]
        names = None if names is None else names[order]
        return cls(times[order], levels[order], codes[order], names, np.sort(in_days(treatments)))

    def __len__(self) -> int:
        return self.days.size

    def select(self, chosen: Mask) -> "Series":
        if chosen.all():
            return self
        ids = None if self.ids is None else self.ids[chosen]
        return replace(
            self, days=self.days[chosen], values=self.values[chosen], limits=self.limits[chosen], ids=ids
        )

    @property
    def sample_ids(self) -> list[str]:
        if self.ids is None:
            raise ValueError("these samples have no ids: give them to Series.of")
        return list(self.ids)

    def among(self, ids: Set[str]) -> Mask:
        """Which samples have one of these ids."""
        if not ids:
            return np.zeros(len(self), dtype=bool)
        return np.array([each in ids for each in self.sample_ids], dtype=bool)

    def without(self, ids: Set[str]) -> "Series":
        return self.select(~self.among(ids))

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
        """No level lies below this: zero, unless the samples themselves do."""
        return -np.inf if (self.values < 0).any() else 0.0

    @property
    def is_informative(self) -> bool:
        """Whether two measured values differ. Limits, or one value repeated, suit any number of curves."""
        measured = self.values[self.limits == MEASURED]
        return bool((measured != measured[:1]).any())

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


def in_days(times: ArrayLike) -> Floats:
    """Numbers as they are, and durations in days."""
    array = np.asarray(times)
    if array.dtype == object and array.size and all(isinstance(each, timedelta) for each in array.flat):
        array = array.astype("timedelta64[us]")
    if array.dtype.kind == "m":
        return np.asarray(array / np.timedelta64(1, "D"))
    return _numbers(array, "days")


def _numbers(given: ArrayLike, what: str) -> Floats:
    """NumPy would turn a date or a duration into a count of its own ticks."""
    array = np.asarray(given)
    if array.dtype.kind not in "mM":
        with suppress(TypeError):
            return array.astype(float, copy=False)
    remedy = "numbers or durations: subtract the transplant date from dates" if what == "days" else "numbers"
    raise ValueError(f"{what} must be {remedy}")


@dataclass(frozen=True)
class Settings:
    """How to fit a series. The two days move the window's ends; `left_out` holds samples' ids."""

    start: Start = "peak"
    noise: Noise | Literal["auto"] = "auto"
    first_day: float | None = None
    last_day: float | None = None
    left_out: frozenset[str] = frozenset()

"""Quantities with their central 95% intervals."""

import math
from dataclasses import dataclass, replace
from typing import Self

from ..series import Floats
from ..verdicts import Doubt
from .weights import quantiles

MEDIAN_AND_INTERVAL = (0.5, 0.025, 0.975)
_WIDEST_RATIO = 10.0


@dataclass(frozen=True)
class Estimate:
    """`doubt` is set when the samples do not determine the quantity, and says why."""

    median: float
    low: float
    high: float
    doubt: Doubt | None = None

    @classmethod
    def of(cls, draws: Floats, weights: Floats) -> Self:
        return cls.of_each(draws[None], weights)[0]

    @classmethod
    def of_each(cls, rows: Floats, weights: Floats) -> list[Self]:
        return [cls(*column) for column in quantiles(rows, weights, MEDIAN_AND_INTERVAL).T.tolist()]

    @classmethod
    def point(cls, value: float, doubt: Doubt | None = None) -> Self:
        """A best fit's number, which has no interval."""
        return cls(value, math.nan, math.nan, doubt)

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low)

    @property
    def quoted(self) -> float | None:
        """The number, if it may be quoted."""
        return None if self.doubt else self.median

    def overruled(self, doubt: Doubt | None) -> Self:
        return replace(self, doubt=doubt) if doubt else self

    def doubted(self, doubt: Doubt, when: bool) -> Self:
        """The first doubt that applies is the one kept."""
        return replace(self, doubt=doubt) if when and self.doubt is None else self

    def checked_for_width(self) -> Self:
        """An interval that spans a factor of ten, or zero, determines nothing."""
        near, far = sorted([abs(self.low), abs(self.high)])
        return self.doubted(Doubt.TOO_WIDE, far > _WIDEST_RATIO * near or self.low < 0 < self.high)


@dataclass(frozen=True, eq=False)
class Band:
    """The true curve's median and 95% interval, day by day, over all the models."""

    days: Floats
    median: Floats
    low: Floats
    high: Floats

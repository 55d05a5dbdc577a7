"""Which parts of a series deserve a zoom box: where samples cluster and the models disagree."""

from collections.abc import Sequence

import numpy as np

from dsafit.components.plotting.plot import ZoomBox
from dsafit.models import Floats, Series

TALLEST = 0.4  # of the plot's height, which is about an inset's
MOST_STARTS = 60  # keeps the search small however long the series


def propose(samples: Series, curves: Sequence[Floats]) -> tuple[ZoomBox, ...]:
    """Two boxes that do not overlap, earliest first. `curves` holds each model's values at the samples.

    A series with under four distinct days, or one that never changes, has nothing to magnify.
    """
    days, starts = np.unique(samples.days, return_index=True)
    if days.size < 4 or not curves or not np.ptp(samples.values):
        return ()
    drawn = np.vstack([samples.values, *curves])
    lows, highs = np.minimum.reduceat(drawn.min(0), starts), np.maximum.reduceat(drawn.max(0), starts)
    spread = np.ptp(drawn)
    disagreement = np.add.reduceat(np.ptp(curves, axis=0) / spread + 0.005, starts)

    lengths = {min(length, days.size // 2) for length in (3, 4, 6, 8, 10, days.size // 12, days.size // 6)}
    stride = 1 + days.size // MOST_STARTS
    runs = [
        slice(start, start + length)
        for length in sorted(lengths - {0, 1, 2} or {2})
        for start in range(0, days.size - length + 1, stride)
    ]
    extents = np.array([(days[run][0], days[run][-1], lows[run].min(), highs[run].max()) for run in runs])
    first, last, low, high = extents.T
    # A box that takes up much of the plot would come out no larger in its inset.
    smallness = (1 - (last - first) / np.ptp(days)) ** 5 * (1.01 - (high - low) / spread) ** 2
    scores = np.array([disagreement[run].sum() ** 0.5 * (run.stop - run.start) ** 0.5 for run in runs])
    scores *= smallness * np.where(high - low > TALLEST * spread, 0.001, 1)
    for margin, room in ((0.08 * (last - first), 0.03 * np.ptp(days)), (0 * first, 0)):
        before = (last + margin + room)[:, None] < first - margin
        if before.any():
            break
    # The best box is chosen first: the best pair would often cut one feature in two.
    apart = before | before.T
    best = np.argmax(np.where(apart.any(axis=1), scores, -1))
    second = np.argmax(np.where(apart[best], scores, -1))
    return tuple(sorted(_padded(ZoomBox(*extents[i]), margin[i], spread) for i in (best, second)))


def _padded(box: ZoomBox, days: float, spread: float) -> ZoomBox:
    pad = max(0.15 * (box.high - box.low), 0.01 * spread)
    low = max(box.low - pad, 0.6 * box.low) if box.low > 0 else box.low - pad  # stays on a log axis
    return tidy_box((box.first_day - days, box.last_day + days), (low, box.high + pad))


def tidy_box(days: Sequence[float], values: Sequence[float]) -> ZoomBox:
    """A box from two corners in either order, widened very slightly to numbers that are easy to edit."""
    return ZoomBox(*_outward(*sorted(days)), *_outward(*sorted(values)))


def _outward(low: float, high: float) -> tuple[float, float]:
    if not low < high:
        raise ValueError("A zoom box needs some width and some height.")
    places = 2 - int(np.floor(np.log10(3 * (high - low))))
    step = 10.0**-places
    floor = round(float(np.floor(low / step) * step), places)
    return (floor or float(low)), round(float(np.ceil(high / step) * step), places)

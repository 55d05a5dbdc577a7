"""Which parts of a series deserve a zoom box: where samples cluster and the models disagree."""

from collections.abc import Sequence

import numpy as np

from dsafit.components.plotting.plot import ZoomBox
from dsafit.models import Floats, Mask, Series

MOST_STARTS = 60  # keeps the search small however long the series
RUN_LENGTHS = (3, 4, 6, 8, 10)  # days with samples in one box
LEAST_DISAGREEMENT = 0.005  # of the plot's height, so that samples count even where the models agree

# A box that takes up much of the plot would come out no larger in its inset, so size costs it score.
WIDTH_POWER, HEIGHT_POWER = 5, 2
HEIGHT_SLACK = 0.01  # leaves some score to a box of the full height
TALLEST = 0.4  # of the plot's height, which is about an inset's
LAST_RESORT = 0.001  # the share of its score that a taller box keeps

SIDE_MARGIN = 0.08  # of a box's width
GAP = 0.03  # between the two boxes, of the plot's width


def propose(samples: Series, curves: Sequence[Floats]) -> tuple[ZoomBox, ...]:
    """Two boxes that do not overlap, earliest first. `curves` holds each model's values at the samples.

    A series with under four distinct days, or one that never changes, has nothing to magnify.
    """
    days, starts = np.unique(samples.days, return_index=True)
    if days.size < 4 or not curves or not np.ptp(samples.values):
        return ()
    drawn = np.vstack([samples.values, *curves])
    lows, highs = np.minimum.reduceat(drawn.min(0), starts), np.maximum.reduceat(drawn.max(0), starts)
    plot_width, plot_height = np.ptp(days), np.ptp(drawn)
    disagreement = np.add.reduceat(np.ptp(curves, axis=0) / plot_height + LEAST_DISAGREEMENT, starts)

    runs = _runs(days.size)
    extents = np.array([(days[run][0], days[run][-1], lows[run].min(), highs[run].max()) for run in runs])
    first, last, low, high = extents.T
    interest = np.array([_interest(disagreement[run]) for run in runs])
    scores = interest * _smallness((last - first) / plot_width, (high - low) / plot_height)

    margins = SIDE_MARGIN * (last - first)
    apart = _apart(first - margins, last + margins + GAP * plot_width)
    if not apart.any():  # too few days for any room around the boxes
        margins, apart = np.zeros_like(margins), _apart(first, last)
    # The best box is chosen first: the best pair would often cut one feature in two.
    best = np.argmax(np.where(apart.any(axis=1), scores, -1))
    second = np.argmax(np.where(apart[best], scores, -1))
    return tuple(sorted(_padded(ZoomBox(*extents[i]), margins[i], plot_height) for i in (best, second)))


def _runs(day_count: int) -> list[slice]:
    """The candidates: runs of neighbouring days, longer in a long series, and never over half of it."""
    lengths = {min(length, day_count // 2) for length in (*RUN_LENGTHS, day_count // 12, day_count // 6)}
    usable = sorted(length for length in lengths if length >= min(RUN_LENGTHS)) or [2]
    stride = 1 + day_count // MOST_STARTS
    return [
        slice(start, start + length)
        for length in usable
        for start in range(0, day_count - length + 1, stride)
    ]


def _interest(disagreement: Floats) -> float:
    """The geometric mean of how many days a run holds and how much the models differ on them."""
    return float(np.sqrt(disagreement.size * disagreement.sum()))


def _smallness(width: Floats, height: Floats) -> Floats:
    """Near 1 for a tiny box and near 0 for a large one. Sizes are shares of the plot's."""
    narrowness = (1 - width) ** WIDTH_POWER
    flatness = (1 + HEIGHT_SLACK - height) ** HEIGHT_POWER
    return np.asarray(narrowness * flatness * np.where(height > TALLEST, LAST_RESORT, 1))


def _apart(starts: Floats, ends: Floats) -> Mask:
    """For each pair of spans, whether one ends before the other starts."""
    before = ends[:, None] < starts
    return np.asarray(before | before.T)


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

"""Scoring a grid of roots, and finding its local minima."""

import numpy as np

from ..series import Floats, Integers
from .compiled import inner, kernel


@kernel
def score_further_roots(
    columns: Floats, levels: Floats, lowest_level: float, overlaps: Floats, lengths: Floats
) -> Floats:
    """(lanes, 1 + decays): each lane's sum of squares, then that with each further decay.

    `columns` are a lane's orthogonal columns, the level's last, and its residual with the level unbounded.
    Their inner products with the decays, `overlaps` (columns, decays, lanes), and the decays' squared
    `lengths` then tell each gain. Lifting a level to its bound costs the lift squared over its variance.
    """
    size, samples, lanes = columns.shape
    scores, inverse = np.empty((lanes, 1 + lengths.size)), np.zeros((size, lanes))
    new, unbounded, level, residual = np.zeros(lanes), np.zeros(lanes), size - 2, size - 1
    for k in range(size):
        for i in range(samples):
            for lane in range(lanes):
                inverse[k, lane] += columns[k, i, lane] * columns[k, i, lane]
        for lane in range(lanes):
            unbounded[lane] = inverse[k, lane]
            inverse[k, lane] = 1 / (inverse[k, lane] + 1e-20)
    for lane in range(lanes):
        lift = lowest_level - levels[lane] if levels[lane] < lowest_level else 0.0
        scores[lane, 0] = unbounded[lane] + lift * lift / inverse[level, lane]
    for root in range(lengths.size):
        length = lengths[root] + 1e-300
        for lane in range(lanes):
            new[lane] = length
        for k in range(size - 1):
            for lane in range(lanes):
                new[lane] -= overlaps[k, root, lane] * overlaps[k, root, lane] * inverse[k, lane]
        for lane in range(lanes):
            precision = 1 / (new[lane] if new[lane] > 1e-12 * length else 1e-12 * length)
            amplitude = overlaps[residual, root, lane] * precision
            level_per_amplitude = overlaps[level, root, lane] * inverse[level, lane]
            lift = lowest_level - levels[lane] + amplitude * level_per_amplitude
            lift = lift if lift > 0 else 0.0
            variance = inverse[level, lane] + level_per_amplitude * level_per_amplitude * precision
            new[lane] = amplitude * overlaps[residual, root, lane] - lift * lift / variance
        for lane in range(lanes):
            scores[lane, root + 1] = unbounded[lane] - new[lane]
    return scores


@inner
def _local_minima(scores: Floats, shape: Integers) -> Integers:
    """The points of a flattened grid that no neighbour along an axis beats. The first wins ties."""
    lowest, stride = np.ones(scores.size, np.uint8), scores.size
    for length in shape:
        block, stride = stride, stride // length
        for first in range(0, scores.size, block):
            here, next_ = scores[first : first + block - stride], scores[first + stride : first + block]
            lowest_here, lowest_next = lowest[first:], lowest[first + stride :]
            for i in range(here.size):
                lowest_here[i] &= not next_[i] < here[i]
            for i in range(here.size):
                lowest_next[i] &= next_[i] < here[i]
    found, count = np.empty(scores.size, np.int64), 0
    for point in range(scores.size):
        found[count], count = point, count + lowest[point]
    return found[:count]


@kernel
def lowest_minima(scores: Floats, shape: Integers, wanted: int, fixed_axes: int) -> Integers:
    """The places, (axes, minima), of the lowest local minima of a flattened grid, lowest first.

    Axes after the first `fixed_axes` are interchangeable, so a place is sorted along them and given once.
    """
    found = _local_minima(scores, shape)
    places, keys, count = np.empty((shape.size, wanted), np.int64), np.empty(wanted, np.int64), 0
    for left in range(found.size, 0, -1):
        best = 0
        for i in range(left):
            best = i if scores[found[i]] < scores[found[best]] else best
        point, found[best], place = found[best], found[left - 1], places[:, count]
        for axis in range(shape.size - 1, -1, -1):
            point, place[axis] = divmod(point, shape[axis])
            for later in range(axis + 1, shape.size):
                if axis >= fixed_axes and place[later - 1] > place[later]:
                    place[later - 1], place[later] = place[later], place[later - 1]
        keys[count], new = 0, True
        for axis in range(shape.size):
            keys[count] = keys[count] * shape[axis] + place[axis]
        for earlier in range(count):
            new &= keys[earlier] != keys[count]
        count += new
        if count == wanted:
            break
    return places[:, :count]

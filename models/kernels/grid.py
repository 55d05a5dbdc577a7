"""Scoring a grid of roots, and finding its local minima."""

import numpy as np

from ..series import Floats, Integers
from .compiled import kernel


@kernel
def score_further_roots(columns: Floats, decays: Floats, scores: Floats) -> None:
    """Fill `scores` (lanes, 1 + len(decays)): each lane's sum of squares, then that with each further decay.

    `columns` are a lane's orthogonal columns and its residual, so a few inner products tell each gain.
    """
    size, samples, lanes = columns.shape
    inverse, overlap, new = np.zeros((size, lanes)), np.zeros(lanes), np.zeros(lanes)
    for k in range(size):
        for i in range(samples):
            for lane in range(lanes):
                inverse[k, lane] += columns[k, i, lane] * columns[k, i, lane]
        for lane in range(lanes):
            scores[lane, 0] = inverse[k, lane]
            inverse[k, lane] = 1 / (inverse[k, lane] + 1e-20)
    for root in range(decays.shape[0]):
        length = 1e-300
        for i in range(samples):
            length += decays[root, i] * decays[root, i]
        for k in range(size):
            for lane in range(lanes):
                new[lane] = new[lane] - overlap[lane] * overlap[lane] * inverse[k - 1, lane] if k else length
                overlap[lane] = 0.0
            for i in range(samples):
                decay = decays[root, i]
                for lane in range(lanes):
                    overlap[lane] += decay * columns[k, i, lane]
        for lane in range(lanes):
            own = new[lane] if new[lane] > 1e-12 * length else 1e-12 * length
            scores[lane, root + 1] = scores[lane, 0] - overlap[lane] * overlap[lane] / own


@kernel
def mark_local_minima(scores: Floats, shape: Integers, marks: Floats) -> None:
    """Zero `marks` wherever a neighbour along an axis of the flattened grid is lower; the first wins ties."""
    stride = scores.size
    for length in shape:
        block, stride = stride, stride // length
        for first in range(0, scores.size, block):
            for point in range(first, first + block - stride):
                marks[point if scores[point + stride] < scores[point] else point + stride] = 0.0

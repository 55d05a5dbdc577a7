import numpy as np
import pytest
from scipy.ndimage import generate_binary_structure, minimum_filter

from dsafit.models.kernels.grid import lowest_minima, score_further_roots


@pytest.mark.parametrize(("shape", "fixed_axes"), [((40,), 1), ((9, 9), 0), ((5, 12, 7), 2), ((6, 6, 6), 0)])
def test_the_lowest_minima_are_those_of_a_minimum_filter(shape, fixed_axes):
    scores = np.random.default_rng(0).random(shape)
    neighbours = generate_binary_structure(len(shape), 1)
    places = np.argwhere(scores == minimum_filter(scores, footprint=neighbours, mode="nearest")).tolist()
    places.sort(key=lambda place: scores[tuple(place)])
    expected = list(dict.fromkeys((*place[:fixed_axes], *sorted(place[fixed_axes:])) for place in places))
    for wanted in (3, 1000):
        found = lowest_minima(scores.ravel(), np.array(shape), wanted, fixed_axes)
        assert list(map(tuple, found.T.tolist())) == expected[:wanted]


def test_a_flat_grid_has_one_minimum():
    assert lowest_minima(np.zeros(12), np.array([3, 4]), 5, 2).tolist() == [[0], [0]]


def test_a_further_decay_scores_as_a_new_least_squares_fit_would():
    rng = np.random.default_rng(1)
    basis, values, decays = np.linalg.qr(rng.random((10, 2)))[0] * [2, 3], rng.random(10), rng.random((4, 10))
    residual = values - basis @ np.linalg.lstsq(basis, values)[0]
    columns = np.vstack([basis.T, residual])[:, :, None].copy()
    expected = [np.linalg.lstsq(np.column_stack([basis, decay]), values)[1][0] for decay in decays]
    scores = score_further_roots(columns, decays @ columns, np.sum(decays**2, axis=1))
    assert scores[0] == pytest.approx([residual @ residual, *expected])

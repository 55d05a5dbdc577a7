import numpy as np
import pytest
from scipy.ndimage import generate_binary_structure, minimum_filter
from scipy.optimize import lsq_linear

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


@pytest.mark.parametrize("lowest", [-np.inf, 0.0])
@pytest.mark.parametrize("offset", [-1, -0.5, 1])
def test_a_further_decay_scores_as_a_new_least_squares_fit_would(lowest, offset):
    rng = np.random.default_rng(1)
    basis = np.column_stack([rng.random(10), np.ones(10)])
    values, decays = rng.random(10) + offset, rng.random((4, 10))
    orthogonal, triangle = np.linalg.qr(basis)
    solution = np.linalg.lstsq(basis, values)[0]
    columns = np.vstack([(orthogonal * triangle.diagonal()).T, values - basis @ solution])[:, :, None].copy()

    def squares(*further):
        design = np.column_stack([*further, basis])
        low = [-np.inf] * (design.shape[1] - 1) + [lowest]
        return 2 * lsq_linear(design, values, (low, np.inf), method="bvls").cost

    scores = score_further_roots(columns, solution[-1:], lowest, decays @ columns, np.sum(decays**2, axis=1))
    assert scores[0] == pytest.approx([squares(), *map(squares, decays)])

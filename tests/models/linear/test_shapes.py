import numpy as np

from dsafit.models import first_order_shape, second_order_shape, third_order_shape
from dsafit.models.linear.shapes import LEVEL, PEAK


def left(shape):
    return (shape.values - LEVEL) / (PEAK - LEVEL)


def test_each_shape_is_its_closed_form():
    first, critical, third = first_order_shape(5), second_order_shape(20, 1), third_order_shape(6, 15, 0.2)
    t, w = first.days, 2 * np.pi / 20
    np.testing.assert_allclose(left(first), 0.5 ** (t / 5), atol=1e-8)
    np.testing.assert_allclose(left(critical), (1 + w * t) * np.exp(-w * t), atol=1e-8)
    wave = 0.5 ** (t / 15) * np.cos(2 * np.pi * t / 15)
    np.testing.assert_allclose(left(third), 0.8 * 0.5 ** (t / 6) + 0.2 * wave, atol=1e-8)

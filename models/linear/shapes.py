"""Curves of each order from a few numbers that mean something, to show what the orders can do."""

from typing import NamedTuple

import numpy as np

from ..series import Floats
from .solution import solve

PEAK, LEVEL = 10_000.0, 4_000.0  # high enough that the widest swing stays above zero


class Shape(NamedTuple):
    """An exact solution that starts at PEAK on day 0 and ends at `level`."""

    theta: Floats
    level: float
    days: Floats
    values: Floats


def first_order_shape(half_life: float) -> Shape:
    return _shape([1, np.log(2) / half_life], [])


def second_order_shape(period: float, damping: float) -> Shape:
    """Under a damping ratio of 1 it swings, and over it it creeps. `period` is that with no damping."""
    frequency = 2 * np.pi / period
    return _shape([1, 2 * damping * frequency, frequency**2], [0])


def third_order_shape(half_life: float, period: float, wave_share: float) -> Shape:
    """A fall, and a wave that makes up `wave_share` of the height and halves in each period."""
    fall, wave = -np.log(2) / half_life, (2j * np.pi - np.log(2)) / period
    slopes = [(1 - wave_share) * fall**power + wave_share * (wave**power).real for power in (1, 2)]
    return _shape(np.poly([fall, wave, wave.conjugate()]).real.tolist(), slopes)


def _shape(polynomial: list[float], slopes: list[float]) -> Shape:
    """`slopes` are x′ and x″ on day 0, as shares of the height."""
    theta = np.array([LEVEL * polynomial[-1], *polynomial[:0:-1]])
    initial = np.array([PEAK, *((PEAK - LEVEL) * slope for slope in slopes)])
    days = np.linspace(0, 60, 241)
    unit = 1 / float(np.abs(np.roots(polynomial)).max())
    return Shape(theta, LEVEL, days, solve(theta, initial, days, unit)[:, 0])

import math

import pytest

from dsafit.components.shared import numbers
from dsafit.models import Estimate


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (9123.4, "9,120"),
        (999.7, "1,000"),
        (0.031415, "0.0314"),
        (-2.5, "−2.5"),
        (-0.0, "0"),
        (1.23e-9, "1.23×10⁻⁹"),
        (4e12, "4×10¹²"),
        (math.nan, "–"),
    ],
)
def test_number(value, text):
    assert numbers.number(value) == text


@pytest.mark.parametrize(
    ("estimate", "text"),
    [
        ((912.3, 688.1, 1133.9), "900 (700 to 1,100)"),
        ((912.3, 887.1, 940.9), "910 (890 to 940)"),
        ((3.1416, 2.83, 3.52), "3.1 (2.8 to 3.5)"),
        ((3.1416, 2.11, 88.4), "3.1 (2.1 to 90)"),
        ((14.941, 14.802, 15.09), "14.9 (14.8 to 15.1)"),
        ((4.01, 3.7, 4.33), "4.0 (3.7 to 4.3)"),
        ((0.0, 0.0, 431.0), "0 (0 to 400)"),
        ((5000.0, 5000.0, 5000.0), "5,000 (5,000 to 5,000)"),
    ],
)
def test_estimates_are_rounded_to_their_uncertainty(estimate, text):
    assert numbers.with_interval(Estimate(*estimate, None)) == text


def test_no_chance_is_certain():
    assert [numbers.chance(p) for p in (0, 0.426, 1)] == ["under 1%", "43%", "over 99%"]

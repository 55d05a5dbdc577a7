"""Numbers as people read them, with no more digits than they deserve."""

import math
from collections.abc import Sequence

from dsafit.models import Estimate

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: float, digits: int = 3) -> str:
    """To at most `digits` significant digits: 9,120 or 0.0314 or 1.2×10⁻⁹."""
    if not math.isfinite(value):
        return "∞" if value > 0 else "−∞" if value < 0 else "–"
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -4 <= power < 7:
        text = _trimmed(f"{float(f'{mantissa}e{power}') + 0.0:,.{max(digits - 1 - power, 0)}f}")
    else:
        text = f"{_trimmed(mantissa)}×10{str(power).translate(_SUPERSCRIPTS)}"
    return text.replace("-", "−")


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def day(value: float) -> str:
    """With enough decimals to tell one day's draws apart."""
    return number(round(value, 2 if abs(value) < 10 else 1), 5)


def nrmse(value: float) -> str:
    return f"{value:.3f}" if value < 100 else number(value)


def chance(probability: float) -> str:
    """Never 0% or 100%: no model is that sure."""
    return "under 1%" if probability < 0.01 else "over 99%" if probability > 0.99 else f"{probability:.0%}"


def rounded(estimate: Estimate) -> tuple[str, str, str]:
    """Median, low and high, each ending at the first digit that the interval leaves in doubt."""
    median, low, high = estimate.median, estimate.low, estimate.high
    sides = [side for side in (median - low, high - median) if 0 < side < math.inf]
    if not sides or min(sides) < 1e-6 * abs(median):
        return number(median), number(low), number(high)
    # Half of a 95% half-width is about one standard deviation.
    near, far = (_place(side / 2) for side in (min(sides), max(sides)))
    if median and near < _place(median) - 2:  # a fourth digit only if the interval would vanish without it
        near = _place(min(sides))
    return _to_place(median, near), _to_place(low, near), _to_place(high, max(near, far))


def _place(value: float) -> int:
    """The power of ten of the first digit."""
    return math.floor(math.log10(abs(value)))


def _to_place(value: float, place: int) -> str:
    value = round(value, -place) + 0.0
    if -5 <= place < 0 and math.isfinite(value):
        return f"{value:,.{-place}f}".replace("-", "−")  # a last zero counts as a digit
    return number(value, 7)


def interval(estimate: Estimate) -> str:
    _, low, high = rounded(estimate)
    return f"{low} to {high}"


def with_interval(estimate: Estimate, unit: str = "") -> str:
    """900 MFI (700 to 1,100)"""
    value = f"{rounded(estimate)[0]} {unit}".rstrip()
    return f"{value} ({interval(estimate)})" if estimate.has_interval else value


def listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

"""Synthetic falls from the peak with a known truth. They are sums of modes, written without `models`.

The priors were tuned on the "tuning" family. The "held-out" family has other rates, levels, wave shapes,
sampling and noise, and is the one whose figures are published. The "varied" family has 8 to 40 samples and
noise from 3%; nothing was tuned on it either.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dsafit.models import Floats

Curve = Callable[[Floats], Floats]
FAMILIES = ("held-out", "tuning", "varied")


@dataclass(frozen=True)
class Simulated:
    order: int
    days: Floats
    values: Floats
    truth: Floats
    deviation: Floats  # of each sample's noise
    level: float


def simulate(family: str, order: int, seed: int, *, constant_noise: bool = False) -> Simulated:
    rng = np.random.default_rng([seed, order, FAMILIES.index(family)])
    draw = {"held-out": _held_out, "tuning": _tuning, "varied": _varied}[family]
    while True:
        days, level, curve = draw(rng, order)
        if curve(np.linspace(0, 130, 400)).min() > 0.3 * level:
            break
    truth, size = curve(days - days[0]), rng.uniform(0.03 if family == "varied" else 0.05, 0.2)
    errors = rng.standard_normal(days.size)
    if constant_noise:
        deviation = np.full(days.size, size * truth.mean())
    elif family == "tuning":
        deviation = size * np.hypot(truth, rng.uniform(0, 0.05) * truth[0])
    elif family == "varied":  # log-normal, with the truth as its median
        return Simulated(order, days, truth * np.exp(size * errors), truth, size * truth, level)
    else:  # log-normal, with a background that has its own noise
        background = rng.uniform(10, 60)
        values = truth * np.exp(size * errors - size**2 / 2) + background * rng.standard_normal(days.size)
        return Simulated(
            order, days, np.abs(values).round(), truth, np.hypot(size * truth, background), level
        )
    return Simulated(order, days, truth + deviation * errors, truth, deviation, level)


def _tuning(rng: np.random.Generator, order: int) -> tuple[Floats, float, Curve]:
    daily = np.arange(rng.integers(10, 17))
    later = daily[-1] + np.cumsum([2, 2, 3, 3, 4, 7, 7, 14, 14, 21])
    days = 13.0 + np.append(daily[(rng.random(daily.size) < 0.85) | (daily == 0)], later)
    peak = rng.uniform(3000, 16000)
    level = peak * rng.uniform(0.03, 0.25)
    rate, slow, share = rng.uniform(0.08, 0.4), rng.uniform(0.03, 0.08), rng.uniform(0.3, 0.7)
    period, damping, phase = rng.uniform(10, 35), rng.uniform(0.03, 0.12), rng.uniform(-1.5, 1.5)
    wave, kind = rng.uniform(0.1, 0.35), rng.random()

    def shape(t: Floats) -> Floats:
        if order == 1:
            return np.exp(-rate * t)
        if order == 2 and kind < 0.5:
            return share * np.exp(-2 * rate * t) + (1 - share) * np.exp(-slow * t)
        if order == 2:
            return np.exp(-rate * t) * (
                np.cos(rate * share * 1.5 * t) + np.sin(rate * share * 1.5 * t) / 1.5 / share
            )
        ripple = wave * np.exp(-damping * t) * np.cos(2 * np.pi * t / period + phase)
        return (1 - wave * np.cos(phase)) * np.exp(-0.6 * rate * t) + ripple

    return days, level, lambda t: level + (peak - level) * shape(t)


def _held_out(rng: np.random.Generator, order: int) -> tuple[Floats, float, Curve]:
    # Weekdays to about four weeks after the transplant, then clinic visits that drift apart.
    first, discharge = rng.integers(9, 17), rng.integers(23, 31)
    ward = np.arange(first, discharge)
    visits = discharge + np.cumsum(np.ceil(rng.uniform(0.7, 1.3, 14) * 2.2 * 1.28 ** np.arange(14)))
    weekday = ((ward + rng.integers(7)) % 7 < 6) | (ward == first)
    days = np.append(ward[weekday], visits[visits < 110]).astype(float)
    peak = np.exp(rng.uniform(np.log(2500), np.log(20000)))
    level = min(np.exp(rng.normal(np.log(700), 0.7)), 0.4 * peak)
    rate = np.log(2) / np.exp(rng.uniform(np.log(2), np.log(12)))
    ratio, frequency = rng.uniform(2.5, 8), 2 * np.pi / np.exp(rng.uniform(np.log(9), np.log(45)))
    roots = {
        1: [-rate],
        2: [-rate, -rate * ratio]
        if rng.random() < 0.5
        else rate * (-1.5 + rng.uniform(0.7, 2) * np.array([1j, -1j])),
        3: [-rate, *(frequency * (-rng.uniform(0.08, 0.35) + np.array([1j, -1j])))],
    }[order]
    # The curve leaves the peak anywhere from level to twice as steeply as its slowest mode alone would.
    start = [1.0, -rate * rng.choice([0, rng.uniform(1.5, 2.5)]), -rng.uniform(0, 0.25) * frequency**2]
    amplitudes = np.linalg.solve(np.vander(roots, increasing=True).T, start[:order])
    return days, level, lambda t: level + (peak - level) * (np.exp(np.outer(t, roots)) @ amplitudes).real


def _varied(rng: np.random.Generator, order: int) -> tuple[Floats, float, Curve]:
    # From evenly spaced to crowded at the start, and never two samples on one day.
    count, span = rng.integers(8, 41), rng.uniform(30, 100)
    days = 10 + np.arange(count) + np.round(span * np.linspace(0, 1, count) ** rng.uniform(1, 2.5))
    peak = rng.uniform(3000, 15000)
    level, rate = peak * rng.uniform(0.04, 0.25), np.exp(rng.uniform(np.log(0.05), np.log(0.35)))
    frequency, damping = 2 * np.pi / rng.uniform(10, 40), rng.uniform(0.02, 0.12)
    share, phase, kind = rng.uniform(0.1, 0.45), rng.uniform(-1, 1), rng.random()

    def shape(t: Floats) -> Floats:
        if order == 1:
            return np.exp(-rate * t)
        if order == 2 and kind < 0.5:
            return share * np.exp(-rate / 3 * t) + (1 - share) * np.exp(-2 * rate * t)
        if order == 2:
            return np.exp(-rate * t) * np.cos(0.6 * frequency * t + phase) / np.cos(phase)
        return (1 - share) * np.exp(-rate * t) + share * np.exp(-damping * t) * np.cos(frequency * t + phase)

    return days, level, lambda t: level + (peak - level) * shape(t)

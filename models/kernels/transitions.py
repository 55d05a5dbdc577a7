"""Exact steps of the equation s′ = A s + noise, for the state s = (x − level, x′, x″, …).

Over a step h the state is multiplied by Φ = exp(A h) and gains noise of covariance Q. Short steps come from
their Taylor series, and longer ones by joining shorter ones. Nothing depends on what the roots are, so real,
repeated and complex roots take one path. Φ is kept as `change` = Φ − I, which loses no digits for slow rates.
"""

import math
from typing import NamedTuple

import numpy as np

from ..series import Floats, Integers
from .compiled import kernel, leaf
from .lanes import add_product, add_scaled, advance_covariance, assign, transpose

# With roots of modulus under 3, this many terms give full precision up to this length.
TERMS = 14
LONGEST_SERIES_STEP = 0.125
_FROM_SERIES = -1


class Steps(NamedTuple):
    """A recipe for every step that a series needs, each made once. Step 0 has no length."""

    lengths: Floats
    parts: Integers  # (steps, 2): the two earlier steps to join, or _FROM_SERIES
    before: Integers  # for each time, the step that leads to it from the time before


def plan_steps(times: Floats) -> Steps:
    gaps = np.diff(times, prepend=times[0])
    # Measured in the shortest gap, whole days are sums of a few powers of two. Rounding merges gaps that
    # differ only in their last bits.
    unit = float(gaps[gaps > 0].min()) if gaps.any() else 1.0
    multiples = np.round(gaps / unit * 2.0**40) / 2.0**40
    grain = 2.0 ** math.floor(math.log2(LONGEST_SERIES_STEP / unit))
    known = {0.0: 0}
    parts = [(_FROM_SERIES, _FROM_SERIES)]

    def step(multiple: float) -> int:
        if multiple not in known:
            if multiple <= grain:
                parts.append((_FROM_SERIES, _FROM_SERIES))
            else:  # off comes the odd remainder, since other gaps share what is left; then powers of two
                part = multiple % grain or 2.0 ** (math.ceil(math.log2(multiple)) - 1)
                parts.append((step(part), step(multiple - part)))
            known[multiple] = len(parts) - 1
        return known[multiple]

    before = [step(multiple) for multiple in multiples.tolist()]
    return Steps(np.array(list(known)) * unit, np.array(parts), np.array(before))


@kernel
def drift_matrices(roots: Floats, pairs: Integers) -> Floats:
    """The companion matrix A of each lane.

    `roots` is (order, lanes): ln(decay rate) and frequency for each of the lane's complex `pairs`, then
    ln(decay rate) for each real root.
    """
    order, lanes = roots.shape
    drift = np.zeros((order, order, lanes))
    polynomial = np.zeros(order + 1)  # highest power first
    for lane in range(lanes):
        polynomial[0] = 1.0
        for k in range(order):
            polynomial[k + 1] = 0.0
        degree = 0
        while degree < order:
            linear, constant = math.exp(roots[degree, lane]), 0.0
            if degree < 2 * pairs[lane]:
                degree += 1
                linear, constant = 2 * linear, linear * linear + roots[degree, lane] * roots[degree, lane]
            degree += 1
            for k in range(degree, 1, -1):
                polynomial[k] += linear * polynomial[k - 1] + constant * polynomial[k - 2]
            polynomial[1] += linear
        for k in range(order):
            drift[order - 1, k, lane] = -polynomial[order - k]
        for k in range(order - 1):
            drift[k, k + 1, lane] = 1.0
    return drift


@leaf
def _sum_series(table: Floats, terms: Floats, steps: Steps) -> None:
    """For each short step, table = Σ terms[k] · h^(k+1) / (k+1)!"""
    for step in range(1, steps.lengths.size):
        if steps.parts[step, 0] == _FROM_SERIES:
            factor = 1.0
            for k in range(TERMS):
                factor *= steps.lengths[step] / (k + 1)
                add_scaled(table[step], factor, terms[k])


@kernel
def step_changes(drift: Floats, steps: Steps) -> Floats:
    """Φ − I for each step: (steps, order, order, lanes)."""
    order, _, lanes = drift.shape
    powers = np.zeros((TERMS, order, order, lanes))
    assign(powers[0], drift)
    for k in range(1, TERMS):
        add_product(powers[k], drift, powers[k - 1])
    changes = np.zeros((steps.lengths.size, order, order, lanes))
    _sum_series(changes, powers, steps)
    for step in range(steps.lengths.size):
        if steps.parts[step, 0] != _FROM_SERIES:
            first, second = changes[steps.parts[step, 0]], changes[steps.parts[step, 1]]
            assign(changes[step], first)
            add_scaled(changes[step], 1.0, second)
            add_product(changes[step], first, second)
    return changes


@kernel
def step_covariances(drift: Floats, intensity: Floats, changes: Floats, steps: Steps) -> Floats:
    """Q for each step, under white noise of this intensity on the highest derivative."""
    order, _, lanes = drift.shape
    scratch = np.zeros((order, order, lanes))
    derivatives = np.zeros((TERMS, order, order, lanes))
    for lane in range(lanes):
        derivatives[0, order - 1, order - 1, lane] = intensity[lane]
    for k in range(1, TERMS):
        add_product(derivatives[k], drift, derivatives[k - 1])
        transpose(scratch, derivatives[k])
        add_scaled(derivatives[k], 1.0, scratch)
    covariances = np.zeros((steps.lengths.size, order, order, lanes))
    _sum_series(covariances, derivatives, steps)
    for step in range(steps.lengths.size):
        first, second = steps.parts[step, 0], steps.parts[step, 1]
        if first != _FROM_SERIES:
            assign(covariances[step], covariances[first])
            advance_covariance(covariances[step], changes[second], scratch)
            add_scaled(covariances[step], 1.0, covariances[second])
    return covariances

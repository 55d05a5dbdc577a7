"""Exact steps of the equation s′ = A s + noise, for the state s = (x − level, x′, x″, …).

Over a step h the state is multiplied by Φ = exp(A h) and gains noise of covariance Q. Short steps come from
their Taylor series, and longer ones by joining shorter ones. Nothing depends on what the roots are, so real,
repeated and complex roots take one path. Φ is kept as `change` = Φ − I, which loses no digits for slow rates.

A is a companion matrix, so the first row of Φ − I holds its coefficients as a polynomial in A. Steps are made
as such rows, and joined by multiplying polynomials: a third of the work of matrices at order 3.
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


@leaf
def _sum_series(table: Floats, terms: Floats, steps: Steps) -> None:
    """For each short step, table = Σ terms[k] · h^(k+1) / (k+1)!"""
    size, source = terms[0].size, terms.flat
    for step in range(steps.lengths.size):
        if steps.parts[step, 0] == _FROM_SERIES:
            length, target = steps.lengths[step], table[step].flat
            for i in range(size):
                total = 0.0
                for k in range(TERMS, 0, -1):
                    total = (total + source[(k - 1) * size + i]) * (length / k)
                target[i] = total


@leaf
def _times_drift(out: Floats, row: Floats, last: Floats) -> None:
    """out = row · A, where `last` is the last row of A"""
    order, lanes = last.shape
    for lane in range(lanes):
        out[0, lane] = row[order - 1, lane] * last[0, lane]
    for k in range(1, order):
        for lane in range(lanes):
            out[k, lane] = row[order - 1, lane] * last[k, lane] + row[k - 1, lane]


@leaf
def advance_row(row: Floats, change: Floats, last: Floats, scratch: Floats) -> None:
    """scratch[:order] = row · Φ, from the first row of Φ − I. `scratch` is (2 × order, lanes)."""
    order, lanes = last.shape
    for k in range(order):
        for lane in range(lanes):
            scratch[k, lane], scratch[k + order, lane] = row[k, lane], 0.0
    for k in range(order - 1, -1, -1):
        for j in range(order):
            for lane in range(lanes):
                scratch[k + j, lane] += (
                    row[k, lane] * change[j, lane] + scratch[k + order, lane] * last[j, lane]
                )


@kernel
def step_rows(last: Floats, steps: Steps) -> Floats:
    """The first row of Φ − I for each step, (steps, order, lanes), from the last row of A."""
    order, lanes = last.shape
    powers, scratch = np.zeros((TERMS + 1, order, lanes)), np.zeros((2 * order, lanes))
    for lane in range(lanes):
        powers[0, 0, lane] = 1.0
    for k in range(TERMS):
        _times_drift(powers[k + 1], powers[k], last)
    rows = np.empty((steps.lengths.size, order, lanes))
    _sum_series(rows, powers[1:], steps)
    for step in range(steps.lengths.size):
        first, second = steps.parts[step, 0], steps.parts[step, 1]
        if first != _FROM_SERIES:
            advance_row(rows[first], rows[second], last, scratch)
            assign(rows[step], scratch)
            add_scaled(rows[step], 1.0, rows[second])
    return rows


@kernel
def step_changes(drift: Floats, steps: Steps) -> Floats:
    """Φ − I for each step: (steps, order, order, lanes)."""
    order, _, lanes = drift.shape
    last = drift[order - 1]
    rows, changes = step_rows(last, steps), np.empty((steps.lengths.size, order, order, lanes))
    for step in range(steps.lengths.size):
        assign(changes[step, 0], rows[step])
        for k in range(1, order):
            _times_drift(changes[step, k], changes[step, k - 1], last)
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
    covariances = np.empty((steps.lengths.size, order, order, lanes))
    _sum_series(covariances, derivatives, steps)
    for step in range(steps.lengths.size):
        first, second = steps.parts[step, 0], steps.parts[step, 1]
        if first != _FROM_SERIES:
            assign(covariances[step], covariances[first])
            advance_covariance(covariances[step], changes[second], scratch)
            add_scaled(covariances[step], 1.0, covariances[second])
    return covariances

"""Rank tests, with their effect sizes and distribution-free intervals. Each value is one patient's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy  # loads scipy.stats, which is slow to import, only when a test is run

from ..series import Floats

Method = Literal["rank-sum", "signed-rank", "Kruskal-Wallis", "within-patient ranks"]

FEWEST_PATIENTS = 2  # in a group
_Z = 1.959964


@dataclass(frozen=True)
class RankTest:
    """`p` is None when there are too few patients. Effects are of the first group over the second."""

    method: Method
    n: dict[str, int]  # patients, by group
    p: float | None = None
    p_adjusted: float | None = None
    rank_biserial: float | None = None  # from −1 (always lower) to 1 (always higher)
    shift: float | None = None  # the Hodges-Lehmann estimate of the difference
    interval: tuple[float, float] | None = None  # 95%, of the shift; None if no such interval is finite


def rank_sum(groups: dict[str, Floats]) -> RankTest:
    """Wilcoxon's test of two groups of different patients."""
    first, second = groups.values()
    n = {name: values.size for name, values in groups.items()}
    if min(n.values()) < FEWEST_PATIENTS:
        return RankTest("rank-sum", n)
    result, pairs = scipy.stats.mannwhitneyu(first, second), first.size * second.size
    ordered = np.sort(first)
    shift, interval = _hodges_lehmann(
        lambda limit: int(np.searchsorted(ordered, second + limit, "right").sum()),
        (first.min() - second.max(), first.max() - second.min()),
        pairs,
        pairs * (first.size + second.size + 1) / 12,
    )
    effect = 2 * float(result.statistic) / pairs - 1
    return RankTest("rank-sum", n, _p(result.pvalue), None, effect, shift, interval)


def signed_rank(names: Sequence[str], differences: Floats) -> RankTest:
    """Wilcoxon's test of each patient's value in the first group less that in the second."""
    count = differences.size
    n = dict.fromkeys(names, count)
    if count < FEWEST_PATIENTS:
        return RankTest("signed-rank", n)
    changed, ordered = differences[differences != 0], np.sort(differences)
    ranks = scipy.stats.rankdata(np.abs(changed))
    p = _p(scipy.stats.wilcoxon(differences).pvalue) if changed.size else 1.0

    def averages_up_to(limit: float) -> int:
        both_ways = np.searchsorted(ordered, 2 * limit - ordered, "right").sum()
        return int(both_ways + np.count_nonzero(ordered <= limit)) // 2

    pairs = count * (count + 1) // 2
    shift, interval = _hodges_lehmann(
        averages_up_to, (ordered[0], ordered[-1]), pairs, pairs * (2 * count + 1) / 12
    )
    effect = float(np.sign(changed) @ ranks / max(ranks.sum(), 1))
    return RankTest("signed-rank", n, p, None, effect, shift, interval)


def kruskal_wallis(groups: dict[str, Floats]) -> RankTest:
    """Three or more groups of different patients."""
    n = {name: values.size for name, values in groups.items()}
    filled = [values for values in groups.values() if values.size]
    if sum(count >= FEWEST_PATIENTS for count in n.values()) < 2:
        return RankTest("Kruskal-Wallis", n)
    differ = np.ptp(np.concatenate(filled))
    return RankTest("Kruskal-Wallis", n, _p(scipy.stats.kruskal(*filled).pvalue) if differ else 1.0)


def within_patient_ranks(names: Sequence[str], table: Floats) -> RankTest:
    """Friedman's test, for a table of patients by groups that may have gaps (NaN).

    Ranks are centred within each patient; their covariance is that of shuffling each patient's own values.
    """
    table = table[np.isfinite(table).sum(axis=1) > 1]
    present = np.isfinite(table)
    n = dict(zip(names, present.sum(axis=0).tolist(), strict=True))
    if len(table) < FEWEST_PATIENTS:
        return RankTest("within-patient ranks", n)
    sizes = present.sum(axis=1, keepdims=True)
    ranks = scipy.stats.rankdata(np.where(present, table, np.inf), axis=1)
    scores = np.where(present, ranks / (sizes + 1) - 0.5, 0)
    spread = present * (scores**2).sum(axis=1, keepdims=True) / (sizes - 1)
    covariance = np.diag(spread.sum(axis=0)) - (spread / sizes).T @ present
    totals, freedom = scores.sum(axis=0), np.linalg.matrix_rank(covariance, rtol=1e-9)
    statistic = totals @ np.linalg.pinv(covariance, rtol=1e-9) @ totals
    return RankTest("within-patient ranks", n, _p(scipy.stats.chi2.sf(statistic, freedom)))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjusted so that the chance of any false finding is at most the level. None counts as no test."""
    tested = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(tested):
        adjusted[index] = highest = max(highest, min((len(tested) - rank) * p, 1.0))
    return adjusted


def _p(value: float | np.floating | Floats) -> float:
    """SciPy gives NaN when every value is the same, which is no evidence of a difference."""
    return 1.0 if np.isnan(value) else float(value)


def _hodges_lehmann(
    count_up_to: Callable[[float], int], span: tuple[float, float], pairs: int, variance: float
) -> tuple[float, tuple[float, float] | None]:
    """The median of all pairwise estimates, and the two of them at which the test turns significant."""

    def ranked(rank: int) -> float:
        """By bisection, since a list of all pairs would grow with the square of the cohort."""
        low, high = span
        for _ in range(70):
            middle = (low + high) / 2
            low, high = (low, middle) if count_up_to(middle) >= rank else (middle, high)
        return float(high)

    median = (ranked((pairs + 1) // 2) + ranked(pairs // 2 + 1)) / 2
    outer = math.floor(pairs / 2 - _Z * math.sqrt(variance) + 0.5)
    return median, (ranked(outer), ranked(pairs + 1 - outer)) if outer >= 1 else None

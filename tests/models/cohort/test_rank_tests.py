"""Against every permutation where there are few, and against the textbook formulas where there are many."""

import math
from itertools import combinations, product

import numpy as np
import pytest

from dsafit.models.cohort import rank_tests


def draws(seed, *sizes, ties=False):
    random = np.random.default_rng(seed)
    return [random.normal(shift, 2, size).round(0 if ties else 9) for shift, size in enumerate(sizes)]


def midranks(values):
    return np.array([np.sum(values < value) + (np.sum(values == value) + 1) / 2 for value in values])


def tie_term(values):
    """The sum of t³ − t over the sets of t equal values."""
    counts = np.unique(values, return_counts=True)[1]
    return np.sum(counts**3 - counts)


def share_as_extreme(observed, possible):
    centre = np.mean(possible)
    return np.mean(np.abs(np.array(possible) - centre) >= abs(observed - centre) - 1e-9)


def two_normal_tails(z):
    return math.erfc(z / math.sqrt(2))


def p_by_regrouping(first, second):
    ranks = midranks(np.concatenate([first, second])).tolist()
    possible = [sum(group) for group in combinations(ranks, len(first))]
    return share_as_extreme(sum(ranks[: len(first)]), possible)


def p_by_mann_whitney_formula(first, second):
    """The normal approximation, corrected for ties and for continuity."""
    pooled = np.concatenate([first, second])
    total, pairs = len(pooled), len(first) * len(second)
    from_centre = np.sign(np.subtract.outer(first, second)).sum() / 2
    variance = pairs / 12 * (total + 1 - tie_term(pooled) / (total * (total - 1)))
    return two_normal_tails((abs(from_centre) - 0.5) / math.sqrt(variance))


def signed_ranks(differences):
    changed = differences[differences != 0]
    return np.sign(changed) * midranks(np.abs(changed))


def p_by_flipping_signs(differences):
    ranks = signed_ranks(differences)
    return share_as_extreme(ranks.sum(), np.array(list(product((-1, 1), repeat=len(ranks)))) @ ranks)


def p_by_wilcoxon_formula(differences):
    """The normal approximation: under random signs, the sum's variance is the sum of squared ranks."""
    ranks = signed_ranks(differences)
    return two_normal_tails(abs(ranks.sum()) / math.sqrt(ranks @ ranks))


@pytest.mark.parametrize(
    ("sizes", "ties", "oracle"),
    [
        ((5, 7), False, p_by_regrouping),
        ((8, 10), False, p_by_regrouping),
        ((12, 11), False, p_by_mann_whitney_formula),
        ((6, 6), True, p_by_mann_whitney_formula),
        ((30, 20), True, p_by_mann_whitney_formula),
    ],
)
def test_rank_sum_agrees_with_its_definition_and_with_a_list_of_all_pairs(sizes, ties, oracle):
    first, second = draws(0, *sizes, ties=ties)
    found, pairs = rank_tests.rank_sum({"a": first, "b": second}), np.subtract.outer(first, second)
    assert found.p == pytest.approx(oracle(first, second))
    assert found.rank_biserial == pytest.approx(np.sign(pairs).mean())
    assert found.shift == pytest.approx(np.median(pairs), abs=1e-9)


@pytest.mark.parametrize(
    ("size", "ties", "oracle"),
    [
        (7, False, p_by_flipping_signs),
        (16, False, p_by_flipping_signs),
        (9, True, p_by_flipping_signs),
        (40, True, p_by_wilcoxon_formula),
    ],
)
def test_signed_rank_agrees_with_its_definition_and_with_a_list_of_all_averages(size, ties, oracle):
    differences = draws(1, size, ties=ties)[0] + 1
    found, ranks = rank_tests.signed_rank("ab", differences), signed_ranks(differences)
    averages = (np.add.outer(differences, differences) / 2)[np.triu_indices(size)]
    assert found.p == pytest.approx(oracle(differences))
    assert found.rank_biserial == pytest.approx(2 * ranks.sum() / (len(ranks) * (len(ranks) + 1)))
    assert found.shift == pytest.approx(np.median(averages), abs=1e-9)


def test_an_interval_ends_where_the_exact_test_turns_significant():
    first, second = draws(2, 8, 7)
    differences = draws(3, 12)[0]
    cases = [
        (rank_tests.rank_sum({"a": first, "b": second}), lambda by: p_by_regrouping(first - by, second)),
        (rank_tests.signed_rank("ab", differences), lambda by: p_by_flipping_signs(differences - by)),
    ]
    for found, p_when_shifted in cases:
        for end, outward in zip(found.interval, (-1e-7, 1e-7), strict=True):
            assert p_when_shifted(end + outward) < 0.05 < p_when_shifted(end - outward)


def test_three_patients_a_side_give_no_finite_interval():
    assert rank_tests.rank_sum(dict(zip("ab", draws(4, 3, 3), strict=True))).interval is None


def chi_square_tail_for_three_groups(statistic):
    return math.exp(-statistic / 2)  # two degrees of freedom


@pytest.mark.parametrize("ties", [False, True])
def test_kruskal_wallis_agrees_with_the_textbook_formula(ties):
    groups = draws(5, 14, 9, 11, ties=ties)
    pooled = np.concatenate(groups)
    total, ranks = len(pooled), np.split(midranks(pooled), [14, 14 + 9])
    h = 12 / (total * (total + 1)) * sum(own.sum() ** 2 / len(own) for own in ranks) - 3 * (total + 1)
    h /= 1 - tie_term(pooled) / (total**3 - total)
    found = rank_tests.kruskal_wallis(dict(zip("abc", groups, strict=True)))
    assert found.p == pytest.approx(chi_square_tail_for_three_groups(h))


@pytest.mark.parametrize("ties", [False, True])
def test_within_patient_ranks_without_gaps_agree_with_friedmans_formula(ties):
    table = np.column_stack(draws(5, 14, 14, 14, ties=ties))
    patients, groups = table.shape
    rank_sums = sum(map(midranks, table))
    q = 12 / (patients * groups * (groups + 1)) * rank_sums @ rank_sums - 3 * patients * (groups + 1)
    q /= 1 - sum(map(tie_term, table)) / (patients * (groups**3 - groups))
    assert rank_tests.within_patient_ranks("abc", table).p == pytest.approx(
        chi_square_tail_for_three_groups(q)
    )


def test_within_patient_ranks_keep_their_level_with_gaps():
    random = np.random.default_rng(6)
    tables = np.where(random.random((600, 30, 4)) < [0.2, 0.4, 0.5, 0.7], np.nan, random.random((600, 30, 4)))
    rejected = [rank_tests.within_patient_ranks("abcd", table).p < 0.05 for table in tables]
    assert 0.025 < np.mean(rejected) < 0.075


def test_equal_values_are_no_evidence():
    same = np.ones(9)
    assert rank_tests.rank_sum({"a": same, "b": same}).p == 1
    assert rank_tests.signed_rank("ab", same - same).p == 1
    assert rank_tests.kruskal_wallis(dict.fromkeys("abc", same)).p == 1
    assert rank_tests.within_patient_ranks("abc", np.ones((9, 3))).p == 1


def test_holm_steps_down_and_passes_over_what_was_not_tested():
    assert rank_tests.holm([0.01, None, 0.04, 0.03, 0.005]) == pytest.approx([0.03, None, 0.06, 0.06, 0.02])
    assert rank_tests.holm([0.6, 0.7]) == [1, 1]

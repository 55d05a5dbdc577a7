import numpy as np
import pytest
from scipy import stats

from dsafit.models.cohort import rank_tests


def draws(seed, *sizes, ties=False):
    random = np.random.default_rng(seed)
    return [random.normal(shift, 2, size).round(0 if ties else 9) for shift, size in enumerate(sizes)]


@pytest.mark.parametrize(("sizes", "ties"), [((5, 7), False), ((12, 11), False), ((30, 20), True)])
def test_rank_sum_agrees_with_scipy_and_with_a_list_of_all_pairs(sizes, ties):
    first, second = draws(0, *sizes, ties=ties)
    found, pairs = rank_tests.rank_sum({"a": first, "b": second}), np.subtract.outer(first, second)
    assert found.p == pytest.approx(stats.mannwhitneyu(first, second).pvalue)
    assert found.rank_biserial == pytest.approx(np.sign(pairs).mean())
    assert found.shift == pytest.approx(np.median(pairs), abs=1e-9)


@pytest.mark.parametrize(("size", "ties"), [(7, False), (16, False), (40, True)])
def test_signed_rank_agrees_with_scipy_and_with_a_list_of_all_averages(size, ties):
    differences = draws(1, size, ties=ties)[0] + 1
    found, reference = rank_tests.signed_rank("ab", differences), stats.wilcoxon(differences)
    averages = (np.add.outer(differences, differences) / 2)[np.triu_indices(size)]
    count = np.count_nonzero(differences)
    assert found.p == pytest.approx(reference.pvalue)
    assert found.rank_biserial == pytest.approx(1 - 4 * reference.statistic / (count * (count + 1)))
    assert found.shift == pytest.approx(np.median(averages), abs=1e-9)


def test_an_interval_ends_where_the_exact_test_turns_significant():
    first, second = draws(2, 8, 7)
    differences = draws(3, 12)[0]
    cases = [
        (rank_tests.rank_sum({"a": first, "b": second}), lambda by: stats.mannwhitneyu(first - by, second)),
        (rank_tests.signed_rank("ab", differences), lambda by: stats.wilcoxon(differences - by)),
    ]
    for found, shifted in cases:
        for end, outward in zip(found.interval, (-1e-7, 1e-7), strict=True):
            assert shifted(end + outward).pvalue < 0.05 < shifted(end - outward).pvalue


def test_three_patients_a_side_give_no_finite_interval():
    assert rank_tests.rank_sum(dict(zip("ab", draws(4, 3, 3), strict=True))).interval is None


@pytest.mark.parametrize("ties", [False, True])
def test_three_groups_agree_with_kruskal_and_friedman(ties):
    columns = draws(5, 14, 14, 14, ties=ties)
    between = rank_tests.kruskal_wallis(dict(zip("abc", columns, strict=True)))
    within = rank_tests.within_patient_ranks("abc", np.column_stack(columns))
    assert between.p == pytest.approx(stats.kruskal(*columns).pvalue)
    assert within.p == pytest.approx(stats.friedmanchisquare(*columns).pvalue)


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

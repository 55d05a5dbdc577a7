import math

import numpy as np
import pytest
from scipy import stats

from dsafit.models.cohort import compare_groups


def members(rows):
    return [(str(patient), group, {"settling_level": value}) for patient, group, value in rows]


def settling(rows):
    found = compare_groups(members(rows), 1)
    return found, next(each for each in found.quantities if each.quantity == "settling_level")


def test_the_unit_is_the_patients_median():
    # Every median of a is below every median of b; the means are the other way round.
    own_values = {"a": lambda i: (i - 1, i, 1000), "b": lambda i: (-1000, 20 + i, 21 + i)}
    _, found = settling((f"{g}{i}", g, float(x)) for g in "ab" for i in range(7) for x in own_values[g](i))
    assert found.test.n == {"a": 7, "b": 7}
    assert found.test.shift == pytest.approx(-20)
    assert found.test.p == pytest.approx(2 / math.comb(14, 7))  # two ways of grouping are so far apart


def test_an_undetermined_quantity_is_counted_and_not_averaged_in():
    _, found = settling([(1, "a", 5.0), (1, "a", None), (2, "a", None), (3, "b", 7.0), (4, "b", 8.0)])
    assert found.medians["a"] == {"1": 5.0}
    assert found.undetermined == {"a": 2, "b": 0}
    assert (found.test.n, found.test.p, found.test.p_adjusted) == ({"a": 1, "b": 2}, None, None)


def test_groups_that_share_patients_are_compared_within_them():
    first = np.random.default_rng(1).normal(0, 100, 10)
    second = first + np.array([-1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    rows = [(i, "I", x) for i, x in enumerate(first)] + [(i, "II", x) for i, x in enumerate(second)]
    whole, found = settling([*rows, (99, "I", 1e6)])
    assert whole.within_patient
    assert found.test.n == {"I": 10, "II": 10}
    # Of all ways to sign ten ranks, four are as one-sided: all alike, or all but the least, either way.
    assert found.test.p == pytest.approx(4 / 2**10)
    assert found.differs


def test_one_shared_patient_among_many_is_set_aside():
    whole, found = settling([*((i, "ab"[i % 2], float(i)) for i in range(20)), (0, "b", 3.5)])
    assert (whole.shared_patients, found.test.method, found.test.n) == (1, "rank-sum", {"a": 9, "b": 10})


def test_three_groups_get_one_test_and_then_each_pair():
    _, found = settling((i, "abc"[i % 3], i + 100.0 * (i % 3 == 2)) for i in range(30))
    assert found.test.method == "Kruskal-Wallis"
    assert {"".join(pair.n): pair.p_adjusted < 0.05 for pair in found.pairs} == {
        "ab": False,
        "ac": True,
        "bc": True,
    }


def test_one_group_is_refused():
    with pytest.raises(ValueError, match="from 2 to 12 groups, and there are 1"):
        settling([(1, "a", 1.0), (2, "a", 2.0)])


def test_shuffled_labels_are_rejected_at_the_nominal_rate_though_a_patients_antibodies_are_alike():
    random = np.random.default_rng(2)
    names = ["settling_level", "noise"]
    single, corrected, by_series = [], [], []
    values = random.normal(size=(24, 1, 2)) + 0.2 * random.normal(size=(24, 4, 2))
    for _ in range(500):
        labels = random.permutation(["a", "b"] * 12)
        rows = [
            (str(i), labels[i], dict(zip(names, each, strict=True)))
            for i, own in enumerate(values)
            for each in own
        ]
        found = [each for each in compare_groups(rows, 1).quantities if each.quantity in names]
        single += [each.test.p < 0.05 for each in found]
        corrected.append(any(each.differs for each in found))
        by_series.append(stats.ranksums(*(values[labels == g, :, 0].ravel() for g in "ab")).pvalue < 0.05)
    assert 0.03 < np.mean(single) < 0.07
    assert np.mean(corrected) < 0.07
    assert np.mean(by_series) > 0.2  # what counting antibodies would do

from dsafit.models import ABOVE, BELOW, MEASURED, Reading, totals


def test_a_sum_does_not_dip_on_a_day_that_one_antibody_missed():
    steady = [Reading(day, 5000) for day in (1, 2, 3, 4, 5)]
    found = totals([steady, [Reading(2, 3000), Reading(4, 6000)]])
    assert found.sum.days.tolist() == [2, 3, 4, 5]
    assert found.sum.values.tolist() == [8000, 8000, 11000, 11000]
    assert found.highest.values.tolist() == [5000, 5000, 6000, 6000]
    assert found.carried.tolist() == [False, True, False, True]
    assert found.highest_now == 1


def test_a_total_with_a_limit_in_it_is_a_limit():
    first = [Reading(1, 20000, ABOVE), Reading(2, 3000), Reading(3, 500, BELOW)]
    found = totals([first, [Reading(day, 500, BELOW) for day in (1, 2, 3)]])
    assert found.sum.values.tolist() == [20000, 3500, 1000]
    assert found.sum.limits.tolist() == [ABOVE, BELOW, BELOW]
    assert found.highest.limits.tolist() == [ABOVE, MEASURED, BELOW]

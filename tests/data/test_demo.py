import numpy as np
import pytest

from dsafit import data, models


@pytest.fixture(scope="module")
def demo():
    return data.demo_cohort()


@pytest.fixture(scope="module")
def analyses(demo):
    return {key: models.analyse(models.Series.of(*demo.arrays(*key)), quick=True) for key in demo.series}


def test_it_is_seeded_and_plainly_synthetic(demo):
    assert demo.samples.equals(data.demo_cohort().samples)
    assert demo.synthetic
    assert demo.patients.index.str.startswith("DEMO-").all()


def test_39_series_of_23_patients_fall(analyses):
    falling = list(analyses)[:39]
    assert len({patient for patient, _ in falling}) == 23
    assert all("M3" in analyses[key].fits and "no_fall" not in analyses[key].verdicts for key in falling)


@pytest.mark.parametrize("kind", [kind for kind in data.DEMO_CASES if "M2" not in kind])
def test_only_m3_describes_the_third_order_cases(analyses, kind):
    fits = analyses[data.DEMO_CASES[kind]].fits
    assert fits["M3"].nrmse < 0.5 * fits["M2"].nrmse
    course = fits["M3"].predict(days := np.arange(13, 60.0))
    slope = np.diff(course) / np.ptp(course)
    if "stall" in kind:
        assert slope[(days[1:] >= 18) & (days[1:] <= 22)].max() > -0.01 > slope[days[1:] == 25]
    else:
        assert slope[days[1:] > 30].max() > 0.005


def test_m2_is_as_good_as_m3_in_its_case(demo, analyses):
    key = data.DEMO_CASES["M2 as good as M3"]
    assert analyses[key].fits["M3"].nrmse > 0.85 * analyses[key].fits["M2"].nrmse
    assert models.analyse(models.Series.of(*demo.arrays(*key))).recommendation.model == "M2"


def test_amr_falls_faster_to_the_same_level(demo, analyses):
    def median(group, quantity):
        keys = [key for key in list(analyses)[:39] if demo.patients["group"][key[0]] == group]
        return np.median([getattr(analyses[key].fits["M3"], quantity) for key in keys])

    for quantity in ("dissipation_rate", "frequency"):
        assert median("AMR", quantity) > 1.25 * median("no-AMR", quantity)
    assert median("AMR", "settling_level") == pytest.approx(median("no-AMR", "settling_level"), rel=0.25)


def test_the_other_courses(demo, analyses):
    def first(course):
        return [(patient, demo.antibodies[patient][0]) for patient in data.DEMO_COURSES[course]]

    assert all("no_fall" in analyses[key].verdicts for key in first("sustained"))
    assert all({"no_fall", "rising_again"} & set(analyses[key].verdicts) for key in first("rising"))
    assert all(demo.rows(*key)["mfi"].max() < 1000 for key in first("no response"))
    assert all(len(demo.rows(*key)) <= 4 for key in first("sparse"))
    limited = demo.rows(*first("lot change and limits")[0])
    assert (set(limited["limit"]), limited["lot"].nunique()) == ({"", "below", "above"}, 2)

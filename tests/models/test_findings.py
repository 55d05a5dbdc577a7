import numpy as np
import pytest

from dsafit.models import Doubt, Settings, analyse
from tests.support.series import series

FALL = "10:9000 12:6700 14:4900 17:3400 21:2100 28:1300 35:1000 50:910 70:890"
RISE = "0:1000 5:4000 10:6100 15:7100 20:7800 30:8200 45:8500 60:8400"


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    ("samples", "start", "level", "halving"),
    [
        (FALL, "peak", None, None),
        (f"{FALL} 90:<500", "peak", Doubt.BELOW_LIMIT, None),
        (f"{FALL} 90:6000", "peak", Doubt.RISING_AGAIN, None),
        (RISE, "peak", Doubt.RISING, Doubt.RISING),
        (RISE, "first", Doubt.RISING, Doubt.RISING),
        ("0:5000 10:5200 20:4900 30:5100 40:5000", "peak", Doubt.NO_FALL, Doubt.NO_FALL),
        ("10:9000 30:900", "peak", Doubt.TOO_FEW_SAMPLES, Doubt.TOO_FEW_SAMPLES),
    ],
)
def test_every_model_carries_the_series_doubts(samples, start, level, halving, quick):
    analysis = analyse(series(samples), Settings(start=start), quick=quick)
    assert (analysis.findings.settling_level.doubt, analysis.findings.time_to_halve.doubt) == (level, halving)
    for model in analysis.assessments or analysis.fits:
        own = analysis.estimates(model)
        assert level in (None, own.settling.doubt) and halving in (None, own.time_to_halve.doubt)


@pytest.mark.parametrize(
    "samples",
    [
        "1:>20000 4:>20000 8:>20000 12:>20000 30:<500 60:<500 90:<500",
        "0:<1000 30:<1000 90:<1000 180:<1000 365:1200",
        "0:0 7:0 14:0 30:0 60:0",
        "0:1500 7:1500 14:1500 30:1500",
    ],
)
def test_a_series_with_no_information_gives_no_estimate(samples):
    analysis = analyse(series(samples))
    assert (analysis.status, analysis.fits, analysis.assessments) == ("no_information", {}, {})
    assert analysis.findings.settling_level.doubt is Doubt.NO_INFORMATION
    assert np.isnan(analysis.findings.settling_level.median)


def test_the_newest_sample_of_a_rise_is_no_stray():
    flat = "0:200 30:210 60:190 90:205 120:195 150:200 180:210 210:190"
    asked = analyse(series(f"{flat} 240:6500"), Settings(start="first"))
    assert asked.assessments[asked.leading_model].strays[-1] and not len(asked.strays)

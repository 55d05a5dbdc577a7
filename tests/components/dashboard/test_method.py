from dsafit.components.dashboard.pages.method.example import LATE_WAVE, STALL, example_analysis, miss, steps


def test_the_guided_example_tells_the_truth():
    analysis = example_analysis()
    assert miss(analysis, "M1", STALL) > 4 * miss(analysis, "M3", STALL)
    assert miss(analysis, "M2", LATE_WAVE) > 4 * miss(analysis, "M3", LATE_WAVE)
    assert not any(mode.period for mode in analysis.fits["M2"].modes)  # it has two phases, and no wave
    assert steps(analysis)[-1].shown == ("M3",)

from dsafit.components.dashboard.pages.method.example import (
    LATE_WAVE,
    STALL,
    example_analysis,
    miss,
    step_plot,
    steps,
)
from dsafit.components.plotting.plot import Ribbon
from dsafit.components.plotting.plotly_figure import panels


def test_the_guided_example_tells_the_truth():
    analysis = example_analysis()
    assert miss(analysis, "M1", STALL) > 4 * miss(analysis, "M3", STALL)
    assert miss(analysis, "M2", LATE_WAVE) > 4 * miss(analysis, "M3", LATE_WAVE)
    assert not any(mode.period for mode in analysis.fits["M2"].modes)  # it has two phases, and no wave
    assert steps(analysis)[-1].shown == ("M3",)


def test_the_last_step_alone_has_a_band_and_its_insets_make_it_wide_enough_to_see():
    def bands(panel):
        return [layer for layer in panel.layers if isinstance(layer, Ribbon)]

    analysis = example_analysis()
    *earlier, last = (step_plot(analysis, step) for step in steps(analysis))
    assert not any(bands(panel) for plot in earlier for panel in panels(plot))
    assert len(last.insets) == 2
    for panel in (inset.panel for inset in last.insets):
        (band,) = bands(panel)
        assert (band.high - band.low).min() > 0.05 * (panel.y.high - panel.y.low)

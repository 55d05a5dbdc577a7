"""One synthetic antibody in four steps, whatever data is loaded. Every number comes from its analysis."""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from dsafit import data, models
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.display import show_key_figures
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.plotting.layers import SYNTHETIC
from dsafit.components.plotting.plot import Panel, Plot, Ribbon, ZoomBox
from dsafit.components.series.comparison import reason
from dsafit.components.series.fit_figure import fit_plot
from dsafit.components.series.summary import key_figures
from dsafit.components.shared import escaping, numbers
from dsafit.models import Model

EXAMPLE = data.DEMO_CASES["late oscillation, no AMR"]
STALL, LATE_WAVE = ZoomBox(15.5, 27.0, 1700.0, 4200.0), ZoomBox(29.0, 58.0, 500.0, 2100.0)
CLOSE_UPS = (
    ZoomBox(16.6, 21.4, 2400.0, 3100.0),
    ZoomBox(29.5, 35.5, 750.0, 1450.0),
)  # in which the band is wide
TITLES = ("1. One fall", "2. Two phases", "3. Fall and wave", "4. How sure?")


class Step(NamedTuple):
    headline: str
    text: str
    shown: tuple[Model, ...]
    boxes: tuple[ZoomBox, ...] = (STALL, LATE_WAVE)
    with_band: bool = False


def example_analysis() -> models.Analysis:
    return models.analyse(models.Series.of(*data.demo_cohort().arrays(*EXAMPLE)))


def miss(analysis: models.Analysis, model: Model, box: ZoomBox) -> float:
    """The curve's largest distance from a sample in the box."""
    days = analysis.samples.days
    return float(abs(analysis.fits[model].residuals[(days >= box.first_day) & (days <= box.last_day)]).max())


def steps(analysis: models.Analysis) -> list[Step]:
    def by(model: Model, box: ZoomBox) -> str:
        return f"{numbers.number(miss(analysis, model, box), 2)} MFI"

    assert analysis.recommendation
    return [
        Step(
            "Order 1 misses the stall",
            "This antibody peaks, falls, stalls (box 1) and then swings (box 2). The simplest model, M1, can "
            f"only fall smoothly to a level, so it cuts through the stall "
            f"and misses it by up to {by(Model.M1, STALL)}.",
            (Model.M1,),
        ),
        Step(
            "Order 2 misses the late wave",
            "M2 can have a fast and a slow phase, or a wave, but not a fall with a wave on top. Here it "
            f"spends its freedom on the fall, and misses the wave in box 2 "
            f"by up to {by(Model.M2, LATE_WAVE)}.",
            (Model.M1, Model.M2),
        ),
        Step(
            "Order 3 gets both",
            f"M3 is a fall with a fading wave on top. It stays within {by(Model.M3, STALL)} of the stall and "
            f"{by(Model.M3, LATE_WAVE)} of the late wave. "
            "But a more flexible curve always comes closer, even to noise.",
            (Model.M1, Model.M2, Model.M3),
        ),
        Step(
            "Here is how sure we are",
            f"Each model is charged for its flexibility. {reason(analysis.recommendation)} "
            "The shaded band holds the true level with 95% probability. It is narrow here, so the boxes "
            "now magnify it further. Each figure below has its interval.",
            (analysis.recommendation.model,),
            CLOSE_UPS,
            with_band=True,
        ),
    ]


def step_plot(analysis: models.Analysis, step: Step) -> Plot:
    def bare(panel: Panel) -> Panel:
        return replace(panel, layers=tuple(each for each in panel.layers if not isinstance(each, Ribbon)))

    plot = replace(fit_plot(analysis, step.shown, step.boxes), stamp=SYNTHETIC)
    if step.with_band:
        return plot
    insets = tuple(replace(inset, panel=bare(inset.panel)) for inset in plot.insets)
    return replace(plot, main=bare(plot.main), insets=insets)


@st.fragment
def show_example() -> None:
    analysis = current_workspace().derived(example_analysis)
    chosen = st.segmented_control(
        "Guided example", TITLES, default=TITLES[0], required=True, key="example-step"
    )
    step = steps(analysis)[TITLES.index(chosen)]
    with st.container(gap="xxsmall", key="example-text"):
        st.markdown(f"### {step.headline}", anchors=False)
        st.markdown(escaping.markdown(step.text))
    show_plot(step_plot(analysis, step), "example-chart", 400)
    if chosen == TITLES[-1]:
        show_key_figures(key_figures(analysis, step.shown[0]))

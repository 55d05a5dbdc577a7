"""Sliders for each order, with the curve and the equation that they make."""

import numpy as np
import streamlit as st

from dsafit import models
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.plotting.layers import SYNTHETIC
from dsafit.components.plotting.plot import Axis, Curve, Panel, Plot
from dsafit.components.plotting.style import GUIDE_PEN, MODEL_PENS
from dsafit.components.series import equation
from dsafit.components.shared.terms import ORDER_CHOICES, TERMS
from dsafit.models import Model

ABILITIES = {
    Model.M1: "It can only fall smoothly, faster or slower. No setting makes it stall or swing.",
    Model.M2: "With little damping it swings; with much, it creeps down. "
    "It cannot fall steadily and swing too.",
    Model.M3: "A fall with a wave on top. A small wave makes a stall, and a larger one a rebound.",
}
HALF_LIFE = "The days in which the steady part of the fall halves."


@st.fragment
def show_orders() -> None:
    st.markdown("### What each order can do", anchors=False)
    with st.grid(2, min_column_width=340, gap="medium"):
        controls, picture = st.container(), st.container()
    with controls:
        model = st.segmented_control(
            "Model",
            ORDER_CHOICES,
            format_func=ORDER_CHOICES.__getitem__,
            default=Model.M3,
            required=True,
            help=TERMS["Model"],
        )
        st.markdown(ABILITIES[model])
        shape = _choose_shape(model)
    with picture:
        show_plot(shape_plot(model, shape), "order-chart", 330)
    st.latex(equation.latex(shape.theta.tolist()), width="content")
    st.caption(
        "x is the level in MFI and t the time in days. The order is the highest derivative in the equation. "
        "Fitting finds these numbers from the samples."
    )


def _choose_shape(model: Model) -> models.Shape:
    def half_life() -> float:
        return st.slider("Half-life of the fall (days)", 1.0, 20.0, 6.0, 0.5, "%g", help=HALF_LIFE)

    def period() -> float:
        return st.slider("Period (days)", 6, 40, 15, help="The days from one crest of the wave to the next.")

    if model == Model.M1:
        return models.first_order_shape(half_life())
    if model == Model.M2:
        days = period()
        damping = st.slider(
            "Damping", 0.15, 3.0, 0.3, 0.05, help="Under 1 it overshoots; over 1 it does not."
        )
        return models.second_order_shape(days, damping)
    fall, days = half_life(), period()
    size = st.slider("Size of the wave", 0, 30, 15, format="%d%%", help="Its share of the whole fall.")
    return models.third_order_shape(fall, days, size / 100)


def shape_plot(model: Model, shape: models.Shape) -> Plot:
    """The axes stay still, so that only the curve moves with a slider."""
    x, y = Axis("Days after the peak", -1, 61), Axis("MFI", 0, 10_500)
    layers = (
        Curve("Settling level", np.array([x.low, x.high]), np.full(2, shape.level), GUIDE_PEN),
        Curve(model, shape.days, shape.values, MODEL_PENS[model]),
    )
    return Plot(Panel(x, y, layers), f"The curve of {model} with these settings", stamp=SYNTHETIC)

"""On request, NM1, NM2 and M4 join the Fit page's plot and its comparison of models."""

import streamlit as st

from dsafit.components.plotting.layers import curve_days
from dsafit.components.plotting.plot import Curve, ZoomBox
from dsafit.components.plotting.style import MODEL_PENS
from dsafit.components.series import next_steps as wording
from dsafit.components.shared import escaping, numbers
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis
from dsafit.models.nonlinear import NextSteps, next_steps


def requested(workspace: Workspace, analysis: Analysis) -> NextSteps | None:
    if not workspace.view.next_steps:
        return None
    with st.spinner("Fitting NM1, NM2 and M4…"):
        return workspace.derived(next_steps, analysis)


def curves(steps: NextSteps | None, boxes: tuple[ZoomBox, ...]) -> tuple[Curve, ...]:
    drawn = []
    for name, fit in reversed(steps.fits.items()) if steps else ():
        days = curve_days(fit.samples, [box[:2] for box in boxes])
        drawn.append(
            Curve(f"{name}: NRMSE {numbers.nrmse(fit.nrmse)}", days, fit.predict(days), MODEL_PENS[name])
        )
    return tuple(drawn)


def show_request(workspace: Workspace, steps: NextSteps | None) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(
            "Hide the next steps" if steps else "Try the next steps", help=wording.WHAT, key="next-steps"
        ):
            workspace.change_view(next_steps=not steps)
            st.rerun()  # the whole page, since the chart is outside this fragment
        if steps:
            st.markdown(escaping.markdown(wording.verdict(steps)), width="stretch")
        else:
            st.caption("If M3 does not describe this series: two nonlinear models, then order 4.")
    if steps and steps.fits:
        with st.expander("The equations of the next steps", type="compact"):
            for name, fit in steps.fits.items():
                st.latex(rf"\text{{{name}:}}\quad {wording.latex(fit)}", width="content")
            st.caption(wording.OURS)

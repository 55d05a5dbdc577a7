"""What no option of Plotly's or Streamlit's can make a chart do."""

import streamlit as st

# Plotly takes every touch for a drag. One that it never hears of scrolls the page, and a tap still shows
# a sample's label, since the browser repeats a tap as a click of the mouse.
_LEAVE_TOUCHES_TO_THE_PAGE = """
addEventListener("touchstart", (event) => {
    if (event.target.closest(".js-plotly-plot")) event.stopPropagation();
}, {capture: true, passive: true});
"""

# Streamlit draws a new chart at the height that Python gave, and again once it has measured the room that
# the stylesheet gives. With that room as the first height, the second drawing is skipped.
# Plotly loads late, so this waits for the user's first move.
_DRAW_AT_THE_FINAL_HEIGHT = """
let react;
const adjustPlotly = () => {
    if (react || !window.Plotly) return;
    react = Plotly.react;
    Plotly.react = (chart, figure) => {
        const room = !chart.layout && chart.closest(".stPlotlyChart")?.getBoundingClientRect().height;
        return react(chart, room ? {...figure, layout: {...figure.layout, height: room}} : figure);
    };
};
for (const move of ["pointerdown", "keydown"]) addEventListener(move, adjustPlotly, true);
"""


def add_chart_script() -> None:
    script = f"window.chartsAdjusted = true; {_LEAVE_TOUCHES_TO_THE_PAGE}{_DRAW_AT_THE_FINAL_HEIGHT}"
    with st.container(key="chart-script"):
        st.html(f"<script>if (!window.chartsAdjusted) {{ {script} }}</script>", unsafe_allow_javascript=True)

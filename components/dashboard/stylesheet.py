"""What no theme option can say. A container's key is its class: key="events" is .st-key-events."""

import streamlit as st

from dsafit.components.dashboard.chart_script import add_chart_script
from dsafit.components.plotting.plotly_figure import THEMED
from dsafit.components.plotting.style import INK, PAPER

_RULES = """
[data-testid="stMainBlockContainer"] { padding-inline: 2.5rem; }
[data-testid="stMarkdown"] table { width: 100%; }
/* A key figure's small print wraps. It then needs no tooltip, which would show its Markdown escapes. */
[data-testid="stMetricDeltaDescription"] { pointer-events: none; padding-right: 0.5rem; }
[data-testid="stMetricDeltaDescription"] * { white-space: normal !important; line-height: 1.3; }
/* White text is legible on this blue in the dark theme too. */
button[kind^="primary"]:enabled { background: #1F6FB5; }

/* The Fit page's first screen ends at the foot of the window, and its chart takes the room that is left. */
div.st-key-fit-screen {
    --above: 4.4rem;
    min-height: min(100svh - var(--above), 55vw + 230px, max(840px, 80svh));
    flex: none;
}
@media (width < 1280px) { div.st-key-fit-screen { --above: 6.9rem; } }  /* the session's controls */
.st-key-fit-screen > div:has(.st-key-fit-chart) { flex: 1 0 auto; }
div.st-key-fit-chart { flex: 1 0 300px; height: 300px; overflow: hidden; contain: size; }
@media (width < 1000px) and (height > 900px) { div.st-key-fit-chart { flex-basis: 500px; } }
.st-key-fit-toolbar { row-gap: 0.4rem; padding-block: 0.35rem 0.2rem; }
div:has(> .st-key-figure-buttons) { min-width: max-content; }

/* The hint shares the line of the day axis' title. A finger scrolls the page, so it gets no hint. */
.st-key-fit-figure { position: relative; }
div:has(> .st-key-drag-hint) { position: absolute; bottom: 0.25rem; pointer-events: none; }
@media (hover: none), (width < 900px) { .st-key-drag-hint { display: none !important; } }

div.st-key-box-editor { padding: 0.5rem 0.7rem; }
.st-key-box-editor [data-testid="stHorizontalBlock"] { row-gap: 0.35rem; }
.st-key-box-editor input { padding: 0.25rem 0.45rem; }
.st-key-box-editor [data-testid="stNumberInputContainer"] { height: 1.9rem; }
div:has(> .st-key-chart-script) { display: none; }

@media (height > 850px) {
    div.st-key-timeline-chart { height: clamp(370px, min(100vh - 460px, 55vw), 620px); flex: none; }
}

/* Blocks that keep their height, so that the page does not jump. */
.st-key-fit-tab { min-height: 34rem; }
.st-key-example-text { min-height: 6.2rem; }

.st-key-patients > div { border-top: 1px solid #848C9640; padding-block: 0.35rem; }
.st-key-events td:not(:last-child) { white-space: nowrap; width: 1%; }
.st-key-antibodies :is(td, th) { line-height: 1.3; padding: 0.45rem 0.6rem; vertical-align: top; }
.st-key-antibodies td > span[style*="font-size"]:not(.stMarkdownBadge) { display: block; opacity: 0.75; }

/* A table's own export would let users' text run as a formula. The pages offer safe downloads. */
[data-testid="stElementToolbarButton"]:has([aria-label^="Download as CSV"]) { display: none; }

/* On a wide screen, the session's controls join the navigation. */
@media (min-width: 1280px) {
    div:has(> .st-key-session) {
        position: fixed; top: 1.05rem; right: 2.5rem; width: 27rem; z-index: 999991;
    }
}

/* On a tablet, the sidebar and tables tighten, and an antibody's row folds in two. */
@media (max-width: 1150px) {
    [data-testid="stSidebar"][data-collapsed="false"] { max-width: 15rem; }
    [data-testid="stGrid"]:has([data-testid="stMetric"]) { grid-template-columns: 1fr 1fr !important; }
    [data-testid="stMainBlockContainer"] { padding-inline: 1.25rem; }
    [data-testid="stMarkdown"] table { font-size: 0.87rem; }
    [data-testid="stMarkdown"] table :is(td, th) { line-height: 1.3; padding: 0.3rem 0.35rem; }
    .st-key-antibodies tr { display: grid; grid-template-columns: 5.5rem repeat(4, minmax(0, 1fr)); }
    .st-key-antibodies tr > * { border: 0 !important; overflow-wrap: anywhere; }
    .st-key-antibodies tr > :first-child { grid-row: span 2; }
}
"""


def add_stylesheet() -> None:
    st.html(f"<style>{_RULES}{_charts_follow_theme()}</style>")
    add_chart_script()


def _charts_follow_theme() -> str:
    """In the browser, so that a chart already drawn follows when the system turns dark."""
    papers = (st.get_option(f"theme.{theme}.backgroundColor") or "Canvas" for theme in ("light", "dark"))
    rules = [".js-plotly-plot .main-svg { background: none !important; }"]
    for colour, themed in ((INK, "currentColor"), (PAPER, f"light-dark({', '.join(papers)})")):
        drawn = tuple(bytes.fromhex(THEMED[colour][1:]))
        rules += [
            f'.js-plotly-plot [style*="{paint}: rgb{drawn}"] {{ {paint}: {themed} !important; }}'
            for paint in ("fill", "stroke")
        ]
    return "\n".join(rules)

"""The Fit page from top to bottom."""

import streamlit as st

from dsafit.components.dashboard import sidebar
from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.controls import bound
from dsafit.components.dashboard.display import SYNTHETIC_BADGE, show_key_figures
from dsafit.components.dashboard.pages.fit import boxes, details, next_steps, settings
from dsafit.components.dashboard.pages.fit.shown import SERIES_FRAGMENT, leading_model, shown_models
from dsafit.components.dashboard.session import current_workspace
from dsafit.components.series.checks import strays_in_words
from dsafit.components.series.comparison import reason
from dsafit.components.series.fit_figure import fit_plot
from dsafit.components.series.summary import headline, key_figures
from dsafit.components.series.verdicts import VERDICTS
from dsafit.components.shared import escaping, numbers
from dsafit.components.shared.terms import MODEL_CHOICES, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Verdict

MOST_STRAY_BUTTONS = 3


def show_fit() -> None:
    workspace = current_workspace()
    sidebar.choose_patient(workspace)
    sidebar.choose_antibody(workspace)
    settings.show_settings(workspace, workspace.analysis(workspace.view.series))
    sidebar.choose_cutoff(workspace)
    _show_series(workspace)
    details.show_details(workspace)


@st.fragment(key=SERIES_FRAGMENT)
def _show_series(workspace: Workspace) -> None:
    view, unit = workspace.view, workspace.dataset.unit
    analysis = workspace.analysis(view.series)
    shown = shown_models(analysis, view)
    leading = leading_model(analysis, shown)
    # All the work comes before the first element, so that the browser gets them together and draws once.
    drawn = boxes.current_boxes(workspace, analysis)
    further = workspace.derived(next_steps.curves, next_steps.requested(workspace, analysis), drawn)
    cutoff = workspace.work.cutoff
    plot = workspace.derived(fit_plot, analysis, shown, drawn, unit, view.log_axis, cutoff, further)
    figures = key_figures(analysis, leading, unit) if leading else []
    sentence = headline(view.series[1], analysis, unit)

    with st.container(gap="xxsmall"):
        st.markdown(f"### {escaping.markdown(sentence)}", anchors=False)
        st.markdown(_subheading(workspace, analysis, shown))
    if figures:
        show_key_figures(figures)
    with st.container(gap="xxsmall"):
        _show_toolbar(workspace, analysis, shown)
        show_plot(plot, "fit-chart", 458, boxes.adder(workspace, drawn))
        if view.log_axis and analysis.series.values.min() <= 0:
            st.caption("A log axis cannot show samples of zero or less. They are still fitted.")
        _show_strays(workspace, analysis)


def _subheading(workspace: Workspace, analysis: Analysis, shown: tuple[str, ...]) -> str:
    view, too_few = workspace.view, VERDICTS[Verdict.TOO_FEW_SAMPLES]
    text = reason(analysis.recommendation) if analysis.recommendation else f"{too_few.cause} {too_few.remedy}"
    if shown and view.model.startswith("M") and not shown[0].startswith(view.model):
        text = f"There are too few samples for {MODEL_CHOICES[view.model].lower()}. {text}"
    badge = f"{SYNTHETIC_BADGE} " * workspace.dataset.synthetic
    return f"{badge}Patient **{escaping.markdown(view.series[0])}** · {escaping.markdown(text)}"


def _show_toolbar(workspace: Workspace, analysis: Analysis, shown: tuple[str, ...]) -> None:
    view = workspace.view

    def change(**changes: object) -> None:
        workspace.change_view(**changes)
        if details.follows_the_toolbar():
            st.rerun([SERIES_FRAGMENT, details.FRAGMENT])

    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Model",
            MODEL_CHOICES,
            format_func=MODEL_CHOICES.__getitem__,
            required=True,
            disabled=not shown,
            label_visibility="collapsed",
            **bound("model", view.model, lambda model: change(model=model)),
        )
        # Switching it on the recommended model leads to that model's counterpart.
        model = shown[0][:2] if shown and view.model == "recommended" else view.model
        st.toggle(
            "System noise",
            help=TERMS["System noise"],
            disabled=not shown,
            **bound(
                "system-noise",
                any(name.endswith("S") for name in shown),
                lambda on: change(system_noise=on, model=model),
                scope=view.model == "recommended" and analysis,
            ),
        )
        st.toggle("Log axis", **bound("log-axis", view.log_axis, lambda on: change(log_axis=on)))
        st.space("stretch")
        boxes.show_editor(workspace, analysis)


def _show_strays(workspace: Workspace, analysis: Analysis) -> None:
    if not len(found := analysis.strays):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(escaping.markdown(strays_in_words(found)), help=TERMS["Stray"], width="content")
        for index, sample in enumerate(settings.pairs(found)[:MOST_STRAY_BUTTONS]):
            if st.button(f"Leave out day {numbers.day(sample[0])}", key=f"stray-{index}", size="small"):
                left_out = analysis.settings.left_out | {sample}
                workspace.change_settings(workspace.view.series, left_out=left_out)
                st.rerun()  # the whole page, since the sidebar lists the samples left out

"""The tabs under the chart. Only the open one is computed."""

from collections.abc import Callable

import streamlit as st

from dsafit.components.dashboard.chart import show_plot
from dsafit.components.dashboard.display import escaped, glossary, offer_csv, show_open_tab, show_table
from dsafit.components.dashboard.pages.fit import next_steps
from dsafit.components.dashboard.pages.fit.forecast import show_forecast
from dsafit.components.dashboard.pages.fit.shown import leading_model, shown_models
from dsafit.components.series import equation
from dsafit.components.series.checks import checks
from dsafit.components.series.comparison import comparison_table
from dsafit.components.series.fit_figure import residual_plot
from dsafit.components.series.next_steps import joined
from dsafit.components.series.samples_table import BAND_COLUMNS, named, places_in_files, samples_table
from dsafit.components.shared import escaping, spreadsheets
from dsafit.components.shared.terms import SMOOTHED_NRMSE, TERMS
from dsafit.components.workspace import Workspace
from dsafit.models import Analysis, Model

TABS = ["Model comparison", "Can I trust this fit?", "Forecast", "Residuals", "Equation", "Samples"]
FRAGMENT = "fit-details"


def follows_the_toolbar() -> bool:
    """Whether the open tab must be redrawn with the chart. The first shows every model, and need not."""
    return bool(st.session_state.get("fit-tab", TABS[0]) != TABS[0])


@st.fragment(key=FRAGMENT)
def show_details(workspace: Workspace) -> None:
    analysis, unit = workspace.analysis(workspace.view.series), workspace.dataset.unit
    shown = shown_models(analysis, workspace.view)
    if not (leading := leading_model(analysis, shown)):
        return
    contents: tuple[Callable[[], None], ...] = (
        lambda: _show_comparison(workspace, analysis),
        lambda: _show_checks(workspace, analysis, leading),
        lambda: show_forecast(workspace, analysis),
        lambda: _show_residuals(analysis, shown, unit),
        lambda: _show_equations(analysis, shown, unit),
        lambda: _show_samples(workspace, analysis),
    )
    show_open_tab(dict(zip(TABS, contents, strict=True)), key="fit-tab")


def _show_comparison(workspace: Workspace, analysis: Analysis) -> None:
    assert analysis.recommendation
    steps = next_steps.requested(workspace, analysis)
    rows = escaped(joined(comparison_table(analysis), steps))
    for row in rows:
        if row["Model"] == analysis.recommendation.model:
            row["Model"] = f"**{row['Model']}** :blue-badge[Recommended]"
    terms = [heading for heading in rows[0] if heading in TERMS]
    show_table(rows, right=terms[2:])
    next_steps.show_request(workspace, steps)
    noise = f"Fitted with {analysis.noise} measurement noise."
    if analysis.noise == "constant":
        noise += " A higher order can then only lower the NRMSE, so NRMSE alone cannot choose the order."
    else:
        noise += " Low samples then weigh more, so NRMSE need not fall with the order."
    limits = TERMS["Limit"] if analysis.samples.limits.any() else ""
    st.caption(escaping.markdown(f"{noise} {SMOOTHED_NRMSE} {limits}"))
    with st.expander("What the columns mean", type="compact"):
        st.markdown(glossary(TERMS, terms))


def _show_checks(workspace: Workspace, analysis: Analysis, model: Model) -> None:
    rows = [
        {
            f"Check of {model}": escaping.markdown(check.question),
            "Result": ":green-badge[Yes]" if check.passed else ":orange-badge[Take care]",
            "Why": escaping.markdown(check.finding)
            + (f" **{escaping.markdown(check.remedy)}**" if check.remedy else ""),
        }
        for check in checks(analysis, model, workspace.dataset.events_of(workspace.view.series[0]))
    ]
    show_table(rows)


def _show_residuals(analysis: Analysis, shown: tuple[Model, ...], unit: str) -> None:
    show_plot(residual_plot(analysis, shown, unit), "residuals", 320)
    st.caption("A good fit scatters around zero. A long run on one side is a feature that the model misses.")


def _show_equations(analysis: Analysis, shown: tuple[Model, ...], unit: str) -> None:
    for model in shown:
        system_noise = model.system_noise
        formula = equation.latex(list(analysis.result(model).theta), system_noise=system_noise)
        st.latex(rf"\text{{{model}:}}\quad {formula}", width="content")
        drift = " and η is the random drift" if system_noise else ""
        solution = equation.solution_in_words(analysis, model, unit)
        st.markdown(escaping.markdown(f"x is the level in {unit}, t is in days{drift}. {solution}"))
        with st.grid(2, min_column_width=420, gap="medium"):
            show_table(escaped(equation.coefficient_table(analysis, model, unit)), right=["This equation"])
            show_table(escaped(equation.quantity_table(analysis, model, unit)))
    st.caption(
        "An estimate weighs every curve that the samples allow, so it can differ from this equation's. "
        f"**Dissipation rate.** {TERMS['Dissipation rate']} **Frequency.** {TERMS['Frequency']}"
    )


def _show_samples(workspace: Workspace, analysis: Analysis) -> None:
    dataset, key = workspace.dataset, workspace.view.series
    steps = next_steps.requested(workspace, analysis)
    table = samples_table(analysis, {model: fit.fitted for model, fit in steps.fits.items()} if steps else {})
    digits = "%.0f" if abs(analysis.series.values).max() >= 1000 else "%.4g"
    labels = {"day": "Day", "value": dataset.unit, "limit": "Limit", "fitted": "Fitted"}
    edges = dict(zip(BAND_COLUMNS, ("Band, low", "Band, high"), strict=True))
    columns = {
        heading: st.column_config.NumberColumn(edges.get(heading), format=digits)
        for heading in table.columns
        if heading not in labels
    }
    places = places_in_files(analysis, dataset, key)
    st.dataframe(
        table.assign(From=places) if places else table,
        hide_index=True,
        placeholder="",
        column_config={**labels, **columns},
        alt="Each sample, with each model's curve on its day",
    )
    stem = escaping.file_name("fit", *key, dataset.unit)
    offer_csv("Download as CSV", lambda: spreadsheets.to_csv(named(table, dataset, key)), stem, dataset)

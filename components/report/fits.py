"""One antibody's fit in the report: its curve and band, the models, the checks and its settings."""

from collections.abc import Sequence

from dsafit.components.patient.record import Record
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.report.sheets import CELL, SMALL, STRONG, Sheets, Style, plain
from dsafit.components.series.checks import checks
from dsafit.components.series.comparison import comparison_table, reason
from dsafit.components.series.fit_figure import fit_plot, proposed_boxes
from dsafit.components.series.forecast import why_no_forecast
from dsafit.components.series.forecast_figure import forecast_plot
from dsafit.components.series.summary import headline, key_figures
from dsafit.components.series.window import why_not_fitted, window_in_words
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.samples import on_day, sample_at
from dsafit.components.shared.terms import SMOOTHED_NRMSE, TERMS
from dsafit.models import Analysis

PLOT_HEIGHT = 270.0
WHOLE_FIT = 640.0  # with its tables, which would not say whose they are on another page
COMPARED = ("Model", "Can describe", "NRMSE", "Leave-one-out NRMSE", "Probability")
_STARTS = {
    "peak": "",
    "after-treatment": "It starts after the last treatment.",
    "first": "It starts at the first sample.",
}


def add_fit(
    sheets: Sheets,
    record: Record,
    name: str,
    analysis: Analysis,
    boxes: tuple[ZoomBox, ...] | None,
    horizon: int | None,
) -> None:
    unit, cutoff, recommendation = record.unit, record.levels.cutoff, analysis.recommendation
    sheets.heading(f"Fit of {name}", WHOLE_FIT if analysis.fits else 45)
    why = reason(recommendation) if recommendation else "" if analysis.fits else why_not_fitted(analysis)
    sheets.paragraph(f"{headline(name, analysis, unit, cutoff)} {why}")
    sheets.paragraph(_choices(analysis, unit), SMALL, after=5)
    if not analysis.fits:
        return
    if recommendation:
        add_key_figures(sheets, key_figures(analysis, recommendation.model, unit))
    shown = (recommendation.model,) if recommendation else tuple(analysis.fits)
    boxes = proposed_boxes(analysis) if boxes is None else boxes
    sheets.plot(fit_plot(analysis, shown, boxes, unit, cutoff=cutoff, events=record.events), PLOT_HEIGHT)
    if not recommendation:
        sheets.paragraph("These are best fits only: they have no band, and no model is recommended.", SMALL)
        return

    sheets.table(
        [
            {
                f"Can I trust {recommendation.model}?": [(check.question, CELL)],
                "Result": [("Yes", CELL) if check.passed else ("Take care", STRONG)],
                "Why": [(f"{check.finding} {check.remedy}", CELL)],
            }
            for check in checks(analysis, recommendation.model, record.events)
        ]
    )
    sheets.keep_together(130)
    sheets.table(
        plain([{heading: row[heading] for heading in COMPARED} for row in comparison_table(analysis)])
    )
    sheets.paragraph(SMOOTHED_NRMSE, SMALL)
    if horizon and not analysis.can_forecast:
        sheets.paragraph(why_no_forecast(analysis))
    elif horizon:
        sheets.heading(f"Forecast of {name}", 200)
        sheets.plot(
            forecast_plot(analysis, analysis.forecast(horizon), analysis.later, unit, cutoff=cutoff), 180
        )
        sheets.paragraph(TERMS["Forecast"], SMALL)


def add_key_figures(sheets: Sheets, figures: Sequence[KeyFigure]) -> None:
    sheets.table([{each.label: [(each.value, Style(9, "bold")), (each.detail, SMALL)] for each in figures}])


def _choices(analysis: Analysis, unit: str) -> str:
    series, settings = analysis.series, analysis.settings
    omitted = series.select(series.among(settings.left_out))
    left_out = [on_day(sample_at(omitted, index), unit) for index in range(len(omitted))]
    by_hand = settings.first_day is not None or settings.last_day is not None
    start = "Its start or end was set by hand." if by_hand else _STARTS[settings.start]
    chosen = " (automatic)" if settings.noise == "auto" and analysis.assessments else ""
    noise = f"Measurement noise: {analysis.noise}{chosen}." if analysis.fits else ""
    sentences = (
        window_in_words(analysis, unit),
        start,
        noise,
        f"Samples left out: {'; '.join(left_out) or 'none'}.",
    )
    return " ".join(filter(None, sentences))

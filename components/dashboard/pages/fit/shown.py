"""Which models the Fit page shows."""

from dsafit.components.workspace import View
from dsafit.models import Analysis

SERIES_FRAGMENT = "fit-series"  # the part of the page that draws them


def shown_models(analysis: Analysis, view: View) -> tuple[str, ...]:
    """The models to draw: those chosen if the series can carry them, else the one recommended."""
    if not analysis.recommendation:
        return ()
    orders = {"recommended": [], "all": list(analysis.fits)}.get(view.model, [view.model])
    chosen = [order + "S" * view.system_noise for order in orders]
    return tuple(name for name in chosen if name in analysis.assessments) or (analysis.recommendation.model,)


def leading_model(analysis: Analysis, shown: tuple[str, ...]) -> str | None:
    """Among several curves, the figures and checks are those of the one with the most to say for it."""
    if analysis.recommendation and analysis.recommendation.model in shown:
        return analysis.recommendation.model
    return max(shown, key=lambda model: analysis.assessments[model].log_evidence, default=None)

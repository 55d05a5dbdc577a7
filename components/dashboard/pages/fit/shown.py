"""Which models the Fit page shows."""

from dsafit.components.workspace import View
from dsafit.models import ORDERS, Analysis, Model

SERIES_FRAGMENT = "fit-series"  # the part of the page that draws them


def shown_models(analysis: Analysis, view: View) -> tuple[Model, ...]:
    """The models to draw: those chosen if the series can carry them, else the one recommended."""
    if not analysis.recommendation:
        return ()
    chosen = [Model.linear(order, system_noise=view.system_noise) for order in chosen_orders(view)]
    return tuple(each for each in chosen if each in analysis.assessments) or (analysis.recommendation.model,)


def chosen_orders(view: View) -> tuple[int, ...]:
    if view.model == "recommended":
        return ()
    return ORDERS if view.model == "all" else (Model(view.model).order,)


def leading_model(analysis: Analysis, shown: tuple[Model, ...]) -> Model | None:
    """Among several curves, the figures and checks are those of the one with the most to say for it."""
    if analysis.leading_model in shown:
        return analysis.leading_model
    return max(shown, key=lambda model: analysis.assessments[model].log_evidence, default=None)

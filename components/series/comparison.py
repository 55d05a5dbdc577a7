"""The models side by side, and why one is recommended."""

from dsafit.components.shared import numbers
from dsafit.models import CLOSE_ODDS, Analysis, Assessment, Recommendation

SHAPES = {"1": "one smooth fall", "2": "two phases or a wave", "3": "three phases, or a fall and a wave"}


def describe(model: str) -> str:
    return f"order {model[1]}" + (" with system noise" if model.endswith("S") else "")


def reason(recommendation: Recommendation) -> str:
    """One sentence."""
    model, odds = recommendation.model, recommendation.odds_against_simpler
    rivals = numbers.listed(list(recommendation.close), "or")
    if odds is None:
        why = "it is the simplest model"
        why += f", and the samples cannot tell it from {rivals}" if rivals else ", and none has more support"
    elif odds < CLOSE_ODDS:
        why = f"the samples cannot tell it from {rivals}, and it is the simplest that comes close to the best"
        why += f", {recommendation.best}"
    else:
        ratio = "more than 1,000" if odds > 1000 else numbers.number(odds, 2)
        why = f"the samples favour it by {ratio} to 1 over any simpler model"
        why += f", but cannot tell it from {rivals}" if rivals else ""
    return f"{model} ({describe(model)}) is recommended: {why}."


def comparison_table(analysis: Analysis) -> list[dict[str, str]]:
    """The thesis's Table 4.1 for one series, with what is needed to choose between its rows."""
    return [
        {
            "Model": name,
            "Can describe": _shape(each),
            "NRMSE": numbers.nrmse(each.nrmse) + (" (smoothed)" if each.system_noise else ""),
            "Leave-one-out NRMSE": numbers.nrmse(each.loo_nrmse),
            "Free energy": _nats(each.free_energy),
            "Log evidence": f"{_nats(each.log_evidence)} ± {max(each.log_evidence_error, 0.01):.2f}",
            "Probability": numbers.chance(each.probability),
        }
        for name, each in analysis.assessments.items()
    ]


def _shape(assessment: Assessment) -> str:
    order = str(assessment.order)
    return f"M{order} with random drift" if assessment.system_noise else SHAPES[order]


def _nats(value: float) -> str:
    return f"{value:,.1f}".replace("-", "−")

"""The models side by side, and why one is recommended."""

from dsafit.components.shared import numbers
from dsafit.models import CLOSE_ODDS, Analysis, Assessment, Model, Recommendation

SHAPES = {
    Model.M1: "one smooth fall",
    Model.M2: "two phases or a wave",
    Model.M3: "three phases, or a fall and a wave",
    Model.M1S: "M1 with random drift",
    Model.M2S: "M2 with random drift",
    Model.M3S: "M3 with random drift",
    Model.NM1: "M2, damping varies with level",
    Model.NM2: "M2, pull varies with level",
    Model.M4: "four phases, or two waves",
}


def describe(model: Model) -> str:
    return f"order {model.order} with system noise" if model.system_noise else f"order {model.order}"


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
            "Can describe": SHAPES[name],
            "NRMSE": numbers.nrmse(each.nrmse) + (" (smoothed)" if each.system_noise else ""),
            "Leave-one-out NRMSE": numbers.nrmse(each.loo_nrmse)
            + ("" if each.loo_is_precise else " (rough)"),
            "Free energy": _nats(each.free_energy),
            "Log evidence": f"{_nats(each.log_evidence)} {_error(each)}",
            "Probability": numbers.chance(each.probability),
        }
        for name, each in analysis.assessments.items()
    ]


def _error(assessment: Assessment) -> str:
    return f"± {max(assessment.log_evidence_error, 0.01):.2f}" if assessment.is_precise else "(rough)"


def _nats(value: float) -> str:
    return f"{value:,.1f}".replace("-", "−")

"""What each choice is called and each term means, so that every page says the same."""

from dsafit.models import MEANINGFUL_CHANGE, THESIS_MODELS

ORDER_CHOICES = {model: f"Order {model.order}" for model in THESIS_MODELS}
MODEL_CHOICES: dict[str, str] = {
    "recommended": "Recommended",
    **{str(model): name for model, name in ORDER_CHOICES.items()},
    "all": "All three",
}
START_CHOICES = {
    "peak": "The peak",
    "after-treatment": "After the last treatment",
    "first": "The first sample",
}
NOISE_CHOICES = {"auto": "Automatic", "constant": "Constant", "proportional": "Proportional"}
_PER_DAY = ("", "per day", "per day²", "per day³", "per day⁴")

CLEAR_CHANGE = f"over {MEANINGFUL_CHANGE:.0%}"
RESEARCH_ONLY = "dsafit is a research tool, not a medical device. It describes; it does not advise."

TERMS = {
    "Model": "Order 1 (M1) is one smooth fall. Order 2 (M2) adds a second phase or a wave. Order 3 (M3) can "
    "have both a fall and a wave, and so a stall. Recommended is the simplest that the samples support.",
    "System noise": "Lets the antibody level itself drift at random, on top of the assay's noise (M1S, M2S, "
    "M3S). The curve is then a smoothed path through the samples, not one solution of the equation.",
    "NRMSE": "The typical distance between the samples and the curve, as a share of the samples' range. "
    "0 is a perfect fit; 0.05 is 5% of the range.",
    "Leave-one-out NRMSE": "The same, with each sample predicted from all the others. A model cannot "
    "lower it by chasing noise. It is rough where the fit hangs on single samples.",
    "Log evidence": "How well a model predicted these samples, with its complexity charged for. Higher is "
    "better; a lead of 3 is odds of 20 to 1. The ± is the error of the computation, which is rough "
    "where a few draws dominate it.",
    "Free energy": "The thesis's criterion: a lower bound on the log evidence. Higher is better.",
    "Probability": "The chance that each model is the right one, if one of those listed is.",
    "ΔAICc": "Akaike's criterion for few samples, less the lowest: a best fit's error plus a charge for each "
    "parameter. Lower is better. It leaves out the models with system noise.",
    "Time to halve": "The days from the window's start until the curve is halfway to its settling level.",
    "Settling level": "The level that the curve tends to if nothing changes, such as treatment.",
    "Oscillation": "The days from one crest of a wave to the next. It is given only when the samples support "
    "a wave.",
    "Dissipation rate": "How fast the quickest part of the curve dies away.",
    "Frequency": "How fast the wave turns: 2π over its period.",
    "95% interval": "The range that holds the true value with 95% probability, if the model is right.",
    "Window": "The days that are fitted. Unless you move it, it starts at the peak and ends before any "
    "rebound. Samples outside it are drawn hollow.",
    "Noise": "Constant: every sample is equally uncertain, as in the thesis. Proportional: high readings "
    "scatter more, as MFI does. Automatic takes the one with more evidence.",
    "Peak": "The highest reading from the day of the transplant on, after any dip of the first week.",
    "Limit": "A limit such as <500 counts with no error while the curve is on its side of it, and "
    "otherwise by its distance from the curve. In the range it counts at its own value.",
    "Stray": "A sample much further from what the other samples predict than the noise explains. It stays in "
    "the fit until you leave it out.",
    "Forecast": "Averaged over all the models, each by its evidence. The ranges are for a new measurement, "
    "and assume that nothing changes, such as treatment.",
}
SMOOTHED_NRMSE = (
    "A smoothed curve (M1S to M3S) bends towards each sample, so its NRMSE is not comparable with that "
    "of M1 to M3. Leave-one-out NRMSE is comparable across all six."
)


def per_day(unit: str = "", power: int = 1) -> str:
    return f"{unit} {_PER_DAY[power]}".strip()


def theta_unit(index: int, order: int, unit: str) -> str:
    return per_day(power=order + 1 - index) if index else per_day(unit, order)

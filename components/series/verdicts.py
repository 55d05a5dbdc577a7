"""The cause and the remedy of each verdict, and why a quantity may be undetermined."""

from typing import NamedTuple

from dsafit.components.shared.terms import CLEAR_CHANGE
from dsafit.models import Doubt, Verdict


class Explanation(NamedTuple):
    name: str
    cause: str
    remedy: str


VERDICTS = {
    Verdict.TOO_FEW_SAMPLES: Explanation(
        "too few samples",
        "Orders 1, 2 and 3 need samples on 4, 6 and 8 different days.",
        "Widen the window, or wait for more samples.",
    ),
    Verdict.NO_FALL: Explanation(
        "no fall",
        f"No peak is followed by three samples and a fall of {CLEAR_CHANGE}.",
        "Read the samples themselves: the models are meant for a fall.",
    ),
    Verdict.RISING_AGAIN: Explanation(
        "rising again",
        "The latest samples rise again, which these models are not meant to follow.",
        "End the window before the rise to describe the fall alone.",
    ),
    Verdict.NOT_YET_SETTLED: Explanation(
        "not yet settled",
        "The curve is still moving at the last sample, so its final level is an extrapolation.",
        "Later samples will show where it ends.",
    ),
    Verdict.RATE_TOO_SLOW: Explanation(
        "rate at the slow edge",
        "Part of the curve fades too slowly to be measured in this window.",
        "Use a lower order, or follow the patient for longer.",
    ),
    Verdict.RATE_TOO_FAST: Explanation(
        "rate at the fast edge",
        "Part of the curve is over between two samples, so its rate is unknown.",
        "Use a lower order, or check the first sample.",
    ),
    Verdict.PERIOD_TOO_SHORT: Explanation(
        "period at the edge",
        "The curve's wave is the fastest that these samples could show, and may be noise.",
        "Use a lower order.",
    ),
    Verdict.WAVE_UNDERSAMPLED: Explanation(
        "wave between samples",
        "The curve still swings where the samples are too far apart to confirm it.",
        "Do not read the waves between late samples.",
    ),
}

# Short enough to stand under a key figure.
DOUBTS = {
    Doubt.NOT_YET_SETTLED: "still moving at the last sample",
    Doubt.BELOW_LIMIT: "late samples are below the limit",
    Doubt.NO_CHANGE: "no clear change in level",
    Doubt.NO_WAVE: "no clear evidence of a wave",
    Doubt.TOO_WIDE: "samples too few or too noisy",
}

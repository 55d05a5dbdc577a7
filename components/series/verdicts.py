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
    Verdict.NO_INFORMATION: Explanation(
        "nothing to fit",
        "The window has no two measured values that differ, so any number of curves would fit it.",
        "Read the samples themselves.",
    ),
    Verdict.NO_FALL: Explanation(
        "no fall",
        f"The samples in the window do not fall by {CLEAR_CHANGE} from their highest.",
        "Read the samples themselves: the models are meant for a fall.",
    ),
    Verdict.RISING: Explanation(
        "rising",
        "The samples have only risen, and the models describe a fall.",
        "A rise is fitted only if you start the window before it.",
    ),
    Verdict.TREATED: Explanation(
        "treated in the window",
        "A treatment falls inside the window, so the curve describes it as well as the antibody.",
        "Start the window after the last treatment.",
    ),
    Verdict.RISING_AGAIN: Explanation(
        "rising again",
        "The samples rose again after their fall, which these models are not meant to follow.",
        "Do not quote a final level.",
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
    Doubt.BELOW_LIMIT: "the last sample is below its limit",
    Doubt.ABOVE_LIMIT: "the last sample is above its limit",
    Doubt.NO_CHANGE: "no clear change in level",
    Doubt.NO_WAVE: "no clear evidence of a wave",
    Doubt.TOO_WIDE: "samples too few or too noisy",
    Doubt.ON_THE_EDGE: "beyond what these days can show",
    Doubt.IMPRECISE: "the computation did not converge",
    Doubt.TOO_FEW_SAMPLES: "too few samples to fit",
    Doubt.NO_INFORMATION: "no two measured values differ",
    Doubt.NO_FALL: "the samples show no clear fall",
    Doubt.RISING: "the samples have only risen",
    Doubt.RISING_AGAIN: "it rose again after its fall",
}

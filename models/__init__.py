"""The mathematics: pure functions from samples to frozen results."""

from .analysis import ORDERS, Analysis, analyse, warm_up
from .bayes.assessment import Assessment
from .bayes.estimates import Band, Estimate
from .bayes.forecast import LONGEST_HORIZON, Crossing, Forecast
from .bayes.priors import PriorSettings
from .bayes.selection import CLOSE_ODDS, MODEL_NAMES, Recommendation
from .best_fit import Fit, Mode, days_needed, fit
from .series import ABOVE, BELOW, MEASURED, Floats, Mask, Noise, Series, Settings
from .verdicts import Doubt, Verdict
from .window import MEANINGFUL_CHANGE

__all__ = [
    "ABOVE",
    "BELOW",
    "CLOSE_ODDS",
    "LONGEST_HORIZON",
    "MEANINGFUL_CHANGE",
    "MEASURED",
    "MODEL_NAMES",
    "ORDERS",
    "Analysis",
    "Assessment",
    "Band",
    "Crossing",
    "Doubt",
    "Estimate",
    "Fit",
    "Floats",
    "Forecast",
    "Mask",
    "Mode",
    "Noise",
    "PriorSettings",
    "Recommendation",
    "Series",
    "Settings",
    "Verdict",
    "analyse",
    "days_needed",
    "fit",
    "warm_up",
]

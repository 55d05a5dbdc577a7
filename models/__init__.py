"""The mathematics: pure functions from samples to frozen results."""

from .analysis import ORDERS, Analysis, analyse, warm_up
from .bayes.assessment import Assessment
from .bayes.estimates import Band, Estimate
from .bayes.forecast import LONGEST_HORIZON, Crossing, Forecast
from .bayes.priors import PriorSettings
from .bayes.selection import CLOSE_ODDS, MODEL_NAMES, Recommendation
from .course.history import History, history
from .course.outlook import Outlook, outlook, outlook_of
from .course.rule import Course
from .course.totals import Totals, totals
from .linear.best_fit import Fit, Mode, days_needed, fit
from .linear.shapes import Shape, first_order_shape, second_order_shape, third_order_shape
from .readings import Change, Direction, Reading
from .series import ABOVE, BELOW, MEASURED, Floats, Mask, Noise, Series, Settings
from .verdicts import Doubt, Verdict
from .window import MEANINGFUL_CHANGE, largest_fall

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
    "Change",
    "Course",
    "Crossing",
    "Direction",
    "Doubt",
    "Estimate",
    "Fit",
    "Floats",
    "Forecast",
    "History",
    "Mask",
    "Mode",
    "Noise",
    "Outlook",
    "PriorSettings",
    "Reading",
    "Recommendation",
    "Series",
    "Settings",
    "Shape",
    "Totals",
    "Verdict",
    "analyse",
    "days_needed",
    "first_order_shape",
    "fit",
    "history",
    "largest_fall",
    "outlook",
    "outlook_of",
    "second_order_shape",
    "third_order_shape",
    "totals",
    "warm_up",
]

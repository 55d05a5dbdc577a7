"""The mathematics: pure functions from samples to frozen results."""

from .analysis import Analysis, analyse, warm_up
from .bayes.assessment import Assessment
from .bayes.estimates import Band, Estimate
from .bayes.forecast import LONGEST_HORIZON, Crossing, Forecast
from .bayes.priors import PriorSettings
from .bayes.selection import CLOSE_ODDS, Recommendation
from .catalogue import NEXT_MODELS, ORDERS, THESIS_MODELS, WEIGHED_MODELS, Model
from .course.history import History, history
from .course.outlook import Outlook, outlook, outlook_of
from .course.rule import Course, start_of_fall
from .course.totals import Totals, totals
from .findings import Findings
from .linear.best_fit import Fit, Mode, fit
from .linear.shapes import Shape, first_order_shape, second_order_shape, third_order_shape
from .outline import Outline, Trend
from .readings import MEANINGFUL_CHANGE, Change, Direction, Reading
from .series import ABOVE, BELOW, MEASURED, Floats, Mask, Noise, Series, Settings, Start
from .verdicts import Doubt, Verdict

__all__ = [
    "ABOVE",
    "BELOW",
    "CLOSE_ODDS",
    "LONGEST_HORIZON",
    "MEANINGFUL_CHANGE",
    "MEASURED",
    "NEXT_MODELS",
    "ORDERS",
    "THESIS_MODELS",
    "WEIGHED_MODELS",
    "Analysis",
    "Assessment",
    "Band",
    "Change",
    "Course",
    "Crossing",
    "Direction",
    "Doubt",
    "Estimate",
    "Findings",
    "Fit",
    "Floats",
    "Forecast",
    "History",
    "Mask",
    "Mode",
    "Model",
    "Noise",
    "Outline",
    "Outlook",
    "PriorSettings",
    "Reading",
    "Recommendation",
    "Series",
    "Settings",
    "Shape",
    "Start",
    "Totals",
    "Trend",
    "Verdict",
    "analyse",
    "first_order_shape",
    "fit",
    "history",
    "outlook",
    "outlook_of",
    "second_order_shape",
    "start_of_fall",
    "third_order_shape",
    "totals",
    "warm_up",
]

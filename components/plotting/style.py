"""Colours and line styles. A model looks the same everywhere, and no two differ by colour alone."""

from typing import NamedTuple

from dsafit.models import Model

# Each back end resolves these two, since they follow the theme on screen and are black and white in print.
INK, PAPER = "ink", "paper"

# Hues of the Okabe-Ito palette, darkened or lightened to show on both a light and a dark page.
ORANGE, GREEN, BLUE, PURPLE, VERMILION = "#CC8400", "#009E73", "#2680CF", "#B8659B", "#D9531E"
GREY = "#848C96"


class Pen(NamedTuple):
    """`dashes` alternates drawn and blank lengths. They and `width` are in screen pixels."""

    colour: str
    dashes: tuple[float, ...] = ()
    width: float = 2.2
    opacity: float = 1.0


MODEL_PENS = {
    Model.M1: Pen(ORANGE, (5, 3)),
    Model.M2: Pen(GREEN, (11, 5)),
    Model.M3: Pen(BLUE),
    Model.M1S: Pen(ORANGE, (12, 3, 2, 3)),
    Model.M2S: Pen(GREEN, (12, 3, 2, 3, 2, 3)),
    Model.M3S: Pen(BLUE, (22, 3, 6, 3)),
    Model.NM1: Pen(VERMILION, (2, 2), 2.0),
    Model.NM2: Pen(PURPLE, (7, 2, 2, 2), 2.0),
    Model.M4: Pen(INK, (), 1.1),
}
FORECAST_PEN = Pen(PURPLE, (6, 3), 2.0)
CUTOFF_PEN = Pen(GREY, (1.5, 3.5), 1.3)
GUIDE_PEN = Pen(GREY, (), 1.0)
BAND_COLOUR, BAND_OPACITY = "#4C9FE6", 0.27  # of all the models together, and paler than any of them
EDGE_WIDTH, EDGE_OPACITY = 0.9, 0.8  # of a ribbon that has an edge

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from matplotlib.figure import Figure

from dsafit.components.plotting.matplotlib_figure import DRAWING, draw, to_bytes
from dsafit.components.plotting.plot import WHOLE, Axis, Curve, Frame, Panel, Plot
from dsafit.components.plotting.style import MODEL_PENS

CURVES = tuple(
    Curve(f"_{name} with a long name", np.arange(3.0), np.array([9e5, 10, 0]), pen)
    for name, pen in MODEL_PENS.items()
)
PLOT = Plot(
    Panel(Axis("Days", 0, 2), Axis("$MFI$", 1, 1e6, log=True), CURVES), "Curves", stamp="Synthetic data"
)


def rendered(kind):
    with DRAWING:
        draw(PLOT, figure := Figure((4, 3)), WHOLE)
        return to_bytes(figure, kind)


@pytest.mark.parametrize(("kind", "start"), [("pdf", b"%PDF"), ("png", b"\x89PNG"), ("svg", b"<?xml")])
def test_threads_get_the_same_bytes(kind, start):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: rendered(kind), range(2))
    assert first == second and first.startswith(start)


def test_labels_and_the_whole_legend_stay_inside_their_part_of_the_figure():
    figure = Figure((8, 6))
    draw(PLOT, figure, Frame(0.5, 1, 0, 0.5))
    drawn = figure.get_tightbbox()
    assert 4 <= drawn.x0 < drawn.x1 <= 8 and 0 <= drawn.y0 < drawn.y1 <= 3
    assert {text.get_text() for text in figure.legends[0].get_texts()} == {each.name for each in CURVES}

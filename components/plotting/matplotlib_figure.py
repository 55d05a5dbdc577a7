"""A Plot as a Matplotlib figure, for print. It is slow to import, so import it where it is used."""

import io
import logging
import threading
from collections.abc import Iterable
from typing import Any, BinaryIO, Literal

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxTransformTo, Transform

from dsafit.components.plotting.fonts import BUNDLED, lettering
from dsafit.components.plotting.plot import Curve, Frame, Inset, Layer, Panel, Plot, Points, Ribbon
from dsafit.components.plotting.style import EDGE_OPACITY, EDGE_WIDTH, GREY, INK, PAPER

Format = Literal["svg", "pdf", "png"]

# Matplotlib is not thread-safe. Hold this from making a figure until it is saved.
DRAWING = threading.RLock()

POINTS_PER_PIXEL = 0.58
TEXT_SIZE, SMALL_TEXT_SIZE = 8.0, 6.5
PRINTED = {INK: "#000000", PAPER: "#FFFFFF"}
MARKERS = {"circle": "o", "ring": "o", "below": "v", "above": "^", "diamond": "D", "square": "s"}
MARKERS |= {"star": "*", "cross": "P", "x": "X"}

matplotlib.rcdefaults()  # the same picture whatever the machine's matplotlibrc says
matplotlib.rcParams.update(
    {
        "font.family": BUNDLED,
        "font.size": TEXT_SIZE,
        "text.parse_math": False,  # $ in users' text is a dollar sign
        "text.hinting": "no_hinting",  # so that text measures the same in every format
        "svg.hashsalt": "dsafit",
    }
)
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # a fallback font need not have a bold


def to_bytes(figure: Figure, file_format: Format) -> bytes:
    file = io.BytesIO()
    with DRAWING:
        if file_format == "pdf":
            write_pdf([figure], file)
        else:
            figure.savefig(
                file, format=file_format, dpi=300, metadata={"Date": None} if file_format == "svg" else {}
            )
    return file.getvalue()


def write_pdf(pages: Iterable[Figure], file: BinaryIO, title: str = "") -> None:
    """A generator's pages are taken one at a time. The file holds no date, so it is the same each time."""
    # Journals ask for TrueType, but Matplotlib then labels every font so, and most Asian ones are not.
    # Type 3 suits any font, so it is used unless all the text can be seen to need no other.
    truetype = isinstance(pages, list) and all(
        text.get_fontfamily() == [BUNDLED] for page in pages for text in page.findobj(Text)
    )
    with (
        DRAWING,
        matplotlib.rc_context({"pdf.fonttype": 42 if truetype else 3}),
        PdfPages(file, metadata={"Title": title, "Creator": "dsafit", "CreationDate": None}) as pdf,
    ):
        for page in pages:
            pdf.savefig(page)


def write(figure: Figure, x: float, y: float, text: str, **style: Any) -> Text:
    """One line of plain text in any script, at fractions of the figure unless `style` has a transform."""
    return _lettered(figure.text(x, y, "", **style), text)


def draw(plot: Plot, figure: Figure, part: Frame) -> Axes:
    """Draw the plot, with its labels and legend, inside that part of the figure. Returns the main axes."""
    width, height = figure.get_size_inches() * 72
    main = figure.add_axes((0, 0, 1, 1))
    tall = (part.top - part.bottom) * height
    handles = _fill(
        main, plot.main, int(np.clip((part.right - part.left) * width / 42, 4, 12)), int(tall / 28) + 2
    )
    labels = main.get_yticklabels()
    widest = max((label.get_window_extent().width for label in labels), default=0) * 72 / figure.dpi
    left, right = part.left + (widest + 22) / width, part.right - 8 / width
    above = _legend(figure, handles, left, right, part.top - 3 / height) if handles else 0
    area = Bbox.from_extents(left, part.bottom + 30 / height, right, part.top - (above + 8) / height)

    def placed(frame: Frame) -> Bbox:
        return Bbox.from_extents(frame.left, frame.bottom, frame.right, frame.top).transformed(
            BboxTransformTo(area)
        )

    main.set_position(placed(plot.main.frame))
    main.spines[["top", "right"]].set_visible(False)
    for inset in plot.insets:
        axes = figure.add_axes(placed(inset.panel.frame).bounds)
        _fill(axes, inset.panel, 4, 4)
        axes.tick_params(labelsize=SMALL_TEXT_SIZE, length=2, pad=1.5)
        _tie(main, inset, BboxTransformTo(area) + figure.transFigure)
    if plot.stamp:
        write(figure, right, part.bottom + 3 / height, plot.stamp, ha="right", size=SMALL_TEXT_SIZE + 0.5)
    return main


def _lettered(label: Text, text: str) -> Text:
    letters = lettering(text)
    label.set(text=letters.text, fontfamily=letters.families)
    return label


def _fill(axes: Axes, panel: Panel, most_across: int, most_up: int) -> list[tuple[Artist, str]]:
    """Returns the legend's entries."""
    axes.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    drawn = [(_layer(axes, layer, panel, order), layer.name) for order, layer in enumerate(panel.layers)]
    for side, axis, most in ((axes.xaxis, panel.x, most_across), (axes.yaxis, panel.y, min(most_up, 8))):
        ticks = {value: lettering(label) for value, label in axis.ticks(most).items()}
        side.set_ticks(list(ticks), [each.text for each in ticks.values()])
        for label, letters in zip(side.get_ticklabels(), ticks.values(), strict=True):
            label.set_fontfamily(letters.families)
        side.set_ticks([], minor=True)
        _lettered(side.label, axis.title)
    axes.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    axes.tick_params(color=GREY, width=0.6, length=3, labelsize=TEXT_SIZE - 0.5)
    axes.spines[:].set(color=GREY, linewidth=0.6)
    return [entry for entry in reversed(drawn) if entry[1]]


def _layer(axes: Axes, layer: Layer, panel: Panel, order: int) -> Artist:
    lowest = panel.y.value(-1) if panel.y.log else -np.inf  # a log axis has no place for zero
    zorder = 1 + order / len(panel.layers)
    match layer:
        case Curve(pen=pen):
            (line,) = axes.plot(layer.x, np.maximum(layer.y, lowest), alpha=pen.opacity, zorder=zorder)
            line.set(color=PRINTED.get(pen.colour, pen.colour), linewidth=pen.width * POINTS_PER_PIXEL)
            if pen.dashes:
                line.set_dashes([length / pen.width for length in pen.dashes])
            return line
        case Ribbon():
            low, high = np.maximum(layer.low, lowest), np.maximum(layer.high, lowest)
            colour = PRINTED.get(layer.colour, layer.colour)
            opacity = min(1.4 * layer.opacity, 1)  # a pale tint vanishes in grey
            ribbon = axes.fill_between(layer.x, low, high, facecolor=to_rgba(colour, opacity), zorder=zorder)
            edge = EDGE_WIDTH * POINTS_PER_PIXEL if layer.edged else 0
            ribbon.set(edgecolor=to_rgba(colour, EDGE_OPACITY), linewidth=edge)
            return ribbon
        case Points():
            colour = PRINTED.get(layer.colour, layer.colour)
            inside = "none" if layer.marker == "ring" else PRINTED[PAPER] if layer.hollow else colour
            (points,) = axes.plot(layer.x, layer.y, linestyle="", marker=MARKERS[layer.marker], zorder=zorder)
            size = layer.size * POINTS_PER_PIXEL * {"diamond": 0.8, "star": 1.3}.get(layer.marker, 0.9)
            points.set(markersize=size, markerfacecolor=inside, markeredgecolor=colour, markeredgewidth=0.7)
            return points


def _legend(
    figure: Figure, entries: list[tuple[Artist, str]], left: float, right: float, top: float
) -> float:
    """In as few rows as fit between `left` and `right`. Returns its height in points."""
    handles, names = zip(*entries, strict=True)
    rows = 1
    while True:
        columns = -(-len(names) // rows)
        legend = figure.legend(
            handles,
            [""] * len(names),
            loc="upper left",
            bbox_to_anchor=(left, top),
            ncols=columns,
            frameon=False,
            fontsize=TEXT_SIZE - 0.5,
            borderpad=0,
            borderaxespad=0,
            columnspacing=1.2,
            handlelength=2.4,
            handletextpad=0.4,
        )
        for label, name in zip(legend.get_texts(), names, strict=True):
            _lettered(label, name)
        extent = legend.get_window_extent()
        if columns == 1 or extent.width <= (right - left) * figure.bbox.width:
            return extent.height * 72 / figure.dpi
        legend.remove()
        rows += 1


def _tie(main: Axes, inset: Inset, area: Transform) -> None:
    """The box on the main panel, its line to the inset, and the same number on both."""
    free: dict[str, Any] = {"transform": area, "clip_on": False}
    if box := inset.outline:
        corner, size = (box.left, box.bottom), (box.right - box.left, box.top - box.bottom)
        main.add_artist(Rectangle(corner, *size, fill=False, color=PRINTED[INK], lw=0.6, zorder=3, **free))
    if inset.tie:
        x0, y0, x1, y1 = inset.tie
        main.add_artist(Line2D([x0, x1], [y0, y1], color=GREY, linewidth=0.4, zorder=0.5, **free))
    for tag in inset.tags:
        main.annotate(
            str(inset.number),
            (tag.x, tag.y),
            (-1 if tag.across == "right" else 1, 1 if tag.up == "bottom" else -1),
            xycoords=area,
            textcoords="offset points",
            ha=tag.across,
            va=tag.up,
            size=SMALL_TEXT_SIZE,
            weight="bold",
            color=PRINTED[PAPER],
            bbox={"facecolor": PRINTED[INK], "linewidth": 0, "pad": 1},
        )

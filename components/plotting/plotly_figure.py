"""A Plot as a Plotly figure. It is built as a plain dict, which is many times faster than graph objects."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from dsafit.components.plotting.plot import Axis, Curve, Inset, Layer, Panel, Plot, Points, Ribbon
from dsafit.components.plotting.style import EDGE_OPACITY, EDGE_WIDTH, GREY, INK, PAPER
from dsafit.components.shared import escaping
from dsafit.models import Floats

Spec = dict[str, Any]

# On the page, the stylesheet swaps these two for the current theme's.
THEMED = {INK: "#0E141B", PAPER: "#FFFFFF"}
DAY_AND_VALUE = "%{fullData.name}<br>Day %{x:,.5~g}: %{y:,.5~g}<extra></extra>"
SYMBOLS = {"below": "triangle-down", "above": "triangle-up", "ring": "circle-open"}


def figure(plot: Plot, height: int, *, selectable: bool = False) -> Spec:
    """With `selectable`, dragging draws a box.

    Streamlit draws a figure, measures the room for it, and gives it to Plotly again. The second drawing is
    skipped only if the size was right, the data are plain lists with a revision, and there is no template.
    """
    layout: Spec = {
        "autosize": True,
        "width": None,  # if it is absent, Streamlit hides the first drawing
        "height": height,
        "datarevision": 0,
        "font": {"family": '"Source Sans", sans-serif', "color": THEMED[INK]},
        "hoverlabel": {"bgcolor": THEMED[PAPER], "bordercolor": GREY, "font": {"color": THEMED[INK]}},
        "margin": {"l": _left_margin(plot.main.y), "r": 12, "t": 32, "b": 50, "pad": 0},
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yref": "container",
            "yanchor": "top",
            "bgcolor": "rgba(0,0,0,0)",
            # With a group for each entry, a long legend wraps like text, not into columns of one width.
            "traceorder": "grouped",
            "tracegroupgap": 0,
            "maxheight": 1,  # all of the figure's, so that it never scrolls
            "itemclick": False,
            "itemdoubleclick": False,
            "itemwidth": 30,
            "font": {"size": 12.5},
        },
        "showlegend": True,
        "hovermode": "closest",
        "dragmode": "select" if selectable else False,
        "selectdirection": "d",
        "shapes": [shape for inset in plot.insets for shape in _shapes(inset)],
        "annotations": [label for inset in plot.insets for label in _numbers(inset)],
    }
    if plot.stamp:
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "yanchor": "top", "yshift": -26}
        text = {"text": escaping.plotly(plot.stamp), "font": {"size": 12}}
        layout["annotations"].append(corner | text | {"showarrow": False, "opacity": 0.7})
    traces: list[Spec] = []
    for index, panel in enumerate(panels(plot)):
        suffix = str(index + 1) if index else ""
        left, right, bottom, top = panel.frame
        layout[f"xaxis{suffix}"] = _axis(panel.x, (left, right), f"y{suffix}", 5 if index else 12)
        layout[f"yaxis{suffix}"] = _axis(panel.y, (bottom, top), f"x{suffix}", 4 if index else 8)
        for order, layer in enumerate(panel.layers):
            place = {
                "xaxis": f"x{suffix}",
                "yaxis": f"y{suffix}",
                "showlegend": bool(layer.name) and not index,
                "legendgroup": str(len(traces)),
                "legendrank": len(plot.main.layers) - order,  # the top layer first
            }
            traces.append(
                {"type": "scatter", "name": escaping.plotly(layer.name)} | place | _trace(layer, panel)
            )
        if not panel.layers:  # Plotly draws no axes that hold no trace
            traces.append(
                {"type": "scatter", "xaxis": f"x{suffix}", "yaxis": f"y{suffix}", "showlegend": False}
            )
    return {"data": traces, "layout": layout}


def panels(plot: Plot) -> list[Panel]:
    return [plot.main, *(inset.panel for inset in plot.insets)]


def _axis(axis: Axis, domain: tuple[float, float], anchor: str, most_ticks: int) -> Spec:
    in_inset = len(anchor) > 1
    ticks = axis.ticks(most_ticks)
    return {
        "domain": list(domain),
        "anchor": anchor,
        "type": "log" if axis.log else "linear",
        "range": np.log10([axis.low, axis.high]).tolist() if axis.log else [axis.low, axis.high],
        "fixedrange": True,
        "title": {
            "text": escaping.plotly(axis.title),
            "standoff": 8,
            "font": {"size": 13},
        },
        "tickvals": list(ticks),
        "ticktext": [escaping.plotly(label) for label in ticks.values()],
        "tickfont": {"size": 11 if in_inset else 12},
        "ticks": "outside",
        "ticklen": 3 if in_inset else 5,
        "tickcolor": GREY,
        "tickangle": 0,
        "showline": True,
        "linecolor": GREY,
        "mirror": in_inset,
        "showgrid": False,
        "zeroline": False,
        # Both save Plotly from measuring labels and then drawing everything a second time.
        "automargin": bool(axis.labels),
        "ticklabeloverflow": "allow",
    }


def _left_margin(axis: Axis) -> int:
    """Pixels for the title and the longest label; the same for all usual values, so that plots line up."""
    return 34 + 7 * max([6, *map(len, axis.ticks(8).values())])


def _trace(layer: Layer, panel: Panel) -> Spec:
    match layer:
        case Curve(pen=pen):
            dash = ",".join(f"{length}px" for length in pen.dashes) or "solid"
            line = {"color": THEMED.get(pen.colour, pen.colour), "width": pen.width, "dash": dash}
            return {
                "mode": "lines",
                "x": _along(panel.x, layer.x),
                "y": _along(panel.y, layer.y),
                "line": line,
                "opacity": pen.opacity,
                "hoverinfo": "skip",
            }
        case Ribbon():
            return {
                "mode": "lines" if layer.edged else "none",
                "line": {"color": _tint(layer.colour, EDGE_OPACITY), "width": EDGE_WIDTH},
                "x": _along(panel.x, np.concatenate([layer.x, layer.x[::-1]])),
                "y": _along(panel.y, np.concatenate([layer.low, layer.high[::-1]])),
                "fill": "toself",
                "fillcolor": _tint(layer.colour, layer.opacity),
                "hoverinfo": "skip",
            }
        case Points():
            colour = THEMED.get(layer.colour, layer.colour)
            inside, edge = (THEMED[PAPER], colour) if layer.hollow else (colour, THEMED[PAPER])
            marker = {"symbol": SYMBOLS.get(layer.marker, layer.marker), "size": layer.size, "color": inside}
            width = 1.4 if layer.hollow or layer.marker == "ring" else 0.7 * (layer.size > 5)
            return {
                "mode": "markers",
                "x": layer.x.tolist(),
                "y": layer.y.tolist(),
                "marker": marker | {"line": {"color": edge, "width": width}},
                "unselected": {"marker": {"opacity": 1}},
                "text": [escaping.plotly(note) for note in layer.notes],
                "hovertemplate": "%{text}<extra></extra>" if layer.notes else DAY_AND_VALUE,
            }


def _tint(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:]), opacity)


def _along(axis: Axis, values: Floats) -> list[float]:
    """A line's coordinates, without the digits that no screen could show."""
    if axis.log:  # Plotly leaves out what it cannot show, which would tear a band open
        values = np.maximum(values, axis.value(-1))
    finest = axis.value(-1) if axis.log else axis.high - axis.low
    rounded: list[float] = values.round(4 - math.floor(math.log10(finest))).tolist()
    return rounded


def _shapes(inset: Inset) -> Iterator[Spec]:
    on_paper = {"type": "path", "xref": "paper", "yref": "paper"}
    if inset.outline:
        left, right, bottom, top = inset.outline
        path = f"M{left:f},{bottom:f}L{right:f},{bottom:f}L{right:f},{top:f}L{left:f},{top:f}Z"
        yield on_paper | {"path": path, "line": {"color": THEMED[INK], "width": 1}, "opacity": 0.75}
    if inset.tie:
        path = "M{:f},{:f}L{:f},{:f}".format(*inset.tie)
        yield on_paper | {
            "path": path,
            "line": {"color": GREY, "width": 0.8},
            "layer": "below",
        }


def _numbers(inset: Inset) -> Iterator[Spec]:
    for tag in inset.tags:
        yield {
            "text": f"<b>{inset.number}</b>",
            "xref": "paper",
            "yref": "paper",
            "x": tag.x,
            "y": tag.y,
            "xanchor": tag.across,
            "yanchor": tag.up,
            "showarrow": False,
            "width": 12,
            "height": 13,
            "borderpad": 0,
            "bgcolor": THEMED[INK],
            "font": {"size": 11, "color": THEMED[PAPER]},
        }

"""One patient on one time axis: the antibodies or their totals, under a lane for each kind of event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from dsafit.components.patient import wording
from dsafit.components.patient.record import Record
from dsafit.components.plotting.events import EVENT_LOOKS
from dsafit.components.plotting.layers import CROWD, KINDS, cutoff_line, day_axis
from dsafit.components.plotting.plot import (
    Axis,
    Curve,
    Layer,
    Marker,
    Panel,
    Plot,
    Points,
    Ribbon,
    axis_around,
)
from dsafit.components.plotting.style import BLUE, GREEN, GREY, GUIDE_PEN, INK, ORANGE, PURPLE, VERMILION, Pen
from dsafit.components.shared.samples import reported, sample_at
from dsafit.data import TREATMENT_KINDS
from dsafit.models import MEASURED, Mask, Series

ASSAY_LANE = "Assay change"
LANES: dict[str, tuple[str, Marker]] = {**EVENT_LOOKS, ASSAY_LANE: (ASSAY_LANE, "x")}
# Each has its own dashes, so that it can be told in grey and without colour vision.
ANTIBODY_PENS = (
    Pen(BLUE),
    Pen(VERMILION, (8, 4)),
    Pen(GREEN, (3, 3)),
    Pen(PURPLE, (12, 3, 2, 3)),
    Pen(ORANGE, (16, 4)),
    Pen(INK, (8, 3, 2, 3, 2, 3), 1.6),
)
_DILUTION_DASHES = ((), (6, 3), (2, 2), (9, 3, 2, 3))
OTHERS_PEN = Pen(GREY, (), 1.0)
TOTAL_PENS = {
    "I": (Pen(BLUE, (), 3.0), Pen(BLUE, (3, 3), 1.8)),
    "II": (Pen(VERMILION, (14, 4), 3.0), Pen(VERMILION, (8, 3, 2, 3), 1.8)),
    "": (Pen(GREEN, (6, 3), 3.0), Pen(GREEN, (2, 6), 1.8)),
}
LANE_HEIGHT = 0.085  # of the values' own height


def timeline_plot(
    record: Record,
    *,
    by_class: bool = False,
    by_date: bool = False,
    log: bool = False,
    last_day: float | None = None,
    dilutions: bool = False,
) -> Plot:
    lines = list(_totals(record) if by_class else _antibodies(record))
    lines = [*_dilutions(record), *lines] if dilutions else lines
    marks = [(each.kind, each.moment, each.text or each.kind) for each in record.events]
    marks += [(ASSAY_LANE, each.day, wording.assay_change(each)) for each in record.assay_changes]
    days = np.concatenate(
        [[-1.0, 1.0], *(each.series.days for each in record.antibodies), [m[1] for m in marks]]
    )
    x = day_axis(days if last_day is None else np.minimum(days, last_day))
    values = _value_axis(record, lines, log)

    kinds = [kind for kind in reversed(LANES) if any(mark[0] == kind for mark in marks)]
    heights = {kind: values.value(1 + LANE_HEIGHT * (count + 0.6)) for count, kind in enumerate(kinds)}
    lanes = tuple((height, LANES[kind][0]) for kind, height in heights.items())
    y = replace(
        values,
        high=values.value(1 + LANE_HEIGHT * (len(kinds) + 0.1)),
        labels=(*values.ticks(8).items(), *lanes),
    )

    across = np.array([x.low, x.high])
    layers: list[Layer] = []
    if not by_class and record.levels.saturation < values.high:  # a sum can pass it with no bead saturated
        low = max(record.levels.saturation, values.low)
        layers.append(Ribbon("Saturation", across, np.full(2, low), np.full(2, values.high), GREY, 0.13))
    layers += cutoff_line(record.levels.cutoff, x, values)
    layers.append(Curve("", np.zeros(2), np.array([y.low, y.high]), GUIDE_PEN))
    for day in {each.day for each in record.assay_changes}:
        layers.append(
            Curve("", np.full(2, day), np.array([y.low, heights[ASSAY_LANE]]), Pen(GREY, (5, 3), 1.0))
        )
    for kind, height in heights.items():
        own = [(day, text) for each, day, text in marks if each == kind]
        notes = tuple(f"{_shortened(text)} ({wording.when(record, day)})" for day, text in own)
        layers.append(Curve("", across, np.full(2, height), Pen(GREY, (1, 3), 0.7)))
        on, colour = np.array([day for day, _ in own]), PURPLE if kind in TREATMENT_KINDS else INK
        layers.append(Points("", on, np.full(on.size, height), colour, LANES[kind][1], size=9.5, notes=notes))
    what = "The highest and the summed level by HLA class" if by_class else "Each antibody's samples"
    panel = Panel(_with_dates(record, x) if by_date else x, y, (*layers, *lines))
    return Plot(panel, f"{what} over time, with events marked above")


def _value_axis(record: Record, lines: Sequence[Layer], log: bool) -> Axis:
    values = np.concatenate([each.y for each in lines if not isinstance(each, Ribbon)])
    # A cut-off far above every sample belongs to another assay, and would flatten the plot.
    cutoff = [record.levels.cutoff] if 0 <= record.levels.cutoff <= 5 * values.max() else []
    return axis_around(record.unit, [*values, *cutoff, 0], log=log)


def _with_dates(record: Record, x: Axis) -> Axis:
    if not record.transplant:
        return x
    with_year = x.high - x.low > 300  # else the title's will do, and shorter labels fit a tablet
    dates = {day: record.date_of(day) for day in x.ticks(4 if with_year else 7)}
    labels = tuple((day, wording.date(date, with_year=with_year)) for day, date in dates.items() if date)
    return replace(x, title=f"Date (transplant on {wording.date(record.transplant)})", labels=labels)


def _antibodies(record: Record) -> Iterator[Layer]:
    """Those of most concern are drawn last, and so on top."""
    for position, antibody in reversed(list(enumerate(record.antibodies))):
        readings = antibody.history.readings
        days, values = np.array([each[:2] for each in readings]).T
        named = position < len(ANTIBODY_PENS)
        pen = ANTIBODY_PENS[position] if named else OTHERS_PEN
        others = "Other antibodies" if position == len(ANTIBODY_PENS) else ""
        yield Curve(_shortened(antibody.name, 36) if named else others, days, values, pen)
        left_out = antibody.series.among(antibody.settings.left_out)
        yield from _samples(record, antibody.name, antibody.series, left_out, "left out", pen)


def _dilutions(record: Record) -> Iterator[Layer]:
    for antibody, pen in zip(record.antibodies, ANTIBODY_PENS, strict=False):
        for count, (name, series) in reversed(list(enumerate(antibody.dilutions.items()))):
            thin = Pen(pen.colour, _DILUTION_DASHES[count % len(_DILUTION_DASHES)], 1.0)
            yield Curve(_shortened(name, 36), series.days, series.values, thin)
            none = np.zeros(len(series), dtype=bool)
            for points in _samples(record, name, series, none, "", thin):
                yield replace(points, marker="square", size=4.0) if points.marker == "circle" else points


def _totals(record: Record) -> Iterator[Layer]:
    for hla_class, totals in reversed(list(record.totals.items())):
        sum_pen, highest_pen = TOTAL_PENS[hla_class]
        lines = [("highest", totals.highest, highest_pen), ("sum", totals.sum, sum_pen)]
        if len(record.of_class(hla_class)) == 1:
            lines = [("highest and sum", totals.sum, sum_pen)]
        for what, series, pen in lines:
            name = f"{wording.CLASS_NAMES[hla_class]}, {what}"
            yield Curve(name, series.days, series.values, pen)
            yield from _samples(record, name, series, totals.carried, "with a value carried forward", pen)


def _samples(record: Record, name: str, series: Series, hollow: Mask, why: str, pen: Pen) -> Iterator[Points]:
    markers: dict[int, Marker] = {code: marker for code, marker, _ in KINDS}
    markers[MEASURED] = "circle"
    size = 6.5 if len(series) <= CROWD and pen is not OTHERS_PEN else 3.5
    for is_hollow in (True, False):
        for limit, marker in markers.items():
            if len(part := series.select((series.limits == limit) & (hollow == is_hollow))):
                notes = tuple(
                    f"{name}: {reported(sample_at(part, index))} ({wording.when(record, day)})"
                    + (f", {why}" if is_hollow else "")
                    for index, day in enumerate(part.days.tolist())
                )
                larger = size + 3 * (limit != MEASURED)
                yield Points("", part.days, part.values, pen.colour, marker, is_hollow, larger, notes)


def _shortened(text: str, longest: int = 80) -> str:
    """A legend or a note has one line. The tables have the whole text."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def trend_picture(record: Record, width: int = 130, height: int = 44) -> str:
    """A patient's timeline at the size of a word, as SVG. It holds numbers only."""
    lines = [np.array([each[:2] for each in antibody.history.readings]) for antibody in record.antibodies]
    days, values = np.concatenate(lines).T
    x, y = axis_around("", days, margin=0.03), axis_around("", [*values, 0], margin=0.1)

    def path(points: Sequence[Sequence[float]], style: str) -> str:
        across, up = np.transpose(points)
        pairs = zip(x.fraction(across) * width, (1 - y.fraction(up)) * height, strict=True)
        return f'<polyline points="{" ".join(f"{a:.1f},{b:.1f}" for a, b in pairs)}" {style}/>'

    cutoff, first = record.levels.cutoff, lines[0].tolist()
    cutoffs = [[(x.low, cutoff), (x.high, cutoff)]] if record.levels.has_cutoff else []
    paths = [
        *(path(line, f'stroke="{GREY}" stroke-dasharray="1 3"') for line in cutoffs),
        *(path(line.tolist(), f'stroke="{GREY}"') for line in lines[1:12]),
        path(first, f'stroke="{BLUE}" stroke-width="2"'),
        path(first[-1:] * 2, f'stroke="{BLUE}" stroke-width="6"'),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(paths)}</svg>'
    )

"""Where magnified insets go: on empty parts of the plot, or beside it when there is no room."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from dsafit.components.plotting.plot import (
    WHOLE,
    Axis,
    Curve,
    Frame,
    Inset,
    Layer,
    Panel,
    Points,
    Ribbon,
    Tag,
    ZoomBox,
)
from dsafit.models import Floats, Mask

MOST_BOXES = 4

# The plotting area is searched as a grid of cells. A slot is an inset with its tick labels.
COLUMNS, ROWS = 100, 50
SLOT_SIZES = ((34, 31), (31, 28), (33, 24), (28, 26), (24, 28), (29, 22), (24, 24), (23, 22), (20, 21))
LABELS_LEFT, LABELS_BELOW = 0.066, 0.065
CLEARANCE = 0.012, 0.03  # around whatever is drawn: more than a marker's radius
NUMBER_WIDTH, NUMBER_ROOM = 0.016, 0.045  # a box's or an inset's number, which stands outside its frame


def place(main: Panel, boxes: Sequence[ZoomBox]) -> tuple[Panel, tuple[Inset, ...]]:
    """The main panel, narrowed if need be, and an empty inset for each box. Nothing drawn is covered."""
    if not boxes:
        return main, ()
    outlines = [_outline(main, box) for box in boxes]
    slots = _slots_inside(_occupied(main, outlines), outlines)
    if slots is None:
        frame, slots = _slots_beside(len(boxes))
        main = replace(main, frame=frame)
    else:  # in the order of their boxes, so that the ties do not cross
        middles = [box.first_day + box.last_day for box in boxes]
        slots = [slots[rank] for rank in np.argsort(np.argsort(middles, kind="stable"))]
    insets = []
    for index, (box, slot, outline) in enumerate(zip(boxes, slots, outlines, strict=True)):
        frame = Frame(slot.left + LABELS_LEFT, slot.right, slot.bottom + LABELS_BELOW, slot.top - NUMBER_ROOM)
        panel = Panel(Axis("", box.first_day, box.last_day, days=True), _value_axis(main.y, box), (), frame)
        tie, tags = None, [Tag(frame.right, frame.top)]
        if outline:
            outline = _within(main.frame, outline)
            tags.append(_clear_corner(main, outline))
            if main.frame == WHOLE:  # from beside the plot, a tie would cut across the samples
                tie = _tie(outline, frame, [frame, *slots[:index], *slots[index + 1 :]])
        insets.append(Inset(index + 1, panel, outline, tie, tuple(tags)))
    return main, tuple(insets)


def _value_axis(main: Axis, box: ZoomBox) -> Axis:
    if not main.log or box.high <= 0:
        return Axis("", box.low, box.high)
    return Axis("", box.low if box.low > 0 else min(main.low, box.high / 10), box.high, log=True)


def _clear_corner(main: Panel, box: Frame) -> Tag:
    """The first corner of a box at which its number covers the fewest samples and stays on the plot."""
    points = [_pieces(main, layer) for layer in main.layers if isinstance(layer, Points)]
    x, _, y, _ = np.concatenate([np.empty((4, 0)), *points], axis=1)

    def covered(tag: Tag) -> int:
        middle = tag.x + NUMBER_WIDTH * (0.5 if tag.across == "left" else -0.5)
        height = tag.y + NUMBER_ROOM * (0.5 if tag.up == "bottom" else -0.5)
        near = (np.abs(x * main.frame.right - middle) < NUMBER_WIDTH) & (np.abs(y - height) < NUMBER_ROOM)
        return int(np.count_nonzero(near)) + (not 0 < height < 1)

    above = [Tag(box.right, box.top), Tag(box.left, box.top, "left")]
    return min([*above, *(tag._replace(y=box.bottom, up="top") for tag in above)], key=covered)


def _outline(main: Panel, box: ZoomBox) -> Frame | None:
    left, right = np.clip(main.x.fraction([box.first_day, box.last_day]), 0, 1).tolist()
    bottom, top = np.clip(main.y.fraction([box.low, box.high]), 0, 1).tolist()
    return Frame(left, right, bottom, top) if left < right and bottom < top else None


def _within(outer: Frame, inner: Frame) -> Frame:
    left, right = np.interp([inner.left, inner.right], [0, 1], [outer.left, outer.right]).tolist()
    bottom, top = np.interp([inner.bottom, inner.top], [0, 1], [outer.bottom, outer.top]).tolist()
    return Frame(left, right, bottom, top)


def _occupied(main: Panel, outlines: Sequence[Frame | None]) -> Mask:
    """The cells, by column and row, that something is drawn on or near."""
    pieces = [_pieces(main, layer) for layer in main.layers]
    pieces += [np.add([box], [0, 0, -NUMBER_ROOM, NUMBER_ROOM]).T for box in outlines if box]
    left, right, bottom, top = np.concatenate([np.empty((4, 0)), *pieces], axis=1)
    across, up = CLEARANCE
    columns = np.clip([np.floor((left - across) * COLUMNS), np.ceil((right + across) * COLUMNS)], 0, COLUMNS)
    rows = np.clip([np.floor((bottom - up) * ROWS), np.ceil((top + up) * ROWS)], 0, ROWS)
    # Signed marks at a rectangle's corners add up, from the lower left, to one inside it and none outside.
    corners = np.zeros((COLUMNS + 1, ROWS + 1), dtype=int)
    for side, end in product((0, 1), repeat=2):
        np.add.at(corners, (columns[side].astype(int), rows[end].astype(int)), (-1) ** (side + end))
    return np.asarray(corners.cumsum(0).cumsum(1)[:-1, :-1] > 0)


def _pieces(main: Panel, layer: Layer) -> Floats:
    """Rectangles that together cover a layer, as rows of lefts, rights, bottoms and tops."""
    x = main.x.fraction(layer.x)
    match layer:
        case Points():
            low = high = main.y.fraction(layer.y)
            return np.array([x, x, low, high])
        case Curve():
            low = high = main.y.fraction(layer.y)
        case Ribbon():
            low, high = main.y.fraction(layer.low), main.y.fraction(layer.high)
    pieces = np.array([x[:-1], x[1:], np.minimum(low[:-1], low[1:]), np.maximum(high[:-1], high[1:])])
    return np.asarray(pieces[:, ~np.isnan(pieces).any(axis=0)])


def _slots_inside(occupied: Mask, outlines: Sequence[Frame | None]) -> list[Frame] | None:
    """The largest slots that fit: in one row if they can, else in two rows, else wherever there is room."""
    count = len(outlines)
    centres = sorted((box.left + box.right) / 2 for box in (outline or WHOLE for outline in outlines))
    for size in SLOT_SIZES:
        for across, down in dict.fromkeys([(count, 1), ((count + 1) // 2, min(count, 2)), (1, 1)]):
            slots = list(_fill(occupied.copy(), centres, size, across, down))
            if len(slots) >= count:
                return sorted(slots[:count], key=lambda slot: (slot.left, -slot.top))
    return None


def _fill(
    occupied: Mask, centres: Sequence[float], size: tuple[int, int], across: int, down: int
) -> Iterator[Frame]:
    """Blocks of `across` by `down` slots, each as near its boxes and the top or bottom edge as it can be."""
    width, height = (size[0] + 1) * across, (size[1] + 1) * down
    if width > COLUMNS or height > ROWS:
        return
    for first in range(0, len(centres), across * down):
        sums = np.pad(occupied.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        strips = sums[width:] - sums[:-width]
        columns, rows = np.nonzero(strips[:, height:] == strips[:, :-height])
        if not columns.size:
            return
        aside = np.abs((columns + width / 2) / COLUMNS - np.mean(centres[first : first + across * down]))
        best = np.argmin(aside + 4 * np.minimum(ROWS - height - rows, rows + 2) / ROWS)
        column, row = int(columns[best]), int(rows[best])
        occupied[column : column + width, row : row + height] = True
        for i, j in product(range(across), reversed(range(down))):
            left, bottom = column + i * (size[0] + 1), row + j * (size[1] + 1) + 1
            yield Frame(left / COLUMNS, (left + size[0]) / COLUMNS, bottom / ROWS, (bottom + size[1]) / ROWS)


def _slots_beside(count: int) -> tuple[Frame, list[Frame]]:
    """The narrowed main panel, and one or two columns of slots on its right."""
    across, width = (1, 0.28) if count <= 2 else (2, 0.215)
    edge = 1 - across * width
    slots = [
        Frame(edge + column * width + 0.01, min(edge + (column + 1) * width, 1.0), bottom, top)
        for bottom, top in ((0.51, 1.0), (0.0, 0.49))
        for column in range(across)
    ]
    return WHOLE._replace(right=edge), slots[:count]


def _tie(box: Frame, inset: Frame, slots: Sequence[Frame]) -> tuple[float, float, float, float] | None:
    """The shortest line from a corner of the box to one of its inset that crosses none of `slots`."""
    ties = [
        (*start, *end) for start, end in product(product(box[:2], box[2:]), product(inset[:2], inset[2:]))
    ]
    for x0, y0, x1, y1 in sorted(ties, key=lambda tie: math.hypot(tie[2] - tie[0], (tie[3] - tie[1]) / 2))[
        :4
    ]:
        x, y = np.linspace([x0, y0], [x1, y1], 50)[1:-1].T
        if not any(((x > o.left) & (x < o.right) & (y > o.bottom) & (y < o.top)).any() for o in slots):
            return x0, y0, x1, y1
    return None

"""A figure of several plots, and the same as a file for a journal."""

from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal, NamedTuple

from dsafit.components.plotting.layers import SYNTHETIC
from dsafit.components.plotting.plot import Axis, Frame, Plot

Format = Literal["svg", "pdf", "png"]
FORMATS: tuple[Format, ...] = ("svg", "pdf", "png")
FIGURE_MIME_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
WIDTH = 7.0  # inches: two columns of a journal
_TITLE_HEIGHT, _MARGIN = 0.24, 0.06


class Tile(NamedTuple):
    title: str
    plot: Plot
    note: str = ""  # under it on screen; in print, it is for the author's caption


@dataclass(frozen=True, eq=False)
class Sheet:
    title: str
    tiles: tuple[Tile, ...]
    columns: int
    row_height: float  # inches
    footnote: str = ""  # one line


def shortened(text: str, most: int) -> str:
    """Cut in the middle, since names that are alike mostly differ at their ends."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[len(text) - (most - 1) // 2 :]}"


def narrow(axis: Axis, most: int = 5) -> Axis:
    """With few enough ticks for a small plot."""
    return replace(axis, labels=tuple(axis.ticks(most).items()))


def render(sheet: Sheet, file_format: Format, synthetic: bool) -> bytes:
    from matplotlib.figure import Figure

    from dsafit.components.plotting.matplotlib_figure import DRAWING, SMALL_TEXT_SIZE, draw, to_bytes, write

    rows = -(-len(sheet.tiles) // sheet.columns)
    foot = 0.2 if synthetic or sheet.footnote else 0.0
    height = rows * sheet.row_height + foot
    columns = min(len(sheet.tiles), sheet.columns)
    width = WIDTH if sheet.footnote else WIDTH * columns / sheet.columns
    across, down = 1 / columns, sheet.row_height / height
    with DRAWING:
        figure = Figure((width, height))
        for index, (title, plot, _) in enumerate(sheet.tiles):
            row, column = divmod(index, sheet.columns)
            left, top = column * across, 1 - row * down
            letter = f"({ascii_lowercase[index]}) " if len(sheet.tiles) > 1 else ""
            heading = letter + shortened(title, 105 // sheet.columns)
            write(figure, left + _MARGIN / width, top - _MARGIN / height, heading, va="top", weight="bold")
            part = Frame(left, left + across, top - down, top - _TITLE_HEIGHT / height)
            draw(replace(plot, stamp=""), figure, part)
        last_line = f"{SYNTHETIC}. {sheet.footnote}" if synthetic else sheet.footnote
        write(figure, _MARGIN / width, _MARGIN / height, last_line, size=SMALL_TEXT_SIZE)
        return to_bytes(figure, file_format)

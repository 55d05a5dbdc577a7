"""What a saved analysis holds, in each format.

A file that was ever written must open in every later release. So add keys with defaults, and change the
meaning of none without a new format and a way up from the old one. That holds for the fields of `View` and
`ReadOptions` too.
"""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct

from dsafit import data
from dsafit.components.plotting.insets import MOST_BOXES
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.workspace.choices import View
from dsafit.models import Start

KIND = "dsafit analysis"
FORMAT: Final = 2


class SavedFile(Struct):
    name: str
    gzip_base64: bytes


class SeriesChoices(Struct):
    patient: str
    antibody: str
    start: Start
    noise: Literal["auto", "constant", "proportional"]
    first_day: float | None
    last_day: float | None
    zoom_boxes: Annotated[tuple[ZoomBox, ...], Meta(max_length=MOST_BOXES)] | None

    def __post_init__(self) -> None:
        if not all(box.first_day < box.last_day and box.low < box.high for box in self.zoom_boxes or ()):
            raise ValueError("A zoom box needs some width and some height")


class SavedSeries(SeriesChoices):
    left_out: list[str]


class _Contents(Struct):
    kind: str
    format: Literal[1, 2]
    version: str
    synthetic: bool
    saturation: float | None
    files: list[SavedFile]


class Saved(_Contents):
    reading: data.ReadOptions
    view: View
    series: list[SavedSeries]


class Series1(SeriesChoices):
    left_out: list[tuple[float, float]]  # days and values


class Saved1(_Contents):
    """format_1.py has its way up."""

    cutoff: float
    reading: dict[str, Any]
    view: dict[str, Any]
    series: list[Series1]

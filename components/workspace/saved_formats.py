"""What a saved analysis holds, in each format, and the way up from each earlier one.

A file that was ever written must open in every later release. So add keys with defaults, and change the
meaning of none without a new format and a way up from the old one. That holds for the fields of `View` and
`ReadOptions` too.
"""

from dataclasses import replace
from typing import Annotated, Any, Final, Literal

import msgspec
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


class _SeriesChoices(Struct):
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


class SavedSeries(_SeriesChoices):
    left_out: list[str]


class _Contents(Struct):
    kind: str
    format: Literal[1, 2]
    version: str
    synthetic: bool
    saturation: float | None
    reading: data.ReadOptions
    files: list[SavedFile]


class Saved(_Contents):
    view: View
    series: list[SavedSeries]


class _Series1(_SeriesChoices):
    left_out: list[tuple[float, float]]  # days and values


class Saved1(_Contents):
    """It had a second cut-off beside that of "neg", and knew samples by their numbers and series by place."""

    cutoff: float
    view: dict[str, Any]
    series: list[_Series1]

    def upgraded(self, dataset: data.Dataset) -> Saved:
        """`dataset` is its files, as its own `reading` gives them."""
        # The one that the user moved; the sidebar's if they moved both.
        moved = self.cutoff != data.USUAL_CUTOFF and self.cutoff >= 0
        reading = replace(self.reading, cutoff=self.cutoff) if moved else self.reading
        keys = {str(place): key for place, key in enumerate(dataset.series)}
        places = msgspec.convert(self.view.get("typical"), str | None)
        typical = None if places is None else [keys[place] for place in places.split() if place in keys]
        view = msgspec.convert(self.view | {"typical": typical}, View)
        series = [_with_ids(each, dataset) for each in self.series]
        return Saved(
            KIND, FORMAT, self.version, self.synthetic, self.saturation, reading, self.files, view, series
        )


def _with_ids(choices: _Series1, dataset: data.Dataset) -> SavedSeries:
    """Equal replicates were left out together, and stay so."""
    key, pairs, left_out = (choices.patient, choices.antibody), set(choices.left_out), []
    if key in dataset.series:
        days, values, _ = dataset.arrays(*key)
        samples = zip(dataset.ids(*key), days, values, strict=True)
        left_out = [name for name, day, value in samples if (day, value) in pairs]
    fields = msgspec.structs.asdict(choices)
    fields["left_out"] = left_out
    return SavedSeries(**fields)

"""What the user loaded and chose, as plain values. A saved analysis holds exactly these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dsafit import data, models
from dsafit.components.plotting.plot import ZoomBox
from dsafit.data import SeriesKey


@dataclass(frozen=True)
class Work:
    """All that the user would lose by closing the tab. Compare with `==` to see a change."""

    sources: tuple[data.Source, ...] = ()  # none: the demo cohort
    options: data.ReadOptions = field(default_factory=data.ReadOptions)
    settings: Mapping[SeriesKey, models.Settings] = field(default_factory=dict)  # absent: the defaults
    boxes: Mapping[SeriesKey, tuple[ZoomBox, ...]] = field(default_factory=dict)  # absent: those proposed
    saturation: float | None = None  # None, as for the options' cut-off: the usual one, if it is MFI
    synthetic: bool = False  # the sources are a copy of the demo cohort

    def boxes_of(self, patient: str) -> dict[str, tuple[ZoomBox, ...]]:
        """By antibody."""
        return {antibody: own for (whose, antibody), own in self.boxes.items() if whose == patient}


@dataclass(frozen=True)
class View:
    """What the user is looking at."""

    series: SeriesKey
    model: Literal["recommended", "all", "M1", "M2", "M3"] = "recommended"
    system_noise: bool = False
    log_axis: bool = False
    # The forecast's two days, which belong to the series.
    known_until: float | None = None
    day_of_interest: int | None = None
    next_steps: bool = False  # NM1, NM2 and M4, which are asked for series by series
    # The Patient page's timeline.
    by_class: bool = False
    by_date: bool = False
    early: bool = False
    dilutions: bool = False
    # The Cohort page.
    falls_only: bool = False
    group_by: str = ""  # if it is not one of the dataset's groupings, the first that is
    compared_order: int | None = None  # None: the one recommended
    typical: tuple[SeriesKey, ...] | None = None  # None: those proposed


def customised(settings: Mapping[SeriesKey, models.Settings]) -> dict[SeriesKey, models.Settings]:
    """Without the defaults, so that undoing a change leaves the work equal to what it was."""
    return {key: each for key, each in settings.items() if each != models.Settings()}

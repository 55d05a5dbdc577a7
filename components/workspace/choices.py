"""What the user loaded and chose, as plain values. A saved analysis holds exactly these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from dsafit import data, models
from dsafit.components.plotting.plot import ZoomBox
from dsafit.data import SeriesKey

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Work:
    """All that the user would lose by closing the tab. Compare with `==` to see a change."""

    sources: tuple[data.Source, ...] = ()  # none: the demo cohort
    options: data.ReadOptions = field(default_factory=data.ReadOptions)
    cutoff: float = data.USUAL_CUTOFF
    settings: Mapping[SeriesKey, models.Settings] = field(default_factory=dict)  # absent: the defaults
    boxes: Mapping[SeriesKey, tuple[ZoomBox, ...]] = field(default_factory=dict)  # absent: those proposed
    saturation: float = data.USUAL_SATURATION
    synthetic: bool = False  # the sources are a copy of the demo cohort


@dataclass(frozen=True)
class View:
    """What the user is looking at."""

    series: SeriesKey
    model: str = "recommended"  # or "all", "M1", "M2", "M3"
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
    # The Cohort page.
    falls_only: bool = False
    group_by: str = ""  # if it is not one of the dataset's groupings, the first that is
    compared_order: int | None = None  # None: the one recommended
    typical: str | None = None  # positions among the series, such as "0 4 7"; None: those proposed


def customised(settings: Mapping[SeriesKey, models.Settings]) -> dict[SeriesKey, models.Settings]:
    """Without the defaults, so that undoing a change leaves the work equal to what it was."""
    return {key: each for key, each in settings.items() if each != models.Settings()}


def renamed(work: Work, names: Mapping[SeriesKey, SeriesKey], others: Work) -> Work:
    """The choices for the series in `names` under their new names, and those of `others` for the rest."""
    taken = set(names.values())

    def moved(
        choices: Mapping[SeriesKey, Choice], rest: Mapping[SeriesKey, Choice]
    ) -> dict[SeriesKey, Choice]:
        kept = {key: each for key, each in rest.items() if key not in taken}
        return kept | {names[key]: each for key, each in choices.items() if key in names}

    return replace(
        work, settings=moved(work.settings, others.settings), boxes=moved(work.boxes, others.boxes)
    )

"""One user's state: what they loaded and chose, and apart from it, what was derived from that."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

import data
import models
from components.clinic.disguise import disguise
from components.clinic.record import Levels, Record, SeriesKey, patient_record
from components.figures.plot import ZoomBox

__all__ = ["Memo", "SeriesKey", "View", "Work", "Workspace", "current_workspace"]

Result = TypeVar("Result")


@dataclass(frozen=True)
class Work:
    """All that the user would lose with the session. Plain values only; compare with `==` to see a change."""

    sources: tuple[data.Source, ...] = ()  # none: the demo cohort
    options: data.ReadOptions = field(default_factory=data.ReadOptions)
    cutoff: float = 1000.0
    settings: Mapping[SeriesKey, models.Settings] = field(default_factory=dict)  # absent: the defaults
    boxes: Mapping[SeriesKey, tuple[ZoomBox, ...]] = field(default_factory=dict)  # absent: those proposed
    saturation: float = Levels().saturation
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


class Memo:
    """Keeps the results used most recently."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._results: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result = self._results.pop(key) if key in self._results else compute()
        self._results[key] = result
        while len(self._results) > self._size:
            self._results.popitem(last=False)
        return result

    def clear(self) -> None:
        self._results.clear()


@dataclass(frozen=True)
class Hidden:
    """What the identifier switch has put out of sight, and each series' name while it is."""

    dataset: data.Dataset
    work: Work
    aliases: Mapping[SeriesKey, SeriesKey]


class Workspace:
    def __init__(self) -> None:
        self._analyses = Memo(64)
        self._forecasts = Memo(12)  # each holds megabytes of simulated paths
        self._derived = Memo(128)
        self._saved = Work()
        self.open(Work())

    def open(self, work: Work, view: View | None = None) -> None:
        """Replace everything; or raise `data.InputError` and change nothing."""
        self.dataset = data.read(list(work.sources), work.options) if work.sources else data.demo_cohort()
        if work.synthetic:
            self.dataset = replace(self.dataset, synthetic=True)
        self.work = work
        self._hidden: Hidden | None = None
        self._derived.clear()  # or it would keep the last dataset alive
        first = next(iter(self.dataset.series))
        view = view or View(first)
        self.view = view if view.series in self.dataset.series else replace(view, series=first)

    def load(self, sources: Sequence[data.Source], options: data.ReadOptions) -> None:
        """Read files, as `open` does. Choices for a series survive as long as one of the files stays."""
        if {source.content for source in sources} & {source.content for source in self.sources}:
            self.open(replace(self.work, sources=tuple(sources), options=options), self.view)
        else:
            self.open(Work(tuple(sources), options, self.work.cutoff, saturation=self.work.saturation))

    def show_demo(self) -> None:
        self.load((), data.ReadOptions())

    @property
    def identifiers_hidden(self) -> bool:
        return self._hidden is not None

    def hide_identifiers(self, hide: bool) -> None:
        """Swap the dataset for a disguised copy, or back. No page need know: none can see the other."""
        if hide and not self._hidden:
            shown, aliases = disguise(self.dataset)
            self._hidden = Hidden(self.dataset, self.work, aliases)
            self.dataset, self.work = shown, _renamed(self.work, aliases, Work())
            self.view = replace(self.view, series=aliases[self.view.series])
        elif self._hidden and not hide:
            own = next(key for key, alias in self._hidden.aliases.items() if alias == self.view.series)
            self.dataset, self.work = self._hidden.dataset, self._own_work()
            self.view, self._hidden = replace(self.view, series=own), None

    def _own_work(self) -> Work:
        if not self._hidden:
            return self.work
        return _renamed(
            self.work, {alias: key for key, alias in self._hidden.aliases.items()}, self._hidden.work
        )

    @property
    def unsaved(self) -> bool:
        return self._own_work() not in (self._saved, Work())

    def mark_saved(self) -> None:
        self._saved = self._own_work()

    def record(self, patient: str) -> Record:
        levels = Levels(self.work.cutoff, self.work.saturation)
        return patient_record(self.dataset, patient, self.work.settings, levels)

    @property
    def sources(self) -> tuple[data.Source, ...]:
        return self.work.sources

    @property
    def options(self) -> data.ReadOptions:
        return self.work.options

    def change_work(self, **changes: Any) -> None:
        self.work = replace(self.work, **changes)

    def change_view(self, **changes: Any) -> None:
        if changes.get("series", self.view.series) != self.view.series:
            changes = {"known_until": None, "day_of_interest": None, "next_steps": False} | changes
        self.view = replace(self.view, **changes)

    def settings(self, key: SeriesKey) -> models.Settings:
        return self.work.settings.get(key, models.Settings())

    def change_settings(self, key: SeriesKey, **changes: Any) -> None:
        settings = {**self.work.settings, key: replace(self.settings(key), **changes)}
        self.change_work(settings={key: each for key, each in settings.items() if each != models.Settings()})

    def set_boxes(self, key: SeriesKey, boxes: Sequence[ZoomBox] | None) -> None:
        """None goes back to the boxes proposed."""
        others = {other: kept for other, kept in self.work.boxes.items() if other != key}
        self.change_work(boxes=others if boxes is None else {**others, key: tuple(boxes)})

    def series(self, key: SeriesKey) -> models.Series:
        return models.Series.of(*self.dataset.arrays(*key))

    def analysis(self, key: SeriesKey, until: float | None = None) -> models.Analysis:
        """The full analysis under the user's settings; with `until`, of what was known on that day."""
        series, settings = self.series(key), self.settings(key)
        if until is not None:
            series = series.select(series.days <= until)
        # Keyed on the samples themselves, so that an edited cell can never meet an old result.
        digest = hashlib.blake2b(series.days.tobytes() + series.values.tobytes() + series.limits.tobytes())
        return self._analyses.get((digest.digest(), settings), lambda: models.analyse(series, settings))

    def forecast(self, analysis: models.Analysis, horizon_days: int) -> models.Forecast:
        return self._forecasts.get((analysis, horizon_days), lambda: analysis.forecast(horizon_days))

    def derived(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """`function(*arguments)`, computed once. It must be pure; an Analysis counts by identity."""
        return self._derived.get((function, *arguments), lambda: function(*arguments))


def _renamed(work: Work, names: Mapping[SeriesKey, SeriesKey], others: Work) -> Work:
    """The choices for the series in `names` under their new names, and those of `others` for the rest."""
    taken = set(names.values())

    def moved(
        choices: Mapping[SeriesKey, Result], rest: Mapping[SeriesKey, Result]
    ) -> dict[SeriesKey, Result]:
        kept = {key: each for key, each in rest.items() if key not in taken}
        return kept | {names[key]: each for key, each in choices.items() if key in names}

    return replace(
        work, settings=moved(work.settings, others.settings), boxes=moved(work.boxes, others.boxes)
    )


def current_workspace() -> Workspace:
    """This browser tab's workspace. It is freed with the session."""
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    workspace: Workspace = st.session_state["workspace"]
    return workspace

"""One user's dataset and choices, and the only way to change them."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, TypeVar

from dsafit import data, models
from dsafit.components.patient.record import Levels, Record, patient_record
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.shared.samples import series_of
from dsafit.components.workspace.choices import View, Work, customised
from dsafit.components.workspace.hiding import Hidden, renamed_view
from dsafit.components.workspace.memo import Memo, fingerprint
from dsafit.components.workspace.reading import read_files
from dsafit.components.workspace.rereading import carried_over
from dsafit.data import SeriesKey

Result = TypeVar("Result")


class Workspace:
    def __init__(self, executor: Executor | None = None) -> None:
        """Large files are read by the `executor`, if there is one."""
        self._executor = executor
        self._analyses = Memo(64)
        self._forecasts = Memo(12)  # each holds megabytes of simulated paths
        self._derived = Memo(128)
        self._kept: dict[type, Any] = {}
        self._saved = self.work = Work()
        self.open(Work())

    def read(self, work: Work) -> data.Dataset:
        """The work's files; or `data.InputError`."""
        dataset = (
            read_files(work.sources, work.options, self._executor) if work.sources else data.demo_cohort()
        )
        return replace(dataset, synthetic=True) if work.synthetic else dataset

    def open(self, work: Work, view: View | None = None, dataset: data.Dataset | None = None) -> None:
        """Replace everything; or raise `data.InputError` and change nothing. `dataset` is `read(work)`."""
        self.dataset = dataset or self.read(work)
        if not {source.name for source in work.sources} & {source.name for source in self.sources}:
            for results in (self._analyses, self._forecasts, self._kept):
                results.clear()  # they hold samples from the files that have gone
        self.work = work
        self._hidden: Hidden | None = None
        self._derived.clear()  # or it would keep the last dataset alive
        first = next(iter(self.dataset.series))
        view = view or View(first)
        self.view = view if view.series in self.dataset.traces else replace(view, series=first)

    def load(self, sources: Sequence[data.Source], options: data.ReadOptions) -> None:
        """Read files, as `open` does, keeping the choices about the series that they still hold."""
        same_files = bool({each.content for each in sources} & {each.content for each in self.sources})
        work = replace(
            self.work, sources=tuple(sources), options=options, synthetic=self.work.synthetic and same_files
        )
        dataset = self.read(work)
        if dataset.unit != self.dataset.unit:  # a level that was set in one unit means nothing in another
            work = replace(work, saturation=None)
            if options.cutoff is not None and options.cutoff == self.options.cutoff:
                work = replace(work, options=replace(options, cutoff=None))
                dataset = self.read(work)
        work = carried_over(work, self.dataset, dataset, same_files=same_files)
        stays = same_files or (bool(sources) and self.view.series in dataset.traces)
        self.open(work, self.view if stays else None, dataset)

    def show_demo(self) -> None:
        kept = Work(options=data.ReadOptions(cutoff=self.options.cutoff), saturation=self.work.saturation)
        self.open(kept if self.dataset.unit == "MFI" else Work())

    @property
    def levels(self) -> Levels:
        return Levels.of(self.dataset.unit, self.options.cutoff, self.work.saturation)

    def set_cutoff(self, cutoff: float | None) -> None:
        """Raises `data.InputError` if it is negative."""
        options = replace(self.options, cutoff=cutoff)
        hidden = self._hidden
        if not (hidden.dataset if hidden else self.dataset).has_negatives:
            self.change_work(options=options)
            return
        self.hide_identifiers(False)
        try:
            self.load(self.sources, options)  # "neg" is below the cut-off, so its samples change
        finally:
            self.hide_identifiers(hidden is not None)

    @property
    def identifiers_hidden(self) -> bool:
        return self._hidden is not None

    def hide_identifiers(self, hide: bool) -> None:
        """Swap the dataset for a disguised copy, or back. No page need know: none can see the other."""
        if hide and not self._hidden:
            self._hidden = hidden = Hidden.of(self.dataset, self.work)
            self.dataset, self.work = hidden.shown, hidden.shown_work()
            self.view = renamed_view(self.view, hidden.aliases)
        elif self._hidden and not hide:
            self.dataset, self.work = self._hidden.dataset, self._own_work()
            self.view, self._hidden = renamed_view(self.view, self._hidden.own_names), None

    def _own_work(self) -> Work:
        return self._hidden.own_work(self.work) if self._hidden else self.work

    @property
    def unsaved(self) -> bool:
        return self._own_work() not in (self._saved, Work())

    def mark_saved(self) -> None:
        self._saved = self._own_work()

    def record(self, patient: str) -> Record:
        return patient_record(self.dataset, patient, self.work.settings, self.levels)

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
        self.change_work(settings=customised(settings))

    def change_all_settings(self, **changes: Any) -> None:
        changed = {key: replace(self.settings(key), **changes) for key in self.dataset.traces}
        self.change_work(settings=customised({**self.work.settings, **changed}))

    def set_boxes(self, key: SeriesKey, boxes: Sequence[ZoomBox] | None) -> None:
        """None goes back to the boxes proposed."""
        others = {other: kept for other, kept in self.work.boxes.items() if other != key}
        self.change_work(boxes=others if boxes is None else {**others, key: tuple(boxes)})

    def series(self, key: SeriesKey) -> models.Series:
        return series_of(self.dataset, key)

    def analysis(self, key: SeriesKey, until: float | None = None) -> models.Analysis:
        """The full analysis under the user's settings; with `until`, of what was known on that day."""
        series, settings = self.series(key), self.settings(key)
        if until is not None:
            series = series.select(series.days <= until)
        known_as = fingerprint(series, settings), tuple(series.sample_ids), settings.left_out
        return self._analyses.get(known_as, lambda: models.analyse(series, settings))

    def forecast(self, analysis: models.Analysis, horizon_days: int) -> models.Forecast:
        return self._forecasts.get((analysis, horizon_days), lambda: analysis.forecast(horizon_days))

    def kept(self, kind: type[Result]) -> Result:
        """The one `kind()` that belongs to these files, such as their cohort run."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        result: Result = self._kept[kind]
        return result

    def derived(self, function: Callable[..., Result], *arguments: Hashable) -> Result:
        """`function(*arguments)`, computed once. It must be pure; an Analysis counts by identity."""
        return self._derived.get((function, *arguments), lambda: function(*arguments))

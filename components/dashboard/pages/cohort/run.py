"""One user's cohort run: best fits first, so that there is something to see, then the evidence."""

from collections.abc import Mapping
from concurrent.futures import Executor
from functools import partial

from dsafit import data
from dsafit.components.cohort.study import Item, Study, assemble, summarise_item
from dsafit.components.shared.samples import series_of
from dsafit.components.workers import Failure, Job, map_in_batches
from dsafit.components.workspace.memo import fingerprint
from dsafit.data import SeriesKey
from dsafit.models import Settings
from dsafit.models.cohort import Summary

UNASKED = 250  # series whose evidence is weighed without waiting for a click
_AT_ONCE = {True: 64, False: 2}  # by `quick`: so few that a worker would only slow them down

Identity = tuple[bytes, Settings]


class CohortRun:
    """Results are kept by samples and settings, so an edit refits one series and a new name refits none."""

    def __init__(self) -> None:
        self._inputs: tuple[data.Dataset, Mapping[SeriesKey, Settings]] | None = None
        self._order: list[Identity] = []
        self._items: dict[Identity, Item] = {}
        self._results: dict[bool, dict[Identity, Summary | Failure]] = {True: {}, False: {}}  # by `quick`
        self._studies: dict[tuple[bool, bool], Study] = {}
        self._submitted: list[Identity] = []
        self._job_is_quick = True
        self._asked = False
        self.job: Job[Summary] | None = None
        self.cancelled = False

    def follow(self, dataset: data.Dataset, settings: Mapping[SeriesKey, Settings]) -> None:
        if self._inputs == (dataset, settings):
            return
        self._inputs, self._studies = (dataset, settings), {}
        items = [(series_of(dataset, key), settings.get(key, Settings())) for key in dataset.series]
        order = [fingerprint(series, own) for series, own in items]
        if order == self._order:
            return
        self._collect()
        self._order, self._items = order, dict(zip(order, items, strict=True))
        for quick, results in self._results.items():
            self._results[quick] = {each: results[each] for each in self._items if each in results}
        self._asked = self.cancelled = False

    def advance(self, executor: Executor | None) -> None:
        """Take in a finished job, and start whatever comes next."""
        if self.job and not self.job.running:
            self.cancelled |= not self.job.complete
            self._collect()
        for quick in (True, False):
            pending = self._pending(quick)
            if self.job or self.cancelled or (not quick and not self._asked and len(pending) > UNASKED):
                return
            work, items = partial(summarise_item, quick), [self._items[each] for each in pending]
            if len(items) <= _AT_ONCE[quick]:
                self._results[quick].update(zip(pending, map_in_batches(work, items), strict=True))
            else:
                self.job, self._submitted, self._job_is_quick = Job(work, items, executor), pending, quick

    def cancel(self) -> None:
        self.cancelled = True
        self._collect()

    def resume(self) -> None:
        self.cancelled, self._asked = False, True

    @property
    def fitting(self) -> bool:
        """Whether some best fits are still missing."""
        return len(self._results[True]) < len(self._items)

    @property
    def weighed(self) -> bool:
        return len(self._results[False]) == len(self._items)

    @property
    def progress(self) -> tuple[int, int]:
        """Series done at this stage, of how many. Series that are the same count as many as they are."""
        left = (
            len(self._items) - len(self._results[self.fitting]) - (len(self.job.results) if self.job else 0)
        )
        return len(self._order) - left, len(self._order)

    def study(self, falls_only: bool) -> Study | None:
        """Never of part of the cohort: its figures would change under the reader's eyes."""
        if self.fitting or not self._inputs:
            return None
        quick = not self.weighed
        if (quick, falls_only) not in self._studies:
            results = (self._results[quick][each] for each in self._order)
            self._studies[quick, falls_only] = assemble(self._inputs[0], results, quick, falls_only)
        return self._studies[quick, falls_only]

    def _pending(self, quick: bool) -> list[Identity]:
        done = self._results[quick]
        return [each for each in self._items if each not in done] if len(done) < len(self._items) else []

    def _collect(self) -> None:
        """Stop the job, and keep what it has done."""
        if self.job:
            self.job.cancel()
            self._results[self._job_is_quick].update(zip(self._submitted, self.job.results, strict=False))
        self.job = None

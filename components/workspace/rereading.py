"""Carries the user's choices from one reading of their files to the next, by the samples' identity."""

from dataclasses import replace
from itertools import groupby

import numpy as np

from dsafit import data
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.shared.samples import series_of
from dsafit.components.workspace.choices import Work
from dsafit.models import Series, Settings


def carried_over(work: Work, old: data.Dataset, new: data.Dataset, *, same_files: bool) -> Work:
    """If no file is the same, a series keeps its choices only when it is plainly a newer copy of itself."""
    settings, boxes = dict(work.settings), dict(work.boxes)
    for key in {*settings, *boxes}:
        if key in old.traces and key in new.traces:
            match = _Match(series_of(old, key), series_of(new, key))
            if same_files or match.keeps_most_values:
                if key in settings:
                    settings[key] = match.settings(settings[key])
                if key in boxes:
                    boxes[key] = tuple(map(match.box, boxes[key]))
                continue
        if not same_files:
            settings.pop(key, None)
            boxes.pop(key, None)
    return replace(work, settings=settings, boxes=boxes)


class _Match:
    """The samples that two readings of one series share: `was` and `now` hold their places in each."""

    def __init__(self, old: Series, new: Series) -> None:
        self._old, self._new = old, new
        places = {name: place for place, name in enumerate(new.sample_ids)}
        self._was = [place for place, name in enumerate(old.sample_ids) if name in places]
        self._now: list[int] = []
        old_ids = old.sample_ids
        for _, replicates in groupby(self._was, old.days.item):
            was = list(replicates)
            now = [places[old_ids[place]] for place in was]
            # Replicates are numbered in the file's order, so a file that was sorted anew swaps their ids.
            reordered = np.array_equal(old.values[was], new.values[sorted(now)])
            self._now += sorted(now) if reordered else now

    @property
    def keeps_most_values(self) -> bool:
        kept = np.count_nonzero(self._old.values[self._was] == self._new.values[self._now])
        return bool(2 * kept > len(self._old))

    def settings(self, settings: Settings) -> Settings:
        """The id of a sample that has gone is kept, in case it comes back."""
        old_ids, new_ids = self._old.sample_ids, self._new.sample_ids
        ids = {old_ids[was]: new_ids[now] for was, now in zip(self._was, self._now, strict=True)}
        return replace(
            settings,
            first_day=None if settings.first_day is None else self._day(settings.first_day),
            last_day=None if settings.last_day is None else self._day(settings.last_day),
            left_out=frozenset(ids.get(name, name) for name in settings.left_out),
        )

    def box(self, box: ZoomBox) -> ZoomBox:
        first_day = self._day(box.first_day)
        return box._replace(first_day=first_day, last_day=box.last_day + (first_day - box.first_day))

    def _day(self, day: float) -> float:
        """It moves as the nearest sample has moved."""
        if not self._was:
            return day
        nearest = int(np.abs(self._old.days[self._was] - day).argmin())
        before, after = self._old.days.item(self._was[nearest]), self._new.days.item(self._now[nearest])
        return day if before == after else after + (day - before)

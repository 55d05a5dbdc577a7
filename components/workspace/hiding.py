"""The identifier switch: the same choices under the disguised dataset's names, and back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from dsafit import data
from dsafit.components.workspace.choices import View, Work, customised
from dsafit.components.workspace.disguise import disguise
from dsafit.data import SeriesKey
from dsafit.models import Settings


@dataclass(frozen=True)
class Hidden:
    """What the switch has put out of sight, the copy that is `shown`, and each series' name in that."""

    dataset: data.Dataset
    work: Work
    shown: data.Dataset
    aliases: Mapping[SeriesKey, SeriesKey]

    @classmethod
    def of(cls, dataset: data.Dataset, work: Work) -> Self:
        return cls(dataset, work, *disguise(dataset))

    @property
    def own_names(self) -> dict[SeriesKey, SeriesKey]:
        return {alias: key for key, alias in self.aliases.items()}

    def shown_work(self) -> Work:
        return _renamed(self.work, self.aliases, self.dataset, self.shown)

    def own_work(self, shown_work: Work) -> Work:
        """With the changes made meanwhile, and with the choices that had nothing to be shown on."""
        work = _renamed(shown_work, self.own_names, self.shown, self.dataset)
        settings = {key: each for key, each in self.work.settings.items() if key not in self.aliases}
        settings |= work.settings
        for key, before in self.work.settings.items():
            if key in self.aliases and (gone := before.left_out - set(self.dataset.ids(*key))):
                now = settings.get(key, Settings())
                settings[key] = replace(now, left_out=now.left_out | gone)
        boxes = {key: each for key, each in self.work.boxes.items() if key not in self.aliases}
        return replace(work, settings=customised(settings), boxes={**boxes, **work.boxes})


def renamed_view(view: View, names: Mapping[SeriesKey, SeriesKey]) -> View:
    typical = view.typical and tuple(names[key] for key in view.typical if key in names)
    return replace(view, series=names[view.series], typical=typical)


def _renamed(work: Work, names: Mapping[SeriesKey, SeriesKey], old: data.Dataset, new: data.Dataset) -> Work:
    """The two datasets have the same rows. A sample's id may be a date, so it changes too."""
    settings = {}
    for key, each in work.settings.items():
        if key in names:
            ids = zip(old.ids(*key), new.ids(*names[key]), strict=True) if each.left_out else ()
            left_out = frozenset(now for was, now in ids if was in each.left_out)
            settings[names[key]] = replace(each, left_out=left_out)
    boxes = {names[key]: each for key, each in work.boxes.items() if key in names}
    return replace(work, settings=customised(settings), boxes=boxes)

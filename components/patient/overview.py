"""Every patient in order of concern, from the samples alone: no fit is needed, so thousands are quick."""

from typing import NamedTuple

from dsafit import data, models
from dsafit.components.shared.samples import series_of
from dsafit.data import SeriesKey

LeftOut = tuple[tuple[SeriesKey, frozenset[str]], ...]


class Entry(NamedTuple):
    """A patient, by the antibody that comes first in their record."""

    patient: str
    antibody: str
    course: models.Course
    rising: bool
    searched: str


def overview(dataset: data.Dataset, left_out: LeftOut, cutoff: float) -> list[Entry]:
    def history(key: SeriesKey) -> models.History:
        return models.history(series_of(dataset, key), cutoff, omitted.get(key, frozenset()))

    omitted, groups = dict(left_out), dataset.patients["group"].to_dict()
    ranked = []
    for patient, names in dataset.antibodies.items():
        name, first = min(
            ((name, history((patient, name))) for name in names), key=lambda pair: pair[1].precedence
        )
        searched = "\n".join([patient, *names, groups.get(patient, "")]).casefold()
        ranked.append((first.precedence, Entry(patient, name, first.course, bool(first.rise), searched)))
    return [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])]


def search(entries: list[Entry], text: str) -> list[Entry]:
    """Those whose identifier, antibodies or group hold every word. An exact identifier comes first."""
    words = text.casefold().split()
    found = [entry for entry in entries if all(word in entry.searched for word in words)]
    return sorted(found, key=lambda entry: entry.patient.casefold().split() != words)

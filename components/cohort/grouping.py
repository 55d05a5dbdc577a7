"""The ways in which a dataset's series can be put into groups."""

import re
from collections.abc import Callable

from dsafit import data
from dsafit.models.cohort import MOST_GROUPS

GROUP = "Group"
_FROM_ANTIBODY: dict[str, Callable[[str], str]] = {
    "HLA class": data.hla_class,
    "HLA locus": data.locus,
    "Antibody": str,
}


def names(dataset: data.Dataset) -> list[str]:
    columns = dataset.patients.columns.drop(data.PATIENT_COLUMNS).tolist()
    return list(dict.fromkeys([GROUP, *columns, *_FROM_ANTIBODY]))


def named(dataset: data.Dataset, typed: str) -> str:
    """The grouping that the user means, in any letter case and with any mark between its words."""
    known = {re.sub(r"[\W_]", "", name.casefold()): name for name in reversed(names(dataset))}
    if name := known.get(re.sub(r"[\W_]", "", typed.casefold())):
        return name
    raise ValueError(
        f"There is no grouping {typed!r}. Choose from {', '.join(map(repr, names(dataset)))}, "
        "or name a column as the group with --column group=HEADING."
    )


def usable(dataset: data.Dataset) -> list[str]:
    """Those that give enough groups to compare, and not one for nearly every patient."""
    return [name for name in names(dataset) if 2 <= len(set(labels(dataset, name).values())) <= MOST_GROUPS]


def labels(dataset: data.Dataset, by: str) -> dict[data.SeriesKey, str]:
    """Each series that has a label. A series whose own rows disagree on the group has none."""
    if by == GROUP:
        column = dataset.samples["group"].to_numpy(object)
        own = {key: set(column[rows]) - {""} for key, rows in dataset.series.items()}
        found = {key: each.pop() for key, each in own.items() if len(each) == 1}
    elif by in dataset.patients.columns:
        of_patient = dataset.patients[by].to_dict()
        found = {key: of_patient.get(key[0], "") for key in dataset.series}
    else:
        of_antibody = {name: _FROM_ANTIBODY[by](name) for name in {key[1] for key in dataset.series}}
        found = {key: of_antibody[key[1]] for key in dataset.series}
    # "AMR" and "amr" are one group, under the spelling met first.
    spellings: dict[str, str] = {}
    return {key: spellings.setdefault(label.casefold(), label) for key, label in found.items() if label}

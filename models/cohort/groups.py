"""Compare groups of series. A patient's antibodies are not independent, so the unit is their median."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ..series import Floats
from . import rank_tests
from .quantities import Quantities, quantity_names
from .rank_tests import RankTest

GROUP_LEVEL = 0.05
MOST_GROUPS = 12
_FEWEST_PAIRS = 6  # with fewer, the signed-rank test cannot reach the level

ByPatient = dict[str, float]
Member = tuple[str, str, Quantities]  # of one series: patient, group, quantities


@dataclass(frozen=True, eq=False)
class QuantityComparison:
    quantity: str
    medians: dict[str, ByPatient]  # by group
    undetermined: dict[str, int]  # series, by group
    test: RankTest  # of all the groups
    pairs: tuple[RankTest, ...]  # of each two, when there are more than two

    @property
    def differs(self) -> bool:
        return self.test.p_adjusted is not None and self.test.p_adjusted < GROUP_LEVEL


@dataclass(frozen=True, eq=False)
class GroupComparison:
    order: int
    patients: dict[str, int]  # by group
    series: dict[str, int]
    shared_patients: int  # in more than one group
    within_patient: bool
    quantities: tuple[QuantityComparison, ...]


def compare_groups(members: Iterable[Member], order: int) -> GroupComparison:
    """Test each quantity, and correct for their number. There must be from 2 to MOST_GROUPS groups."""
    members = list(members)
    names = sorted({group for _, group, _ in members})
    if not 2 <= len(names) <= MOST_GROUPS:
        raise ValueError(f"A comparison needs from 2 to {MOST_GROUPS} groups, and there are {len(names):,}.")
    patients = {name: {patient for patient, group, _ in members if group == name} for name in names}
    found = [_compare(quantity, members, patients) for quantity in quantity_names(order)]
    return GroupComparison(
        order,
        {name: len(own) for name, own in patients.items()},
        {name: sum(group == name for _, group, _ in members) for name in names},
        len(_shared(patients)),
        _is_within_patient(patients),
        _corrected(found),
    )


def _shared(patients: dict[str, set[str]]) -> set[str]:
    counts = Counter(patient for own in patients.values() for patient in own)
    return {patient for patient, count in counts.items() if count > 1}


def _is_within_patient(patients: dict[str, set[str]]) -> bool:
    """Where too few patients are shared to test on, and more are not, the shared ones are set aside instead.

    It depends on the labels alone, so that no result can choose its own test.
    """
    shared = _shared(patients)
    second_largest = sorted(len(own - shared) for own in patients.values())[-2]
    return bool(shared) and len(shared) >= min(_FEWEST_PAIRS, second_largest)


def _compare(quantity: str, members: list[Member], patients: dict[str, set[str]]) -> QuantityComparison:
    values: dict[str, dict[str, list[float]]] = {name: {} for name in patients}
    undetermined = dict.fromkeys(patients, 0)
    for patient, group, quantities in members:
        if (value := quantities.get(quantity)) is None:
            undetermined[group] += 1
        else:
            values[group].setdefault(patient, []).append(value)
    medians = {
        group: {patient: statistics.median(each) for patient, each in own.items()}
        for group, own in values.items()
    }
    twos = combinations(patients, 2) if len(patients) > 2 else ()
    pairs = tuple(_test(medians, {name: patients[name] for name in two}) for two in twos)
    return QuantityComparison(quantity, medians, undetermined, _test(medians, patients), pairs)


def _test(medians: dict[str, ByPatient], patients: dict[str, set[str]]) -> RankTest:
    names, shared = list(patients), _shared(patients)
    if _is_within_patient(patients):
        table = np.array([[medians[name].get(each, np.nan) for name in names] for each in sorted(shared)])
        if len(names) > 2:
            return rank_tests.within_patient_ranks(names, table)
        differences = table[:, 0] - table[:, 1]
        return rank_tests.signed_rank(names, differences[np.isfinite(differences)])
    groups: dict[str, Floats] = {
        name: np.array([value for patient, value in medians[name].items() if patient not in shared])
        for name in names
    }
    return rank_tests.kruskal_wallis(groups) if len(names) > 2 else rank_tests.rank_sum(groups)


def _corrected(found: Sequence[QuantityComparison]) -> tuple[QuantityComparison, ...]:
    """Holm's correction over the quantities, and over all pairs. No pair counts for more than its whole."""
    overall = rank_tests.holm([each.test.p for each in found])
    of_pairs = iter(rank_tests.holm([pair.p for each in found for pair in each.pairs]))
    corrected = []
    for each, whole in zip(found, overall, strict=True):
        pairs = tuple(
            replace(pair, p_adjusted=None if p is None else max(p, whole or 0.0))
            for pair, p in zip(each.pairs, of_pairs, strict=False)
        )
        corrected.append(replace(each, test=replace(each.test, p_adjusted=whole), pairs=pairs))
    return tuple(corrected)

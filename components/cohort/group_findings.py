"""What the comparison of groups shows, in plain text."""

import statistics

from dsafit.components.cohort.findings import p_value
from dsafit.components.cohort.grouping import GROUP
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import per_day, theta_unit
from dsafit.models.cohort import GROUP_LEVEL, QuantityComparison, RankTest

BY_GENERATOR = "The group differences were put there by the generator, and say nothing about real patients."
NOT_CAUSAL = "A difference describes these groups. Treatment confounds it, and it predicts no outcome."
TESTS = {
    "rank-sum": "two-sided Wilcoxon rank-sum test",
    "signed-rank": "two-sided Wilcoxon signed-rank test",
    "Kruskal-Wallis": "Kruskal–Wallis test",
    "within-patient ranks": "Friedman test, extended to patients who lack some groups",
}
_NAMES = {
    "dissipation_rate": "Dissipation rate",
    "frequency": "Frequency",
    "settling_level": "Settling level",
    "time_to_halve": "Time to halve",
    "noise": "Noise",
}


def name_of(quantity: str) -> str:
    return _NAMES.get(quantity) or quantity.replace("theta", "θ")


def unit_of(quantity: str, order: int, unit: str) -> str:
    units = {f"theta{index}": theta_unit(index, order, unit) for index in range(order + 1)}
    units |= {"dissipation_rate": per_day(), "frequency": per_day("radians"), "noise": "% of level"}
    return (units | {"settling_level": unit, "time_to_halve": "days"})[quantity]


def title_of(quantity: str, order: int, unit: str) -> str:
    return f"{name_of(quantity)} ({unit_of(quantity, order, unit)})"


def headline(groups: Groups) -> str:
    found = groups.comparison.quantities
    names = list(groups.comparison.patients)
    who = f"groups {' and '.join(names)}" if len(names) == 2 else f"{len(names)} groups"
    who = f"The {who}" if groups.by == GROUP else f"By {groups.by}, the {who}"
    tested = [each for each in found if each.test.p is not None]
    differing = [name_of(each.quantity).lower() for each in found if each.differs]
    if not tested:
        return f"{who} cannot be compared: too few patients determine any quantity."
    if not differing:
        return f"{who} show no significant difference in the {len(tested)} quantities that could be tested."
    return f"{who} differ in {numbers.listed(differing)}."


def design(study: Study, groups: Groups) -> str:
    comparison = groups.comparison
    sizes = [
        f"{comparison.series[name]:,} series from {numbers.counted(count, 'patient')} in group {name}"
        for name, count in comparison.patients.items()
    ]
    text = "; ".join(sizes) + "."
    if unlabelled := len(study.included) - len(groups.labels):
        text += f" In no group: {unlabelled:,} series."
    shared = numbers.counted(comparison.shared_patients, "patient")
    if comparison.within_patient:
        text += f" The groups share {shared}, so the tests are within patients and use only those."
    elif comparison.shared_patients:
        text += f" The tests set aside {shared} in more than one group."
    return text


def reading(groups: Groups) -> str:
    """How to read `results_table`."""
    names = list(groups.comparison.patients)
    difference = ", and a difference is the first less the second" if len(names) == 2 else ""
    return f"The table reads {' / '.join(names)}{difference}."


def method(groups: Groups) -> str:
    comparison = groups.comparison
    test = TESTS[comparison.quantities[0].test.method]
    pairs = " Each two groups were then compared by Wilcoxon's tests." if len(comparison.patients) > 2 else ""
    return (
        "Groups were compared on each patient's median, by the "
        f"{test}.{pairs} P values were adjusted by Holm's method and "
        f"judged at {GROUP_LEVEL}. Effects are the Hodges–Lehmann difference, with its unadjusted 95% "
        "interval, and the rank-biserial correlation r. θ, dissipation rate and frequency are those of "
        f"order {comparison.order} in every series; settling level, time to halve and noise are those of "
        "each series' own best model. A series that did not determine a quantity was counted, and left out "
        "of that test."
    )


def median_of(found: QuantityComparison, group: str) -> float | None:
    return statistics.median(found.medians[group].values()) if found.medians[group] else None


def results_table(groups: Groups, unit: str) -> list[dict[str, str]]:
    rows = []
    for found in groups.comparison.quantities:
        medians = (median_of(found, group) for group in found.medians)
        row = {
            "Quantity": title_of(found.quantity, groups.comparison.order, unit),
            "Medians": " / ".join("–" if each is None else numbers.number(each) for each in medians),
            "Patients": _counts(found.test.n),
            "Series not determined": _counts(found.undetermined),
        }
        rows.append(row | ({} if found.pairs else _effects(found.test)) | _p_values(found.test))
    return rows


def pairs_table(groups: Groups, unit: str) -> list[dict[str, str]]:
    return [
        {
            "Quantity": title_of(found.quantity, groups.comparison.order, unit),
            "Groups": " / ".join(pair.n),
            "Test": pair.method,
            "Patients": _counts(pair.n),
        }
        | _effects(pair)
        | _p_values(pair)
        for found in groups.comparison.quantities
        for pair in found.pairs
        if pair.p is not None
    ]


def _counts(counts: dict[str, int]) -> str:
    return " / ".join(f"{count:,}" for count in counts.values())


def _effects(test: RankTest) -> dict[str, str]:
    shift = "–" if test.shift is None else numbers.number(test.shift, 2)
    if test.interval:
        shift += " ({} to {})".format(*(numbers.number(end, 2) for end in test.interval))
    effect = "–" if test.rank_biserial is None else f"{test.rank_biserial:.2f}".replace("-", "−")
    return {"Difference (95% interval)": shift, "r": effect}


def _p_values(test: RankTest) -> dict[str, str]:
    return {"p": p_value(test.p), "Adjusted p": "too few" if test.p is None else p_value(test.p_adjusted)}

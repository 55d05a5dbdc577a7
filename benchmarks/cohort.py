"""How often synthetic cohorts get their true order, and how often group tests find what is not there."""

import argparse
from collections import Counter

import numpy as np

from dsafit import data
from dsafit.models import Series, Settings, analyse
from dsafit.models.catalogue import NEXT_MODELS
from dsafit.models.cohort import (
    GROUP_LEVEL,
    Summary,
    compare_groups,
    summarise,
    thesis_analysis,
    vote_on_order,
)
from dsafit.models.nonlinear import next_steps

from .simulated import simulate

FROM_FIRST = Settings(start="first")
SERIES = 39
FIRST_SEED = 50_000  # far from the series of the other benchmarks


def simulated_series(family: str, order: int, index: int) -> Series:
    case = simulate(family, order, FIRST_SEED + index)
    return Series.of(case.days, case.values)


def report_orders(order: int, summaries: list[Summary]) -> None:
    cohorts = [summaries[first : first + SERIES] for first in range(0, len(summaries), SERIES)]
    chosen = Counter(vote_on_order(each.log_evidence for each in cohort).order for cohort in cohorts)
    theses = [thesis_analysis(cohort) for cohort in cohorts]
    votes = vote_on_order(each.log_evidence for each in summaries).votes
    print(f"True order {order}: {len(cohorts)} cohorts of {SERIES} series")
    print(f"  cohorts by recommended order      {dict(sorted(chosen.items()))}")
    print(f"  series by the order they need     {votes}")
    print(f"  the thesis's t-test chooses M3    {sum(each.chooses_m3 for each in theses)}")
    print(f"  gain exceeds that under M2        {sum(each.gain_exceeds_m2 for each in theses)}")
    whole = thesis_analysis(summaries)
    print(
        f"  mean gain, observed and under M2  {whole.nrmse.test.mean:.4f}, {whole.gains_under_m2.mean():.4f}"
    )
    random = np.random.default_rng(order)
    for size in (10, 20, SERIES):
        picks = (random.choice(len(summaries), size, replace=False) for _ in range(1000))
        right = [vote_on_order(summaries[i].log_evidence for i in pick).order == order for pick in picks]
        print(f"  right in 1,000 subsets of {size}       {np.mean(right):.1%}")


def report_shuffles(shuffles: int) -> None:
    """On the demo cohort, where a patient's antibodies resemble each other. Labels move between patients."""
    demo = data.demo_cohort()
    rows = [
        (key[0], summarise(Series.of(*demo.arrays(*key)), Settings()).quantities.get(3, {}))
        for key in demo.series
    ]
    random, patients = np.random.default_rng(0), list(demo.antibodies)

    def between(labels: list[str]) -> list[str]:
        label = dict(zip(patients, random.permutation(labels).tolist(), strict=True))
        return [label[patient] for patient, _ in rows]

    def within() -> list[str]:
        return [
            label for own in demo.antibodies.values() for label in random.permutation(["I", "II"])[: len(own)]
        ]

    designs = {
        "AMR labels, between patients": lambda: between(demo.patients["group"].tolist()),
        "three groups, between patients": lambda: between(list(np.resize(["A", "B", "C"], len(patients)))),
        "two labels, within patients": within,
    }
    print(f"Rejections at {GROUP_LEVEL} in {shuffles:,} shuffles: single tests, and any after correction")
    for design, labels in designs.items():
        single, corrected = [], []
        for _ in range(shuffles):
            members = [(patient, label, each) for (patient, each), label in zip(rows, labels(), strict=True)]
            found = compare_groups(members, 3).quantities
            single += [each.test.p < GROUP_LEVEL for each in found if each.test.p is not None]
            corrected.append(any(each.differs for each in found))
        print(f"  {design:34}{np.mean(single):.1%}, {np.mean(corrected):.1%}")


def report_next_steps(family: str, count: int) -> None:
    for order in (2, 3):
        analyses = (
            analyse(simulated_series(family, order, index), Settings("first", "proportional"), quick=True)
            for index in range(count)
        )
        needless = sum(next_steps(analysis).preferred in NEXT_MODELS for analysis in analyses)
        print(f"True order {order}: NM1, NM2 or M4 is preferred in {needless} of {count} series")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--family", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--cohorts", type=int, default=10, help="of each order")
    parser.add_argument("--shuffles", type=int, default=500)
    parser.add_argument("--next-steps", type=int, default=20, help="series of each order")
    arguments = parser.parse_args()
    for order in (1, 2, 3) if arguments.cohorts else ():
        series = (simulated_series(arguments.family, order, i) for i in range(arguments.cohorts * SERIES))
        report_orders(order, [summarise(each, FROM_FIRST) for each in series])
    if arguments.shuffles:
        report_shuffles(arguments.shuffles)
    if arguments.next_steps:
        report_next_steps(arguments.family, arguments.next_steps)


if __name__ == "__main__":
    main()

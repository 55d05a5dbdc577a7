"""A dataset's series with their summaries, and those that were left out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from dsafit import data
from dsafit.components.cohort.grouping import labels
from dsafit.components.series.window import why_not_fitted
from dsafit.components.shared.terms import CLEAR_CHANGE
from dsafit.components.workers import Failure
from dsafit.data import SeriesKey
from dsafit.models import ORDERS, Series, Settings, Verdict
from dsafit.models.cohort import (
    GroupComparison,
    OrderVote,
    Summary,
    ThesisAnalysis,
    compare_groups,
    summarise,
    thesis_analysis,
    vote_on_order,
)

Item = tuple[Series, Settings]
THESIS_ORDER = 3


@dataclass(frozen=True, eq=False)
class Study:
    dataset: data.Dataset
    included: dict[SeriesKey, Summary]
    left_out: dict[SeriesKey, str]  # with the reason
    quick: bool
    falls_only: bool

    @cached_property
    def thesis(self) -> ThesisAnalysis:
        return thesis_analysis(self.included.values())

    @cached_property
    def vote(self) -> OrderVote | None:
        return vote_on_order(summary.log_evidence for summary in self.included.values())

    @cached_property
    def patients(self) -> int:
        return len({patient for patient, _ in self.included})

    def order_to_compare(self, chosen: int | None = None) -> int:
        """At which θ are compared: the user's, else the evidence's, or without that the thesis's."""
        if chosen is not None and chosen in ORDERS:
            return chosen
        return self.vote.order if self.vote else THESIS_ORDER


@dataclass(frozen=True, eq=False)
class Groups:
    by: str
    labels: dict[SeriesKey, str]  # of the included series that have one
    comparison: GroupComparison


def summarise_item(quick: bool, item: Item) -> Summary:
    """The work that goes to the worker processes."""
    return summarise(*item, quick=quick)


def assemble(
    dataset: data.Dataset, results: Iterable[Summary | Failure], quick: bool, falls_only: bool = False
) -> Study:
    """`results` are in the order of the dataset's series."""
    included, left_out = {}, {}
    for key, result in zip(dataset.series, results, strict=True):
        if isinstance(result, Failure):
            left_out[key] = f"The fit failed. {result.reason}"
        elif not result.analysis.fits:
            left_out[key] = why_not_fitted(result.analysis)
        elif falls_only and Verdict.NO_FALL in result.analysis.verdicts:
            left_out[key] = f"It does not fall by {CLEAR_CHANGE}."
        else:
            included[key] = result
    return Study(dataset, included, left_out, quick, falls_only)


def compare(study: Study, by: str, order: int) -> Groups:
    """ValueError if the included series fall into too few groups or too many."""
    named = {key: label for key, label in labels(study.dataset, by).items() if key in study.included}
    members = ((key[0], label, study.included[key].quantities.get(order, {})) for key, label in named.items())
    return Groups(by, named, compare_groups(members, order))

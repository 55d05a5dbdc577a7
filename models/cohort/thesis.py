"""The thesis's comparison of M1, M2 and M3 across a cohort, on the series that can carry all three."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtr

from ..catalogue import THESIS_MODELS, Model
from ..series import Floats
from .summary import Summary

NRMSE_LEVEL, LOO_LEVEL = 0.001, 0.05  # the thesis's significance levels
_TIE = 0.01
_ROUNDING = 1e-7  # errors smaller than this are those of the arithmetic


@dataclass(frozen=True)
class TTest:
    """One-sample and two-sided, against a mean of zero. `t` and `p` need two values that differ."""

    n: int
    mean: float | None
    t: float | None
    p: float | None

    @classmethod
    def of(cls, values: Floats) -> Self:
        if values.size < 2 or not np.ptp(values):
            return cls(values.size, float(values[0]) if values.size else None, None, None)
        t = float(values.mean() / values.std(ddof=1) * np.sqrt(values.size))
        return cls(values.size, float(values.mean()), t, float(2 * stdtr(values.size - 1, -abs(t))))

    def positive_at(self, level: float) -> bool:
        return self.p is not None and self.t is not None and self.t > 0 and self.p < level


@dataclass(frozen=True, eq=False)
class Contest:
    """The three models on one kind of error."""

    lowest: dict[Model, int]  # in how many series each model has the lowest
    gains: Floats  # M2's error less M3's, by series
    test: TTest

    @classmethod
    def of(cls, errors: Sequence[Mapping[Model, float]]) -> Self:
        winners = [lowest_error(each) for each in errors]
        gains = np.array([each[Model.M2] - each[Model.M3] for each in errors])
        return cls({model: winners.count(model) for model in THESIS_MODELS}, gains, TTest.of(gains))


def lowest_error(errors: Mapping[Model, float]) -> Model:
    """A gain of under 1% is a tie, which goes to the lower order."""
    least = min(errors[model] for model in THESIS_MODELS)
    return next(model for model in THESIS_MODELS if errors[model] - least < _TIE * errors[model] + _ROUNDING)


@dataclass(frozen=True, eq=False)
class ThesisAnalysis:
    """All but `errors` and `nrmse` hold no series when the summaries are quick."""

    errors: dict[Model, Floats]  # NRMSE by model, of every series that can carry it
    nrmse: Contest
    loo: Contest
    gains_under_m2: Floats  # what each series would be expected to gain
    excess_gain: TTest  # of each series' gain less that
    free_energy_leads: dict[Model, Floats]  # of Mn over MnS, by series, for each Mn

    @property
    def chooses_m3(self) -> bool:
        return self.nrmse.test.positive_at(NRMSE_LEVEL)

    @property
    def gain_exceeds_m2(self) -> bool:
        return self.excess_gain.positive_at(NRMSE_LEVEL)


def thesis_analysis(summaries: Iterable[Summary]) -> ThesisAnalysis:
    summaries = list(summaries)
    complete = [each for each in summaries if Model.M3 in each.nrmse]
    weighed = [each for each in complete if each.recommended]
    observed = np.array([each.nrmse[Model.M2] - each.nrmse[Model.M3] for each in weighed])
    expected = np.array([each.gain_under_m2 for each in weighed])
    energies = [each.free_energy for each in summaries]
    return ThesisAnalysis(
        {
            model: np.array([each.nrmse[model] for each in summaries if model in each.nrmse])
            for model in THESIS_MODELS
        },
        Contest.of([each.nrmse for each in complete]),
        Contest.of([each.loo_nrmse for each in weighed]),
        expected,
        TTest.of(observed - expected),
        {
            model: np.array(
                [
                    each[model] - each[Model.linear(model.order, system_noise=True)]
                    for each in energies
                    if model in each
                ]
            )
            for model in THESIS_MODELS
        },
    )

"""What a cohort keeps of one series: its best fits and some numbers, without the posterior draws."""

import math
import zlib
from dataclasses import dataclass, field, replace

import numpy as np

from ..analysis import Analysis, analyse
from ..catalogue import Model
from ..findings import Findings
from ..linear.best_fit import BestFits, Fit
from ..series import ABOVE, BELOW, Floats, Series, Settings
from .quantities import Quantities, quantities_of

SIMULATIONS = 4  # of each series under M2

ByModel = dict[Model, float]


@dataclass(frozen=True, eq=False)
class Summary:
    """The fields after `quantities` are empty when the summary is quick."""

    analysis: Analysis  # its best fits only
    findings: Findings  # of the whole analysis
    nrmse: ByModel  # of least squares, whatever the series' own noise
    quantities: dict[int, Quantities]  # by the order at which the cohort is compared
    loo_nrmse: ByModel = field(default_factory=dict)
    free_energy: ByModel = field(default_factory=dict)
    log_evidence: ByModel = field(default_factory=dict)
    recommended: Model | None = None
    recommended_curve: Floats | None = None  # at the fitted samples
    gain_under_m2: float = math.nan  # if the series can carry M3


def summarise(series: Series, settings: Settings, *, quick: bool = False) -> Summary:
    analysis = analyse(series, settings, quick=quick)
    least_squares = analysis if analysis.noise == "constant" else least_squares_of(analysis)
    nrmse = {name: fit.nrmse for name, fit in least_squares.fits.items()}
    recommendation, assessments = analysis.recommendation, analysis.assessments
    if not recommendation:
        return Summary(analysis, analysis.findings, nrmse, quantities_of(analysis))
    return Summary(
        replace(analysis, assessments={}),
        analysis.findings,
        nrmse,
        quantities_of(analysis),
        {name: each.loo_nrmse for name, each in assessments.items()},
        {name: each.free_energy for name, each in assessments.items()},
        {name: each.log_evidence for name, each in assessments.items()},
        recommendation.model,
        assessments[recommendation.model].fitted,
        _gain_under(analysis.fits[Model.M2]) if Model.M3 in analysis.fits else math.nan,
    )


def least_squares_of(analysis: Analysis) -> Analysis:
    """The thesis's fits of the same window."""
    return analyse(analysis.series, replace(analysis.settings, noise="constant"), quick=True)


def _gain_under(truth: Fit) -> float:
    """Mean NRMSE(M2) − NRMSE(M3) of copies of the series drawn from its M2, with noise like its own."""
    samples, curve = truth.samples, truth.fitted
    deviation = truth.noise_shape * truth.noise_size
    lowest = samples.values[samples.limits == BELOW].max(initial=-np.inf)
    highest = samples.values[samples.limits == ABOVE].min(initial=np.inf)
    # Seeded by the samples, so that a result repeats and yet no two series share their noise.
    random = np.random.default_rng(zlib.crc32(samples.values.tobytes()))
    gains = []
    for values in curve + deviation * random.standard_normal((SIMULATIONS, len(samples))):
        limits = np.select([values < lowest, values > highest], [BELOW, ABOVE])
        copy = Series(samples.days, values.clip(lowest, highest), limits)
        _, second, third = BestFits.of(copy, "constant", 3).fits
        gains.append(second.nrmse - third.nrmse)
    return float(np.mean(gains))

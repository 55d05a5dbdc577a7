"""Everything about one series, from its samples and the user's settings."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from .bayes.assessment import Assessment
from .bayes.forecast import Forecast, forecast
from .bayes.priors import PriorSettings
from .bayes.selection import Recommendation, recommend, weigh_models
from .linear.best_fit import BestFits, Fit, days_needed
from .series import Floats, Mask, Noise, Series, Settings
from .verdicts import Verdict
from .window import choose_window

ORDERS = (1, 2, 3)
_DEFAULT_SETTINGS, _DEFAULT_PRIORS = Settings(), PriorSettings()


@dataclass(frozen=True, eq=False)
class Analysis:
    series: Series
    settings: Settings
    used: Mask  # which of the series' samples are fitted
    verdicts: tuple[Verdict, ...]
    noise: Noise
    fits: dict[str, Fit] = field(default_factory=dict)
    assessments: dict[str, Assessment] = field(default_factory=dict)

    @cached_property
    def samples(self) -> Series:
        return self.series.select(self.used)

    @property
    def window(self) -> tuple[float, float] | None:
        days = self.series.days[self.used]
        return (float(days[0]), float(days[-1])) if days.size else None

    @property
    def status(self) -> Literal["ok", "too_few_samples"]:
        return "ok" if self.fits else "too_few_samples"

    @property
    def recommendation(self) -> Recommendation | None:
        evidence = {name: model.log_evidence for name, model in self.assessments.items()}
        return recommend(evidence) if evidence else None

    @property
    def strays(self) -> Series:
        """By the recommended model, whichever is drawn: a poor model would blame good samples."""
        if not self.recommendation:
            return Series.of([], [])
        return self.samples.select(self.assessments[self.recommendation.model].strays)

    def result(self, model: str) -> Fit | Assessment:
        """What a model's drawn curve comes from."""
        return self.fits.get(model) or self.assessments[model]

    def curve(self, model: str, days: Floats) -> Floats:
        """The best fit of Mn or the smoothed curve of MnS, never below what the assay can read."""
        if model in self.fits:
            return np.maximum(self.fits[model].predict(days), self.series.lowest_possible)
        band = self.assessments[model].band
        return np.interp(days, band.days, band.median)

    def forecast(self, horizon_days: int) -> Forecast:
        """Each whole day up to this many after the last fitted sample."""
        if not self.assessments:
            raise ValueError("a forecast needs a full analysis of a series with enough samples")
        return forecast(self.assessments.values(), horizon_days)


def analyse(
    series: Series,
    settings: Settings = _DEFAULT_SETTINGS,
    *,
    quick: bool = False,
    priors: PriorSettings = _DEFAULT_PRIORS,
) -> Analysis:
    """Fit every model that the series can carry. `quick` gives best fits only, with "auto" noise constant."""
    window = choose_window(series, settings)
    samples = series.select(window.used)
    highest = sum(samples.distinct_days >= days_needed(order) for order in ORDERS)
    verdicts = (Verdict.TOO_FEW_SAMPLES,) * (highest < ORDERS[-1]) + window.verdicts
    noises: list[Noise] = ["constant", "proportional"] if settings.noise == "auto" else [settings.noise]
    if not highest:
        return Analysis(series, settings, window.used, verdicts, noises[0])

    candidates = {noise: BestFits.of(samples, noise, highest) for noise in (noises[:1] if quick else noises)}
    noise, assessments = (noises[0], {}) if quick else weigh_models(list(candidates.values()), priors)
    fits = {fit.name: fit for fit in candidates[noise].fits}
    return Analysis(series, settings, window.used, verdicts, noise, fits, assessments)


def warm_up() -> None:
    """Load every kernel, compiling those that have never run on this machine."""
    days = np.arange(4.0)
    analysis = analyse(Series.of(days, 1 + np.exp(-days)), Settings(start="first", noise="constant"))
    _ = analysis.fits["M1"].time_to_halve

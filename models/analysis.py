"""Everything about one series, from its samples and the user's settings."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from .bayes.assessment import Assessment
from .bayes.curves import averaged_band
from .bayes.estimates import Band
from .bayes.forecast import Forecast, forecast
from .bayes.priors import PriorSettings
from .bayes.selection import Recommendation, recommend, weigh_models
from .catalogue import THESIS_MODELS, Model
from .findings import BestFitEstimates, Findings, SeriesDoubts
from .linear.best_fit import BestFits, Fit
from .outline import Outline, Trend
from .series import Floats, Mask, Noise, Series, Settings
from .verdicts import Doubt, Verdict
from .window import Window, choose_window

_DEFAULT_SETTINGS, _DEFAULT_PRIORS = Settings(), PriorSettings()


@dataclass(frozen=True, eq=False)
class Analysis:
    series: Series
    settings: Settings
    chosen: Window
    verdicts: tuple[Verdict, ...]
    noise: Noise
    fits: dict[Model, Fit] = field(default_factory=dict)
    assessments: dict[Model, Assessment] = field(default_factory=dict)

    @property
    def used(self) -> Mask:
        """Which of the series' samples are in the window."""
        return self.chosen.used

    @cached_property
    def samples(self) -> Series:
        return self.series.select(self.used)

    @cached_property
    def later(self) -> Series:
        """The samples after the window, but for those left out."""
        end = self.window[1] if self.window else math.inf
        return self.series.select((self.series.days > end) & ~self.series.among(self.settings.left_out))

    @property
    def window(self) -> tuple[float, float] | None:
        days = self.samples.days
        return (float(days[0]), float(days[-1])) if days.size else None

    @property
    def outline(self) -> Outline | None:
        return self.chosen.outline

    @property
    def status(self) -> Literal["ok", "too_few_samples", "no_information"]:
        if self.fits:
            return "ok"
        return "no_information" if Verdict.NO_INFORMATION in self.verdicts else "too_few_samples"

    @cached_property
    def recommendation(self) -> Recommendation | None:
        evidence = {name: model.log_evidence for name, model in self.assessments.items()}
        return recommend(evidence) if evidence else None

    @property
    def leading_model(self) -> Model | None:
        """The recommended one or, with best fits only, the one with the lowest BIC."""
        if self.recommendation:
            return self.recommendation.model
        return min(self.fits, key=lambda model: self.fits[model].information_criterion, default=None)

    @cached_property
    def findings(self) -> Findings:
        """Those of the leading model."""
        if self.leading_model is None:
            return SeriesDoubts.of(self.samples, self.verdicts).without_fit()
        estimates = self.estimates(self.leading_model)
        return Findings(estimates.settling, estimates.time_to_halve)

    def estimates(self, model: Model) -> Assessment | BestFitEstimates:
        """One model's quantities, each with the doubt that keeps it from being quoted, if there is one."""
        if self.assessments:
            return self.assessments[model]
        return SeriesDoubts.of(self.samples, self.verdicts).on_best_fit(self.fits[model])

    @cached_property
    def band(self) -> Band | None:
        """Where the true curve lies, over the window, whichever model is right; None with best fits only."""
        posteriors = [each for model in self.assessments.values() for each in model.posteriors]
        return averaged_band(posteriors) if posteriors else None

    @property
    def fall_is_within_noise(self) -> bool:
        """The samples fall by more than the assay usually varies, but no more than this series scatters."""
        unchanged = self.findings.time_to_halve.doubt is Doubt.NO_CHANGE
        return bool(unchanged and self.band and self.band.low[0] < self.band.high[-1])

    @cached_property
    def strays(self) -> Series:
        """By the recommended model, whichever is drawn: a poor model would blame good samples."""
        return self.samples.select(
            self.stray_mask(self.recommendation.model if self.recommendation else None)
        )

    def stray_mask(self, model: Model | None) -> Mask:
        """Among the fitted samples. The newest is one only in a plain fall: otherwise it is the news."""
        if model is None:
            return np.zeros(len(self.samples), dtype=bool)
        strays = self.assessments[model].strays
        if self.outline and self.outline.trend is not Trend.FELL:
            return strays & (self.samples.days < self.outline.latest.day)
        return strays

    @property
    def band_at_samples(self) -> tuple[Floats, Floats]:
        """Its low and high ends on the fitted samples' days."""
        band, days = self.band, self.samples.days
        if band is None:
            raise ValueError("a band needs a full analysis of a series that can be fitted")
        return np.interp(days, band.days, band.low), np.interp(days, band.days, band.high)

    def result(self, model: Model) -> Fit | Assessment:
        """What a model's curve, NRMSE and equation all come from."""
        return self.fits.get(model) or self.assessments[model]

    def curve(self, model: Model, days: Floats) -> Floats:
        """On the fitted samples' days it is `result(model).fitted`."""
        return self.result(model).predict(days)

    @property
    def ends_before_rebound(self) -> bool:
        """Unasked. A forecast from the fall would then ignore what has happened since."""
        return self.settings.last_day is None and len(self.later) > 0

    @property
    def can_forecast(self) -> bool:
        return bool(self.assessments) and not self.ends_before_rebound

    def forecast(self, horizon_days: int) -> Forecast:
        """Each whole day up to this many after the last fitted sample."""
        if not self.assessments:
            raise ValueError("a forecast needs a full analysis of a series that can be fitted")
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
    carried = [model for model in THESIS_MODELS if samples.distinct_days >= model.days_needed]
    verdicts = window.verdicts
    if carried and not samples.is_informative:
        carried, verdicts = [], (Verdict.NO_INFORMATION, *verdicts)
    elif len(carried) < len(THESIS_MODELS):
        verdicts = (Verdict.TOO_FEW_SAMPLES, *verdicts)
    noises: list[Noise] = ["constant", "proportional"] if settings.noise == "auto" else [settings.noise]
    if not carried:
        return Analysis(series, settings, window, verdicts, noises[0])

    highest = carried[-1].order
    candidates = {noise: BestFits.of(samples, noise, highest) for noise in (noises[:1] if quick else noises)}
    noise, weighed = (noises[0], {}) if quick else weigh_models(list(candidates.values()), priors)
    doubts = SeriesDoubts.of(samples, verdicts)
    fits = {fit.name: fit for fit in candidates[noise].fits}
    assessments = {model: doubts.on_assessment(each) for model, each in weighed.items()}
    return Analysis(series, settings, window, verdicts, noise, fits, assessments)


def warm_up() -> None:
    """Load every kernel, compiling those that have never run on this machine."""
    days = np.arange(4.0)
    analysis = analyse(Series.of(days, 1 + np.exp(-days)), Settings(start="first", noise="constant"))
    _ = analysis.fits[Model.M1].time_to_halve

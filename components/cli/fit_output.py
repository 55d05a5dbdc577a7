"""One series as `dsafit fit` prints it. This runs in the worker processes."""

import json
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from dsafit.components.cli import terminal
from dsafit.components.series.checks import strays_in_words
from dsafit.components.series.comparison import comparison_table, reason
from dsafit.components.series.summary import LIMITS_IN_NRMSE, estimate_in_words, headline, key_figures
from dsafit.components.series.verdicts import VERDICTS
from dsafit.components.series.window import window_in_words
from dsafit.components.shared import escaping, numbers
from dsafit.components.shared.samples import LIMIT_WORDS
from dsafit.components.shared.terms import SMOOTHED_NRMSE
from dsafit.data import SeriesKey
from dsafit.models import Analysis, Estimate, Forecast, Model, Series, Settings, analyse

Record = dict[str, Any]


@dataclass(frozen=True)
class Request:
    quick: bool
    horizon: int | None
    json: bool
    unit: str
    cutoff: float


def fit_and_describe(request: Request, item: tuple[SeriesKey, Series, Settings]) -> str:
    key, series, settings = item
    analysis = analyse(series, settings, quick=request.quick)
    forecast = analysis.forecast(request.horizon) if request.horizon and analysis.can_forecast else None
    if request.json:
        return json.dumps(_finite(_record(key, analysis, forecast)), allow_nan=False)
    return terminal.text(_lines(key, analysis, forecast, request))


def describe_failure(request: Request, key: SeriesKey, cause: str) -> str:
    if request.json:
        record = {"patient": key[0], "antibody": key[1], "status": "failed", "error": cause}
        return json.dumps(
            record | {"days": [], "values": [], "recommended": None, "models": {}, "band": [], "forecast": []}
        )
    return escaping.terminal(f"Patient {key[0]}, {key[1]}: the fit failed. {cause}")


def _finite(value: Any) -> Any:
    """Plain lists and numbers, with None for what JSON cannot hold."""
    if isinstance(value, np.ndarray):
        return value.tolist() if np.isfinite(value).all() else _finite(value.tolist())
    if isinstance(value, dict):
        return {name: _finite(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _record(key: SeriesKey, analysis: Analysis, forecast: Forecast | None) -> Record:
    samples, recommendation = analysis.samples, analysis.recommendation
    fan = zip(forecast.days, forecast.median, forecast.low, forecast.high, strict=True) if forecast else ()
    return {
        "patient": key[0],
        "antibody": key[1],
        "status": analysis.status,
        "verdicts": analysis.verdicts,
        "days": samples.days,
        "values": samples.values,
        "limits": [LIMIT_WORDS.get(code) for code in samples.limits.tolist()],
        "noise": analysis.noise,
        "recommended": recommendation.model if recommendation else None,
        "reason": reason(recommendation) if recommendation else None,
        "findings": _findings(analysis),
        "band": _band(analysis),
        "models": {name: _model(analysis, name) for name in analysis.assessments or analysis.fits},
        "forecast": [
            {"day": int(day), "median": median, "low": low, "high": high} for day, median, low, high in fan
        ],
    }


def _findings(analysis: Analysis) -> Record:
    outline, findings = analysis.outline, analysis.findings
    peak = outline and outline.peak._asdict() | {"limit": LIMIT_WORDS.get(outline.peak.limit)}
    return {
        "model": analysis.leading_model,
        "trend": outline and outline.trend,
        "peak": peak,
        "settling_level": _finding(findings.settling_level),
        "time_to_halve": _finding(findings.time_to_halve),
    }


def _finding(estimate: Estimate) -> Record:
    """With no numbers, if it may not be quoted."""
    return _estimate(Estimate.point(math.nan, estimate.doubt) if estimate.doubt else estimate)


def _band(analysis: Analysis) -> list[Record]:
    if not analysis.band:
        return []
    days = analysis.samples.days
    lows, highs = analysis.band_at_samples
    return [{"day": day, "low": low, "high": high} for day, low, high in zip(days, lows, highs, strict=True)]


def _model(analysis: Analysis, name: Model) -> Record:
    curve = analysis.result(name)
    record: Record = {
        field: getattr(curve, field)
        for field in ("theta", "initial", "fitted", "rss", "nrmse", "settling_level")
    }
    record |= dict.fromkeys(["settling_interval", "log_evidence", "free_energy", "loo_nrmse"])
    if fit := analysis.fits.get(name):
        record |= {
            "roots": np.column_stack([fit.roots.real, fit.roots.imag]),
            "time_to_halve": fit.time_to_halve,
            "modes": [{"half_life": mode.half_life, "period": mode.period} for mode in fit.modes],
            "verdicts": fit.verdicts,
        }
    if assessment := analysis.assessments.get(name):
        estimates = {
            "settling_level": assessment.settling,
            "period": assessment.period,
            "dissipation_rate": assessment.dissipation_rate,
            "frequency": assessment.frequency,
            "noise": assessment.noise_size,
        }
        if analysis.recommendation and name == analysis.recommendation.model:  # the one estimate that is slow
            estimates["time_to_halve"] = assessment.time_to_halve
        record |= {
            "settling_interval": [assessment.settling.low, assessment.settling.high],
            "log_evidence": assessment.log_evidence,
            "log_evidence_error": assessment.log_evidence_error,
            "pareto_k": assessment.pareto_k,
            "is_precise": assessment.is_precise,
            "loo_is_precise": assessment.loo_is_precise,
            "free_energy": assessment.free_energy,
            "loo_nrmse": assessment.loo_nrmse,
            "probability": assessment.probability,
            "oscillation_probability": assessment.oscillation_probability,
            "strays": np.flatnonzero(analysis.stray_mask(name)),
            "estimates": {quantity: _estimate(estimate) for quantity, estimate in estimates.items()}
            | {"theta": [_estimate(estimate) for estimate in assessment.theta_estimates]},
        }
    return record


def _estimate(estimate: Estimate) -> Record:
    return {"median": estimate.median, "low": estimate.low, "high": estimate.high, "doubt": estimate.doubt}


def _lines(key: SeriesKey, analysis: Analysis, forecast: Forecast | None, request: Request) -> list[str]:
    unit = request.unit
    title, body = f"Patient {key[0]}, {key[1]}", [headline(key[1], analysis, unit, request.cutoff)]
    body.append(window_in_words(analysis, unit))
    if analysis.fits:
        title += f": {analysis.noise} noise"
    if analysis.recommendation:
        model = analysis.recommendation.model
        body.append(reason(analysis.recommendation))
        body += terminal.figure_lines(key_figures(analysis, model, unit)[1:])
        if len(found := analysis.strays):
            body.append(strays_in_words(found))
        rows = comparison_table(analysis)
        for row, assessment in zip(rows, analysis.assessments.values(), strict=True):
            del row["Can describe"]
            row["Settling level"] = estimate_in_words(assessment.settling)
        body += ["", *terminal.table(rows), SMOOTHED_NRMSE.split(". ")[0] + "."]
    elif analysis.fits:
        body += ["", *terminal.table(_best_fits(analysis))]
    if analysis.fits and analysis.samples.limits.any():
        body.append(f"In the NRMSE, {LIMITS_IN_NRMSE}.")
    body += _notes(analysis)
    if forecast:
        rows = [
            {
                "Day": numbers.day(day),
                "Forecast (95% range)": numbers.with_interval(forecast.on(day), unit),
            }
            for day in forecast.days
        ]
        body += ["", *terminal.table(rows)]
    return [title, *(f"  {line}" for line in body)]


def _best_fits(analysis: Analysis) -> list[dict[str, str]]:
    return [
        {
            "Model": name,
            "NRMSE": numbers.nrmse(fit.nrmse),
            "Settling level": estimate_in_words(analysis.estimates(name).settling),
            "Days to halve": estimate_in_words(analysis.estimates(name).time_to_halve),
            "θ0, θ1, …": "  ".join(f"{value:.4g}" for value in fit.theta),
        }
        for name, fit in analysis.fits.items()
    ]


def _notes(analysis: Analysis) -> list[str]:
    notes = []
    for verdict, (name, cause, remedy) in VERDICTS.items():
        models = [model for model, fit in analysis.fits.items() if verdict in fit.verdicts]
        if models or verdict in analysis.verdicts:
            where = f" ({', '.join(models)})" if models else ""
            notes.append(f"{name.capitalize()}{where}: {cause} {remedy}")
    return notes

"""Coverage, choice of order and forecast error on synthetic series with a known truth."""

import argparse
import math
from collections.abc import Iterator

import numpy as np
import pandas as pd

from dsafit.models import Analysis, PriorSettings, Series, Settings, analyse, fit

from .reference import NAMES, reference_series
from .simulated import FAMILIES, Simulated, simulate

KNOWN_SAMPLES, HORIZON = 12, 28
FROM_FIRST = Settings(start="first")


def band_scores(case: Simulated, analysis: Analysis) -> dict[str, float]:
    """At the fitted samples. The width is in standard deviations of their noise."""
    band, used = analysis.band, analysis.used
    low, high = (np.interp(case.days[used], band.days, edge) for edge in (band.low, band.high))
    return {
        "band covered": np.mean((low <= case.truth[used]) & (case.truth[used] <= high)),
        "band width": np.mean((high - low) / case.deviation[used]),
    }


def precision(analysis: Analysis) -> dict[str, float]:
    """Shares of the series' models, and whether the recommended one is among them."""
    checks = {
        "k over 0.7": lambda model: model.pareto_k > 0.7,
        "imprecise": lambda model: not model.is_precise,
        "leave-one-out imprecise": lambda model: not model.loo_is_precise,
    }
    shares = {}
    for name, check in checks.items():
        shares[name] = np.mean([check(model) for model in analysis.assessments.values()])
        shares[f"{name}, recommended"] = check(analysis.assessments[analysis.recommendation.model])
    return shares


def whole_series(case: Simulated, priors: PriorSettings) -> dict[str, float]:
    series = Series.of(case.days, case.values)
    analysis = analyse(series, FROM_FIRST, priors=priors)
    model = analysis.assessments[analysis.recommendation.model]
    noise = "proportional" if np.ptp(case.deviation) else "constant"
    second_order = fit(case.days, case.truth, 2, noise=noise)
    return {
        "order": case.order,
        "recommended": model.order,
        "system noise": model.system_noise,
        "right noise": analysis.noise == noise,
        "level": model.settling.median / case.level,
        "level covered": model.settling.low <= case.level <= model.settling.high,
        "level width": (model.settling.high - model.settling.low) / case.level,
        **band_scores(case, analysis),
        **{
            f"{name}, from the peak": score
            for name, score in band_scores(case, analyse(series, priors=priors)).items()
        },
        "M2 misfit": np.sqrt(np.mean((second_order.residuals / case.deviation) ** 2)),
        "free energy gap": max(m.log_evidence - m.free_energy for m in analysis.assessments.values()),
        "stray flagged": model.strays.any(),
        **precision(analysis),
    }


def forecast_scores(known: Series, later: Series, priors: PriorSettings) -> dict[str, float]:
    """Mean absolute errors, as shares of the known samples' range."""
    forecast = analyse(known, FROM_FIRST, priors=priors).forecast(HORIZON)
    median, low, high = (
        np.interp(later.days, forecast.days, y) for y in (forecast.median, forecast.low, forecast.high)
    )
    predictions = {
        "forecast": median,
        "last value": known.values[-1],
        "least-squares M3": fit(known.days, known.values, 3).predict(later.days),
    }
    errors = {name: np.abs(y - later.values).mean() / np.ptp(known.values) for name, y in predictions.items()}
    covered = np.mean((low <= later.values) & (later.values <= high))
    return errors | {"forecast covered": covered, "later samples": len(later)}


def split(series: Series, last_known: float) -> tuple[Series, Series]:
    known = series.select(series.days <= last_known)
    return known, series.select((series.days > last_known) & (series.days <= known.days[-1] + HORIZON))


def early_forecast(case: Simulated, priors: PriorSettings) -> dict[str, float]:
    """Empty if the series has no sample left within the horizon."""
    known, later = split(Series.of(case.days, case.values), case.days[:KNOWN_SAMPLES][-1])
    return forecast_scores(known, later, priors) if len(later) else {}


def cases(family: str, count: int) -> Iterator[Simulated]:
    """The three orders in turn; one series in five has constant noise."""
    return (simulate(family, seed % 3 + 1, seed, constant_noise=seed % 5 == 0) for seed in range(count))


def report(table: pd.DataFrame) -> None:
    means = table.drop(
        columns=["recommended", "level", "level width", "M2 misfit", "free energy gap", "later samples"]
    )
    print(
        pd.concat([means.groupby("order").mean(), means.mean().to_frame("all").T])
        .drop(columns="order")
        .T.round(3)
    )
    print(pd.crosstab(table["order"], table["recommended"]))
    print(
        f"Order 3 recommended for lower orders: {(table.query('order < 3')['recommended'] == 3).mean():.1%}"
    )
    for misfit in (1.0, 1.5, 2.0):
        clear = table[(table["order"] == 3) & (table["M2 misfit"] > misfit)]
        found = (clear["recommended"] == 3).mean()
        print(f"  where M2 misses the truth by over {misfit} noise SD: {found:.1%} of {len(clear)}")
    gaps = table["free energy gap"]
    print(
        f"Evidence − free energy, worst of six models: median {gaps.median():.2f}, highest {gaps.max():.2f}"
    )
    for rival in ("last value", "least-squares M3"):
        print(f"Forecast error over {rival}: {table['forecast'].mean() / table[rival].mean():.3f}")


def report_real(most: int) -> None:
    """On up to this many series of each data set."""
    shares = {}
    for name in NAMES:
        everything = reference_series(name)
        analyses = map(analyse, everything[:: math.ceil(len(everything) / most)])
        table = pd.DataFrame([precision(analysis) for analysis in analyses if analysis.assessments])
        shares[f"{name} ({len(table)})"] = table.mean()
    print(pd.DataFrame(shares).round(3).to_string())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--family", choices=FAMILIES, default="held-out")
    parser.add_argument("--series", type=int, default=600)
    parser.add_argument("--real", action="store_true", help="count imprecise results on real series instead")
    arguments, priors = parser.parse_args(), PriorSettings()
    if arguments.real:
        report_real(arguments.series)
        return
    rows = [
        whole_series(case, priors) | early_forecast(case, priors)
        for case in cases(arguments.family, arguments.series)
    ]
    report(pd.DataFrame(rows).astype(float))


if __name__ == "__main__":
    main()

"""Coverage, choice of order and forecast error on synthetic series with a known truth."""

import argparse
from collections.abc import Iterator

import numpy as np
import pandas as pd

from dsafit.models import PriorSettings, Series, Settings, analyse, fit

from .simulated import Simulated, simulate

KNOWN_SAMPLES, HORIZON = 12, 28
FROM_FIRST = Settings(start="first")


def whole_series(case: Simulated, priors: PriorSettings) -> dict[str, float]:
    analysis = analyse(Series.of(case.days, case.values), FROM_FIRST, priors=priors)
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
        "band covered": np.mean(
            (np.interp(case.days, model.band.days, model.band.low) <= case.truth)
            & (case.truth <= np.interp(case.days, model.band.days, model.band.high))
        ),
        "M2 misfit": np.sqrt(np.mean((second_order.residuals / case.deviation) ** 2)),
        "free energy gap": max(m.log_evidence - m.free_energy for m in analysis.assessments.values()),
        "stray flagged": model.strays.any(),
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
    return forecast_scores(*split(Series.of(case.days, case.values), case.days[KNOWN_SAMPLES - 1]), priors)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--family", choices=["held-out", "tuning"], default="held-out")
    parser.add_argument("--series", type=int, default=600)
    arguments, priors = parser.parse_args(), PriorSettings()
    rows = [
        whole_series(case, priors) | early_forecast(case, priors)
        for case in cases(arguments.family, arguments.series)
    ]
    report(pd.DataFrame(rows).astype(float))


if __name__ == "__main__":
    main()

"""Evidence and intervals beside nested sampling, and leave-one-out beside real refits."""

import argparse

import numpy as np
import pandas as pd

from dsafit.models import Assessment, Model, Noise, Series, Settings, analyse
from dsafit.models.bayes.importance import ImportanceSample, fit_mixture
from dsafit.models.bayes.weights import normalised, resample

from .nested import nested_sampling, reweighted_evidence
from .simulated import simulate


def assessed(seed: int, noise: Noise, limits: bool, name: str) -> Assessment:
    case = simulate("held-out", seed % 3 + 1, 5000 + seed, constant_noise=noise == "constant")
    low, high = np.quantile(case.values, [0.25, 0.93]) if limits else (-np.inf, np.inf)
    sides = np.select([case.values < low, case.values > high], ["below", "above"], "")
    series = Series.of(case.days, case.values.clip(low, high), sides)
    return analyse(series, Settings(start="first", noise=noise)).assessments[name]


def beside_nested(seeds: range, noise: Noise, limits: bool, live_points: int) -> None:
    rows = []
    for seed in seeds:
        model = assessed(seed, noise, limits, f"M{seed % 3 + 1}")
        nested = nested_sampling(model.posterior.likelihood.prior, live_points)
        reweighted, error = reweighted_evidence(model.posterior.likelihood.prior, nested)
        ends = np.array([model.settling.low, model.settling.high])
        rows.append(
            {
                "model": model.name,
                "ours − nested": model.log_evidence - nested.log_evidence,
                "our error": model.log_evidence_error,
                "its error": nested.error,
                "interval's worse end, in widths": np.abs(ends - nested.level[::2]).max()
                / np.ptp(nested.level),
                "ours − reweighted": model.log_evidence - reweighted,
                "that error": error,
            }
        )
    print(f"\n{noise} noise, a third of the samples as limits" if limits else f"\n{noise} noise")
    print(pd.DataFrame(rows).round(2).to_string(), flush=True)


def refit_without(model: Assessment, index: int) -> float:
    """The posterior mean of x at one sample, from a new run, under the same prior, that does not see it."""
    likelihood = model.posterior.likelihood.without(index)
    sample = ImportanceSample(
        likelihood, fit_mixture(model.posterior.z, np.zeros(model.posterior.z.shape[1]))
    )
    sample.refine(1500, least_rounds=6)
    paths = likelihood.paths(sample.z[:, resample(sample.weights, 2048)], model.samples.days[[index]])
    return float(paths.at_days[0] @ normalised(paths.log_corrections)) * model.samples.scale


def beside_refits(seeds: range) -> None:
    rows = []
    for seed in seeds:
        name = Model.linear(seed % 3 + 1, system_noise=seed % 2 == 1)
        model = assessed(seed, "constant" if seed % 4 == 0 else "proportional", False, name)
        refits = np.array([refit_without(model, index) for index in range(len(model.samples))])
        rows.append({"model": name, "reweighted": model.loo_nrmse, "refitted": model.samples.nrmse(refits)})
    table = pd.DataFrame(rows).eval("ratio = reweighted / refitted")
    print(f"\nLeave-one-out NRMSE\n{table.round(3).to_string()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--live-points", type=int, default=500)
    live_points = parser.parse_args().live_points
    beside_refits(range(18))
    beside_nested(range(10), "constant", False, live_points)
    beside_nested(range(6), "proportional", False, live_points)
    beside_nested(range(6), "proportional", True, live_points)
    beside_nested(range(3), "constant", True, live_points)


if __name__ == "__main__":
    main()

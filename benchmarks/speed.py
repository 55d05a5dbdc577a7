"""The table of speeds: each path beside its peer, in one run. Use an idle machine."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from dsafit.models import Series, Settings, analyse, warm_up

from . import page_speed
from .nested import nested_sampling
from .peers import minpack_multistart
from .simulated import simulate

FROM_FIRST = Settings(start="first")


def cohort(count: int, first_seed: int) -> list[Series]:
    cases = (simulate("held-out", seed % 3 + 1, first_seed + seed) for seed in range(count))
    return [Series.of(case.days, case.values) for case in cases]


def seconds_each(work, items) -> float:
    started = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - started) / len(items)


def quick(series: Series) -> list[float]:
    return [fit.nrmse for fit in analyse(series, FROM_FIRST, quick=True).fits.values()]


def full(series: Series) -> list[float]:
    return [model.loo_nrmse for model in analyse(series, FROM_FIRST).assessments.values()]


def print_pair(name: str, turns: list[tuple[float, float]]) -> None:
    theirs, ours = np.mean(turns, axis=0) * 1e3
    print(f"| {name} | {theirs:,.0f} ms | {ours:.1f} ms | {theirs / ours:.0f} |", flush=True)


def beside_peers() -> None:
    """The two sides take turns, since a shared machine's speed drifts from one second to the next."""
    print("| Work | Peer | dsafit | Times faster |\n|---|--:|--:|--:|")
    whole, rng = cohort(60, 20_000), np.random.default_rng(0)
    hourly = [Series.of(s.days + rng.uniform(-0.3, 0.3, len(s)), s.values) for s in whole]
    for name, group in (("Best fits, whole days", whole), ("Best fits, any hour", hourly)):
        turns = [
            (seconds_each(minpack_multistart, group[k::20]), seconds_each(quick, group)) for k in range(20)
        ]
        print_pair(name, turns)
    constant = Settings(start="first", noise="constant")
    priors = [analyse(s, constant).assessments["M3"].posterior.likelihood.prior for s in whole[:6]]
    turns = [(seconds_each(nested_sampling, [prior]), seconds_each(full, whole[:6])) for prior in priors]
    print_pair("Everything for one series", turns)


def by_samples() -> None:
    """The sizes take turns too, with new series each time. Times are medians."""
    rng, times = np.random.default_rng(1), defaultdict(list)
    for count in (6, 25, 250, 2500) * 5:
        days = np.sort(rng.uniform(0, 90, count))
        truth = 800 + 8000 * np.exp(-0.1 * days) + 900 * np.exp(-0.04 * days) * np.cos(0.4 * days)
        group = [
            Series.of(days, truth * rng.lognormal(0, 0.1, count)) for _ in range(1 if count > 250 else 4)
        ]
        times[count].append([seconds_each(work, group) * 1e3 for work in (quick, full)])
    print("\n| Samples | Best fits | Everything |\n|--:|--:|--:|")
    for count, turns in times.items():
        short, long = np.median(turns, axis=0)
        print(f"| {count:,} | {short:,.1f} ms | {long:,.0f} ms |")
    print(flush=True)


def write_cohort(folder: Path, count: int) -> Path:
    tables = [
        pd.DataFrame({"patient": f"SYNTHETIC-{index}", "antibody": "A2", "day": s.days, "mfi": s.values})
        for index, s in enumerate(cohort(count, 30_000))
    ]
    pd.concat(tables).to_csv(path := folder / f"{count}.csv", index=False)
    return path


def command(*words: object) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and peak megabytes of one `dsafit` command."""
    # Through a small go-between, since Linux starts a child's peak memory at that of its parent.
    between = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3, stderr=-3)"
    )
    between += "; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    dsafit = [sys.executable, "-m", "dsafit", *map(str, words)]
    peak = subprocess.check_output([sys.executable, "-c", between, *dsafit])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), time.perf_counter() - started, int(peak) / 1024


def by_series(folder: Path) -> None:
    print("| Series | `fit --quick --json` | `fit --json` |\n|--:|--:|--:|")
    for count in (1, 39, 100, 1000, 10_000):
        path = write_cohort(folder, count)
        runs = [command("fit", path, "--json", *options) for options in (["--quick"], [])]
        print(
            f"| {count:,} | {' | '.join(f'{cpu:.1f} s, {peak:.0f} MB' for cpu, _, peak in runs)} |",
            flush=True,
        )
    path = write_cohort(folder, 400)
    one, two = (command("cohort", path, "--jobs", jobs)[1] for jobs in (1, 2))
    print(
        f"\n`cohort` of 400 series in wall time: {one:.1f} s, and {two:.1f} s with 2 jobs ({one / two:.2f}×)"
    )


def on_dask() -> None:
    from distributed import Client

    group = cohort(39, 40_000)
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:
        analyses = list(client.get_executor().map(analyse, group))
    equal = sum(
        [model.log_evidence for model in remote.assessments.values()]
        == [model.log_evidence for model in analyse(series).assessments.values()]
        for series, remote in zip(group, analyses, strict=True)
    )
    print(f"On a local Dask cluster, {equal} of {len(group)} series have identical evidence\n", flush=True)


def main() -> None:
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        sys.exit("Set OPENBLAS_NUM_THREADS=1, so that both sides are timed on one core.")
    warm_up()
    beside_peers()
    by_samples()
    with tempfile.TemporaryDirectory() as folder:
        by_series(Path(folder))
    on_dask()
    page_speed.main()


if __name__ == "__main__":
    main()

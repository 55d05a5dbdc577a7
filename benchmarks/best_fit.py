"""Are the best fits the best? NRMSE beside a brute-force search, and time beside MINPACK from 32 starts."""

import argparse
import time

import numpy as np
import pandas as pd

from dsafit.models import Series, Settings, analyse, warm_up

from .peers import brute_force, minpack_multistart
from .reference import NAMES, reference_series
from .simulated import simulate

TOLERANCE = 1.005


def studied(count: int) -> dict[str, list[Series]]:
    rng = np.random.default_rng(0)
    cases = [
        simulate("held-out", seed % 3 + 1, seed, constant_noise=seed % 5 == 0) for seed in range(3 * count)
    ]
    return {
        "simulated, whole days": [Series.of(case.days, case.values) for case in cases[count:]],
        "simulated, any hour": [
            Series.of(case.days + rng.uniform(-0.3, 0.3, case.days.size), case.values)
            for case in cases[:count]
        ],
        **{name: [s for s in reference_series(name)[1::2] if np.ptp(s.values)][:count] for name in NAMES},
    }


def measure(group: list[Series]) -> dict[str, float]:
    started = time.process_time()
    errors = [
        [fit.nrmse for fit in analyse(s, Settings(start="first"), quick=True).fits.values()] for s in group
    ]
    ours = (time.process_time() - started) / len(group)
    oracles = [
        [brute_force(s, order + 1) for order in range(len(e))] for s, e in zip(group, errors, strict=True)
    ]
    ratios = np.concatenate(errors) / (np.concatenate(oracles) + 1e-9)
    row = {
        "fits": ratios.size,
        "optimal": np.mean(ratios <= TOLERANCE),
        "worst": ratios.max(),
        "ms": ours * 1e3,
    }
    if third := [(s, oracle[2]) for s, oracle in zip(group, oracles, strict=True) if len(oracle) == 3]:
        started = time.process_time()
        found = [minpack_multistart(series) <= TOLERANCE * oracle for series, oracle in third]
        theirs = (time.process_time() - started) / len(third)
        row |= {"MINPACK optimal": np.mean(found), "MINPACK ms": theirs * 1e3, "times faster": theirs / ours}
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=45, help="of each kind")
    warm_up()
    table = pd.DataFrame(
        {name: measure(group) for name, group in studied(parser.parse_args().series).items()}
    ).T
    print(table.round(3).to_string())
    optimal = np.average(table["optimal"], weights=table["fits"])
    print(f"Within 0.5%: {optimal:.2%} of {table['fits'].sum():.0f} fits")


if __name__ == "__main__":
    main()

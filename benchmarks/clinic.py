"""The clinic's rules on simulated series whose truth is known, and what the patient list and report cost."""

import time

import numpy as np
import pandas as pd

from dsafit import data, models
from dsafit.components.patient.overview import overview
from dsafit.components.patient.record import Levels, patient_record
from dsafit.components.report import Chapter, report_pdf
from dsafit.models import Course

SCHEDULES = {
    "4 samples": np.array([1, 10, 26, 34.0]),
    "15 samples": np.array([1, 3, 5, 7, 10, 12, 14, 17, 21, 28, 35, 42, 56, 70, 90.0]),
}
FALLEN = (Course.FAST_MODULATION, Course.SLOW_MODULATION)
RUNS, FORECASTS, COPIES = 2000, 120, 160


def noisy(
    days: models.Floats, truth: models.Floats, noise: float, random: np.random.Generator
) -> models.Series:
    return models.Series.of(days, truth * random.lognormal(0, noise, days.size))


def fall(days: models.Floats, half_life: float) -> models.Floats:
    after = 900 + 8000 * 0.5 ** (np.maximum(days - 10, 0) / half_life)
    return np.where(days < 10, np.interp(days, [1, 4, 10], [3000, 2000, 8900]), after)


def rules(random: np.random.Generator) -> None:
    print("Samples | Noise | Steady called modulation | Steady called rising | Fall called modulation")
    for name, days in SCHEDULES.items():
        for noise in (0.05, 0.1, 0.2):
            steady, falling = (
                [models.history(noisy(days, truth, noise, random), 1000) for _ in range(RUNS)]
                for truth in (np.full(days.size, 8000.0), fall(days, 8))
            )
            shares = (
                np.mean([each.course in FALLEN for each in steady]),
                np.mean([each.rise is not None for each in steady]),
                np.mean([each.course in FALLEN for each in falling]),
            )
            print(f"{name} | {noise:.0%} |", " | ".join(f"{share:.1%}" for share in shares))


def newest_sample(random: np.random.Generator) -> None:
    days, usual, doubled = SCHEDULES["15 samples"], 0, 0
    for _ in range(FORECASTS):
        series = noisy(days, fall(days, random.uniform(3, 12)), 0.1, random)
        found = models.outlook_of(series, models.Settings())
        assert found.expected
        usual += found.above_forecast
        doubled += 2 * series.values[-1] > found.expected.high
    print(f"Above forecast, of {FORECASTS} falls with 10% noise: {usual}; with the newest doubled: {doubled}")


def costs() -> None:
    demo = data.demo_cohort()
    copies = [demo.samples.assign(patient=demo.samples["patient"] + f"-{copy}") for copy in range(COPIES)]
    large = data.Dataset(pd.concat(copies, ignore_index=True), demo.patients, demo.events)
    start = time.process_time()
    entries = overview(large, (), 1000)
    seconds = time.process_time() - start
    print(f"List of {len(entries):,} patients, {len(large.series):,} series: {seconds:.1f} s")

    record = patient_record(demo, "DEMO-01", {}, Levels())
    outlooks = {each.name: models.outlook_of(each.series, each.settings) for each in record.antibodies}
    start = time.process_time()
    report_pdf(Chapter(record, outlooks))
    print(f"Report of two fitted antibodies: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    rules(np.random.default_rng(1))
    newest_sample(np.random.default_rng(2))
    costs()

"""An invented cohort. No number comes from a patient, and the group differences are put in on purpose."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .dataset import ASSAY_COLUMNS, EVENT_COLUMNS, Dataset
from .identity import ids_by_day

SEED = 7
FALLING_PATIENTS = 23
TWO_ANTIBODIES = 16  # so many of them have two, which makes 39 series
_LABELS = (
    *("B60", "DQ7", "DRB3*01", "A24", "A32", "DR4", "A2", "DQ2", "B8"),
    *("DR53", "A1", "DP4", "B44", "DQ6", "Cw7", "DR15", "B7", "DQ8"),
)
_SECOND_ORDER = frozenset({6, 11, 16, 21, 26, 33, 37})  # positions among the falling series
DEMO_CASES = {
    "late oscillation, no AMR": ("DEMO-01", "B60"),
    "stall near day 20": ("DEMO-02", "DRB3*01"),
    "late oscillation, AMR": ("DEMO-03", "A32"),
    "M2 as good as M3": ("DEMO-04", "A2"),
}
DEMO_COURSES = {
    "sustained": ("DEMO-24", "DEMO-25"),
    "rising": ("DEMO-26", "DEMO-27"),
    "no response": ("DEMO-28",),
    "sparse": ("DEMO-29", "DEMO-30"),
    "lot change and limits": ("DEMO-31",),
}
_RESEARCH_DAYS = np.array([-1, *range(1, 25), 26, 28, 30, 32, 35, 38, 41, 45, 49, 56, 63, 70, 84, 98.0])
_CLINIC_DAYS = np.array([-1, 1, 3, 5, 7, 10, 12, 14, 17, 21, 28, 35, 42, 56, 70, 90.0])
_ROUTINE_DAYS = np.array([1, 10, 26, 34.0])
_LOT_CHANGE_DAY = 30
Curve = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class _Fall:
    """A dip, a rebound to the peak, then a decay and a damped wave: an exact solution of M3."""

    peak_day: float
    peak: float
    level: float
    rate: float
    wave_share: float  # of the fall; at 1 only the wave is left, which solves M2
    damping: float
    period: float

    def __call__(self, days: np.ndarray) -> np.ndarray:
        since = np.maximum(days - self.peak_day, 0)
        angle = 2 * np.pi * since / self.period
        wave = np.exp(-self.damping * since) * np.cos(angle)
        if self.wave_share == 1:  # leave the peak level, as a rebound that has just turned does
            wave += np.exp(-self.damping * since) * np.sin(angle) * self.damping * self.period / (2 * np.pi)
        left = (1 - self.wave_share) * np.exp(-self.rate * since) + self.wave_share * wave
        rebound = np.interp(days, [-1, 1, 4, self.peak_day - 2, self.peak_day], [0.6, 0.3, 0.22, 0.7, 1])
        fall = self.level + (self.peak - self.level) * left
        return np.asarray(np.where(days < self.peak_day, self.peak * rebound, fall))


_SHOWN = {
    DEMO_CASES["late oscillation, no AMR"]: _Fall(10, 9400, 950, 0.105, 0.2, 0.04, 15),
    DEMO_CASES["stall near day 20"]: _Fall(11, 12600, 800, 0.15, 0.17, 0.11, 10),
    DEMO_CASES["late oscillation, AMR"]: _Fall(12, 7200, 900, 0.22, 0.18, 0.035, 12),
}


def demo_cohort() -> Dataset:
    """The same synthetic cohort on every call: 39 falling series from 23 patients, then other courses."""
    random = np.random.default_rng(SEED)
    series = [*_falling_series(random), *_other_series(random)]
    patient, antibody, group, days, values = zip(*series, strict=True)
    sizes = [len(each) for each in days]
    groups = dict(zip(patient, group, strict=True))
    transplants = np.datetime64("2024-01-08", "s") + np.arange(len(groups)) * np.timedelta64(11, "D")
    who, day, mfi = np.repeat(patient, sizes), np.concatenate(days), np.concatenate(values).round()

    limited = np.isin(who, DEMO_COURSES["lot change and limits"])
    columns = {
        "patient": who,
        "antibody": np.repeat(antibody, sizes),
        "day": day,
        "mfi": np.where(limited, mfi.clip(500, 20000), mfi),
        "limit": np.select([limited & (mfi < 500), limited & (mfi > 20000)], ["below", "above"], ""),
        "group": np.repeat(group, sizes),
        "date": transplants[pd.factorize(who)[0]] + day.astype("timedelta64[D]"),
        **dict.fromkeys(["time", *ASSAY_COLUMNS], ""),
        "later": 0.0,
        "lot": np.where(limited & (day >= _LOT_CHANGE_DAY), "DEMO-LOT-2", "DEMO-LOT-1"),
    }
    donors = [" ".join(label for name, label, *_ in series if name == each) for each in groups]
    patients = pd.DataFrame(
        {"transplant_date": transplants, "donor": donors, "group": list(groups.values())},
        index=pd.Index(list(groups), name="patient"),
    )
    events = [(name, *event, 0.0) for name, kind in groups.items() for event in _events(kind, random)]
    samples = pd.DataFrame(columns)
    return Dataset(
        samples.assign(id=ids_by_day(samples)),
        patients,
        pd.DataFrame(events, columns=EVENT_COLUMNS),
        synthetic=True,
    )


_Series = tuple[str, str, str, np.ndarray, np.ndarray]


def _falling_series(random: np.random.Generator) -> Iterator[_Series]:
    position = 0
    for number in range(1, FALLING_PATIENTS + 1):
        patient, amr = (
            f"DEMO-{number:02}",
            number in (2, 3) or (number > 1 and number % 2 == 0 and number < 22),
        )
        peak_day = float(random.integers(10, 16))
        peak_day = next((fall.peak_day for key, fall in _SHOWN.items() if key[0] == patient), peak_day)
        attended = (random.random(_RESEARCH_DAYS.size) > 0.12) | (peak_day == _RESEARCH_DAYS) | (number <= 4)
        days = _RESEARCH_DAYS[attended]
        for _ in range(2 if number <= TWO_ANTIBODIES else 1):
            label = _LABELS[position % len(_LABELS)]
            fall = _random_fall(random, peak_day, amr, second_order=position in _SECOND_ORDER)
            noise = 0.025 if (patient, label) in _SHOWN else random.uniform(0.03, 0.05) * (1.4 if amr else 1)
            values = _measure(_SHOWN.get((patient, label), fall), days, noise, random)
            yield patient, label, "AMR" if amr else "no-AMR", days, values
            position += 1


def _random_fall(random: np.random.Generator, peak_day: float, amr: bool, second_order: bool) -> _Fall:
    """With AMR, antibodies fall faster and oscillate more quickly, but settle at the same level."""
    pace = (1.6 if amr else 1) * random.lognormal(0, 0.13)
    peak, level = random.uniform(5000, 13000), random.lognormal(np.log(750), 0.3)
    if second_order:
        return _Fall(peak_day, peak, level, 0, 1, 0.19 * pace, 40 / pace)
    wave_share, damping = random.uniform(0.12, 0.2), random.uniform(0.06, 0.085)
    return _Fall(peak_day, peak, level, 0.11 * pace, wave_share, damping * pace, 16 / pace)


def _other_series(random: np.random.Generator) -> Iterator[_Series]:
    """The courses that do not simply fall, and records as routine care leaves them."""

    def through(*points: tuple[float, float]) -> Curve:
        return lambda days: np.interp(days, [day for day, _ in points], [level for _, level in points])

    late_rise = (-1, 4200), (3, 1700), (12, 8200), (21, 2600), (35, 1300), (70, 1250), (90, 4600)
    plans: list[tuple[int, str, str, np.ndarray, Curve]] = [
        (24, "DQ7", "AMR", _CLINIC_DAYS, through((-1, 12500), (3, 11000), (12, 13000), (90, 12600))),
        (24, "A2", "AMR", _CLINIC_DAYS, _Fall(12, 6500, 700, 0.14, 0, 0, 1)),
        (25, "DR53", "no-AMR", _CLINIC_DAYS, through((-1, 7400), (3, 6600), (14, 7600), (90, 7300))),
        (26, "DQ2", "AMR", _CLINIC_DAYS, through((-1, 1500), (4, 900), (14, 7000), (28, 10800), (90, 11800))),
        (27, "B44", "AMR", _CLINIC_DAYS, through(*late_rise)),
        (28, "A1", "no-AMR", _CLINIC_DAYS, through((-1, 800), (3, 420), (90, 380))),
        (29, "B8", "no-AMR", _ROUTINE_DAYS, _Fall(10, 6800, 600, 0.12, 0, 0, 1)),
        (30, "DR4", "no-AMR", _ROUTINE_DAYS[:3], through((1, 1400), (10, 3900), (26, 4300))),
        (31, "A24", "AMR", _CLINIC_DAYS, _Fall(12, 30000, 250, 0.13, 0, 0, 1)),
    ]  # fmt: skip
    for number, label, group, days, curve in plans:
        yield f"DEMO-{number}", label, group, days, _measure(curve, days, 0.05, random)


def _measure(curve: Curve, days: np.ndarray, noise: float, random: np.random.Generator) -> np.ndarray:
    """Noise grows with the level, above a floor that stands for the background."""
    level = curve(days)
    values: np.ndarray = level + noise * np.hypot(level, 500) * random.standard_normal(days.size)
    return values.clip(0)


def _events(group: str, random: np.random.Generator) -> list[tuple[float, str, str]]:
    events = [(day, "plasma exchange", "Plasma exchange") for day in (-3.0, -1.0)]
    if group != "AMR":
        return [*events, (float(random.integers(80, 90)), "biopsy", "Protocol biopsy")]
    biopsy = float(random.integers(8, 12))
    return [
        *events,
        (biopsy, "biopsy", "Biopsy"),
        (biopsy + 1, "rejection", "Antibody-mediated rejection"),
        *((biopsy + after, "plasma exchange", "Plasma exchange") for after in (2, 4, 6)),
        (biopsy + 7, "IVIG", "IVIG"),
    ]

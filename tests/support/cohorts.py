"""Small synthetic cohorts as tidy files."""

import numpy as np

DAYS = np.array([10, 11, 12, 13, 14, 16, 18, 20, 23, 26, 30, 35, 42, 50, 60, 75, 90])


def cohort_csv(patients=8, antibodies=("A2",), groups=("fast", "slow"), samples=DAYS.size):
    """First-order falls, twice as fast in the first group; then one series too short to fit."""
    random, lines = np.random.default_rng(0), ["patient,antibody,day,mfi,group"]
    for number in range(patients):
        group = groups[number % len(groups)]
        for antibody in antibodies:
            rate = (0.3 if group == groups[0] else 0.15) * random.uniform(0.9, 1.1)
            values = (900 + 8000 * np.exp(-rate * (DAYS - 10))) * random.normal(1, 0.04, DAYS.size)
            rows = zip(DAYS[:samples], values, strict=False)
            lines += [f"{number:03},{antibody},{day},{value:.0f},{group}" for day, value in rows]
    lines += [f"short,A2,{day},500,{groups[0]}" for day in (1, 2)]
    return "\n".join(lines).encode()

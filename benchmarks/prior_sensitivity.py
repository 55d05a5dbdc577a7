"""How far results move when the priors' constants are halved or doubled."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dsafit.models import Analysis, PriorSettings, Series, analyse

from .calibration import FROM_FIRST, cases

GROUPS = {
    "level's width": ["level_width", "level_width_after_rise"],
    "first state's size": ["start_width", "amplitude"],
    "measurement noise": ["constant_noise", "proportional_noise"],
    "system noise": ["wander"],
    "roots' width": ["root_width"],
}


def moved(before: Analysis, after: Analysis) -> dict[str, float]:
    old, new = (analysis.assessments[before.recommendation.model] for analysis in (before, after))
    width = old.settling.high - old.settling.low
    return {
        "same order": before.recommendation.model.order == after.recommendation.model.order,
        "log evidence": abs(new.log_evidence - old.log_evidence),
        "level, in interval widths": abs(new.settling.median - old.settling.median) / width,
        "interval's width": abs(np.log((new.settling.high - new.settling.low) / width)),
    }


def main() -> None:
    default = PriorSettings()
    baseline = [analyse(Series.of(case.days, case.values), FROM_FIRST) for case in cases("held-out", 45)]
    rows = {}
    for group, names in GROUPS.items():
        changes = []
        for factor in (0.5, 2):
            priors = replace(default, **{name: factor * getattr(default, name) for name in names})
            changes += [
                moved(before, analyse(before.series, FROM_FIRST, priors=priors)) for before in baseline
            ]
        rows[group] = pd.DataFrame(changes).mean()
    print(pd.DataFrame(rows).T.round(2).to_string())


if __name__ == "__main__":
    main()

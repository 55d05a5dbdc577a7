"""The study as `dsafit cohort` prints it."""

import json
from dataclasses import asdict
from typing import Any

import numpy as np

from dsafit.components.cli import terminal
from dsafit.components.cohort import findings, group_findings
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.cohort.tables import left_out_table
from dsafit.components.shared.version import version
from dsafit.models.cohort import QuantityComparison

Record = dict[str, Any]
_MOST_LISTED = 20


def as_json(study: Study, groups: Groups | None) -> str:
    thesis, vote = study.thesis, study.vote
    record: Record = {
        "version": version(),
        "n_series": len(study.included),
        "n_patients": study.patients,
        "lowest_nrmse": thesis.nrmse.lowest,
        "nrmse_t_test": asdict(thesis.nrmse.test),
        "recommended_order": vote.order if vote else None,
        "agreement": findings.agreement(study),
        "evidence": _evidence(study),
        "group_by": groups.by if groups else None,
        "compared_order": groups.comparison.order if groups else None,
        "group_tests": [_quantity(each) for each in groups.comparison.quantities] if groups else [],
        "left_out": [
            dict(zip(("patient", "antibody", "from", "reason"), row, strict=True))
            for row in left_out_table(study).to_numpy().tolist()
        ],
    }
    return json.dumps(record, allow_nan=False, indent=1)


def _evidence(study: Study) -> Record | None:
    thesis, vote = study.thesis, study.vote
    if not vote:
        return None
    return {
        "series_by_order": vote.votes,
        "pooled_log_odds": vote.log_odds,
        "mean_gain_under_m2": float(thesis.gains_under_m2.mean()) if thesis.gains_under_m2.size else None,
        "excess_gain_t_test": asdict(thesis.excess_gain),
        "lowest_loo_nrmse": thesis.loo.lowest,
        "loo_t_test": asdict(thesis.loo.test),
        "free_energy": {
            model: {"n": leads.size, "higher_without_system_noise": int(np.sum(leads > 0))}
            for model, leads in thesis.free_energy_leads.items()
        },
    }


def _quantity(found: QuantityComparison) -> Record:
    return {
        "quantity": found.quantity,
        **asdict(found.test),
        "median": {group: group_findings.median_of(found, group) for group in found.medians},
        "undetermined": found.undetermined,
        "pairs": list(map(asdict, found.pairs)),
    }


def as_text(study: Study, groups: Groups | None) -> str:
    lines = [findings.headline(study)]
    if study.included:
        lines += [findings.agreement(study), ""]
        lines += terminal.figure_lines(findings.key_figures(study))
        lines += ["", *terminal.table(findings.order_table(study)), ""]
    if study.thesis.nrmse.test.n:
        lines.append(f"NRMSE(M2) − NRMSE(M3). {findings.nrmse_finding(study)}")
    if study.thesis.loo.test.n:
        lines.append(f"The same for leave-one-out error. {findings.loo_finding(study)}")
    if study.vote:
        lines.append(findings.system_noise_finding(study))
    if groups:
        unit = study.dataset.unit
        lines += ["", group_findings.headline(groups), group_findings.design(study, groups)]
        lines += [group_findings.reading(groups), ""]
        lines += [*terminal.table(group_findings.results_table(groups, unit)), ""]
        if pairs := group_findings.pairs_table(groups, unit):
            lines += [*terminal.table(pairs), ""]
        lines.append(group_findings.method(groups))
    if len(left_out := left_out_table(study)):
        listed = left_out[:_MOST_LISTED].to_numpy()
        lines += ["", *("{}, {} is left out of {}. {}".format(*row) for row in listed)]
        if (more := len(left_out) - _MOST_LISTED) > 0:
            lines.append(f"…and {more:,} more, which --json and --out list.")
    return terminal.text(lines)

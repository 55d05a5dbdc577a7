"""The study's tables, with numbers as numbers, for sorting and for download."""

from typing import Any

import pandas as pd

from dsafit.components.cohort import group_findings
from dsafit.components.cohort.grouping import GROUP
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.series.verdicts import DOUBTS, VERDICTS
from dsafit.components.series.window import too_short_for
from dsafit.components.shared.samples import LIMIT_WORDS
from dsafit.models import THESIS_MODELS, WEIGHED_MODELS, Model
from dsafit.models.cohort import RankTest, Summary, lowest_error, order_needed, quantity_names

Row = dict[str, Any]


def series_table(study: Study, groups: Groups | None, order: int) -> pd.DataFrame:
    """The thesis's Table 4.1 for every series, then its quantities. One that is not determined is empty."""
    titles = {
        name: group_findings.title_of(name, order, study.dataset.unit) for name in quantity_names(order)
    }
    rows = []
    for key, summary in study.included.items():
        analysis, quantities = summary.analysis, summary.quantities.get(order, {})
        days = analysis.samples.days
        rows.append(
            {"Patient": key[0], "Antibody": key[1]}
            | ({_group_heading(groups): groups.labels.get(key, "")} if groups else {})
            | {f"NRMSE {model}": summary.nrmse.get(model) for model in THESIS_MODELS}
            | {"Lowest NRMSE": lowest_error(summary.nrmse) if Model.M3 in summary.nrmse else ""}
            | ({} if study.quick else _evidence(summary))
            | {
                **_peak(summary, study.dataset.unit),
                "Samples": days.size,
                "First day": days[0],
                "Last day": days[-1],
                "Noise model": analysis.noise,
            }
            | {"Order of θ": order}
            | {title: quantities.get(name) for name, title in titles.items()}
            | _doubts(summary)
            | {"Notes": ", ".join(VERDICTS[verdict].name for verdict in analysis.verdicts)}
        )
    return pd.DataFrame(rows)


def _peak(summary: Summary, unit: str) -> Row:
    peak = summary.analysis.outline.peak if summary.analysis.outline else None
    return {
        f"Peak ({unit})": peak and peak.value,
        "Peak is a limit": LIMIT_WORDS.get(peak.limit, "") if peak else "",
        "Day of peak": peak and peak.day,
    }


def _doubts(summary: Summary) -> Row:
    findings = {
        "settling level": summary.findings.settling_level,
        "time to halve": summary.findings.time_to_halve,
    }
    return {f"Why no {name}": DOUBTS[each.doubt] if each.doubt else "" for name, each in findings.items()}


def _group_heading(groups: Groups) -> str:
    return GROUP if groups.by == GROUP else f"{GROUP} ({groups.by})"


def _evidence(summary: Summary) -> Row:
    row: Row = {"Recommended": summary.recommended, "Order needed": order_needed(summary.log_evidence)}
    row |= {f"Free energy {model}": summary.free_energy.get(model) for model in WEIGHED_MODELS}
    row |= {f"Leave-one-out {model}": summary.loo_nrmse.get(model) for model in THESIS_MODELS}
    return row | {f"Log evidence {model}": summary.log_evidence.get(model) for model in WEIGHED_MODELS}


def left_out_table(study: Study) -> pd.DataFrame:
    rows = [(*key, "everything", reason) for key, reason in study.left_out.items()]
    rows += [
        (*key, "the thesis's comparison", too_short_for(summary.analysis, Model.M3))
        for key, summary in study.included.items()
        if Model.M3 not in summary.nrmse
    ]
    return pd.DataFrame(rows, columns=["Patient", "Antibody", "Left out of", "Reason"])


def group_tests_table(groups: Groups, unit: str) -> pd.DataFrame:
    rows = []
    for found in groups.comparison.quantities:
        for test in (found.test, *found.pairs):
            title = group_findings.title_of(found.quantity, groups.comparison.order, unit)
            row: Row = {"Quantity": title, "Groups": " / ".join(test.n)} | _test(test)
            for group, count in test.n.items():
                row[f"Patients tested: {group}"] = count
                row[f"Median: {group}"] = group_findings.median_of(found, group)
                row[f"Series not determined: {group}"] = found.undetermined[group]
            rows.append(row)
    return pd.DataFrame(rows)


def _test(test: RankTest) -> Row:
    low, high = test.interval or (None, None)
    return {
        "Test": test.method,
        "p": test.p,
        "Adjusted p": test.p_adjusted,
        "Difference": test.shift,
        "95% low": low,
        "95% high": high,
        "Rank-biserial r": test.rank_biserial,
    }


def patient_medians_table(groups: Groups, unit: str) -> pd.DataFrame:
    """The very numbers on which the group tests were run."""
    members = dict.fromkeys((key[0], label) for key, label in groups.labels.items())
    columns = {
        group_findings.title_of(found.quantity, groups.comparison.order, unit): [
            found.medians[label].get(patient) for patient, label in members
        ]
        for found in groups.comparison.quantities
    }
    who = pd.DataFrame(list(members), columns=["Patient", _group_heading(groups)])
    return who.join(pd.DataFrame(columns))


def order_tests_table(study: Study) -> pd.DataFrame:
    thesis = study.thesis
    tests = {
        "NRMSE(M2) − NRMSE(M3)": (thesis.nrmse.test, thesis.nrmse.lowest),
        "The same, less the gain if M2 were true": (thesis.excess_gain, {}),
        "Leave-one-out NRMSE(M2) − NRMSE(M3)": (thesis.loo.test, thesis.loo.lowest),
    }
    return pd.DataFrame(
        {"Quantity": name, "Series": test.n, "Mean": test.mean, "t": test.t, "p": test.p}
        | {f"Lowest in {model}": lowest.get(model) for model in THESIS_MODELS}
        for name, (test, lowest) in tests.items()
        if test.n
    )


def all_tables(study: Study, groups: Groups | None, order: int) -> dict[str, pd.DataFrame]:
    """Those that have rows, by title. Synthetic data say so in every row, so that no copy loses the mark."""
    unit = study.dataset.unit
    tables = {"Series": series_table(study, groups, order), "Order tests": order_tests_table(study)}
    if groups:
        tables["Group tests"] = group_tests_table(groups, unit)
        tables["Patient medians"] = patient_medians_table(groups, unit)
    tables["Left out"] = left_out_table(study)
    mark = {"Data": "synthetic"} if study.dataset.synthetic else {}
    return {title: table.assign(**mark) for title, table in tables.items() if len(table)}

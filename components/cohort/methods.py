"""A methods paragraph that says what was done to this cohort, with the version and the settings."""

from collections import Counter

from dsafit.components.cohort import group_findings
from dsafit.components.cohort.study import Groups, Study
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import CLEAR_CHANGE
from dsafit.components.shared.version import version
from dsafit.models import CLOSE_ODDS
from dsafit.models.cohort import LOO_LEVEL, NRMSE_LEVEL, POOLED_ODDS, SHARE_AT_STAKE, SIMULATIONS

_STARTS = {
    "peak": "at the peak after the transplant",
    "after-treatment": "at the peak, or after any later treatment",
    "first": "at the earliest sample",
}


def methods(study: Study, groups: Groups | None) -> str:
    sentences = [
        f"The data are synthetic. {group_findings.BY_GENERATOR}" if study.dataset.synthetic else "",
        _cohort(study),
        *_settings(study),
        "Linear differential equations of order 1, 2 and 3 (M1, M2, M3) were fitted by least squares, with "
        "a global search over stable models whose settling level is not negative unless a sample is. "
        "NRMSE is the root mean square residual over the range of the "
        "fitted samples; a gain under 1% was a tie, given to the lower order. NRMSE(M2) − NRMSE(M3) was "
        f"tested by a two-sided one-sample t-test at {NRMSE_LEVEL}, with series as the unit.",
        "Quantities are those of the best fits; no evidence was computed." if study.quick else _evidence(),
        f"Series were grouped as {numbers.listed(list(groups.comparison.patients))}." if groups else "",
        group_findings.method(groups) if groups else "",
    ]
    return " ".join(filter(None, sentences))


def _cohort(study: Study) -> str:
    text = (
        f"We analysed {len(study.included):,} series from {numbers.counted(study.patients, 'patient')} "
        f"with dsafit {version()}."
    )
    if study.left_out:
        text += f" A further {len(study.left_out):,} could not be fitted"
        text += f" or did not fall by {CLEAR_CHANGE}." if study.falls_only else "."
    return f"{text} Only series that fell were included." if study.falls_only else text


def _settings(study: Study) -> list[str]:
    analyses = [summary.analysis for summary in study.included.values()]
    if not analyses:
        return []
    settings = [analysis.settings for analysis in analyses]
    starts = Counter(
        _STARTS[each.start] if each.first_day is None else "on a chosen day" for each in settings
    )
    ended, omitted = (
        sum(each.last_day is not None for each in settings),
        sum(len(s.left_out) for s in settings),
    )
    rebounds = sum(analysis.ends_before_rebound for analysis in analyses)
    chosen = 0 if study.quick else sum(each.noise == "auto" for each in settings)
    return [
        f"The fitted window started {_shares(starts)}.",
        f"It ended before a rebound in {rebounds:,} series." if rebounds else "",
        f"It ended on a chosen day in {ended:,} series." if ended else "",
        f"We left out {numbers.counted(omitted, 'sample')} by hand." if omitted else "",
        f"Measurement noise was {_shares(Counter(analysis.noise for analysis in analyses))}"
        + (
            f", as the evidence chose for {'each' if chosen == len(settings) else f'{chosen:,}'}."
            if chosen
            else "."
        ),
    ]


def _shares(counts: Counter[str]) -> str:
    if len(counts) == 1:
        return f"{next(iter(counts))} in every series"
    return numbers.listed([f"{what} in {count:,}" for what, count in counts.most_common()]) + " series"


def _evidence() -> str:
    return (
        f"Since M3 contains M2, that gain was also compared with {SIMULATIONS} simulations of each series "
        "from its own M2, on its own days and noise. Each order was assessed with and without system noise "
        "by importance sampling, which gave the evidence, the free energy, posterior medians and the "
        f"leave-one-out error (tested likewise, at {LOO_LEVEL}). The cohort's order is the highest with "
        f"pooled odds of {POOLED_ODDS:.0f} to 1 that {SHARE_AT_STAKE:.0%} of series need it, against none; "
        f"a series counted in its favour only with odds of at least {CLOSE_ODDS:.0f} to 1."
    )

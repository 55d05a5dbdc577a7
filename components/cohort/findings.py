"""What the cohort shows about the model's order, in plain text."""

import numpy as np

from dsafit.components.cohort.study import Study
from dsafit.components.shared import numbers
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.terms import TERMS
from dsafit.models import CLOSE_ODDS, THESIS_MODELS, Model
from dsafit.models.cohort import LOO_LEVEL, NRMSE_LEVEL, Contest, OrderVote, TTest

NEEDS = f"A series needs an order when it favours it at least {CLOSE_ODDS:.0f} to 1 over every lower one."
BOXES = (
    "A box holds the middle half, with the median; whiskers reach the furthest point within 1.5 box heights."
)


def p_value(p: float | None) -> str:
    if p is None:
        return "–"
    return f"{p:#.2g}" if p >= 1e-4 else numbers.number(p, 2) if p >= 1e-15 else "<10⁻¹⁵"


def p_equals(p: float | None) -> str:
    return f"p = {p_value(p)}".replace("= <", "< ")


def headline(study: Study) -> str:
    contest, total = study.thesis.nrmse, len(study.dataset.series)
    if not study.included:
        return f"No series can be analysed: {total:,} of {total:,} were left out."
    if not contest.test.n:
        return f"No series is long enough to compare the three orders: M3 needs {Model.M3.days_needed} days."
    if vote := study.vote:
        needing, able = vote.votes[vote.order], vote.able[vote.order]
        minority = vote.order > 1 and 2 * needing < able
        few = f", though only {needing:,} of {able:,} series need it" if minority else ""
        return (
            f"The evidence recommends order {vote.order} ({Model.linear(vote.order)}) for this cohort{few}."
        )
    return f"M3 has the lowest NRMSE in {contest.lowest[Model.M3]:,} of {contest.test.n:,} series."


def agreement(study: Study) -> str:
    """One sentence on whether the thesis's test and the evidence choose the same order."""
    thesis, vote = study.thesis, study.vote
    if thesis.nrmse.test.p is None:
        if not vote:
            return "The thesis's t-test cannot be run on these series."
        able = "order 1 alone" if not vote.able[2] else "the orders that they can carry"
        return f"The thesis's t-test cannot be run; on {able}, the series' evidence gives order {vote.order}."
    test = f"t-test {'chooses' if thesis.chooses_m3 else 'does not choose'} M3"
    if not vote:
        return f"The thesis's {test}. It favours M3 even for first-order data: only the evidence can tell."
    gain = "more" if thesis.gain_exceeds_m2 else "not significantly more"
    chance = f"M3's gain in NRMSE is {gain} than it would be if M2 were true"
    if thesis.chooses_m3 != (vote.order == 3):
        both = f"the {test}, the evidence gives order {vote.order}"
        return f"The thesis's test and the evidence disagree: {both}, and {chance}."
    if thesis.chooses_m3:
        link = "and" if thesis.gain_exceeds_m2 else "although"
        return f"The thesis's test and the evidence agree on M3, {link} {chance}."
    link = "although" if thesis.gain_exceeds_m2 else "and"
    return f"The thesis's test and the evidence agree that M3 is not needed, {link} {chance}."


def key_figures(study: Study) -> list[KeyFigure]:
    contest, vote = study.thesis.nrmse, study.vote
    test = contest.test
    verdict = f"{'significant' if study.thesis.chooses_m3 else 'no significant gain'} at {NRMSE_LEVEL}"
    return [
        KeyFigure(
            "Series analysed",
            f"{len(study.included):,} of {len(study.dataset.series):,}",
            f"from {numbers.counted(study.patients, 'patient')}",
            "The Series tab lists those left out, each with the reason.",
        ),
        KeyFigure(
            "M3 has the lowest NRMSE in",
            f"{contest.lowest[Model.M3]:,} of {test.n:,}" if test.n else "–",
            _others(contest) if test.n else "no series can carry M3",
            f"{TERMS['NRMSE']} Here it is always that of least squares. A gain under 1% goes to the lower "
            "order.",
        ),
        KeyFigure(
            "The thesis's t-test",
            "–" if test.p is None else p_equals(test.p),
            "cannot be run" if test.p is None else verdict,
            "Whether NRMSE(M2) − NRMSE(M3) is above zero on average. M3 contains M2, so it nearly always is.",
        ),
        KeyFigure(
            "Order by evidence",
            str(vote.order) if vote else "–",
            _support(vote) if vote else "not weighed yet",
            f"{NEEDS} Only such series can raise the cohort's order; near-ties never add up.",
        ),
    ]


def _others(contest: Contest) -> str:
    return f"M2 in {contest.lowest[Model.M2]:,}, M1 in {contest.lowest[Model.M1]:,}"


def _support(vote: OrderVote) -> str:
    verb = "enough for" if vote.order == 1 else "needed by"
    return f"{verb} {vote.votes[vote.order]:,} of {vote.able[vote.order]:,} series"


def t_test(test: TTest, level: float) -> str:
    if test.t is None or test.p is None or test.mean is None:
        return "The t-test needs two series whose gains differ."
    verdict = "significant" if test.p < level else "not significant"
    result = f"t({test.n - 1:,}) = {numbers.number(test.t)}, {p_equals(test.p)}"
    return f"Mean {numbers.number(test.mean, 2)}; {result}: {verdict} at {level}."


def nrmse_finding(study: Study) -> str:
    thesis = study.thesis
    text = t_test(thesis.nrmse.test, NRMSE_LEVEL)
    if thesis.excess_gain.p is not None:
        expected = numbers.number(float(thesis.gains_under_m2.mean()), 2)
        text += f" If M2 were true it would be {expected} (against that, {p_equals(thesis.excess_gain.p)})."
    return text


def loo_finding(study: Study) -> str:
    contest = study.thesis.loo
    lowest = (
        f"M3 predicts best in {contest.lowest[Model.M3]:,} of {contest.test.n:,} series, {_others(contest)}."
    )
    return f"{t_test(contest.test, LOO_LEVEL)} {lowest}"


def system_noise_finding(study: Study) -> str:
    counts = [
        f"{np.count_nonzero(leads > 0):,} of {leads.size:,} for {model}"
        for model, leads in study.thesis.free_energy_leads.items()
        if leads.size
    ]
    return f"Series in which the free energy is higher without system noise: {numbers.listed(counts)}."


def order_table(study: Study) -> list[dict[str, str]]:
    """How many series each model wins, by each criterion that has been computed."""
    contests = {
        "Has the lowest NRMSE": study.thesis.nrmse,
        "Has the lowest leave-one-out NRMSE": study.thesis.loo,
    }
    counts = {"Can be fitted": [errors.size for errors in study.thesis.errors.values()]}
    counts |= {label: list(contest.lowest.values()) for label, contest in contests.items() if contest.test.n}
    if study.vote:
        counts["Is the order that the evidence needs"] = list(study.vote.votes.values())
    return [
        {"Series in which the model…": label}
        | {str(model): f"{n:,}" for model, n in zip(THESIS_MODELS, each, strict=True)}
        for label, each in counts.items()
    ]

"""Can I trust this fit? A few questions, each with its answer and what to do about a bad one."""

from collections.abc import Iterable
from typing import NamedTuple

from dsafit.components.series.verdicts import DOUBTS, VERDICTS
from dsafit.components.series.window import sampling_days, treatments_in_words
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import CLEAR_CHANGE
from dsafit.data import Event
from dsafit.models import Analysis, Assessment, Model, Series, Verdict

ROUGH_PREDICTION = 0.15  # leave-one-out NRMSE above which a curve says little about single samples
EDGES = (Verdict.RATE_TOO_SLOW, Verdict.RATE_TOO_FAST, Verdict.PERIOD_TOO_SHORT, Verdict.WAVE_UNDERSAMPLED)


class Check(NamedTuple):
    question: str
    passed: bool
    finding: str
    remedy: str = ""


def checks(analysis: Analysis, model: Model, events: Iterable[Event] = ()) -> list[Check]:
    assessment = analysis.assessments[model]
    own = analysis.fits[model].verdicts if model in analysis.fits else ()
    found = {*analysis.verdicts, *own}
    days = sampling_days(analysis)

    def by_verdict(question: str, verdicts: tuple[Verdict, ...], all_well: str) -> Check:
        failed = [VERDICTS[verdict] for verdict in verdicts if verdict in found]
        if not failed:
            return Check(question, True, all_well)
        return Check(question, False, " ".join(each.cause for each in failed), failed[0].remedy)

    settled = by_verdict(
        "Has it levelled off?",
        (Verdict.RISING_AGAIN, Verdict.NOT_YET_SETTLED),
        "The samples reach the level that the curve ends on.",
    )
    if settled.passed and (doubt := assessment.settling.doubt):
        finding = f"The final level is not determined: {DOUBTS[doubt]}."
        settled = Check(settled.question, False, finding, "Do not quote a final level.")
    table = [
        by_verdict(
            "Are there enough samples?", (Verdict.TOO_FEW_SAMPLES,), f"Samples on {days} carry every order."
        ),
        by_verdict(
            "Does the antibody fall?", (Verdict.NO_FALL,), f"It falls by {CLEAR_CHANGE} in the window."
        ),
        _untreated(analysis, events),
        settled,
        _support(analysis, assessment),
        _prediction(assessment),
        _agreement(analysis.strays),
        _precision(assessment),
    ]
    if model in analysis.fits:
        all_well = "Its rates and any wave are within what these sampling days can show."
        table.append(by_verdict("Can the samples confirm the curve's shape?", EDGES, all_well))
    return table


def _untreated(analysis: Analysis, events: Iterable[Event]) -> Check:
    question = "Is the window free of treatment?"
    if Verdict.TREATED not in analysis.verdicts:
        return Check(question, True, "No treatment is recorded inside it.")
    return Check(question, False, treatments_in_words(analysis, events), VERDICTS[Verdict.TREATED].remedy)


def _support(analysis: Analysis, assessment: Assessment) -> Check:
    question, model = "Do the samples support this model?", assessment.name
    assert analysis.recommendation
    recommended, close = analysis.recommendation.model, analysis.recommendation.close
    if model == recommended:
        rivals = f" They cannot tell it from {numbers.listed(list(close), 'or')}." if close else ""
        return Check(question, True, f"{model} is the simplest that they support.{rivals}")
    if model in close:
        return Check(question, True, f"They cannot tell {model} from the recommended {recommended}.")
    finding = f"{model} has a probability of {numbers.chance(assessment.probability)}."
    return Check(question, False, finding, f"Use the recommended model, {recommended}.")


def _prediction(assessment: Assessment) -> Check:
    passed = assessment.loo_nrmse <= ROUGH_PREDICTION
    miss = numbers.number(round(100 * assessment.loo_nrmse, 1), 2)
    finding = f"Hiding each sample in turn, it misses by about {miss}% of the samples' range."
    if not assessment.loo_is_precise:
        finding += " That figure is rough, since the fit hangs on single samples."
    remedy = "" if passed else "Read the band, not the line."
    return Check("Does it predict samples that it has not seen?", passed, finding, remedy)


def _precision(assessment: Assessment) -> Check:
    question = "Did the computation converge?"
    if assessment.is_precise:
        return Check(question, True, "Its intervals rest on enough draws.")
    finding = (
        f"A few draws dominate its intervals (Pareto k {assessment.pareto_k:.2f}), so none is given, and its "
        "evidence may be too low."
    )
    return Check(question, False, finding, "Try constant noise, or read the samples themselves.")


def _agreement(found: Series) -> Check:
    question = "Do the samples agree with each other?"
    if not len(found):
        return Check(question, True, "No sample is further from the rest than the noise explains.")
    remedy = "Check the laboratory's record; leave a sample out only if it is in error."
    return Check(question, False, strays_in_words(found), remedy)


def strays_in_words(found: Series) -> str:
    days = [numbers.day(day) for day in found.days]
    if len(days) == 1:
        return f"The sample of day {days[0]} is far from what the others predict."
    which = f"The samples of days {numbers.listed(days)}" if len(days) <= 5 else f"{len(days):,} samples"
    return f"{which} are far from what the others predict."

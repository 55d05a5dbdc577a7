"""A series in one sentence and four key figures. Neither says more than the intervals allow."""

from dsafit.components.series.verdicts import DOUBTS
from dsafit.components.shared import numbers
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.samples import on_day, reported, sample_at
from dsafit.components.shared.terms import SMOOTHED_NRMSE, TERMS
from dsafit.models import Analysis, Assessment, Doubt, Estimate, Verdict, largest_fall

NOT_DETERMINED = "Not determined"


def headline(antibody: str, analysis: Analysis, unit: str = "MFI") -> str:
    """What the samples did, and where the recommended model says that they are heading."""
    samples = analysis.samples
    if not analysis.fits:
        days = numbers.counted(samples.distinct_days, "day")
        latest = on_day(sample_at(analysis.series, -1), unit)
        return f"{antibody} has too few samples to fit: {days} in the window. The latest is {latest}."
    if not samples.spread:
        first, last = map(numbers.day, samples.days[[0, -1]])
        level = reported(sample_at(samples, 0))
        return f"{antibody} stayed at {level} {unit} from day {first} to day {last}."
    fall = largest_fall(samples)
    start, latest = on_day(sample_at(samples, 0), unit), on_day(sample_at(samples, -1))
    if Verdict.NO_FALL in analysis.verdicts or fall is None:
        return f"{antibody} shows no clear fall: it went from {start} to {latest}."

    peak, trough = fall
    fell = f"{antibody} fell from {on_day(sample_at(samples, peak), unit)}"
    if Verdict.RISING_AGAIN in analysis.verdicts:
        return f"{fell} to {on_day(sample_at(samples, trough))} and is rising again: {latest}."
    if not analysis.recommendation:
        return f"{fell} to {latest}."
    assessment = analysis.assessments[analysis.recommendation.model]
    if (
        assessment.time_to_halve.doubt is Doubt.NO_CHANGE
        and assessment.band.low[0] < assessment.band.high[-1]
    ):
        return f"{antibody} went from {start} to {latest}, which noise could explain."
    if assessment.settling.doubt is Doubt.BELOW_LIMIT:
        return f"{fell} to below the reporting limit: {latest}."
    if assessment.settling.doubt:
        return f"{fell} to {latest}. The samples do not show where it will level off."
    period = numbers.number(assessment.period.median, 2)
    wave = "" if assessment.period.doubt else f", with a wave about every {period} days"
    return f"{fell} and is settling near {numbers.with_interval(assessment.settling)}{wave}."


def _days(estimate: Estimate) -> str:
    median = numbers.rounded(estimate)[0]
    return f"{median} day{'' if median == '1' else 's'}"


def key_figures(analysis: Analysis, model: str, unit: str = "MFI") -> list[KeyFigure]:
    assessment = analysis.assessments[model]
    halve, level = assessment.time_to_halve, assessment.settling
    settling = _figure("Settling level", level, f"{numbers.rounded(level)[0]} {unit}")
    if Verdict.RISING_AGAIN in analysis.verdicts:
        settling = KeyFigure("Final level", NOT_DETERMINED, "the samples are rising again", settling.help)
    halving = _figure("Time to halve", halve, _days(halve))
    if Verdict.NO_FALL in analysis.verdicts:
        halving = halving._replace(value=NOT_DETERMINED, detail="the samples show no clear fall")
    elif Verdict.RISING_AGAIN in analysis.verdicts and halve.doubt:
        halving = halving._replace(detail=settling.detail)
    return [_nrmse(assessment), halving, settling, _oscillation(assessment)]


def _figure(term: str, estimate: Estimate, value: str) -> KeyFigure:
    if estimate.doubt:
        return KeyFigure(term, NOT_DETERMINED, DOUBTS[estimate.doubt], TERMS[term])
    detail = f"95% interval {numbers.interval(estimate)}"
    return KeyFigure(term, value, detail, f"{TERMS[term]} 95% interval: {TERMS['95% interval'].lower()}")


def _nrmse(assessment: Assessment) -> KeyFigure:
    label, value = f"NRMSE of {assessment.name}", numbers.nrmse(assessment.nrmse)
    if assessment.system_noise:
        return KeyFigure(label, value, "smoothed: not comparable with M1–M3", SMOOTHED_NRMSE)
    return KeyFigure(label, value, f"on {numbers.counted(len(assessment.fitted), 'sample')}", TERMS["NRMSE"])


def _oscillation(assessment: Assessment) -> KeyFigure:
    period, likely = assessment.period, numbers.chance(assessment.oscillation_probability)
    figure = _figure("Oscillation", period, f"Every {_days(period)}")
    if assessment.order == 1:
        return figure._replace(value="None", detail="order 1 cannot oscillate")
    if period.doubt is Doubt.NO_WAVE:
        return figure._replace(value="No clear wave", detail=f"a wave is {likely} likely")
    if period.doubt:
        return figure
    return figure._replace(detail=f"{numbers.interval(period)} days; {likely} likely")


def estimate_in_words(estimate: Estimate, unit: str = "") -> str:
    if estimate.doubt:
        return f"not determined: {DOUBTS[estimate.doubt]}"
    return numbers.with_interval(estimate, unit)

"""A series in one sentence and four key figures. Neither says more than the intervals allow."""

from dsafit.components.series.verdicts import DOUBTS
from dsafit.components.shared import numbers
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.samples import on_day, sample_at
from dsafit.components.shared.terms import SMOOTHED_NRMSE, TERMS
from dsafit.models import Analysis, Assessment, Doubt, Estimate, Model, Outline, Trend

NOT_DETERMINED = "Not determined"
LIMITS_IN_NRMSE = "a limit counts only if the curve crosses it"


def headline(antibody: str, analysis: Analysis, unit: str = "MFI", cutoff: float | None = None) -> str:
    """What the samples did, and where the recommended model says that they are heading."""
    told, outline = _course(antibody, analysis, unit), analysis.outline
    # Background rises and falls by large shares, which must not read as an antibody's.
    if unit == "MFI" and cutoff is not None and outline and not outline.reaches(cutoff):
        return f"{told} It stayed below the cut-off."
    return told


def _course(antibody: str, analysis: Analysis, unit: str) -> str:
    outline, level = analysis.outline, analysis.findings.settling_level
    if outline is None:
        latest = on_day(sample_at(analysis.series, -1), unit)
        return f"{antibody} has no sample that counts since the transplant. The latest is {latest}."
    told = outline_in_words(antibody, outline, unit)
    if outline.trend is not Trend.FELL or not analysis.recommendation or level.doubt is Doubt.BELOW_LIMIT:
        return told
    if analysis.fall_is_within_noise:
        peak, latest = on_day(outline.peak, unit), on_day(outline.latest)
        return f"{antibody} went from {peak} to {latest}, which noise could explain."
    if level.doubt:
        return f"{told} Where it will level off is not determined."
    if len(analysis.later):
        end = numbers.day(analysis.samples.days[-1])
        return f"{told} Up to day {end} it was {settling_in_words(level)}."
    period = analysis.assessments[analysis.recommendation.model].period
    wave = "" if period.doubt else f", with a wave about every {numbers.number(period.median, 2)} days"
    fell = f"{antibody} fell from {on_day(outline.peak, unit)}"
    if _is_vague(level):  # the latest sample then says more than the level does
        fell += f" to {on_day(outline.latest)}"
    return f"{fell} and is {settling_in_words(level)}{wave}."


def settling_in_words(level: Estimate) -> str:
    if _is_vague(level):
        return f"settling somewhere from {numbers.interval(level)}"
    return f"settling near {numbers.with_interval(level)}"


def _is_vague(level: Estimate) -> bool:
    """Known to be low, but not how low."""
    return 0 <= 10 * level.low < level.high


def outline_in_words(antibody: str, outline: Outline, unit: str) -> str:
    """One sentence from the samples alone."""
    start, latest = on_day(outline.start, unit), on_day(outline.latest)
    if outline.trend is Trend.FELL:
        return f"{antibody} {'fell' if outline.ends_lower else 'went'} from {start} to {latest}."
    if outline.trough is None:
        if outline.start == outline.latest:
            return f"{antibody} has one reading since the transplant: {start}."
        if outline.start[1:] == outline.peak[1:] == outline.latest[1:]:
            return f"{antibody} was {start}, and still is on day {numbers.day(outline.latest.day)}."
        return f"{antibody} shows no clear fall: it went from {start} to {latest}."
    if outline.trend is Trend.ROSE_AGAIN:
        again = "is rising again" if outline.still_rising else "rose again"
        return f"{antibody} fell from {start} to {on_day(outline.trough)} and {again}: {latest}."
    trough = on_day(outline.trough, unit)
    if outline.still_rising:
        return f"{antibody} is rising: from {trough} to {latest}."
    if outline.peak == outline.latest:
        return f"{antibody} has risen from {trough} to {latest}."
    return f"{antibody} rose from {trough} to {on_day(outline.peak)} and has not clearly fallen: {latest}."


def in_days(estimate: Estimate) -> str:
    median = numbers.rounded(estimate)[0]
    return f"{median} day{'' if median == '1' else 's'}"


def key_figures(analysis: Analysis, model: Model, unit: str = "MFI") -> list[KeyFigure]:
    assessment = analysis.assessments[model]
    halving, level = assessment.time_to_halve, assessment.settling
    return [
        _nrmse(analysis, model),
        _figure("Time to halve", halving, in_days(halving)),
        _figure("Settling level", level, f"{numbers.rounded(level)[0]} {unit}"),
        _oscillation(assessment),
    ]


def _figure(term: str, estimate: Estimate, value: str) -> KeyFigure:
    if estimate.doubt:
        return KeyFigure(term, NOT_DETERMINED, DOUBTS[estimate.doubt], TERMS[term])
    detail = f"95% interval {numbers.interval(estimate)}"
    return KeyFigure(term, value, detail, f"{TERMS[term]} 95% interval: {TERMS['95% interval'].lower()}")


def _nrmse(analysis: Analysis, model: Model) -> KeyFigure:
    samples = analysis.samples
    detail, meaning = f"on {numbers.counted(len(samples), 'sample')}", TERMS["NRMSE"]
    if model.system_noise:
        detail, meaning = "smoothed: not comparable with M1–M3", SMOOTHED_NRMSE
    if samples.limits.any():
        detail, meaning = f"{detail}; {LIMITS_IN_NRMSE}", f"{meaning} {TERMS['Limit']}"
    return KeyFigure(f"NRMSE of {model}", numbers.nrmse(analysis.result(model).nrmse), detail, meaning)


def _oscillation(assessment: Assessment) -> KeyFigure:
    period, likely = assessment.period, numbers.chance(assessment.oscillation_probability)
    figure = _figure("Oscillation", period, f"Every {in_days(period)}")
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

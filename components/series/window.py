"""Which samples are fitted, and what happened to the patient meanwhile, in words."""

from collections import Counter
from collections.abc import Iterable

from dsafit.components.series.verdicts import VERDICTS
from dsafit.components.shared import numbers
from dsafit.components.shared.samples import on_day
from dsafit.data import TREATMENT_KINDS, Event
from dsafit.models import Analysis, Model, Verdict


def window_in_words(analysis: Analysis, unit: str) -> str:
    """Peak: 9,400 MFI on day 10. Window: days 10 to 98, with 29 of 39 samples."""
    peak = f"Peak: {on_day(analysis.outline.peak, unit)}. " if analysis.outline else ""
    if analysis.window is None:
        return f"{peak}The window is empty."
    first, last = map(numbers.day, analysis.window)
    days = f"day {first}" if first == last else f"days {first} to {last}"
    share = f"{len(analysis.samples):,} of {numbers.counted(len(analysis.series), 'sample')}"
    rebound = " It ends before the rebound." if analysis.ends_before_rebound else ""
    return f"{peak}Window: {days}, with {share}.{rebound}"


def why_not_fitted(analysis: Analysis) -> str:
    for verdict in (Verdict.RISING, Verdict.NO_INFORMATION):
        if verdict in analysis.verdicts:
            return VERDICTS[verdict].cause
    return too_short_for(analysis, Model.M1)


def sampling_days(analysis: Analysis) -> str:
    """Two draws of one day count as two, so they are not called days."""
    samples = analysis.samples
    shares_days = len(set(samples.days // 1)) < samples.distinct_days
    return numbers.counted(samples.distinct_days, "occasion" if shares_days else "day")


def too_short_for(analysis: Analysis, model: Model) -> str:
    return f"Too few samples: {sampling_days(analysis)} in the window, and {model} needs {model.days_needed}."


def treatments_in_words(analysis: Analysis, events: Iterable[Event]) -> str:
    """Of those inside the window, of which there must be one."""
    moments = analysis.chosen.treatments
    inside = [each for each in events if each.kind in TREATMENT_KINDS and each.moment in moments]
    kinds, days = Counter(each.kind for each in inside), sorted(each.day for each in inside) or moments
    named = [kind if count == 1 else f"{kind} ×{count:,}" for kind, count in kinds.items()]
    first, last = numbers.day(days[0]), numbers.day(days[-1])
    when = f"day {first}" if first == last else f"days {first} to {last}"
    what = f"{numbers.listed(named)}, {when}" if named else when
    return f"Treated inside the window ({what}), so the curve describes the treatment too."

"""A patient in two or three sentences, by fixed rules. They describe: no advice, and no risk of rejection."""

from dsafit.components.patient.record import Antibody, Record
from dsafit.components.patient.wording import Outlooks, size_of
from dsafit.components.series.summary import outline_in_words, settling_in_words
from dsafit.components.shared import numbers
from dsafit.components.shared.samples import on_day, reported
from dsafit.models import Course, Direction, Outlook, Reading, Trend, start_of_fall

MOST_NAMED = 3
_FALLS = (Course.FAST_MODULATION, Course.SLOW_MODULATION)


def summary(record: Record, outlooks: Outlooks) -> list[str]:
    """The antibody of most concern; then the others, or its last step; then the first caveat that applies."""
    first, *others = record.antibodies
    sentences = [
        course_sentence(first, record, outlooks.get(first.name)),
        _others(others, record) if others else _last_step(first, record),
        _unforeseen(record, outlooks) or _assay_changed(record) or _saturated(record),
    ]
    return [sentence for sentence in sentences if sentence]


def course_sentence(antibody: Antibody, record: Record, outlook: Outlook | None = None) -> str:
    name, history, unit = antibody.name, antibody.history, record.unit
    outline, latest, peak = history.outline, history.latest, history.peak or history.latest
    positive = latest.reaches(record.levels.cutoff)
    if outline and positive and (outline.still_rising or outline.trend is Trend.ROSE_AGAIN):
        return outline_in_words(name, outline, unit)
    if history.rise:
        return f"{name} is rising: from {on_day(history.rise.since, unit)} to {on_day(latest)}."
    if outline and history.course in _FALLS:
        start = start_of_fall(outline, record.levels.cutoff)
        fell = f"{name} fell from {on_day(start, unit)} to {on_day(latest)}"
        if not outlook or outlook.above_forecast or len(outlook.analysis.later):
            return f"{fell}."
        level = outlook.analysis.findings.settling_level
        return f"{fell}." if level.doubt else f"{fell} and is {settling_in_words(level)}."
    fallen = history.since_peak and history.since_peak.direction is Direction.DOWN
    if fallen and history.course in (Course.SUSTAINED, Course.RISE_TO_SUSTAINED):
        return f"{name} has fallen by less than half: from {on_day(peak, unit)} to {on_day(latest)}."
    against_peak = "which is its peak" if latest == peak else f"after a peak of {on_day(peak)}"
    now, threshold = on_day(latest, unit), record.levels.threshold
    return {
        Course.RISE_TO_SUSTAINED: f"{name} rose and has stayed up: {now}, {against_peak}.",
        Course.SUSTAINED: f"{name} has stayed up: {now}, {against_peak}.",
        Course.NO_RESPONSE: f"{name} has not been clearly above the {threshold} since the transplant: {now}.",
    }.get(history.course, f"{name} was {now}; it is too early to say what course it will take.")


def _last_step(antibody: Antibody, record: Record) -> str:
    history = antibody.history
    change, side = history.since_previous, _side_of_cutoff(history.latest, record)
    if change is None:
        return f"Its only sample is {side}."
    step = {
        Direction.UP: f", and up {size_of(change)} on the one before, which is more than assay noise",
        Direction.DOWN: f", and down {size_of(change)} on the one before, which is more than assay noise",
        Direction.WITHIN_NOISE: ", and within assay noise of the one before",
        Direction.NEGATIVE: ", as was the one before",
        Direction.UNKNOWN: "",
    }[change.direction]
    return " ".join(f"The latest sample is {side}{step}.".split())


def _side_of_cutoff(latest: Reading, record: Record) -> str:
    if not record.levels.has_cutoff:
        return f"{reported(latest)} {record.unit}"
    cutoff = record.levels.cutoff
    named = f"the cut-off of {numbers.number(cutoff, 6)}"
    if latest.value > cutoff:
        return f"above {named}" if latest.reaches(cutoff) else "below its reporting limit"
    return f"{'at or above' if latest.reaches(cutoff) else 'below'} {named}"


def _others(antibodies: list[Antibody], record: Record) -> str:
    groups: dict[tuple[str, str], list[str]] = {}
    for each in antibodies:
        groups.setdefault(_state(each, record), []).append(each.name)
    clauses = [f"{_named(names)} {verbs[len(names) > 1]}" for verbs, names in groups.items()]
    latest = f" ({on_day(antibodies[0].history.latest)})" if len(antibodies) == 1 else ""
    return f"{'; '.join(clauses)}{latest}."


def _state(antibody: Antibody, record: Record) -> tuple[str, str]:
    """What to say of one antibody, and of several."""
    history, below = antibody.history, f"below the {record.levels.threshold}"
    if history.rise:
        return "is rising too", "are rising too"
    if history.course in _FALLS:
        negative = not history.latest.reaches(record.levels.cutoff)
        how = below if negative else "to half of the peak or less"
        return f"has fallen {how}", f"have fallen {how}"
    return {
        Course.NO_RESPONSE: (f"is {below}", f"are {below}"),
        Course.TOO_EARLY: ("has no clear course yet", "have no clear course yet"),
    }.get(history.course, ("is sustained", "are sustained"))


def _named(names: list[str]) -> str:
    rest = len(names) - MOST_NAMED
    return numbers.listed(names if rest <= 1 else [*names[:MOST_NAMED], f"{rest:,} others"])


def _unforeseen(record: Record, outlooks: Outlooks) -> str:
    flagged = [
        each for each in record.antibodies if each.name in outlooks and outlooks[each.name].above_forecast
    ]
    if len(flagged) > 1:
        return f"The newest samples of {_named([each.name for each in flagged])} are above their forecasts."
    for antibody in flagged:
        expected = outlooks[antibody.name].expected
        assert expected
        return (
            f"The newest sample of {antibody.name}, {reported(antibody.history.latest)}, is above what the "
            f"earlier ones forecast ({numbers.interval(expected)})."
        )
    return ""


def _assay_changed(record: Record) -> str:
    first = record.antibodies[0]
    compared = first.history.rise or first.history.since_peak or first.history.since_previous
    for change in reversed(first.assay_changes_since(compared.since.day) if compared else []):
        return (
            f"The {change.fact} changed on day {numbers.day(change.day)}, which can itself move the readings."
        )
    return ""


def _saturated(record: Record) -> str:
    names = [each.name for each in record.antibodies if each.history.latest.reaches(record.levels.saturation)]
    level = numbers.number(record.levels.saturation, 6)
    return f"From {level} up the assay may saturate, and so hide changes in {_named(names)}." if names else ""

"""A patient's antibodies in words: the table, the totals and what each term means."""

from collections.abc import Mapping
from datetime import datetime

from dsafit.components.patient.record import Antibody, AssayChange, Record
from dsafit.components.series.summary import NOT_DETERMINED, in_days
from dsafit.components.series.verdicts import DOUBTS
from dsafit.components.shared import numbers
from dsafit.components.shared.key_figure import KeyFigure
from dsafit.components.shared.samples import on_day, reported, sample_at
from dsafit.components.shared.terms import TERMS
from dsafit.models import MEANINGFUL_CHANGE, Change, Course, Direction, Estimate, Outlook

Outlooks = Mapping[str, Outlook]  # by antibody; one that was not fitted is absent

RISING = "Rising"
COURSES = {
    Course.RISE_TO_SUSTAINED: "Rise to sustained",
    Course.SUSTAINED: "Sustained",
    Course.TOO_EARLY: "Too early to say",
    Course.SLOW_MODULATION: "Slow modulation",
    Course.FAST_MODULATION: "Fast modulation",
    Course.NO_RESPONSE: "No response",
}
CLASS_NAMES = {"I": "Class I", "II": "Class II", "": "No HLA class"}
GLOSSARY = {
    "MFI": "Mean fluorescence intensity: the bead assay's reading of how much antibody there is.",
    "Assay noise": f"A change of {MEANINGFUL_CHANGE:.0%} or less can come from the assay alone.",
    "Peak": TERMS["Peak"],
    RISING: "Up by more than assay noise since the previous sample, over the last 14 days, or over the "
    "last three steps of a climb.",
    "Rise to sustained": "Sustained, at twice or more its level at the transplant or at a later trough.",
    "Sustained": "Above the cut-off, and above half of its peak for the last 14 days or more.",
    "Too early to say": "Fewer than three sampling days after the transplant, none from day 21 on, or a "
    "rise or peak less than 14 days old.",
    "Modulation": "A fall to half of the peak or less, or to below the cut-off. It is fast if the level "
    "halved within 14 days of the peak.",
    "No response": "Below the cut-off, and never clearly above it since the transplant.",
    "Time to halve": TERMS["Time to halve"],
    "Settling level": f"{TERMS['Settling level']} In brackets is its 95% interval.",
    "Forecast": "The 95% range that the earlier samples gave for the newest. About 1 sample in 40 lies "
    "above it by chance.",
    "Saturation": "Above this level the beads may be full, so real changes can look smaller than they are.",
}
COURSE_TERMS = (RISING, "Rise to sustained", "Sustained", "Too early to say", "Modulation", "No response")
_HIGHEST = (
    "The highest (immunodominant) antibody of this class. Class I is A, B and C; class II is DR, DQ and DP."
)
_SUM = "All antibodies of this class added up. One that was not measured on a day counts at its last value."


def date(moment: datetime, *, with_year: bool = True) -> str:
    """With the month in letters, so that it reads one way only."""
    return f"{moment.day} {moment:%b}" + (f" {moment.year}" if with_year else "")


def when(record: Record, day: float) -> str:
    moment = record.date_of(day)
    return f"day {numbers.day(day)}" + (f", {date(moment)}" if moment else "")


def assay_change(change: AssayChange) -> str:
    return f"{change.fact.capitalize()} changed from {change.before} to {change.after}"


def size_of(change: Change) -> str:
    """45%, or 3.2-fold for a rise to double or more; empty if it started from nothing."""
    if change.share is None:
        return ""
    size = (
        f"{numbers.number(1 + change.share, 2)}-fold"
        if change.share >= 1
        else f"{min(abs(change.share), 0.99):.0%}"
    )
    return f"at least {size}" if change.at_least else size


def antibody_table(record: Record, outlooks: Outlooks) -> list[dict[str, tuple[str, str]]]:
    """Each cell is a finding and its small print."""
    rows = []
    for antibody in record.antibodies:
        history, outlook = antibody.history, outlooks.get(antibody.name)
        latest = history.latest
        band = "" if latest.reaches(record.levels.cutoff) else f", below {record.levels.threshold}"
        band = ", may be saturated" if latest.reaches(record.levels.saturation) else band
        no_peak = ("This is the peak", "") if history.peak else ("–", "before the transplant")
        rows.append(
            {
                "Antibody": (antibody.name, ""),
                f"Latest ({record.unit})": (reported(latest), f"day {numbers.day(latest.day)}{band}"),
                "Since previous": _change(antibody, history.since_previous, record)
                or ("–", "no earlier sample"),
                "Since peak": _change(antibody, history.since_peak, record) or no_peak,
                "Course": (COURSES[history.course], ""),
                **_findings(outlook),
                "Newest sample": _newest(outlook),
            }
        )
    return rows


def _findings(outlook: Outlook | None) -> dict[str, tuple[str, str]]:
    if outlook is None:
        return dict.fromkeys(("Time to halve", "Settling level"), ("–", "not fitted here"))
    analysis = outlook.analysis
    until = f", up to day {numbers.day(analysis.samples.days[-1])}" if len(analysis.later) else ""

    def cell(estimate: Estimate, value: str) -> tuple[str, str]:
        if estimate.doubt:
            return NOT_DETERMINED, DOUBTS[estimate.doubt]
        return value, (f"({numbers.interval(estimate)})" if estimate.has_interval else "best fit") + until

    halving, level = analysis.findings.time_to_halve, analysis.findings.settling_level
    return {
        "Time to halve": cell(halving, in_days(halving)),
        "Settling level": cell(level, numbers.rounded(level)[0]),
    }


def _change(antibody: Antibody, change: Change | None, record: Record) -> tuple[str, str] | None:
    if change is None:
        return None
    finding = {
        Direction.UP: f"Up {size_of(change)}",
        Direction.DOWN: f"Down {size_of(change)}",
        Direction.WITHIN_NOISE: f"{round(100 * (change.share or 0)):+}%, within noise".replace("-", "−"),
        Direction.NEGATIVE: f"Both below {record.levels.threshold}",
        Direction.UNKNOWN: "Hidden by a limit",
    }[change.direction]
    facts = sorted({each.fact for each in antibody.assay_changes_since(change.since.day)})
    caveat = f"; new {numbers.listed(facts)}" if facts else ""
    return finding.strip(), f"from {on_day(change.since)}{caveat}"


def _newest(outlook: Outlook | None) -> tuple[str, str]:
    if outlook is None or outlook.expected is None:
        tried = outlook and (outlook.analysis.assessments or not outlook.analysis.fits)
        return "No forecast", "none from the earlier samples" if tried else ""
    finding = "Above forecast" if outlook.above_forecast else "Not above forecast"
    return finding, f"expected {numbers.interval(outlook.expected)}"


def class_figures(record: Record) -> list[KeyFigure]:
    figures = []
    for hla_class, totals in record.totals.items():
        members, name = record.of_class(hla_class), CLASS_NAMES[hla_class]
        top = members[totals.highest_now]
        count = f"{len(members):,} antibodies" if len(members) > 1 else "1 antibody"
        day = f"day {numbers.day(totals.sum.days[-1])}"
        figures += [
            KeyFigure(
                f"{name}, highest",
                f"{reported(sample_at(totals.highest, -1))} {record.unit}",
                f"{top.name}, day {numbers.day(top.history.latest.day)}",
                _HIGHEST,
            ),
            KeyFigure(
                f"{name}, sum",
                f"{reported(sample_at(totals.sum, -1))} {record.unit}",
                f"{day}, with earlier values" if totals.carried[-1] else f"{count}, {day}",
                _SUM,
            ),
        ]
    return figures


def event_table(record: Record) -> list[dict[str, str]]:
    # A text that names several kinds is several events.
    lines = list(dict.fromkeys((each.day, each.text or each.kind) for each in record.events))
    lines += [(each.day, assay_change(each)) for each in record.assay_changes]
    return [
        {"Day": numbers.day(day)}
        | ({"Date": date(moment) if (moment := record.date_of(day)) else ""} if record.transplant else {})
        | {"Event": text}
        for day, text in sorted(lines, key=lambda line: line[0])
    ]


def timeline_note(record: Record, *, by_class: bool, dilutions: bool = False) -> str:
    """What the timeline's unusual marks mean; empty when it has none."""
    notes = []
    if any(each.series.limits.any() for each in record.antibodies):
        notes.append("A triangle is a limit such as <500, and points to where the value lies.")
    if not by_class and any(each.settings.left_out for each in record.antibodies):
        notes.append("A hollow mark is a sample left out.")
    if by_class and any(each.carried.any() for each in record.totals.values()):
        notes.append("At a hollow mark an antibody was not measured, and counts at its last value.")
    if dilutions:
        notes.append("Small squares on a thin line are the diluted sera of the antibody of that colour.")
    starts = {
        name: min(each.history.readings[0].day for each in record.of_class(name)) for name in record.totals
    }
    if by_class and any(starts[name] < each.sum.days[0] for name, each in record.totals.items()):
        notes.append("A class's lines start once each of its antibodies has been measured.")
    return " ".join(notes)

"""What the report says of one patient, in order."""

import io
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from matplotlib.figure import Figure

from dsafit.components.patient import wording
from dsafit.components.patient.record import Record
from dsafit.components.patient.summary import summary
from dsafit.components.patient.timeline import timeline_plot
from dsafit.components.plotting.layers import SYNTHETIC
from dsafit.components.plotting.matplotlib_figure import DRAWING, write_pdf
from dsafit.components.plotting.plot import ZoomBox
from dsafit.components.report.fits import add_fit, add_key_figures
from dsafit.components.report.sheets import CELL, LEAD, SMALL, STRONG, TITLE, Cell, Sheets, plain
from dsafit.components.shared import numbers
from dsafit.components.shared.terms import RESEARCH_ONLY, TERMS
from dsafit.components.shared.version import version
from dsafit.models import Course

PDF_TITLE = "dsafit report"  # no patient, since viewers keep titles in their history
_HIGH = (Course.SUSTAINED, Course.RISE_TO_SUSTAINED)


@dataclass(frozen=True)
class Chapter:
    """`boxes` holds the user's own zoom boxes, by antibody. With a `horizon`, each fit gets a forecast."""

    record: Record
    outlooks: wording.Outlooks
    boxes: Mapping[str, tuple[ZoomBox, ...]] = field(default_factory=dict)
    horizon: int | None = None


def report_pdf(chapter: Chapter) -> bytes:
    """Its pages are all made first, which lets `write_pdf` choose TrueType, whose text copies better."""
    with DRAWING:
        return _pdf(_pages(chapter))


def joint_report_pdf(chapters: Iterable[Chapter]) -> bytes:
    """Each patient starts on a new page and has their own page numbers. One at a time is in memory."""
    with DRAWING:
        return _pdf(page for chapter in chapters for page in _pages(chapter))


def _pdf(pages: Iterable[Figure]) -> bytes:
    write_pdf(pages, file := io.BytesIO(), PDF_TITLE)
    return file.getvalue()


def _pages(chapter: Chapter) -> list[Figure]:
    record = chapter.record
    stamp = SYNTHETIC if record.synthetic else ""
    sheets = Sheets(stamp)
    _add_course(sheets, record, chapter.outlooks)
    for antibody in record.antibodies:
        name = antibody.name
        if name in chapter.outlooks:
            add_fit(
                sheets,
                record,
                name,
                chapter.outlooks[name].analysis,
                chapter.boxes.get(name),
                chapter.horizon,
            )
        else:
            sheets.heading(f"Fit of {name}")
            sheets.paragraph("The fit failed. `dsafit fit` gives the reason.")
    _add_settings(sheets, record)
    return sheets.finish(record.patient, stamp, f"{RESEARCH_ONLY} Version {version()}.")


def _add_course(sheets: Sheets, record: Record, outlooks: wording.Outlooks) -> None:
    sheets.paragraph(f"Antibody report: {record.patient}", TITLE, after=0)
    last = max(each.series.days[-1] for each in record.antibodies)
    transplant = f"Transplant on {wording.date(record.transplant)}. " if record.transplant else ""
    sheets.paragraph(f"{transplant}Latest sample on {wording.when(record, last)}.", after=9)
    sheets.paragraph(" ".join(summary(record, outlooks)), LEAD, after=9)
    if record.totals:
        add_key_figures(sheets, wording.class_figures(record))

    sheets.heading("Timeline", 240)
    sheets.plot(timeline_plot(record), 280)
    sheets.paragraph(wording.timeline_note(record, by_class=False), SMALL)
    rows = []
    for antibody, cells in zip(record.antibodies, wording.antibody_table(record, outlooks), strict=True):
        history, course = antibody.history, cells["Course"][0]
        cells["Course"] = (f"{wording.RISING}. {course}" if history.rise else course, "")
        # Bold does in grey what the badges' colours do on screen.
        bold = {
            "Antibody": True,
            "Course": bool(history.rise) or history.course in _HIGH,
            "Newest sample": antibody.name in outlooks and outlooks[antibody.name].above_forecast,
        }
        row: dict[str, Cell] = {
            heading: [(finding, STRONG if bold.get(heading) else CELL), (detail, SMALL)]
            for heading, (finding, detail) in cells.items()
        }
        rows.append(row)
    sheets.table(rows)

    if len(record.antibodies) > len(record.totals) > 0:
        sheets.heading("Highest and sum by class", 280)
        sheets.plot(timeline_plot(record, by_class=True), 280)
        sheets.paragraph(wording.timeline_note(record, by_class=True), SMALL)
    if events := wording.event_table(record):
        sheets.heading("Events and assay changes")
        sheets.table(plain(events))


def _add_settings(sheets: Sheets, record: Record) -> None:
    cutoff, saturation = (
        f"{words} {numbers.number(level, 6)} {record.unit}" if math.isfinite(level) else unset
        for level, words, unset in (
            (record.levels.cutoff, "a cut-off of", "no cut-off"),
            (record.levels.saturation, "saturation from", "no saturation level"),
        )
    )
    sheets.heading("Settings and terms", 235)
    sheets.paragraph(
        f"Made by dsafit {version()}, with {cutoff} and {saturation}. "
        "The rule that names a course is dsafit's own. "
        "Neither it nor the models are validated on real antibody series."
    )
    if sheets.missing:
        sheets.paragraph(
            "The computer that made this report has no font for some letters. Each stands as its Unicode "
            f"number in brackets, such as [U+{ord(min(sheets.missing)):04X}]."
        )
    terms = wording.GLOSSARY | {term: TERMS[term] for term in ("NRMSE", "Limit", "Oscillation")}
    for term, meaning in terms.items():
        sheets.paragraph(f"{term}: {meaning}", SMALL, after=1.5)

"""`dsafit report`: a patient's PDF report."""

import argparse
import math
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dsafit import data
from dsafit.components.cli.fitting import add_fitting_options, settings_from, with_progress
from dsafit.components.cli.reading import add_reading_options, read_files
from dsafit.components.shared import escaping
from dsafit.data.errors import listed, quoted

if TYPE_CHECKING:
    from dsafit.components.report import Chapter


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    add_fitting_options(parser)
    group = parser.add_argument_group("the report")
    group.add_argument("--out", required=True, type=Path, metavar="FILE.pdf", help="where to write it")
    group.add_argument(
        "--patient", metavar="ID", help="whose report (default: everyone's, one after another)"
    )
    group.add_argument(
        "--saturation",
        type=_level,
        default=data.USUAL_SATURATION,
        metavar="MFI",
        help="where the shaded band starts (%(default)g)",
    )
    group.add_argument(
        "--hide-identifiers", action="store_true", help="replace identifiers, dates and free text"
    )


def _level(text: str) -> float:
    if not math.isfinite(level := float(text)):
        raise argparse.ArgumentTypeError("must be a finite number")
    return level


def run(arguments: argparse.Namespace) -> None:
    out: Path = arguments.out
    if out.suffix.casefold() != ".pdf":  # so that a slip cannot overwrite an input
        raise ValueError(f"--out must name a .pdf file, not {quoted(out.name)}.")
    if not out.parent.is_dir():
        raise ValueError(f"There is no folder {escaping.terminal(str(out.parent))} to write the report in.")
    dataset = read_files(arguments)
    patients = list(dataset.antibodies)
    if arguments.patient is not None and arguments.patient not in patients:
        raise ValueError(
            f"There is no patient {quoted(arguments.patient)}. The files hold {listed(patients)}."
        )
    if arguments.patient is None and len(patients) > 1:
        print(
            f"dsafit: the report holds all {len(patients):,} patients; --patient chooses one.",
            file=sys.stderr,
        )

    # Only now, so that --help and a bad file do not wait for the numerical libraries.
    from dsafit.components.report import joint_report_pdf, report_pdf
    from dsafit.components.workspace.disguise import disguise

    keys = [key for key in dataset.series if arguments.patient in (None, key[0])]
    if arguments.hide_identifiers:
        dataset, renamed = disguise(dataset)
        keys = [renamed[key] for key in keys]
    patients = list(dict.fromkeys(patient for patient, _ in keys))
    chapters = _chapters(dataset, patients, arguments)
    out.write_bytes(joint_report_pdf(chapters) if len(patients) > 1 else report_pdf(*chapters))


def _chapters(
    dataset: data.Dataset, patients: list[str], arguments: argparse.Namespace
) -> Iterator["Chapter"]:
    from dsafit import models
    from dsafit.components.patient.record import Levels, patient_record
    from dsafit.components.report import Chapter
    from dsafit.components.workers import Failure, executor_for, map_in_batches

    settings, levels = settings_from(arguments), Levels(arguments.cutoff, arguments.saturation)
    keys = [(patient, antibody) for patient in patients for antibody in dataset.antibodies[patient]]
    series = (models.Series.of(*dataset.arrays(*key)) for key in keys)
    study = partial(models.outlook_of, settings=settings, quick=arguments.quick)
    with executor_for(arguments.jobs) as executor:
        results = with_progress(map_in_batches(study, series, executor, batch_size=1), len(keys))
        for patient in patients:
            found = dict(zip(dataset.antibodies[patient], results, strict=False))
            outlooks = {name: each for name, each in found.items() if not isinstance(each, Failure)}
            yield Chapter(patient_record(dataset, patient, {}, levels), outlooks, horizon=arguments.horizon)

"""`dsafit report`: a patient's PDF report."""

import argparse
import math
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dsafit import data
from dsafit.components.cli.fitting import add_fitting_options, with_progress, workspace_to_fit
from dsafit.components.cli.reading import add_reading_options
from dsafit.components.shared import escaping
from dsafit.data.errors import listed, quoted

if TYPE_CHECKING:
    from dsafit.components.report import Chapter
    from dsafit.components.workspace import Workspace
    from dsafit.models import Outlook, Series, Settings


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
        metavar="MFI",
        help=f"where the shaded band starts ({data.USUAL_SATURATION:g})",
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
    workspace = workspace_to_fit(arguments)
    dataset = workspace.dataset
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

    # Only now, so that --help does not wait for Matplotlib.
    from dsafit.components.report import joint_report_pdf, report_pdf

    if arguments.saturation is not None:
        workspace.change_work(saturation=arguments.saturation)
    workspace.hide_identifiers(arguments.hide_identifiers)
    shown = dict(zip(patients, workspace.dataset.antibodies, strict=True))  # hiding keeps their order
    chosen = list(shown.values()) if arguments.patient is None else [shown[arguments.patient]]
    chapters = _chapters(workspace, chosen, arguments)
    out.write_bytes(joint_report_pdf(chapters) if len(chosen) > 1 else report_pdf(*chapters))


def _chapters(
    workspace: "Workspace", patients: list[str], arguments: argparse.Namespace
) -> Iterator["Chapter"]:
    from dsafit.components.report import Chapter
    from dsafit.components.workers import Failure, executor_for, map_in_batches

    antibodies = workspace.dataset.antibodies
    keys = [(patient, antibody) for patient in patients for antibody in antibodies[patient]]
    items = ((workspace.series(key), workspace.settings(key)) for key in keys)
    study = partial(_outlook, arguments.quick)
    with executor_for(arguments.jobs) as executor:
        results = with_progress(map_in_batches(study, items, executor, batch_size=1), len(keys))
        for patient in patients:
            found = dict(zip(antibodies[patient], results, strict=False))
            outlooks = {name: each for name, each in found.items() if not isinstance(each, Failure)}
            yield Chapter(
                workspace.record(patient), outlooks, workspace.work.boxes_of(patient), arguments.horizon
            )


def _outlook(quick: bool, item: "tuple[Series, Settings]") -> "Outlook":
    from dsafit.models import outlook_of

    return outlook_of(*item, quick=quick)

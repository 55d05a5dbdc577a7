"""`dsafit cohort`: the thesis's analysis, the cohort's order and the group tests."""

import argparse
import sys
from functools import partial
from pathlib import Path

from dsafit.components.cli.fitting import add_fitting_options, with_progress, workspace_to_fit
from dsafit.components.cli.reading import add_reading_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    add_fitting_options(parser)
    group = parser.add_argument_group("cohort")
    group.add_argument(
        "--group-by",
        metavar="NAME",
        help="group (default), a column of the table of patients, 'HLA class', 'HLA locus' or antibody",
    )
    group.add_argument(
        "--order", type=int, choices=[1, 2, 3], help="compare θ at this order, not at the one recommended"
    )
    group.add_argument("--falls-only", action="store_true", help="leave out series that do not fall")
    group.add_argument("--out", type=Path, metavar="FOLDER", help="also write every table and figure there")
    parser.add_argument("--json", action="store_true", help="print JSON, not tables")


def run(arguments: argparse.Namespace) -> None:
    workspace = workspace_to_fit(arguments)
    dataset = workspace.dataset

    # Only now, so that --help does not wait for the numerical libraries.
    from dsafit.components.cli.cohort_output import as_json, as_text
    from dsafit.components.cohort import grouping
    from dsafit.components.cohort.study import assemble, compare, summarise_item
    from dsafit.components.workers import executor_for, map_in_batches

    view = workspace.view
    by = view.group_by if view.group_by in grouping.names(dataset) else grouping.GROUP
    if arguments.group_by:
        by = grouping.named(dataset, arguments.group_by)
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
    items = ((workspace.series(key), workspace.settings(key)) for key in dataset.series)
    with executor_for(arguments.jobs) as executor:
        results = map_in_batches(partial(summarise_item, arguments.quick), items, executor)
        study = assemble(
            dataset,
            with_progress(results, len(dataset.series)),
            arguments.quick,
            arguments.falls_only or view.falls_only,
        )
    order, groups = study.order_to_compare(arguments.order or view.compared_order), None
    if grouping.labels(dataset, by):
        try:
            groups = compare(study, by, order)
        except ValueError as error:  # the rest of the study stands without them
            print(f"dsafit: no group tests. {error}", file=sys.stderr)
    print(as_json(study, groups) if arguments.json else as_text(study, groups))
    if arguments.out:
        from dsafit.components.cohort.figures.series import typical_choices
        from dsafit.components.cohort.files import write_all

        typical = typical_choices(study, view.typical, workspace.work.boxes)
        write_all(arguments.out, study, groups, order, typical)

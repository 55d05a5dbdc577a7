"""`dsafit fit`: every series as a table for people or as JSON, printed as it is finished."""

import argparse
import sys
from functools import partial

from dsafit.components.cli.fitting import add_fitting_options, with_progress, workspace_to_fit
from dsafit.components.cli.reading import add_reading_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    add_fitting_options(parser)
    parser.add_argument(
        "--all-dilutions", action="store_true", help="fit diluted sera too, each dilution apart"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, not tables")


def run(arguments: argparse.Namespace) -> None:
    workspace = workspace_to_fit(arguments)
    dataset = workspace.dataset

    # Only now, so that --help does not wait for the numerical libraries.
    from dsafit.components.cli.fit_output import Request, describe_failure, fit_and_describe
    from dsafit.components.workers import Failure, executor_for, map_in_batches

    request = Request(
        arguments.quick, arguments.horizon, arguments.json, dataset.unit, workspace.levels.cutoff
    )
    keys = dataset.traces if arguments.all_dilutions else dataset.series
    items = ((key, workspace.series(key), workspace.settings(key)) for key in keys)
    opening, between, closing = ('{"series": [\n', ",\n", "\n]}\n") if request.json else ("", "\n\n", "\n")
    with executor_for(arguments.jobs) as executor:
        results = map_in_batches(partial(fit_and_describe, request), items, executor)
        sys.stdout.write(opening)
        pairs = with_progress(zip(keys, results, strict=True), len(keys))
        for index, (key, result) in enumerate(pairs):
            text = describe_failure(request, key, result.reason) if isinstance(result, Failure) else result
            sys.stdout.write(between + text if index else text)
        sys.stdout.write(closing)

"""`dsafit read`: the files as one tidy table."""

import argparse
import io
import sys

from dsafit.components.cli.reading import MOST_WARNINGS, add_reading_options, read_files
from dsafit.components.shared import escaping
from dsafit.components.shared.reading import explanation
from dsafit.components.shared.spreadsheets import write_tidy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument(
        "--explain", action="store_true", help="say on standard error how each file was understood"
    )


def run(arguments: argparse.Namespace) -> None:
    dataset = read_files(arguments)
    if arguments.explain:
        for line in [*dataset.warnings[MOST_WARNINGS:], *explanation(dataset)]:
            print(escaping.terminal(line), file=sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    write_tidy(dataset, sys.stdout)

"""The reading options that every command shares, and `dsafit read`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from data import Dataset


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE")


def read_files(args: argparse.Namespace) -> "Dataset":
    from data import Source, read

    return read([Source(name, Path(name).read_bytes()) for name in args.files])


add_arguments = add_reading_options


def run(args: argparse.Namespace) -> int:
    from data import TIDY_COLUMNS

    read_files(args).samples[TIDY_COLUMNS].to_csv(sys.stdout, index=False)
    return 0

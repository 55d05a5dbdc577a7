"""The fitting options and the progress line that `fit`, `cohort` and `report` share."""

import argparse
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from dsafit.components.cli.reading import open_workspace

if TYPE_CHECKING:
    from dsafit.components.workspace import Workspace

Item = TypeVar("Item")


def add_fitting_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("fitting")
    group.add_argument(
        "--start",
        choices=["peak", "after-treatment", "first"],
        help="fit from the peak (default), from after the last treatment, or from the earliest sample",
    )
    group.add_argument(
        "--noise",
        choices=["auto", "constant", "proportional"],
        help="auto (default) chooses for each series by evidence; constant is least squares",
    )
    depth = group.add_mutually_exclusive_group()  # a best fit alone gives no forecast worth having
    depth.add_argument(
        "--quick", action="store_true", help="best fits of M1, M2 and M3 only; noise defaults to constant"
    )
    depth.add_argument(
        "--horizon",
        type=_horizon,
        metavar="DAYS",
        help="forecast each whole day up to DAYS after the last sample",
    )
    group.add_argument("--jobs", type=_jobs, default=1, metavar="N", help="worker processes (default 1)")


def _horizon(text: str) -> int:
    from dsafit.models import LONGEST_HORIZON

    if not (text.isdecimal() and int(text) <= LONGEST_HORIZON):
        raise argparse.ArgumentTypeError(f"must be a whole number of days, at most {LONGEST_HORIZON}")
    return int(text)


def _jobs(text: str) -> int:
    if not (text.isdecimal() and int(text) >= 1):
        raise argparse.ArgumentTypeError("must be a whole number, at least 1")
    return int(text)


def workspace_to_fit(arguments: argparse.Namespace) -> "Workspace":
    """A fitting option that is given holds for every series, whatever a saved analysis chose."""
    workspace = open_workspace(arguments)
    if arguments.start:
        workspace.change_all_settings(start=arguments.start, first_day=None)
    if arguments.noise:
        workspace.change_all_settings(noise=arguments.noise)
    return workspace


def with_progress(items: Iterable[Item], total: int, every_seconds: float = 5.0) -> Iterator[Item]:
    """Pass the items on, with a line on standard error now and then. A short run prints none."""
    reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - reported >= every_seconds:
            print(f"Fitted {done:,} of {total:,} series", file=sys.stderr)
            reported = time.monotonic()

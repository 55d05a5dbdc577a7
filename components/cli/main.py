"""The `dsafit` command: finds the subcommand and turns bad input into a message."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "serve": "open the dashboard",
    "read": "print the files as one tidy table",
    "fit": "fit every series",
    "cohort": "compare the models, and the groups, across all series",
    "report": "write a patient's PDF report",
    "warm-up": "compile the numerical kernels now, not at the first fit",
}
BAD_INPUT = 2


def main(words: Sequence[str] | None = None) -> int:
    # Before NumPy loads: its threads cost time to start, and no matrix here is large enough for them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if words is None else words
    parser = argparse.ArgumentParser(
        prog="dsafit", description="Fit differential-equation models to donor-specific antibody series."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in words[:1]:  # no command pays for another's imports
            module = import_module(f"dsafit.components.cli.commands.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, a redirected stream has no θ
    try:
        status: int = arguments.run(arguments) or 0
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:
        print(f"dsafit: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 130
    return status

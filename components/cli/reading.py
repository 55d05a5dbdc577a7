"""The reading options that every command shares."""

import argparse
import math
import sys
from pathlib import Path
from typing import Any

from dsafit import data
from dsafit.components.shared import escaping

MOST_WARNINGS = 50
_HINTS = {
    "columns": "Name the columns with --column ROLE=HEADING (such as --column day=dos --column mfi=titre), "
    "or pass over a file or sheet with --skip.",
    "all_beads": "Give --all-beads, or choose some with --bead.",
    "typed_patients": "Or give --transplant-date [PATIENT=]DATE.",
}


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="samples and side tables, in any order")
    group = parser.add_argument_group("reading the files")

    def repeatable(name: str, metavar: str, help_text: str, **more: Any) -> None:
        group.add_argument(name, action="append", default=[], metavar=metavar, help=help_text, **more)

    repeatable(
        "--column", "ROLE=HEADING", f"what a column holds; roles: {', '.join(data.ROLES)}", type=_column
    )
    group.add_argument("--date-order", choices=["dmy", "mdy", "ymd"], help="where a file leaves it open")
    group.add_argument("--decimal", choices=["point", "comma"], help="where a file leaves it open")
    group.add_argument(
        "--cutoff",
        type=_cutoff,
        default=data.USUAL_CUTOFF,
        metavar="MFI",
        help='what "neg" is below (%(default)g)',
    )
    repeatable("--transplant-date", "[PATIENT=]DATE", "for one patient, or for all who have none")
    repeatable("--donor", "[PATIENT=]TYPE", 'the donor type, such as "A2 B60 DQ7"')
    group.add_argument(
        "--undated",
        choices=["skip", "run-date"],
        default="ask",
        help="leave out samples without a day, or take run dates for missing draw dates",
    )
    group.add_argument(
        "--values",
        choices=["corrected", "raw"],
        default="corrected",
        help="where an export has both (corrected)",
    )
    group.add_argument("--all-beads", action="store_true", help="not only the donor-specific ones")
    repeatable("--bead", "[PATIENT=]BEAD", "read this bead too")
    repeatable("--without-bead", "[PATIENT=]BEAD", "do not read this bead")
    group.add_argument(
        "--combine",
        choices=["separate", "highest", "mean"],
        default="separate",
        help="the beads of one donor antigen (separate)",
    )
    repeatable("--skip", "FILE[:SHEET]", "do not read this file or sheet")


def read_files(arguments: argparse.Namespace) -> data.Dataset:
    """Read the files named. Warnings go to standard error; a question is an error that names its option."""
    try:
        dataset = data.read(_sources(arguments.files), _options(arguments))
    except data.InputError as error:
        lines = [*str(error).split("\n"), *_hints(error)]
        raise data.InputError("\n".join(map(escaping.terminal, lines))) from error
    for warning in dataset.warnings[:MOST_WARNINGS]:
        print(f"dsafit: warning: {escaping.terminal(warning)}", file=sys.stderr)
    if (more := len(dataset.warnings) - MOST_WARNINGS) > 0:
        print(f"dsafit: {more:,} more warnings; `dsafit read --explain` lists them.", file=sys.stderr)
    return dataset


def _sources(names: list[str]) -> list[data.Source]:
    sources, room = [], data.LIMITS["bytes"] + 1
    for name in names:
        with Path(name).open("rb") as file:
            sources.append(data.Source(name, file.read(room)))  # one byte past the limit is enough to refuse
        room -= len(sources[-1].content)
    return sources


def _options(arguments: argparse.Namespace) -> data.ReadOptions:
    def for_patient(text: str, everyone: str) -> tuple[str, str]:
        patient, _, value = text.rpartition("=")
        return patient or everyone, value

    dates = [for_patient(text, data.EVERY_PATIENT) for text in arguments.transplant_date]
    donors = [for_patient(text, data.EVERY_PATIENT) for text in arguments.donor]
    return data.ReadOptions(
        columns=(data.ColumnMap(tuple(arguments.column)),) if arguments.column else (),
        date_order=(("", arguments.date_order),) if arguments.date_order else (),
        decimal=(("", arguments.decimal),) if arguments.decimal else (),
        cutoff=arguments.cutoff,
        skipped=tuple(_skipped(text, arguments.files) for text in arguments.skip),
        typed_patients=(
            *((who, date, "", "") for who, date in dates),
            *((who, "", donor, "") for who, donor in donors),
        ),
        undated=arguments.undated,
        values=arguments.values,
        all_beads=arguments.all_beads,
        beads=(
            *((*for_patient(text, ""), True) for text in arguments.bead),
            *((*for_patient(text, ""), False) for text in arguments.without_bead),
        ),
        combine=arguments.combine,
    )


def _skipped(text: str, files: list[str]) -> tuple[str, str]:
    file, _, sheet = (text, "", "") if text in files else text.rpartition(":")
    if file not in files:
        raise data.InputError(f"--skip {text} names none of the files given.")
    return file, sheet


def _column(text: str) -> tuple[str, str]:
    role, _, heading = text.partition("=")
    if (role := role.lower().replace("-", "_")) not in data.ROLES or not heading:
        raise argparse.ArgumentTypeError(f"write ROLE=HEADING, with one of the roles {', '.join(data.ROLES)}")
    return heading, role


def _cutoff(text: str) -> float:
    if not 0 <= (value := float(text)) < math.inf:
        raise argparse.ArgumentTypeError("give a number that is not negative")
    return value


def _hints(error: data.InputError) -> list[str]:
    if not isinstance(error, data.Question):
        return []
    option = "undated" if isinstance(error, data.MissingFacts) else error.option.replace("_", "-")
    choices = [f"  --{option} {choice}: {meaning}" for choice, meaning in error.choices.items()]
    return [*filter(None, [_HINTS.get(error.option)]), *choices]

"""The reading options that every command shares."""

import argparse
import math
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dsafit import data
from dsafit.components.shared import escaping

if TYPE_CHECKING:
    from dsafit.components.workspace import Workspace

MOST_WARNINGS = 50
_HINTS = {
    "columns": "Name the columns with --column ROLE=HEADING (such as --column day=dos --column mfi=titre), "
    "or pass over a file or sheet with --skip.",
    "whose": "Give --whose NAME for all of them, or --whose FILE=NAME for each.",
    "all_beads": "Give --all-beads, or choose some with --bead.",
    "typed_patients": "Or give --transplant-date [PATIENT=]DATE.",
}


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="samples and side tables, in any order; or a saved analysis"
    )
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
        metavar="MFI",
        help=f'under which an antibody is negative, and what "neg" is below ({data.USUAL_CUTOFF:g} for MFI)',
    )
    repeatable("--transplant-date", "[PATIENT=]DATE", "for one patient, or for all who have none")
    repeatable("--donor", "[PATIENT=]TYPE", 'the donor type, such as "A2 B60 DQ7"')
    for name, matter in data.MATTERS.items():
        answers = "|".join(matter.choices) or "NAME"
        repeatable(f"--{name.replace('_', '-')}", f"[FILE=]{answers}", matter.about)
    group.add_argument(
        "--values",
        choices=["corrected", "raw"],
        help="where an export has both (corrected)",
    )
    group.add_argument("--all-beads", action="store_true", help="not only the donor-specific ones")
    repeatable("--bead", "[PATIENT=]BEAD", "read this bead too")
    repeatable("--without-bead", "[PATIENT=]BEAD", "do not read this bead")
    group.add_argument(
        "--combine",
        choices=["separate", "highest", "mean"],
        help="the beads of one donor antigen (separate)",
    )
    repeatable("--skip", "FILE[:SHEET]", "do not read this file or sheet")


def read_files(arguments: argparse.Namespace) -> data.Dataset:
    """Read the files named. Warnings go to standard error; a question is an error that names its option."""
    sources = _sources(arguments.files)
    if any(source.is_json for source in sources):
        return _opened(sources, arguments).dataset
    with _explaining_errors():
        dataset = data.read(sources, _options(arguments, data.ReadOptions(), sources))
    _warn(dataset)
    return dataset


def open_workspace(arguments: argparse.Namespace) -> "Workspace":
    """As `read_files`, with a saved analysis's choices too. Other files and options are added to those."""
    return _opened(_sources(arguments.files), arguments)


def _opened(sources: list[data.Source], arguments: argparse.Namespace) -> "Workspace":
    # Only now, so that --help and a plain `read` do not wait for the numerical libraries.
    from dsafit.components.workspace import Workspace
    from dsafit.components.workspace.saved_file import reopen_in

    workspace = Workspace()
    saved = [source for source in sources if source.is_json]
    with _explaining_errors():
        if len(saved) > 1:
            raise data.InputError("Give one saved analysis at a time.")
        for source in saved:
            reopen_in(workspace, source.content)
        files = [*workspace.sources, *(source for source in sources if not source.is_json)]
        options = _options(arguments, workspace.options, files)
        if (tuple(files), options) != (workspace.sources, workspace.options):
            workspace.load(files, options)
    _warn(workspace.dataset)
    return workspace


@contextmanager
def _explaining_errors() -> Iterator[None]:
    try:
        yield
    except data.InputError as error:
        lines = [*str(error).split("\n"), *_hints(error)]
        raise data.InputError("\n".join(map(escaping.terminal, lines)), file=error.file) from error


def _warn(dataset: data.Dataset) -> None:
    if dataset.synthetic:
        print("dsafit: the data are synthetic.", file=sys.stderr)
    for warning in dataset.warnings[:MOST_WARNINGS]:
        print(f"dsafit: warning: {escaping.terminal(warning)}", file=sys.stderr)
    if (more := len(dataset.warnings) - MOST_WARNINGS) > 0:
        print(f"dsafit: {more:,} more warnings; `dsafit read --explain` lists them.", file=sys.stderr)


def _sources(names: list[str]) -> list[data.Source]:
    sources, room = [], data.LIMITS["bytes"] + 1
    for name in names:
        with Path(name).open("rb") as file:
            sources.append(data.Source(name, file.read(room)))  # one byte past the limit is enough to refuse
        room -= len(sources[-1].content)
    return sources


def _options(
    arguments: argparse.Namespace, start: data.ReadOptions, files: list[data.Source]
) -> data.ReadOptions:
    """`start`, with what the command line says added to it or overruling it."""
    names = [source.name for source in files]
    added: dict[str, list[Any]] = {
        "columns": [data.ColumnMap(tuple(arguments.column))] if arguments.column else [],
        "date_order": [("", arguments.date_order)] if arguments.date_order else [],
        "decimal": [("", arguments.decimal)] if arguments.decimal else [],
        "answers": [
            _answer(matter, text, names) for matter in data.MATTERS for text in getattr(arguments, matter)
        ],
        "skipped": [_skipped(text, names) for text in arguments.skip],
        "beads": [
            *((*_for_patient(text, ""), True) for text in arguments.bead),
            *((*_for_patient(text, ""), False) for text in arguments.without_bead),
        ],
    }
    changes: dict[str, Any] = {name: (*getattr(start, name), *more) for name, more in added.items()}
    for name in ("cutoff", "values", "combine"):
        if getattr(arguments, name) is not None:
            changes[name] = getattr(arguments, name)
    all_beads = start.all_beads or arguments.all_beads
    return replace(start, typed_patients=_typed_patients(arguments, start), all_beads=all_beads, **changes)


def _typed_patients(arguments: argparse.Namespace, start: data.ReadOptions) -> tuple[tuple[str, ...], ...]:
    dates = [_for_patient(text, data.EVERY_PATIENT) for text in arguments.transplant_date]
    donors = [_for_patient(text, data.EVERY_PATIENT) for text in arguments.donor]
    return (
        *(
            (who, "" if who in dict(dates) else date, "" if who in dict(donors) else donor, group)
            for who, date, donor, group in start.typed_patients
        ),
        *((who, date, "", "") for who, date in dates),
        *((who, "", donor, "") for who, donor in donors),
    )


def _for_patient(text: str, everyone: str) -> tuple[str, str]:
    patient, _, value = text.rpartition("=")
    return patient or everyone, value


def _answer(matter: str, text: str, files: list[str]) -> tuple[str, str, str]:
    file = next((name for name in files if text.startswith(f"{name}=")), "")
    answer, choices = text.removeprefix(f"{file}="), data.MATTERS[matter].choices
    if choices and answer not in choices:
        option = matter.replace("_", "-")
        raise data.InputError(f"--{option} takes {' or '.join(choices)}, after FILE= if it is for one file.")
    return file, matter, answer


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
    choices = [f"  --{option} {shlex.quote(choice)}: {meaning}" for choice, meaning in error.choices.items()]
    return [*filter(None, [_HINTS.get(error.option)]), *choices]

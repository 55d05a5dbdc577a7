"""What can be wrong with an input, in a form that the page can ask about and the terminal can print."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


class InputError(ValueError):
    """The input cannot be read. The message names the cause and is fit to show to the user."""

    def __init__(self, message: str, file: str = "") -> None:
        super().__init__(message)
        self.file = file  # empty when no one file is to blame

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can leave a worker process: pickle would call a subclass with the message alone."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class NoSamples(InputError):
    """Nothing is wrong with the files, but they hold no samples."""


class Question(InputError):
    """The user can settle this. `option` is one of MATTERS, or the field of `ReadOptions` for the answer.

    The answer to a matter is for `files`; with none, for all the files that are being read.
    """

    def __init__(
        self, message: str, option: str = "", choices: Mapping[str, str] | None = None, file: str = ""
    ) -> None:
        super().__init__(message, file)
        self.option = option
        self.choices = dict(choices or {})  # the option's value: what it would mean here
        self.files: tuple[str, ...] = (file,) if file else ()


class SharedQuestion(Question):
    """One that several files raise together."""

    def __init__(self, message: str, option: str, choices: Mapping[str, str], files: Sequence[str]) -> None:
        super().__init__(message, option, choices, files[0] if len(files) == 1 else "")
        self.files = tuple(files)


class UnknownPatients(SharedQuestion):
    """Files that do not say whose they are. `patients` are those that the other tables name."""

    def __init__(
        self, message: str, choices: Mapping[str, str], files: Sequence[str], patients: Sequence[str]
    ) -> None:
        super().__init__(message, "whose", choices, files)
        self.patients = tuple(patients)


@dataclass(frozen=True)
class Header:
    """A table's headings, the role that each was given ("" for none) and its first rows."""

    file: str
    sheet: str
    headings: tuple[str, ...]
    roles: tuple[str, ...]
    first_rows: tuple[tuple[str, ...], ...]

    @property
    def name(self) -> str:
        return table_name(self.file, self.sheet)


class UnknownColumns(Question):
    """The headings do not say which column is which."""

    def __init__(self, message: str, header: Header) -> None:
        super().__init__(message, "columns", file=header.file)
        self.header = header


@dataclass(frozen=True)
class Cell:
    """A cell and its text. Rows and columns count from 1, as in a spreadsheet."""

    file: str
    sheet: str
    row: int
    column: int
    text: str

    @property
    def place(self) -> str:
        return f"{table_name(self.file, self.sheet)}, row {self.row}, column {column_letters(self.column)}"


class UnreadableCells(Question):
    """`first_sentence` gives the problem of the first cell. The message goes on to list the others."""

    def __init__(
        self,
        problem: str,
        cells: Sequence[Cell],
        matter: str = "edits",
        choices: Mapping[str, str] | None = None,
    ) -> None:
        """The cells can always be corrected. A `matter` and its `choices` offer other ways on."""
        lines = [f"{cell.place}: {quoted(cell.text) if cell.text else 'an empty cell'}" for cell in cells]
        others = "".join(f"\nLikewise {line}" for line in lines[1:])
        self.first_sentence = f"{lines[0]} {problem}."
        super().__init__(self.first_sentence + others, matter, choices, cells[0].file)
        self.cells = tuple(cells)


class MissingFacts(Question):
    """Rows that a typed-in side table lacks: `keys` are each row's cells before its date."""

    def __init__(
        self,
        message: str,
        option: str,
        keys: Sequence[tuple[str, ...]],
        choices: Mapping[str, str] | None = None,
        file: str = "",
    ) -> None:
        super().__init__(message, option, choices, file)
        self.keys = tuple(keys)


def table_name(file: str, sheet: str) -> str:
    return f"{file}, sheet {sheet}" if sheet else file


def column_letters(number: int) -> str:
    rest, letter = divmod(number - 1, 26)
    return (column_letters(rest) if rest else "") + chr(ord("A") + letter)


def quoted(text: str) -> str:
    """A user's text inside a message: short, on one line, and with nothing that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(names: Sequence[str], most: int = 8) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest

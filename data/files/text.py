"""CSV, TSV and other plain text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import chardet

from ..errors import InputError, Question, quoted
from ..limits import check_limit
from ..options import ReadOptions
from ..roles import role_of
from .grid import Grid
from .row_names import with_row_names

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
    "mac-roman": "Western European (Mac)",
}
_CERTAIN = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# The code pages that are guessed among, and their odds. A table has too few words to tell Peña from Peńa.
_ODDS = {"cp1252": 2.0, "cp1250": 1.0, "cp1251": 1.0, "cp932": 2.0}
_SEPARATORS = "\t;,|"  # on a tie the first wins, since decimal commas occur among tabs and semicolons
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guess: bool

    def told_in(self, grid: Grid) -> Grid:
        label = ENCODINGS.get(self.encoding.removesuffix("-sig"), self.encoding.upper())
        grid = grid.noted(f"Encoding: {label}{', which is a guess' if self.is_guess else ''}.")
        return replace(grid, guessed_encoding=label if self.is_guess else "")


def decoded(name: str, content: bytes, options: ReadOptions) -> Decoded:
    named = options.answer("encoding", name)
    try:
        encoding = codecs.lookup(named or _likeliest(content)).name
        text = content.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except (LookupError, ValueError) as error:
        raise _which_encoding(name, named, is_known=not isinstance(error, LookupError)) from None
    if len(_BINARY.findall(text[:2000])) > len(text[:2000]) / 20:
        raise _which_encoding(name, named, is_known=True)
    return Decoded(text, encoding, not named and encoding in _ODDS)


def _likeliest(content: bytes) -> str:
    candidates = chardet.detect_all(
        content.rstrip(b"\x1a"),  # the end-of-file mark of DOS
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=[*_CERTAIN, *_ODDS],
    )
    best = max(candidates, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"] or "", 1))
    return best["encoding"] or "utf-8"


def _which_encoding(name: str, named: str, is_known: bool) -> Question:
    if not named:
        problem = f"{name} is neither a workbook nor readable text."
    elif is_known:
        problem = f"{name} is not text in the encoding {quoted(named)}."
    else:
        problem = f"{name}: there is no encoding named {quoted(named)}."
    choices = dict(islice(((codec, label) for codec, label in ENCODINGS.items() if codec != named), 6))
    return Question(
        f"{problem} Name its encoding, or save it as xlsx or UTF-8 CSV.", "encoding", choices, name
    )


def text_grid(name: str, content: bytes, options: ReadOptions) -> Grid:
    source = decoded(name, content, options)
    text = source.text
    check_limit("rows", max(text.count("\n"), text.count("\r")), name)
    separator = _separator(text[:65_536])
    if separator == " ":  # aligned columns, whose headings may hold single spaces
        gap = r" {2,}" if re.search(r"\S {2,}\S", text[:65_536]) else " "
        text, separator = re.sub(gap, "\t", re.sub(r"(?m)^ +", "", text)), "\t"
    check_limit("cells", text.count(separator), name)
    grid = Grid.of(name, "", _rows(name, text, separator), separator)
    return source.told_in(with_row_names(grid, text))


def _separator(start: str) -> str:
    """The one that reveals most headings or, failing that, splits most lines."""

    def score(separator: str) -> tuple[int, int]:
        lines = islice(filter(str.strip, start.splitlines()), 60)
        rows = [row for line in lines if len(row := next(csv.reader([line], delimiter=separator))) > 1]
        return max((sum(map(bool, map(role_of, row))) for row in rows), default=0), len(rows)

    scores = {separator: score(separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    first_words = start.lstrip().partition("\n")[0].split()
    spaced = not scores[best][0] and sum(map(bool, map(role_of, first_words))) > 1
    return " " if spaced or not scores[best][1] else best


def _rows(name: str, text: str, separator: str) -> Iterator[list[str]]:
    # Lines are decoded as they are needed: a StringIO would hold four bytes for each letter.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8", newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    finished = 0
    try:
        for row in reader:
            # A quote left open would hide the rows after it inside one cell.
            if reader.line_num > finished + 1 and _holds_rows(row, separator):
                raise csv.Error
            finished = reader.line_num
            yield row
    except csv.Error:
        raise InputError(
            f'{name}, line {finished + 1}: a quotation mark (") is not closed, or a cell is far too long.',
            name,
        ) from None


def _holds_rows(row: list[str], separator: str) -> bool:
    later_lines = (line for cell in row for line in cell.splitlines()[1:])
    cell_start = re.compile(re.escape(separator) + r'"?[-<>]?\d')
    return any(line.count(separator) >= len(row) - 2 and cell_start.search(line) for line in later_lines)

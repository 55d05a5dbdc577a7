"""CSV, TSV and other plain text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from charset_normalizer import from_bytes

from ..errors import InputError
from ..limits import check_limit
from ..roles import role_of
from .grid import Grid

_SEPARATORS = "\t;,|"  # on a tie the first wins, since decimal commas occur among tabs and semicolons
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_BINARY = re.compile("[\x00-\x08\x0e-\x1f]")


def text_grid(name: str, content: bytes) -> Grid:
    # Plausibility is no guide for a table of numbers: the first encoding that fits is the right one.
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    decoded = min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = str(decoded).removeprefix("\ufeff").rstrip("\x1a")
    if decoded is None or len(_BINARY.findall(text[:2000])) > len(text[:2000]) / 20:
        raise InputError(
            f"{name} is neither a workbook nor readable text. Save it as xlsx or UTF-8 CSV.", name
        )
    check_limit("rows", max(text.count("\n"), text.count("\r")), name)
    separator = _separator(text[:65_536])
    if separator == " ":  # aligned columns, whose headings may hold single spaces
        gap = r" {2,}" if re.search(r"\S {2,}\S", text[:65_536]) else " "
        text, separator = re.sub(gap, "\t", re.sub(r"(?m)^ +", "", text)), "\t"
    check_limit("cells", text.count(separator), name)
    return Grid.of(name, "", _rows(name, text, separator), separator)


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

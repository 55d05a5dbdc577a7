"""One date order and one decimal mark for each column: settled by the column or its file, or asked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..errors import Question, UnreadableCells, quoted
from ..files.grid import Array, Block, Value
from ..options import ReadOptions
from .dates import DAYS_TO_1904, date_readings, date_text, is_serial
from .numbers import Readings, day_readings, is_not_taken, mfi_readings, number_readings
from .swapped_dates import looks_swapped, swapped_question, with_swapped

Reader = Callable[[Value], Readings]


@dataclass(frozen=True)
class _Matter:
    option: str
    subject: str
    ways: dict[str, str]  # in the order of a cell's readings
    reader: Reader
    show: Callable[[float], str]


_DECIMAL = _Matter(
    "decimal",
    "decimal mark",
    {"point": "decimal point", "comma": "decimal comma"},
    number_readings,
    "{:g}".format,
)
_DATE_ORDER = _Matter(
    "date_order",
    "date order",
    {"dmy": "day/month/year", "mdy": "month/day/year", "ymd": "year/month/day"},
    date_readings,
    date_text,
)


@dataclass
class Conventions:
    """Reads the cells of one file. `evidence` gives all its blocks of "date_order" or "decimal" cells."""

    options: ReadOptions
    evidence: Callable[[str], Iterable[Block]]
    _shown: dict[str, list[int]] = field(default_factory=dict)

    def values(self, block: Block, notes: list[str]) -> Array:
        expected = 'a number, a limit (such as <500), "neg" or "NT"'
        return self._read(block, _DECIMAL, mfi_readings, expected, notes)

    def days(self, block: Block, notes: list[str]) -> Array:
        return self._read(block, _DECIMAL, day_readings, "a day (such as 7 or POD 7)", notes)

    def dates(self, block: Block, notes: list[str]) -> Array:
        dates = self._read(block, _DATE_ORDER, date_readings, "a date (such as 2024-02-27)", notes)
        if block.grid.from_1904 and any(map(_is_bare_date, block.values)):
            notes.append("Dates without a format count from 1904, as the workbook says.")
        return dates if block.grid.separator else self._unswapped(block, dates, notes)

    def _unswapped(self, block: Block, dates: Array, notes: list[str]) -> Array:
        answer = self.options.answer("swapped_dates", block.grid.file)
        if not answer and looks_swapped(block, dates):
            raise swapped_question(block, dates)
        if answer != "swap":
            return dates
        # What befell one column befell the sheet, though a column of few dates cannot show it.
        others = (each for each in self.evidence("date_order") if each.grid is block.grid)
        if looks_swapped(block, dates) or any(looks_swapped(each, _any_dates(each)) for each in others):
            mended = with_swapped(block, dates)
            if count := np.count_nonzero(np.abs(mended - dates) > 0.5):
                notes.append(f"Day and month were swapped back in {count:,} date cells.")
            return mended
        return dates

    def _read(self, block: Block, matter: _Matter, reader: Reader, expected: str, notes: list[str]) -> Array:
        """The block as numbers, with NaN for what was not taken."""
        block.check_results()
        readings = _readings(block, matter, reader)
        unread = np.asarray(np.isnan(readings).all(axis=1))
        wrong = unread.copy()
        wrong[unread] = [not is_not_taken(block.values[code]) for code in np.flatnonzero(unread)]
        if wrong.any():
            raise UnreadableCells(f"is not {expected}", block.cells(wrong[block.codes]))
        ways = _ways(readings)
        if not ways and len(block.rows) > 1 < len(block.columns):
            columns = (block.grid.block(block.rows, [column]) for column in block.columns)
            return np.hstack([self._read(column, matter, reader, expected, notes) for column in columns])
        if not ways:
            usual = int(np.isfinite(readings[:, :2]).sum(axis=0).argmax())
            problem = (
                f"does not have the {matter.subject} of the others ({list(matter.ways.values())[usual]})"
            )
            raise UnreadableCells(problem, block.cells((np.isnan(readings[:, usual]) & ~unread)[block.codes]))
        differ = np.ptp(readings[:, ways], axis=1) > 0
        way = self._settle(block, matter, readings, ways, differ) if differ.any() else ways[0]
        if not np.array_equal(readings[:, 0], readings[:, 1], equal_nan=True) or way == 2:
            name = list(matter.ways.values())[way].removeprefix("decimal ")
            notes.append(f"{matter.subject.capitalize()}: {name}.")
        return readings[:, way][block.codes]

    def _settle(self, block: Block, matter: _Matter, readings: Array, ways: list[int], differ: Array) -> int:
        names, file = list(matter.ways), block.grid.file
        answers = dict(getattr(self.options, matter.option))

        def hints() -> Iterator[list[int]]:
            """The ways that each source of knowledge allows, the weightiest first."""
            yield [way for way, name in enumerate(names) if name == answers.get(file)]
            yield self._shown_by_file(matter)
            yield [way for way, name in enumerate(names) if name == answers.get("")]
            if matter is _DATE_ORDER:
                yield _likely_orders(readings, ways)
            elif block.grid.separator == ",":
                yield [names.index("point")]

        for hint in hints():
            ways = [way for way in ways if way in hint] or ways
            if not (differ := np.ptp(readings[:, ways], axis=1) > 0).any():
                return ways[0]
        cell = block.cells(differ[block.codes], most=1)[0]
        example = readings[block.codes[differ[block.codes]][0]]
        choices = {names[way]: f"{matter.show(example[way])} ({matter.ways[names[way]]})" for way in ways}
        raise Question(
            f"{cell.place}: {quoted(cell.text)} could be {' or '.join(choices.values())}. "
            f"Nothing in the file settles the {matter.subject}.",
            matter.option,
            choices,
            file,
        )

    def _shown_by_file(self, matter: _Matter) -> list[int]:
        if matter.option not in self._shown:
            reader = mfi_readings if matter is _DECIMAL else matter.reader
            parts = [_readings(block, matter, reader) for block in self.evidence(matter.option)]
            self._shown[matter.option] = _ways(np.vstack(parts)) if parts else []
        return self._shown[matter.option]


def _readings(block: Block, matter: _Matter, reader: Reader) -> Array:
    readings = np.fromiter(map(reader, block.values), np.dtype((float, len(matter.ways))), len(block.values))
    if matter is _DATE_ORDER and block.grid.from_1904:
        readings[np.fromiter(map(_is_bare_date, block.values), bool)] += DAYS_TO_1904
    if matter is _DECIMAL and (numbers := block.grid.numbers):
        # A number format's text has no decimal mark to settle, and words that mean nothing here do no harm.
        behind = np.array([numbers.get(str(value), np.nan) for value in block.values])[:, None]
        plain = np.isclose(readings, behind, rtol=1e-12).any(axis=1) | np.isnan(readings).all(axis=1)
        readings[plain] = behind[plain]
    return readings


def _is_bare_date(value: Value) -> bool:
    return not isinstance(value, str) and is_serial(value)


def _any_dates(block: Block) -> Array:
    """Each cell in the first order that it can be read in."""
    day_first, month_first, _ = _readings(block, _DATE_ORDER, date_readings).T
    return np.asarray(np.where(np.isnan(day_first), month_first, day_first)[block.codes])


def _ways(readings: Array) -> list[int]:
    """The conventions in which every readable cell can be read."""
    readable = np.isfinite(readings)
    return [int(way) for way in np.flatnonzero(readable[readable.any(axis=1)].all(axis=0))]


def _likely_orders(readings: Array, ways: Sequence[int]) -> list[int]:
    """A two-digit year in front is rare: it stays in question only if it brings the dates far closer."""
    spans = {way: np.nanmax(readings[:, way]) - np.nanmin(readings[:, way]) for way in ways}
    return [way for way in ways if way != 2 or 3 * spans[way] < min(spans[other] for other in ways[:-1])]

"""Dates, as days since 1970. Each text is read in all three orders: day, month or year first."""

import math
import re
from datetime import date

from ..files.grid import Value, text_of
from ..roles import letters
from .numbers import Readings

UNREADABLE = (math.nan,) * 3
DAYS_TO_1904 = 1462  # from the day that most spreadsheets count from to the day that some do
_EPOCH = date(1970, 1, 1).toordinal()
_SPREADSHEET_EPOCH = date(1899, 12, 30).toordinal()
_MONTH_NAMES = (
    "january janvier januar enero", "february fevrier februar febrero", "march mars marz mrz marzo",
    "april avril abril", "may mai mayo", "june juin juni junio", "july juillet juli julio",
    "august aout agosto", "september septembre septiembre", "october octobre oktober octubre",
    "november novembre noviembre", "december decembre dezember diciembre",
)  # fmt: skip
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_CLOCK = re.compile(
    r"(?:^|T|,? +)([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? ?([ap]m)?"
    r" ?(?:z|utc|[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE | re.ASCII,
)
_ZONE = re.compile(
    r"(?<=^[0-9]{4}-[0-9]{2}-[0-9]{2})(Z|[+-][0-9]{2}:[0-9]{2})$"
)  # XML allows it without a time
_SERIAL = re.compile(r"[2-7][0-9]{4}(\.[0-9]+)?")
_PADDING = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(st|nd|rd|th)\b|\.$", re.IGNORECASE)
_PARTS = re.compile(
    r"([0-9]{1,4}(?![0-9])|[^\W\d_]{3,})([-/., ]*)([0-9]{1,2}(?![0-9])|[^\W\d_]{3,})([-/., ']*)([0-9]{1,4})"
)


def is_clock(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text))


def is_serial(value: Value) -> bool:
    """Whether it can be a spreadsheet's date that lost its format."""
    return bool(_SERIAL.fullmatch(text_of(value)))


def date_readings(value: Value) -> Readings:
    text = " ".join(text_of(value)[:80].split())
    if is_serial(text):
        return (float(text) + _SPREADSHEET_EPOCH - _EPOCH,) * 3
    text, time = _ZONE.sub("", text), 0.0
    if clock := _CLOCK.search(text):
        hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "pm") if clock[4] else int(clock[1])
        time = (hour * 3600 + int(clock[2]) * 60 + int(clock[3] or 0)) / 86_400
        text = text[: clock.start()]
    text = re.sub(r"^((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", _PADDING.sub("", text))
    if not (found := _PARTS.fullmatch(text)):
        return UNREADABLE
    first, second, third = found[1], found[3], found[5]
    day_first, month_first, year_first = (
        _day(*parts) + time
        for parts in ((third, second, first), (third, first, second), (first, second, third))
    )
    # A four-digit year in front, or a month's name, reads the same in any convention.
    if len(first) == 4 and first.isdigit():
        return (year_first,) * 3
    if not first.isdigit():
        return (month_first,) * 3
    if not second.isdigit():
        return (day_first,) * 3
    return day_first, month_first, year_first


def _day(year: str, month: str, day: str) -> float:
    try:
        full_year = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 70 else 1900)
        found = date(full_year, int(month) if month.isdigit() else _MONTHS[letters(month)], int(day))
    except (ValueError, KeyError):
        return math.nan
    return found.toordinal() - _EPOCH if 1900 <= full_year <= 2200 else math.nan


def date_text(days: float) -> str:
    found = date.fromordinal(int(days // 1) + _EPOCH)
    return f"{found.day} {found:%B %Y}"


def swapped(days: float) -> float:
    """The date with its day and month exchanged, at the same time of day. NaN if there is none."""
    found = date.fromordinal(int(days // 1) + _EPOCH)
    return _day(str(found.year), str(found.day), str(found.month)) + days % 1

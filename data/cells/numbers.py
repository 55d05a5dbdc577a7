"""Numbers, limits and days. Each text is read both ways: with a decimal point, and with a decimal comma."""

import math
import re

from ..files.grid import Value

Readings = tuple[float, ...]  # NaN where the text cannot be read that way
UNREADABLE = (math.nan, math.nan)

_NOT_TAKEN = re.compile(
    r"|[-–—.]+|n[./]?[ta]\.?|#n/a|nan|null|qns|missing|no (sample|serum)"
    r"|not (tested|done|taken|run|available)",
    re.IGNORECASE,
)
_NEGATIVE = re.compile(r"n[eé]g\.?|n[eé]gati(ve?|f|vo)|not detected|undetect(ed|able)", re.IGNORECASE)
_LIMIT = re.compile(r"(<=?|≤|>=?|≥)?\s*(.*?)(?:\s?MFI)?", re.IGNORECASE | re.DOTALL)
_DAY = re.compile(
    r"(?:pod|ptd|post[- ]?(?:op|tx) day|days?|tag|jour|[dj])[\s.:#_]*(.*)|(.*?) ?(?:days?|d)", re.IGNORECASE
)
# A spreadsheet takes 1:16 for a time of day, and may give it back as 01:16:00.
_TITRE = re.compile(r"0?1 ?(?::|/|in) ?([0-9][0-9., ]{0,7})(?::00)?")
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:([.,])(?:[0-9]{1,2}|[0-9]{4,20}))?")  # three decimals may be thousands
_SPELLING = str.maketrans({"−": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "’": " ", "'": " "})
_SPELLING |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF0B, 0xFF1A)}  # full-width signs and digits


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+|[0-9]+"
    return re.compile(
        rf"[-+]?(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?"
    )


_WITH_POINT, _WITH_COMMA = _number(".", ","), _number(",", ".")


def number_readings(value: Value) -> Readings:
    if not isinstance(value, str):
        return (float(value),) * 2
    if plain := _PLAIN.fullmatch(value):  # most cells of a large file, so it pays to be brief
        if plain[1] == ",":
            return math.nan, float(value.replace(",", "."))
        return (float(value), math.nan) if plain[1] else (float(value),) * 2
    if len(value) > 60:
        return UNREADABLE
    text = value.translate(_SPELLING)
    bare = text.replace(" ", "")
    readings = (
        float(bare.replace(",", "")) if _WITH_POINT.fullmatch(text) else math.nan,
        float(bare.replace(".", "").replace(",", ".")) if _WITH_COMMA.fullmatch(text) else math.nan,
    )
    return readings if is_readable(readings) else UNREADABLE


def is_readable(readings: Readings) -> bool:
    return not all(map(math.isnan, readings))


def is_not_taken(value: Value) -> bool:
    return isinstance(value, str) and not value[:1].isdigit() and bool(_NOT_TAKEN.fullmatch(value))


def is_negative(value: Value) -> bool:
    return isinstance(value, str) and not value[:1].isdigit() and bool(_NEGATIVE.fullmatch(value))


def mfi_readings(value: Value) -> Readings:
    """A word such as "neg" reads as 0 here. What it is below depends on the table."""
    readings = number_readings(value)
    if readings is not UNREADABLE or not isinstance(value, str):
        return readings
    if is_negative(value):
        return 0.0, 0.0
    found = _LIMIT.fullmatch(value[:80])
    titre = _TITRE.fullmatch(found[2]) if found else None
    return number_readings(titre[1] if titre else found[2]) if found else UNREADABLE


def is_titre(value: Value) -> bool:
    """Such as 1:256 or <1:2."""
    return isinstance(value, str) and bool(_TITRE.fullmatch(value.lstrip("<=>≤≥ ")[:80]))


def limit_of(value: Value) -> str:
    if not isinstance(value, str) or value[:1].isdigit():
        return ""
    if value.startswith((">", "≥")):
        return "above"
    return "below" if value.startswith(("<", "≤")) or is_negative(value) else ""


def day_readings(value: Value) -> Readings:
    """`7`, `POD 7`, `Day +7`, `D7` or `7 days`."""
    if isinstance(value, str) and (found := _DAY.fullmatch(value[:80])):
        value = re.sub(r"^([-+−–]) ", r"\1", found[1] or found[2] or "")
    return number_readings(value)

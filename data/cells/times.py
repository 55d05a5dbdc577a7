"""When in its day a sample was drawn: by the clock, or as before or after that day's treatment."""

import math
import re

from ..files.grid import Value, text_of

PRE, POST = "pre", "post"

_CLOCK = re.compile(
    r"(\d{1,2})(?:[:h](\d\d)?(?::\d\d(?:[.,]\d+)?)?)? ?([ap])?\.?(?(3)m\.?|(?:h|hrs?)?)", re.I
)
_TREATMENT = (
    r"(?:plasma\W?)?(?:exchange|a?pheresis)|pl?ex?|tpe|pp|dfpp|ia|immunoadsorption|ivig|imlifidase|dose|"
    r"treatment|infusion|session"
)
_MARK = rf"(?:(pre|before)|post|after)(?:[\W_]*({_TREATMENT})[\W_]*\d*)?"
_WHOLE_MARK = re.compile(_MARK, re.IGNORECASE)
_MARK_AT_END = re.compile(rf"(.*\d)[\s,(_-]+({_MARK})\)?", re.IGNORECASE)


def clock_of(value: Value, *, hours: bool = False) -> float:
    """The share of the day that has passed; NaN if it is no time. With `hours`, a bare number counts them."""
    text = text_of(value)[:20]
    if re.fullmatch(r"\d{1,2}([.,]\d+)?", text):
        number = float(text.replace(",", "."))
        share = number / 24 if hours else number  # a spreadsheet's time that lost its format
        return share if share < 1 else math.nan
    found = _CLOCK.fullmatch(re.sub(r"^(\d{1,2})(\d\d)$", r"\1:\2", text))
    if found is None:
        return math.nan
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3]:
        hour = hour % 12 + (12 if found[3].lower() == "p" else 0)
    return (hour + minute / 60) / 24 if hour < 24 and minute < 60 else math.nan


def clock_text(share: float) -> str:
    hour, minute = divmod(min(round(share * 1440), 1439), 60)
    return f"{hour:02}:{minute:02}"


def mark_of(value: Value) -> str:
    """PRE or POST, for such as "post" and "Pre-PEX 2"; else empty."""
    found = _WHOLE_MARK.fullmatch(value[:60]) if isinstance(value, str) else None
    return "" if found is None else PRE if found[1] else POST


def names_treatment(value: Value) -> bool:
    """A bare "pre" could also mean before the transplant."""
    return isinstance(value, str) and bool((found := _WHOLE_MARK.fullmatch(value[:60])) and found[2])


def split_mark(value: Value) -> tuple[Value, str]:
    """ "POD 7 pre" gives POD 7 and PRE."""
    found = _MARK_AT_END.fullmatch(value[:80]) if isinstance(value, str) and " " in value else None
    return (found[1], mark_of(found[2])) if found else (value, "")

"""A serum's dilution, from a cell of its own or from a heading. Neat serum has none."""

import re
import unicodedata
from collections.abc import Sequence

from ..files.grid import Value, text_of

_NEAT = re.compile(r".*\b(neat|undil\w*|unverd\w+|nativ\w*|pure?)\b.*|n|no|none|n[./]?a|nan|[-–—.]*|0", re.I)
_RATIO = r"1\s*(?::|/|_|in|to)\s*([1-9]\d?,\d{3}|[1-9]\d{0,4})"
_TIMES = r"[x×]\s*([1-9]\d{0,4})|([1-9]\d{0,4})\s*(?:[x×]|-?\s?fold)"
# A spreadsheet takes 1:16 for a time of day, and may give it back as 01:16:00.
_IN_CELL = re.compile(rf"(?<![\d.:/])(?:{_RATIO}(?![\d.]|/\d)|{_TIMES}|01:(\d\d)(?::00)?$)", re.I)
_AT_END = re.compile(
    rf"(.+?)[\s_(\[@,;-]+(?:dil(?:ut(?:ed|ion))?[\s.:=_]*)?(?:{_RATIO}|{_TIMES}|(neat|undiluted))"
    r"(?:\s*dil(?:ut(?:ed|ion))?\.?)?[)\]]?(\s*[(\[]?mfi[)\]]?)?",
    re.IGNORECASE,
)
_ALONE = re.compile(r"neat|undiluted|1 ?[:/] ?[1-9]\d{0,4}", re.IGNORECASE)
_AT_START = re.compile(rf"({_ALONE.pattern})[ _]+(.+)", re.IGNORECASE)


def dilution_of(value: Value) -> str:
    """Such as "16"; empty for neat serum. Text that is not understood is given as it is."""
    text = unicodedata.normalize("NFKC", text_of(value)[:60])
    if re.fullmatch(r"\d+([.,]\d+)?", text) and (number := float(text.replace(",", "."))):
        return _spelt(number if number >= 1 else 1 / number)
    if found := _IN_CELL.search(text):
        return _spelt(float(next(filter(None, found.groups())).replace(",", "")))
    return "" if _NEAT.fullmatch(text) else text


def split_dilution(label: str) -> tuple[str, str | None]:
    """ "DQ7 1:10" gives DQ7 and "10". With no dilution at either end, the label and None."""
    if len(label) > 120:
        return label, None
    if found := _AT_START.fullmatch(label):
        return found[2], dilution_of(found[1])
    if (found := _AT_END.fullmatch(label)) is None:
        return label, None
    factor = found[2] or found[3] or found[4]
    return found[1], _spelt(float(factor.replace(",", ""))) if factor else ""


def heads_dilutions(texts: Sequence[str]) -> list[bool]:
    """Which of a row's cells are a dilution and nothing else. Without a "neat", 1/10 could be a date."""
    alone = [bool(_ALONE.fullmatch(text)) for text in texts]
    is_sure = any(is_one and "/" not in text for is_one, text in zip(alone, texts, strict=True))
    return [is_one and is_sure for is_one in alone]


def dilution_said(value: Value) -> str:
    """In free text, only where a word says so: "PLEX 1/5" and "titre 1:64" are no dilutions."""
    text = text_of(value)[:60]
    found = dilution_of(text) if re.search(r"(?i)\bdil", text) or text.startswith("1:") else ""
    return found if is_factor(found) else ""


def trace_name(antibody: str, dilution: str) -> str:
    """What the series of one antibody at one dilution is called."""
    if not dilution:
        return antibody
    return f"{antibody} 1:{dilution}" if is_factor(dilution) else f"{antibody} ({dilution})"


def is_factor(dilution: str) -> bool:
    return bool(re.fullmatch(r"\d+(\.\d+)?", dilution))


def _spelt(factor: float) -> str:
    return "" if factor == 1 else f"{round(factor, 2):.10g}"

"""Number formats that change what a cell means: 007, <500, POD 3. Those that only round or adorn do not."""

import operator
import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[-+]|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARE = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "<>": operator.ne,
}  # fmt: skip
_DIGITS = {"0", "#", "?", "general", "@"}
_OF_DATES_OR_SCALED = re.compile(r"[ymdhs%]|e[-+]|\[[hms]+\]")
_SAYS_SOMETHING = re.compile(r"[^\W_]|[<>≤≥]")


class _Section(NamedTuple):
    """One of the parts of a format that semicolons divide."""

    condition: tuple[str, float] | None
    before: str
    digits: tuple[str, ...]  # placeholders, and in quotation marks the text among them
    after: str
    matters: bool


def matters(code: str) -> bool:
    return any(section.matters for section in _sections(code))


def shown_text(text: str, code: str) -> str:
    section = _sections(code)[-1]
    return section.before + text + section.after if section.matters and "@" in section.digits else text


def shown_number(number: float, code: str) -> tuple[str, bool] | None:
    """The text, and whether the number's own digits are in it. None if the number says it all."""
    section, signed = _section_for(number, _sections(code))
    if not section.matters:
        return None
    if not section.digits:
        return section.before, False
    if "/" in section.digits and "?" in section.digits:  # a dilution that was typed as a fraction
        is_unit = 1e-9 < number < 1 and abs(1 / number - round(1 / number)) < 1e-6
        return (f"1/{round(1 / number)}", True) if is_unit else None
    whole, point, decimals = f"{Decimal(f'{abs(number):.15g}'):f}".partition(".")
    sign = "-" if number < 0 and signed else ""
    return section.before + sign + _placed(whole, section.digits) + point + decimals + section.after, True


def _section_for(number: float, sections: tuple[_Section, ...]) -> tuple[_Section, bool]:
    """And whether it leaves the minus sign to be added."""
    if len(sections) > 1 and "@" in sections[-1].digits:
        sections = sections[:-1]
    usual = [(">" if len(sections) > 2 else ">=", 0.0), ("<", 0.0)]
    if len(sections) == 2 and sections[0].condition not in (None, usual[0]):
        usual = usual[:1]  # the second section takes all other numbers
    for place, section in enumerate(sections):
        condition = section.condition or (usual[place] if place < len(usual) else None)
        if condition is None or _COMPARE[condition[0]](number, condition[1]):
            return section, condition != ("<", 0.0)
    return sections[0]._replace(matters=sections[0].matters and not sections[0].condition), True


def _placed(whole: str, digits: tuple[str, ...]) -> str:
    """The placeholders are filled from the right, and the first takes all that is left."""
    digits = digits[: digits.index(".")] if "." in digits else digits
    parts = []
    for token in reversed(digits):
        if token in _DIGITS:
            parts.append(whole[-1:] or ("0" if token == "0" else ""))
            whole = whole[:-1]
        elif token != ",":
            parts.append(token.strip('"'))
    return whole + "".join(reversed(parts))


@cache
def _sections(code: str) -> tuple[_Section, ...]:
    parts: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            parts.append([])
        else:
            parts[-1].append(token)
    return tuple(map(_section, parts))


def _section(tokens: list[str]) -> _Section:
    conditions = [(found[1], float(found[2])) for token in tokens if (found := _CONDITION.fullmatch(token))]
    is_plain = not any(_OF_DATES_OR_SCALED.fullmatch(token.lower()) for token in tokens)
    tokens = [_normal(token) for token in tokens if token[0] not in "[_*"]  # colours and padding
    places = [place for place, token in enumerate(tokens) if token in _DIGITS]
    first, last = (places[0], places[-1] + 1) if places else (len(tokens), len(tokens))
    before, after = (
        "".join(token.strip('"') for token in part if token not in (",", "."))
        for part in (tokens[:first], tokens[last:])
    )
    digits = tuple(tokens[first:last])
    is_amount = "." in digits or "," in tokens
    if is_amount or after.startswith(" ") or "/" in after:
        after = ""  # a unit
    is_code = not is_amount and (digits.count("0") > 1 or not _DIGITS.issuperset(digits))
    says_more = is_code or bool(_SAYS_SOMETHING.search(before + after))
    return _Section(conditions[0] if conditions else None, before, digits, after, is_plain and says_more)


def _normal(token: str) -> str:
    if token.startswith("\\"):
        return f'"{token[1:]}"'
    return "general" if token.lower() == "general" else token

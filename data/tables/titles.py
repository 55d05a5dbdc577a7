"""Facts above a header: `Patient: 007` in one cell, or a label with its value beside or below it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..files.grid import Block, Grid
from ..roles import letters, ranked_role, role_of

_ROLES = {"patient", "transplant_date", "donor", "group", "antibody", "sample", "vendor", "lot", "dilution"}
_BLOCK_ROLES = {"patient", "transplant_date", "donor"}
_MOST_LABELS = 100
_LABELLED = re.compile(r"([^:=]+?) ?[:=] *(.+)|(\D+?)[ #]+(\S*\d\S*|\d\d? \w+ \d{4})")
_BREAK = re.compile(r"( *[;|] *|, (?!\d{4})| [-–—] |\s{2,})")
_OTHER_LABEL = re.compile(r"sex|gender|age|born|ward|hospital|cent(re|er)|consultant|diagnosis|bloodgroup")
_FIRST_NAME = re.compile(r"(first|fore|given)names?|vorname|prenom")
_ALSO_NAMES = {"Pat", "Max", "Dot"}  # though they are headings too
# These head a column of patients, but in a title they stand for the whole work, or may do so.
_NOT_PATIENT = {"study", "patients"}
_VAGUE = re.compile(r"name|id|subject|case|study.+")
_TOPIC = re.compile(
    r"(?i)\b(dsas?|mfis?|hla|antibod\w+|luminex|monitoring|results?|reports?|exports?|study|trial|protocol|"
    r"cohort|audit|project|template|summary|follow.?up|desensiti\w+|transplant\w*|class (i+|[12]))\b"
    r"(?![-_]?\d)"  # DSA-12 is somebody
)
_ASIDE = re.compile(r"(?i)(fe)?male|(age|born|dob)\b.*|\d+ ?y(ears?|rs)?( old)?")


class _Fact(NamedTuple):
    label: str
    value: str
    row: int
    column: int


def title_facts(grid: Grid, rows: Sequence[int]) -> dict[str, Block]:
    stated = list(_stated(grid, rows))
    chosen: dict[str, _Fact] = {}
    for fact in stated:
        if (role := role_of(fact.label)) in _ROLES - {"patient"}:
            chosen.setdefault(role, fact)
    if patient := _patient(stated):
        chosen["patient"] = patient
    return {role: _block(grid, fact) for role, fact in chosen.items()}


def names_patient_vaguely(grid: Grid, rows: Sequence[int]) -> bool:
    """Whether the label is one such as "Name" or "Study ID", which need not be a patient's."""
    patient = _patient(list(_stated(grid, rows)))
    return patient is not None and _is_vague(patient.label)


def other_names(grid: Grid, rows: Sequence[int]) -> set[str]:
    """What else a side table may call the title's patient: "007" or "Roe" for "007 - Roe"."""
    values = {fact.value for fact in _stated(grid, rows) if role_of(fact.label) == "patient"}
    return values.union(*(_BREAK.split(value)[::2] for value in values))


def is_title(texts: Iterable[str]) -> bool:
    """Whether a row between two tables belongs to the next one's title."""
    cells = [text for text in texts if text]
    return (
        len(cells) < 2
        or role_of(cells[0]) in _ROLES - {"antibody"}
        or cells[0].endswith(":")
        or (":" in cells[0] and any(role_of(label) in _ROLES for label, _ in _labelled(cells[0])))
    )


def has_values_below(grid: Grid, row: int) -> bool:
    """Whether this is a row of labels, and the next one holds their values."""
    pairs = [pair for pair in zip(grid.row(row), grid.row(row + 1), strict=True) if any(pair)]
    labels, values = [label for label, _ in pairs], [value for _, value in pairs]
    if len(labels) > _MOST_LABELS or not all(label and not label[0].isdigit() for label in labels):
        return False
    roles = list(map(role_of, labels))
    if not any(value and role in _BLOCK_ROLES for role, value in zip(roles, values, strict=True)):
        return False
    if _is_label(values[0]) or any(role_of(label) for label, _ in _labelled(values[0], colon=True)):
        return False
    if len(labels) == 1 or roles[-1] == "patient" or _is_label(labels[1]):
        return True
    # A second label that is not known, or the first one's value? Identifiers and dates have digits.
    return all(values) and bool(re.search(r"\d", values[0])) and not re.search(r"\d", "".join(labels))


def _block(grid: Grid, fact: _Fact) -> Block:
    cell = grid.block([fact.row], [fact.column])
    return cell if cell.texts()[0, 0] == fact.value else replace(cell, values=[fact.value])


def _patient(stated: list[_Fact]) -> _Fact | None:
    """As among columns, an identifier goes before a name, which two patients can share."""
    named = [
        fact
        for fact in stated
        if role_of(fact.label) == "patient"
        and letters(fact.label) not in _NOT_PATIENT
        and _TOPIC.sub("", fact.value).strip()
        and not (_is_vague(fact.label) and _TOPIC.search(fact.value))
    ]
    best = min(named, key=lambda fact: (_is_vague(fact.label), *_rank(fact.label)), default=None)
    first_names = [fact.value for fact in stated if _FIRST_NAME.fullmatch(letters(fact.label[:80]))]
    if best and first_names and not re.search(r"\d", best.value) and first_names[0] not in best.value:
        return best._replace(value=f"{best.value}, {first_names[0]}")
    return best


def _rank(label: str) -> tuple[bool, int]:
    is_number = re.search("(id|no|nr|num|number|mrn)$", letters(label))
    return not is_number, ranked_role(label)[1]


def _is_vague(label: str) -> bool:
    return bool(_VAGUE.fullmatch(letters(label)))


def _is_label(text: str) -> bool:
    return bool(text.endswith(":") or role_of(text) or _OTHER_LABEL.fullmatch(letters(text[:80])))


def _stated(grid: Grid, rows: Sequence[int]) -> Iterator[_Fact]:
    values_row = -1
    for row in rows:
        if row + 1 in rows and row != values_row and has_values_below(grid, row):
            values_row = row + 1
            for column, (label, value) in enumerate(zip(grid.row(row), grid.row(row + 1), strict=True)):
                if value:
                    yield _Fact(label, value, values_row, column)
        elif row != values_row:
            yield from _along(grid, row)


def _along(grid: Grid, row: int) -> Iterator[_Fact]:
    columns = [column for column, text in enumerate(grid.row(row)) if text]
    texts = [text for text in grid.row(row) if text]
    for place, text in enumerate(texts):
        after = texts[place + 1 : place + 4]
        if after and _is_value_of(text, after[0]):
            yield _Fact(text, _whole(text, after[0], after[1:]), row, columns[place + 1])
        for label, value in _labelled(text):
            whole = _whole(label, value, after) if text.endswith(value) else value
            yield _Fact(label, whole, row, columns[place])


def _is_value_of(label: str, text: str) -> bool:
    role = role_of(label)
    if role == "patient":
        return not _is_label(text) and ":" not in text
    if role == "antibody" and not label.endswith(":") and "dsa" in label.lower():
        return False
    return bool(role) and not text.endswith(":") and role_of(text) not in _ROLES


def _whole(label: str, value: str, after: list[str]) -> str:
    """A first name may have a cell of its own, as it gets from the comma of "Surname, First" in a CSV."""
    is_last = len(after) == 1 or (len(after) > 1 and (_is_label(after[1]) or ":" in after[1]))
    if role_of(label) == "patient" and is_last and _continues(after[0]):
        return value if re.search(r"\d", value + after[0]) else f"{value}, {after[0]}"
    return value


def _labelled(text: str, *, colon: bool = False) -> Iterator[tuple[str, str]]:
    """The labels and values within one cell. Unless a `colon` is asked for, "Patient 007" counts too."""
    whole = role_of(text.partition(":")[0]) == "donor"  # a typing has commas of its own
    pieces = [text[:1000]] if whole else _BREAK.split(text[:300])
    parts, breaks = pieces[::2], pieces[1::2]
    for place, part in enumerate(parts):
        if not (found := _LABELLED.fullmatch(part.strip("# "))):
            continue
        label, value = found[1] or found[3], found[2] or found[4]
        if role_of(label) == "patient":
            for mark, more in zip(breaks[place:], parts[place + 1 :], strict=True):
                if not _continues(more):
                    break
                value += mark + more
        if found[1] or (not colon and role_of(label) in ("patient", "transplant_date")):
            yield label, value


def _continues(text: str) -> bool:
    """Whether this is more of a patient's name, and not another matter."""
    if text.title() in _ALSO_NAMES:
        return True
    found = _LABELLED.fullmatch(text)
    is_fact = found and (found[1] or _is_label(found[3]))
    return bool(text) and not (is_fact or _is_label(text) or _TOPIC.search(text) or _ASIDE.fullmatch(text))

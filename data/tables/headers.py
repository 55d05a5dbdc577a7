"""Whether a row is a header, and if so which role each column has and what kind of table follows."""

import re
from collections import Counter
from collections.abc import Sequence

import pandas as pd

from ..cells.dates import date_readings, is_clock
from ..cells.dilutions import heads_dilutions, split_dilution
from ..cells.numbers import day_readings, is_not_taken, is_readable, mfi_readings, number_readings
from ..cells.times import clock_of, mark_of, split_mark
from ..dataset import PATIENT_COLUMNS
from ..errors import column_letters
from ..files.grid import Grid
from ..hla.names import is_hla, starts_with_hla
from ..options import ColumnMap
from ..roles import VALUE_ROLES, letters, ranked_role, role_of
from .table import Heads, Layout

ABO_LABEL = "(ig[gm])?anti(a|b|ab)(ig[gm])?(titre|titer)?"
_OTHER_ANTIBODY = re.compile(rf"(dsa|antibody|ab)\d+(mfi)?|(anti)?(mic[ab]\d*|at1r)(mfi)?|{ABO_LABEL}")
_YES_OR_NO = re.compile(r"\d|y(es)?|no?|true|false", re.IGNORECASE)


def is_antibody(text: str) -> bool:
    name = split_dilution(text)[0]
    return starts_with_hla(name) or bool(_OTHER_ANTIBODY.fullmatch(letters(name[:80])))


def time_role(text: str) -> str:
    """Whether a text is a "date", a "day" or neither."""
    when = split_mark(text)[0]
    if is_readable(date_readings(when)):
        return "date"
    return "day" if is_readable(day_readings(when)) else ""


def heads_at(grid: Grid, row: int, maps: Sequence[ColumnMap]) -> Heads:
    """The row read as a header, together with the next row if that divides a merged heading."""
    upper, lower = grid.row(row), grid.row(row + 1)
    single = _heads(grid, row, upper, maps)
    if "antibody" in single.roles and not single.layout.has_samples and any(bare := heads_dilutions(upper)):
        named = tuple(f"MFI {text}" if is_one else text for text, is_one in zip(upper, bare, strict=True))
        return _heads(grid, row, named, maps)
    if single.layout is Layout.WIDE and (joined := _over_dilutions(upper, lower)):
        return _heads(grid, row + 1, joined, maps, height=2)
    keys = [column for column, role in enumerate(single.roles) if role not in ("", "ignore", *VALUE_ROLES)]
    if keys and "values" not in single.roles and all(lower[column] in ("", upper[column]) for column in keys):
        joined = tuple(below or above for above, below in zip(upper, lower, strict=True))
        double = _heads(grid, row + 1, joined, maps, height=2)
        if double.layout in (Layout.WIDE, Layout.TRANSPOSED):
            return double
    return single


def _over_dilutions(upper: tuple[str, ...], lower: tuple[str, ...]) -> tuple[str, ...]:
    """Both rows as one, if the lower holds a "neat" and only dilutions or the upper's own headings."""
    diluted = heads_dilutions(lower)
    cells = list(zip(upper, lower, diluted, strict=True))
    if "neat" not in map(str.lower, lower) or not all(
        one or below in ("", above) for above, below, one in cells
    ):
        return ()
    merged = pd.Series(upper).replace("", None).ffill().fillna("")
    return tuple(
        f"{name} {below}" if one else above for name, (above, below, one) in zip(merged, cells, strict=True)
    )


def _heads(grid: Grid, row: int, texts: tuple[str, ...], maps: Sequence[ColumnMap], height: int = 1) -> Heads:
    counts = Counter(texts)
    headings = tuple(
        text if text and counts[text] == 1 else f"{text} column {column_letters(number)}".strip()
        for number, text in enumerate(texts, 1)
    )
    below = [grid.row(index) for index in range(row + 1, row + 9)]
    columns = [[text for text in column if text] for column in zip(*below, strict=True)]
    chosen = _chosen_roles(headings, maps)
    roles = _named_roles(texts, columns, chosen)
    across = _mark_value_columns(texts, columns, roles, chosen)
    if across or not {"day", "date", "sample"} & set(roles):  # then they describe the patient, if anything
        roles = ["" if role in ("time", "function") else role for role in roles]
    if "isotype" in roles and not {"antibody", "values"} & set(roles):
        roles[roles.index("isotype")] = "antibody"
    return Heads(row, headings, tuple(roles), _layout(set(roles), across), height, bool(chosen))


def _chosen_roles(headings: tuple[str, ...], maps: Sequence[ColumnMap]) -> dict[int, str]:
    wanted = {
        heading.casefold().strip(): role
        for each in maps
        if each.headings in ((), headings)
        for heading, role in each.roles
    }
    return {column: wanted[key] for column, text in enumerate(headings) if (key := text.casefold()) in wanted}


def _named_roles(texts: Sequence[str], columns: list[list[str]], chosen: dict[int, str]) -> list[str]:
    """The user's choices come first; then, for each role, the column with the most usual heading."""
    # A first column without a heading often holds the times.
    claims = [_claim(text, cells) for text, cells in zip(texts, columns, strict=True)]
    if not texts[0] and not claims[0][0]:
        claims[0] = _claim("time", columns[0])
    for column, role in chosen.items():
        claims[column] = role, -1
    taken = {"mfi", "raw_mfi", "corrected_mfi"} if set(chosen.values()) & {"values", *VALUE_ROLES} else set()
    best: dict[str, int] = dict.fromkeys(taken, -1)
    for role, rank in claims:
        best[role] = min(rank, best.get(role, rank))
    roles = []
    for (role, rank), text in zip(claims, texts, strict=True):
        if rank == best[role] or role in ("ignore", "comment", "time"):
            roles.append(role)
        elif role == "antibody" and re.search("antigen|spec", letters(text)):
            roles.append("antigen")  # beside an allele, these headings mean its serological name
        else:
            roles.append("ignore" if role == "patient" else "")
    return roles


def _claim(heading: str, cells: list[str]) -> tuple[str, int]:
    """The heading's role, unless the cells below plainly show another."""
    role, rank = ranked_role(heading)
    if role == "transplant_date" and cells and all(_YES_OR_NO.fullmatch(text) for text in cells):
        return "", 0  # whether there was one
    vague = role == "time" or (not role and re.fullmatch("timepoint|visit", letters(heading[:80])))
    if cells and (vague or role in ("day", "date")) and _are_times_of_day(heading, cells):
        return "time", rank if role == "time" else 1000
    role = "" if role == "time" and cells else role
    if cells and (vague or role in ("day", "date", "sample")):
        spelled = [text for text in cells if not is_readable(number_readings(text))]
        kinds = {time_role(text) for text in spelled}
        if len(spelled) == len(cells) and kinds in ({"day"}, {"date"}) and role != "sample":
            return (role, rank) if role in kinds else (kinds.pop(), 1000)
    if not heading and cells and all(map(is_hla, cells)):
        return "antibody", 1000
    if (
        role == "donor"
        and letters(heading) in ("donor", "donortype")
        and cells
        and not re.search(r"\d", "".join(cells))
    ):
        return "", 0  # living or deceased
    return role, rank


def counts_hours(heading: str) -> bool:
    return bool(re.search("hour|heure|hora", letters(heading[:80])))


def _are_times_of_day(heading: str, cells: list[str]) -> bool:
    """Bare numbers under "Time" may as well be days, unless one is written like 0830."""
    hours, said = counts_hours(heading), [text for text in cells if not is_not_taken(text)]
    readable = all(is_clock(text) or mark_of(text) or clock_of(text, hours=hours) >= 0 for text in said)
    spelt = any(not is_readable(number_readings(text)) or re.fullmatch(r"0\d{3}", text) for text in said)
    return readable and (spelt or hours)


def _mark_value_columns(
    texts: Sequence[str], columns: list[list[str]], roles: list[str], chosen: dict[int, str]
) -> bool:
    """Give the role "values" to columns headed by an antibody or a time. True if they are times."""
    free = [
        column for column, role in enumerate(roles) if role in ("", "values") and chosen.get(column) != ""
    ]
    times = [column for column in free if time_role(texts[column])]
    if times and not set(roles) & set(VALUE_ROLES):
        corner = roles.index("antibody") if "antibody" in roles else times[0] - 1
        labels = columns[corner] if corner >= 0 else []
        listed = any(is_antibody(label) or role_of(label) in VALUE_ROLES for label in labels)
        named = role_of(texts[corner]) == "antibody" and texts[corner] not in labels[:1]
        bare = role_of(texts[corner]) in ("", "day", "date", *VALUE_ROLES) and not is_antibody(texts[corner])
        if chosen.get(corner) == "antibody" or named or (listed and bare and len(times) > 1):
            roles[corner] = "antibody"
            for column in free:  # a column of values under "pre-transplant" is asked about, not passed over
                cells = columns[column]
                numbers = cells and all(is_readable(mfi_readings(text)) for text in cells)
                if column in times or (
                    column > corner and numbers and re.match("pre|post|w|m", letters(texts[column]))
                ):
                    roles[column] = "values"
            return True
    if {"day", "date", "sample", "run_date"} & set(roles) and not (
        "antibody" in roles and set(VALUE_ROLES) & set(roles)
    ):
        for column in free:
            if is_antibody(texts[column]):
                roles[column] = "values"
    if "values" in roles:
        roles[:] = ["" if role in (*VALUE_ROLES, "antibody") else role for role in roles]
    return False


def _layout(roles: set[str], across: bool) -> Layout:
    timed = bool(roles & {"day", "date"})
    placed = timed or bool(roles & {"sample", "run_date", "bead"})
    if across:
        return Layout.TRANSPOSED
    if "values" in roles:
        return Layout.WIDE if placed else Layout.UNKNOWN
    if roles & set(VALUE_ROLES):
        exported = "antibody" in roles and bool(roles & {"raw_mfi", "corrected_mfi"})
        return Layout.LONG if placed or exported else Layout.UNKNOWN
    if timed:
        if "sample" in roles and "antibody" not in roles:
            return Layout.DRAWS
        if "event" in roles and "antibody" not in roles:
            return Layout.EVENTS
        return Layout.FUNCTION if "function" in roles and "antibody" not in roles else Layout.UNKNOWN
    if "patient" in roles and roles.intersection(PATIENT_COLUMNS):
        return Layout.PATIENTS
    return Layout.ANTIGENS if {"antibody", "antigen"} <= roles and "patient" not in roles else Layout.UNKNOWN

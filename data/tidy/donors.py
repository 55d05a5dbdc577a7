"""A table's donor types, from one column or from one for each locus."""

import re
from functools import partial

from ..files.grid import Array, Value, text_of
from ..hla.donor_type import ABSENT, NOT_TYPED, PRESENT
from ..hla.names import starts_with_hla
from ..roles import letters
from ..tables.table import Table
from .texts import joined_texts

_HEADING = re.compile(
    r"donor(?:hla)?(?:(?P<dr_genes>drb?345|dr(?:w?5[123]){2,3})"
    r"|(?P<locus>drb[1345]|drw?5[123]|d[qp][ab]1?|[abc]|[bc]w|d[rqp]))(?:allele|antigen)?[12]?"
)
_DR_GENES = "DRB345"
_YES = re.compile(rf"(?i){PRESENT}|\++|y|true|[✓✔]")
_NO = re.compile(rf"(?i){ABSENT}|[-\u2013\u2014\u2212]+|n|0|false")
_NOT_TYPED = re.compile(f"(?i){NOT_TYPED}|")


def donor_types(table: Table) -> Array:
    """As one text for each row. Under a heading that names a locus ("Donor DR"), cells need not repeat it."""
    loci = {column: _locus(table.heads.headings[column]) for column in table.columns("donor", "")}
    # A locus's column gets no role if it holds no digits (+, neg), or stands beside a whole type.
    parts = [
        table.grid.block(table.rows, [column]).map(partial(_typing, locus))
        for column, locus in loci.items()
        if locus or table.heads.roles[column]
    ]
    return joined_texts(parts if table.columns("donor") else [table.blocks("donor")[0].texts()], " ")


def _locus(heading: str) -> str:
    found = _HEADING.fullmatch(letters(re.sub(r" column [A-Z]+$|[(\[].*", "", heading)))
    return "" if not found else _DR_GENES if found["dr_genes"] else found["locus"].upper()


def _typing(locus: str, value: Value) -> str:
    text = text_of(value)
    if not locus:
        return text
    if _NOT_TYPED.fullmatch(text):
        return ""
    is_dr_antigen = bool(re.fullmatch(r"DRW?5\d", locus))
    may_be_absent = is_dr_antigen or bool(re.match("DRB[345]", locus))
    if _NO.fullmatch(text):  # of any other locus, it is the second antigen of a homozygous donor
        return f"{locus} neg" if may_be_absent else ""
    if may_be_absent and locus != _DR_GENES and (_YES.fullmatch(text) or (is_dr_antigen and text == "1")):
        return locus
    if starts_with_hla(text):
        return text
    text = _as_typed(text)
    if is_dr_antigen:
        locus = {"1": "DRB5", "2": "DRB3", "3": "DRB4"}[locus[-1]]
    if locus == _DR_GENES or not text[0].isdigit():
        return f"{locus}: {text}"
    return f"{locus}*{text}" if len(locus) > 2 else locus + text  # DRB1, not DR: its numbers are alleles


def _as_typed(text: str) -> str:
    """Undo what a spreadsheet makes of an allele: 02:01 a time of day, 24:02 a duration, 2.01 a number."""
    if found := re.fullmatch(r"(?:(\d) days?, )?(\d\d?):(\d\d)(?::(\d\d))?(?: ?([AP])M)?", text):
        days, hours, minutes, seconds, half = found.groups("")
        first = int(hours) % 12 + 12 * (half == "P") if half else int(hours) + 24 * int(days or 0)
        return f"{first:02}:{minutes}:{seconds}".removesuffix(":").removesuffix(":00")
    return re.sub(r"^([1-9]),(0\d)$", r"\1.\2", text)  # 15,01 could as well be two antigens

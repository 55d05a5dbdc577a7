"""Serological and allelic HLA names, as laboratories write them."""

import re
from dataclasses import dataclass, field

_NAME = re.compile(
    r"""(?<![A-Z])(?:
        (?P<gene>DRB[1345]|D[QP][AB]1?|CW|[ABC])\s?\*\s?(?P<fields>\d{2,4}(?::\d{2,4})*)(?:[NLSQGP](?![A-Z]))?
      | (?P<bare_gene>DRB[1345]|D[QP][AB]1)[ _-]?(?P<bare_fields>\d{2,4}(?::\d{2,4})*)
      | (?P<whole_gene>DRB[345])
      | (?P<series>DRW?|DQA|DQB?|DPA|DP[WB]?|CW|BW|[ABC])[ -]?
        (?P<number>\d{1,4}(?::\d{2,4})*)(?!(?!D[QP])[A-Z])
    )(?!\d)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_DECORATION = re.compile(r"anti|hla|dsa|mfi|[\W_]", re.IGNORECASE)
_GENES = {"CW": "C", "DR": "DRB1", "DRW": "DRB1", "DQ": "DQB1", "DP": "DPB1", "DPW": "DPB1"}
_GENES |= {gene: gene + "1" for gene in ("DQA", "DQB", "DPA", "DPB")}
_ONE_ALLELE_ANTIGENS = {"103", "203", "210", "401", "402", "703"}  # DR103 is DRB1*01:03
_DR_GENES = {51: "DRB5", 52: "DRB3", 53: "DRB4"}


@dataclass(frozen=True)
class Name:
    """An allele (B*40:01 has the fields 40, 1) or, if not `allelic`, an antigen (B60 has the field 60)."""

    gene: str
    fields: tuple[int, ...]
    allelic: bool
    text: str = field(default="", compare=False)

    @property
    def locus(self) -> str:
        if self.gene in _DR_GENES.values():
            return "DR51/52/53"
        return self.gene[:2] if self.gene.startswith("D") else self.gene[0]

    @property
    def is_alpha_chain(self) -> bool:
        return self.gene in ("DQA1", "DPA1")


def names_in(label: str) -> tuple[Name, ...]:
    """Every HLA name in a label or a typing, however they are joined."""
    return tuple(map(_name, _NAME.finditer(label)))


def is_hla(label: str) -> bool:
    """Whether the label is HLA names and no more, but for "HLA-", "anti-", "DSA" and "MFI"."""
    rest, count = _NAME.subn("", label)
    return count > 0 and not _DECORATION.sub("", rest)


def starts_with_hla(label: str) -> bool:
    """As `is_hla`, but a remark may follow: "DQ7 (de novo)"."""
    found = _NAME.search(label[:200])
    return found is not None and not _DECORATION.sub("", label[: found.start()])


def typing_in(text: str) -> tuple[tuple[Name, ...], list[str]]:
    """A donor's HLA names, and the words that are none. A bare number continues a locus: "A2, 24"."""
    names: list[Name] = []
    unread = []
    prefix = ""
    text = re.sub(r"\(\s*\d+\s*\)", " ", text)  # the broad antigen in B60(40)
    text = re.sub(r"(?i)\b([ABC]|CW|D[RQP](?:[AB]\d)?)\s*[:=]?\s*(\*?)\s*(?=\d)(?<=[\s:=*])", r"\1\2", text)
    for word in re.findall(r"[^\s,;/+|^~]+", text):
        found = names_in(prefix + word if word[0].isdigit() else word)
        if found:
            names += found
            prefix = re.sub(r"[\d:]+[A-Za-z]?$", "", found[-1].text)
        elif _DECORATION.sub("", word):
            unread.append(word)
    return tuple(name for name in dict.fromkeys(names) if name.gene != "BW"), unread


def locus(label: str) -> str:
    """A, B, C, DR, DR51/52/53, DQ or DP; empty if the label names no locus, or several."""
    loci = {name.locus for name in names_in(label)}
    return loci.pop() if len(loci) == 1 else ""


def hla_class(label: str) -> str:
    """I or II; empty if the label names neither class, or both."""
    classes = {"II" if name.gene.startswith("D") else "I" for name in names_in(label)}
    return classes.pop() if len(classes) == 1 else ""


def _name(found: re.Match[str]) -> Name:
    text = found[0]
    if whole := found["whole_gene"]:
        number = next(number for number, gene in _DR_GENES.items() if gene == whole.upper())
        return Name(whole.upper(), (number,), False, text)
    written = (found["gene"] or found["bare_gene"] or found["series"]).upper()
    gene = _GENES.get(written, written)
    digits = found["fields"] or found["bare_fields"] or found["number"]
    if len(digits) == 4 and digits.isdigit():  # before 2010, fields had no colon between them
        digits = f"{digits[:2]}:{digits[2:]}"
    elif found["series"] and digits in _ONE_ALLELE_ANTIGENS:
        digits = f"{digits[0]}:{digits[1:]}"
    if gene == "BW" and digits not in ("4", "6"):  # an old spelling; Bw4 and Bw6 are epitopes
        gene = "B"
    fields = tuple(int(part) for part in digits.split(":"))
    if not found["series"] or len(fields) > 1 or written in ("DQA", "DPA", "DPB"):
        return Name(gene, fields, True, text)
    return Name(_DR_GENES.get(fields[0], gene) if gene == "DRB1" else gene, fields, False, text)

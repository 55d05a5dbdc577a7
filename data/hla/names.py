"""Serological and allelic HLA names, as laboratories write them."""

import re
from dataclasses import dataclass, field

_NAME = re.compile(
    r"""(?<![A-Z])(?:
        (?P<gene>DRB[1345]|D[QP][AB]1?|CW|[ABC])\s?\*\s?(?P<fields>\d{1,4}(?::\d{2,4})*)(?:[NLSQGP](?![A-Z]))?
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
DR_GENES = {51: "DRB5", 52: "DRB3", 53: "DRB4"}


@dataclass(frozen=True)
class Name:
    """An allele (B*40:01 has the fields 40, 1) or, if not `allelic`, an antigen (B60 has the field 60)."""

    gene: str
    fields: tuple[int, ...]
    allelic: bool
    text: str = field(default="", compare=False)

    @property
    def locus(self) -> str:
        if self.gene in DR_GENES.values():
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


def gene_named(written: str) -> str:
    """DRB1 for "DR", C for "Cw"."""
    return _GENES.get(written.upper(), written.upper())


def fields_in(gene: str, digits: str) -> tuple[int, ...]:
    """Before 2010 fields had no colons (0201), and a spreadsheet then drops the leading zero (201)."""
    if ":" in digits or len(digits) < 3:
        return tuple(map(int, digits.split(":")))
    if gene == "DPB1" and len(digits) == 5 and digits.endswith("01") and digits[1:3] not in ("01", "02"):
        return int(digits[:3]), 1
    if gene == "DPB1" and len(digits) == 3 and not digits.endswith(("01", "202", "402")):
        return (int(digits),)  # DPB1*105
    digits = digits.zfill(len(digits) + len(digits) % 2)
    return tuple(int(digits[start : start + 2]) for start in range(0, len(digits), 2))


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
        number = next(number for number, gene in DR_GENES.items() if gene == whole.upper())
        return Name(whole.upper(), (number,), False, text)
    written = (found["gene"] or found["bare_gene"] or found["series"]).upper()
    gene = gene_named(written)
    digits = found["fields"] or found["bare_fields"] or found["number"]
    if gene == "BW" and digits not in ("4", "6"):  # an old spelling; Bw4 and Bw6 are epitopes
        gene = "B"
    fields = fields_in(gene, digits)  # so DR103 is DRB1*01:03
    if not found["series"] or len(fields) > 1 or written in ("DQA", "DPA", "DPB"):
        return Name(gene, fields, True, text)
    return Name(DR_GENES.get(fields[0], gene) if gene == "DRB1" else gene, fields, False, text)

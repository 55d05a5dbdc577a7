"""Which antigen an allele is, where its first field does not say, and which alleles a G or P group joins.

These are facts of the WHO Nomenclature Committee for Factors of the HLA System, as the IPD-IMGT/HLA Database
(3.58.0) lists them, for the alleles of single-antigen panels. An export's own antigen column, or a site's
table, overrules the antigens.
"""

from dataclasses import replace

from .names import Name

_SPLITS: dict[str, dict[int, tuple[int, ...]]] = {
    "A": {9: (23, 24), 10: (25, 26, 34, 66), 19: (29, 30, 31, 32, 33, 74), 28: (68, 69)},
    "B": {
        5: (51, 52), 12: (44, 45), 14: (64, 65), 15: (62, 63, 75, 76, 77), 16: (38, 39), 17: (57, 58),
        21: (49, 50), 22: (54, 55, 56), 40: (60, 61), 70: (71, 72),
    },
    "C": {3: (9, 10)},
    "DRB1": {2: (15, 16), 3: (17, 18), 5: (11, 12), 6: (13, 14)},
    "DQB1": {1: (5, 6), 3: (7, 8, 9)},
}  # fmt: skip
# (gene, first field): {second field: antigen}
_ALLELES = {
    ("B", 14): {1: 64, 2: 65},
    ("B", 15): {1: 62, 2: 75, 3: 72, 10: 71, 11: 75, 12: 76, 13: 77, 16: 63, 17: 63, 18: 71},
    ("B", 40): {1: 60, 2: 61, 6: 61},
    ("B", 50): {2: 45},
    ("C", 3): {2: 10, 3: 9, 4: 10},
    ("DRB1", 3): {1: 17, 2: 18, 3: 18},
    ("DQB1", 3): {1: 7, 2: 8, 3: 9, 19: 7},  # 03:19 is listed as DQ3 only, but is in the P group of 03:01
}
_WHOLE_GENES = {"DRB3": 52, "DRB4": 53, "DRB5": 51}
_FIRST_FIELDS = {
    "A": {1, 2, 3, 11, 23, 24, 25, 26, *range(29, 35), 36, 43, 66, 68, 69, 74, 80},
    "B": {7, 8, 13, 14, 15, 18, 27, 35, *range(37, 43), *range(44, 60), 67, 73, 78, 81, 82, 83},
    "C": {*range(1, 9), 12, *range(14, 19)},
    "DRB1": {1, 3, 4, *range(7, 17)},
    "DRB3": {1, 2, 3},
    "DRB4": {1, 2, 3},
    "DRB5": {1, 2},
    "DQA1": {*range(1, 7)},
    "DQB1": {*range(2, 7)},
    "DPA1": {*range(1, 5)},
}  # DPB1 has a new one for almost every protein

# (gene, the allele that names the group): the panels' other alleles in it. Each is a G group too, as :01G.
_P_GROUPS: dict[tuple[str, tuple[int, ...]], tuple[tuple[int, int], ...]] = {
    ("C", (18, 1)): ((18, 2),),
    ("DRB1", (14, 1)): ((14, 54),),
    ("DRB4", (1, 1)): ((1, 3),),
    ("DQA1", (1, 1)): ((1, 4),),
    ("DQA1", (3, 1)): ((3, 2), (3, 3)),
    ("DQA1", (5, 1)): ((5, 3), (5, 5)),
    ("DQB1", (2, 1)): ((2, 2),),
    ("DQB1", (3, 1)): ((3, 19),),
    ("DPB1", (4, 2)): ((105, 1),),
}
_G_GROUPS = {(gene, (*fields, 1)): others for (gene, fields), others in _P_GROUPS.items()} | {
    ("C", (2, 10, 1)): ((2, 2),),
    ("DQA1", (5, 1, 13)): ((5, 5),),
    ("DQB1", (2, 1, 38)): ((2, 2),),
    ("DQB1", (2, 1, 48)): ((2, 2),),
}


def antigen_of(name: Name) -> int:
    """The antigen's number; a broad one if the split is not listed."""
    first = name.fields[0]
    if name.allelic and len(name.fields) > 1:
        first = _ALLELES.get((name.gene, first), {}).get(name.fields[1], first)
    return _WHOLE_GENES.get(name.gene, first)


def splits_of(gene: str, antigen: int) -> tuple[int, ...]:
    return _SPLITS.get(gene, {}).get(antigen, ())


def narrower_than(gene: str, number: int) -> tuple[int, ...]:
    """The antigens that this number may stand for: its splits and, since B*15 encodes them too, B70's."""
    return splits_of(gene, number) + ((70, 71, 72) if (gene, number) == ("B", 15) else ())


def is_first_field(gene: str, number: int) -> bool:
    return number in _FIRST_FIELDS[gene] if gene in _FIRST_FIELDS else number > 0


def is_antigen(gene: str, number: int) -> bool:
    """Laboratories also use first fields that serology never named, such as Cw16."""
    if gene in _WHOLE_GENES:
        return number == _WHOLE_GENES[gene]
    families = _SPLITS.get(gene, {}).items()
    return is_first_field(gene, number) or any(number in (broad, *splits) for broad, splits in families)


def group_members(name: Name, letter: str) -> tuple[Name, ...]:
    """The allele that names a "G" or "P" group, and the panels' other alleles in that group."""
    if letter == "P":
        others = _P_GROUPS.get((name.gene, name.fields[:2]), ())
    else:
        others = _G_GROUPS.get((name.gene, (*name.fields, 1)[:3]), ())
    return name, *(replace(name, fields=fields) for fields in others)


def share_p_group(one: Name, other: Name) -> bool:
    return any(
        gene == one.gene and {one.fields[:2], other.fields[:2]} <= {first, *others}
        for (gene, first), others in _P_GROUPS.items()
    )

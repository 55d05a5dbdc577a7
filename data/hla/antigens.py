"""A short list of which antigen an allele is, where its first field does not say.

The broad antigens and their splits are those of the WHO Nomenclature Committee for Factors of the HLA System,
as listed by the IPD-IMGT/HLA Database. The alleles are our own choice of those common on single-antigen
panels. An export's own antigen column, or a site's table, overrules them.
"""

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
    ("DRB1", 3): {1: 17, 2: 18},
    ("DQB1", 3): {1: 7, 2: 8, 3: 9, 19: 7},
}
_WHOLE_GENES = {"DRB3": 52, "DRB4": 53, "DRB5": 51}


def antigen_of(name: Name) -> int:
    """The antigen's number; a broad one if the split is not listed."""
    first = name.fields[0]
    if name.allelic and len(name.fields) > 1:
        first = _ALLELES.get((name.gene, first), {}).get(name.fields[1], first)
    return _WHOLE_GENES.get(name.gene, first)


def splits_of(gene: str, antigen: int) -> tuple[int, ...]:
    return _SPLITS.get(gene, {}).get(antigen, ())

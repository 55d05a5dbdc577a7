"""A table's donor types, from one column or from one for each locus."""

import re

import numpy as np

from ..files.grid import Array, text_of
from ..roles import letters
from ..tables.table import Table
from .texts import joined_texts


def donor_types(table: Table) -> Array:
    """Under a heading that names a locus ("Donor DR"), cells may hold bare numbers."""
    headings = [table.heads.headings[column] for column in table.columns("donor")]
    parts = []
    for block, heading in zip(table.blocks("donor"), headings or [""], strict=False):
        found = re.fullmatch(r"donor(?:hla)?(drb[1345]|d[qp][ab]1?|[abc]|cw|d[rqp])[12]?", letters(heading))
        gene = found[1].upper() if found else ""
        if len(gene) > 2:  # DRB1, not DR: its numbers are alleles
            gene += "*"
        texts = block.texts()
        parts.append(
            np.where(block.map(lambda value: text_of(value)[:1].isdigit(), bool), gene + texts, texts)
        )
    return joined_texts(parts, " ")

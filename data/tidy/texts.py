"""Arrays of text."""

import numpy as np

from ..files.grid import Array


def joined_texts(parts: list[Array], separator: str) -> Array:
    joined = parts[0]
    for part in parts[1:]:
        joined = np.where((joined != "") & (part != ""), joined + separator + part, joined + part)
    return joined

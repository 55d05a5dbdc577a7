"""A table's fields, and arrays of text."""

import numpy as np

from ..files.grid import Array

Fields = dict[str, Array]  # by role; they broadcast against the table's block of values


def constant_text(text: str) -> Array:
    return np.array([[text]], dtype=object)


def joined_texts(parts: list[Array], separator: str) -> Array:
    joined = parts[0]
    for part in parts[1:]:
        joined = np.where((joined != "") & (part != ""), joined + separator + part, joined + part)
    return joined

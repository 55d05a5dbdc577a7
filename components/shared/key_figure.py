"""A number that stands out, on the page, in the report and in the terminal."""

from typing import NamedTuple


class KeyFigure(NamedTuple):
    label: str
    value: str
    detail: str
    help: str

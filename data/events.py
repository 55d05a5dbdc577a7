"""The kinds of event that a timeline marks, and the words that name them."""

import re
from typing import NamedTuple

_WORDS = {
    "plasma exchange": r"plasma ?(exchange|pheresis)|\b(plex|pex?|tpe|dfpp|pp)\b",
    "IVIG": r"\biv ?ig\b|immunoglobulin",
    "rituximab": r"ritux|mabthera",
    "imlifidase": r"imlifidase|idefirix|\bides\b",
    "biopsy": r"biops|\bbx\b",
    "rejection": r"^(?!.*\b(no|not|without|suspected|possible|excluded)\b).*(rejection|\b(ab?mr|tcmr)\b)",
}
EVENT_KINDS = (*_WORDS, "other")
TREATMENT_KINDS = ("plasma exchange", "IVIG", "rituximab", "imlifidase")


class Event(NamedTuple):
    day: float
    kind: str
    text: str
    later: float = 0.0  # the share of a day since that day's first sample

    @property
    def moment(self) -> float:
        """On the same scale as the series' days."""
        return self.day + self.later


def event_kind(text: str) -> str:
    return next((kind for kind, words in _WORDS.items() if re.search(words, text, re.IGNORECASE)), "other")

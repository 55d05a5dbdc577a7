"""HAML, the XML exchange standard, as a grid with one row for each bead."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import iterparse

from ..errors import InputError, quoted
from ..limits import check_limit
from .grid import Grid, Value

# Each heading, with the elements or attributes that hold it: in version 0.6, then in earlier ones.
_ABOUT_ASSAY = {
    "Patient ID": ("patient-id", "patientid"),
    "Sample ID": ("sample-id", "sampleid"),
    "Draw date": ("sample-date", "sample-datetime"),
    "Run date": ("assay-date", "sample-test-date", "sample-test-datetime"),
    "Vendor": ("kit-manufacturer",),
    "Lot": ("lot-number", "lot"),
    "Dilution": ("dilution-factor",),
}
_ABOUT_BEAD = {
    "Bead ID": ("bead-id",),
    "Allele": ("hla-target-type", "hla-allele-specificity", "hla-target-serological-specificity"),
    "Serology": ("hla-target-serological-specificity",),
    "Raw MFI": ("raw-mfi",),
    "Corrected MFI": ("corrected-mfi",),
}
_HEADINGS = _ABOUT_ASSAY | _ABOUT_BEAD
_BEADS = {"target-bead-observation", "bead"}
_PATIENTS = {"patient", "patient-antibody-assessment"}
_LEVELS = {"sample", "working-sample", "assay", "solid-phase-panel", *_BEADS}
_BACKGROUND = re.compile(r"\bbg\b|background|baseline|normal", re.IGNORECASE)


def haml_grid(name: str, content: bytes) -> Grid:
    rejected: set[str] = set()
    try:
        grid = Grid.of(name, "", _rows(name, content, rejected))
    except InputError:
        raise
    except (ParseError, ValueError, LookupError, RecursionError) as error:  # ValueError: entities are refused
        raise InputError(f"{name} is not well-formed XML without entities: {error}", name) from error
    notes = [
        f"An assay of sample {quoted(sample)} is marked as rejected: not read." for sample in sorted(rejected)
    ]
    return replace(grid, notes=("HAML, shown with one row for each bead.", *notes))


def _rows(name: str, content: bytes, rejected: set[str]) -> Iterator[list[Value]]:
    yield list(_HEADINGS)
    held = 0
    for number, (event, element) in enumerate(iterparse(io.BytesIO(content), ("start", "end"))):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2].lower()
            if number == 0 and element.tag != "haml":
                raise InputError(f"{name} is XML or HTML, but not HAML. Save it as xlsx or CSV.", name)
            held += 1
            check_limit("values", held, name)
        elif element.tag in _PATIENTS:
            for facts in _beads(element, {}):
                if facts.get("reject-assay", "").lower() in ("true", "1"):
                    rejected.add(facts.get("sample-id", ""))
                else:
                    yield [_value(heading, facts) for heading in _HEADINGS]
            element.clear()
            held = 0


def _beads(level: Element, inherited: dict[str, str]) -> Iterator[dict[str, str]]:
    """Each bead's facts, with those of its assay, sample and patient."""
    facts = inherited | _facts(level)
    if level.tag in _BEADS:
        yield facts | ({"hla-target-type": "control"} if "control" in facts.get("bead-type", "") else {})
    for child in level:
        if child.tag in _LEVELS:
            yield from _beads(child, facts)


def _facts(element: Element) -> dict[str, str]:
    facts = {key.lower(): value for key, value in element.attrib.items()}
    for child in element:
        if child.tag not in _LEVELS and child.tag != "detection-reagent-catalog":
            facts = (_facts(child) if len(child) else {child.tag: (child.text or "").strip()}) | facts
    if "adjusted-mfi" in facts and _BACKGROUND.search(facts.get("adjustment-method", "")):
        facts.setdefault("corrected-mfi", facts["adjusted-mfi"])
    if element.tag == "bead-adjusted-data":  # other adjustments, such as for antigen density, are not taken
        return {key: value for key, value in facts.items() if key == "corrected-mfi"}
    return facts


def _value(heading: str, facts: dict[str, str]) -> Value:
    text = next((facts[key] for key in _HEADINGS[heading] if facts.get(key)), "")
    return float(text) if heading.endswith("MFI") and re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", text) else text

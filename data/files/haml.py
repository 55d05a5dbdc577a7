"""HAML, the XML exchange standard, as a grid with one row for each bead."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml.ElementTree import iterparse

from ..errors import InputError, quoted
from ..limits import check_limit
from .grid import Grid, Value

# Each heading, with the elements or attributes that hold it: in version 0.6, then in earlier ones.
_ABOUT_ASSAY = {
    "Patient ID": ("patient-id", "patientid"),
    "Sample ID": ("sample-id", "sampleid", "serum-id"),
    "Draw date": ("sample-date", "sample-datetime", "sample-draw-datetime"),
    "Run date": ("assay-date", "sample-test-date", "sample-test-datetime"),
    "Vendor": ("kit-manufacturer",),
    "Lot": ("lot-number", "lot"),
    "Dilution": ("dilution",),
}
_SEROLOGY = ("hla-target-serological-specificity", "hla-antigen-specificity", "antigen-specificity")
_ABOUT_BEAD = {
    "Bead ID": ("bead-id",),
    "Allele": ("hla-target-type", "hla-allele-specificity", "allele-specificity", *_SEROLOGY),
    "Serology": _SEROLOGY,
    "Raw MFI": ("raw-mfi", "sample-raw-mfi"),
    "Corrected MFI": ("corrected-mfi",),
}
_HEADINGS = _ABOUT_ASSAY | _ABOUT_BEAD
_COLUMN = {heading: column for column, heading in enumerate(_HEADINGS)}
_BEADS = {"target-bead-observation", "bead"}
_PATIENTS = {"patient", "patient-antibody-assessment"}
_LEVELS = {"sample", "working-sample", "assay", "solid-phase-panel", *_BEADS}
# These have lots, dates and values of their own, which are not the sample's.
_OTHERS = {
    "detection-reagent-catalog", "negative-control-serum", "positive-control-serum",
    "control-bead-observation", "target-cell-observation",
}  # fmt: skip
_BACKGROUND = re.compile(r"\bbg\b|background|baseline|normal", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?")
_KNOWN_VERSION = re.compile(r"|w?0[._][1-6]([._][0-9]+)?")


@dataclass
class _Document:
    version: str = ""
    rejected: set[str] = field(default_factory=set)  # samples


def haml_grid(name: str, content: bytes) -> Grid:
    document = _Document()
    try:
        grid = Grid.of(name, "", _rows(name, content, document))
    except InputError:
        raise
    except (ParseError, ValueError, LookupError, RecursionError) as error:  # ValueError: entities are refused
        raise InputError(f"{name} is not well-formed XML without entities: {error}", name) from error
    version = f"HAML version {quoted(document.version)}" if document.version else "HAML of no stated version"
    beads = grid.codes[1:]
    has_value = beads[:, [_COLUMN["Raw MFI"], _COLUMN["Corrected MFI"]]].any(axis=1)
    if not document.rejected and not beads[has_value, _COLUMN["Allele"]].any():
        raise InputError(
            f"{name} is {version}, in which no bead with a specificity and an MFI was found. Either it "
            "holds none, or this version is not supported. Export it as HAML 0.6 or CSV.",
            name,
        )
    if not _KNOWN_VERSION.fullmatch(document.version):
        grid = grid.warned(f"{version} is not supported. It is read as if it were 0.6: check the values.")
    return _without_ratios(grid).noted(
        "HAML, shown with one row for each bead.",
        *(
            f"An assay of sample {quoted(each)} is marked as rejected: not read."
            for each in sorted(document.rejected)
        ),
    )


def _rows(name: str, content: bytes, document: _Document) -> Iterator[list[Value]]:
    yield list(_HEADINGS)
    held = 0
    for number, (event, element) in enumerate(iterparse(io.BytesIO(content), ("start", "end"))):
        if event == "start":
            element.tag = element.tag.rpartition("}")[2].lower()
            if number == 0:
                if element.tag != "haml":
                    raise InputError(
                        f"{name} is XML or HTML, but not HAML and not a table. Save it as xlsx or CSV.", name
                    )
                document.version = element.get("version", "").strip()
            held += 1
            check_limit("values", held, name)
        elif element.tag in _PATIENTS:
            for facts in _beads(element, {}):
                if facts.get("reject-assay", "").lower() in ("true", "1"):
                    document.rejected.add(facts.get("sample-id", ""))
                else:
                    yield [_value(heading, facts) for heading in _HEADINGS]
            element.clear()
            held = 0


def _beads(level: Element, inherited: dict[str, str]) -> Iterator[dict[str, str]]:
    """Each bead's facts, with those of its assay, sample and patient."""
    facts = inherited | _facts(level)
    if level.tag in _BEADS:
        is_control = "control" in facts.get("bead-type", facts.get("type", ""))
        yield facts | ({"hla-target-type": "control"} if is_control else {})
        return
    facts["dilution"] = _dilution(level) or facts.get("dilution") or facts.get("dilution-factor", "")
    for child in level:
        if child.tag in _LEVELS:
            yield from _beads(child, facts)


def _facts(element: Element) -> dict[str, str]:
    facts = {key.lower(): value for key, value in element.attrib.items()}
    for child in element:
        if child.tag not in _LEVELS and child.tag not in _OTHERS:
            facts = (_facts(child) if len(child) else {child.tag: (child.text or "").strip()}) | facts
    method = facts.get("adjustment-method", "")
    if "adjusted-mfi" in facts and _BACKGROUND.search(method) and not re.search(r"(?i)\bratio", method):
        facts.setdefault("corrected-mfi", facts["adjusted-mfi"])
    if element.tag == "bead-adjusted-data":  # other adjustments, such as for antigen density, are not taken
        return {key: value for key, value in facts.items() if key == "corrected-mfi"}
    return facts


def _dilution(level: Element) -> str:
    """Such as 16 or 1:16. Dilutions that follow one another multiply."""
    steps = [_facts(child) for child in level if child.tag in ("treatment", "dilution")]
    texts = [text for step in steps if (text := step.get("dilution-factor") or step.get("ratio"))]
    factors = [text.removeprefix("1:") for text in texts]
    if not factors or not all(_NUMBER.fullmatch(text) and float(text) > 0 for text in factors):
        return " ".join(texts)
    # A ratio below 1 is the share of serum.
    return f"{math.prod(max(float(text), 1 / float(text)) for text in factors):g}"


def _value(heading: str, facts: dict[str, str]) -> Value:
    text = next((facts[key] for key in _HEADINGS[heading] if facts.get(key)), "").strip()
    if heading in ("Allele", "Serology") and "#" in text:  # who#3.61.0#HLA-A*02:01
        return text.rpartition("#")[2].replace("HLA-", "")
    return float(text) if heading.endswith("MFI") and _NUMBER.fullmatch(text) else text


def _without_ratios(grid: Grid) -> Grid:
    """Taking the background off a bright bead leaves most of its MFI. Dividing by it leaves a small part."""
    numbers = np.array([np.nan if isinstance(value, str) else value for value in grid.values])
    raw, corrected = (numbers[grid.codes[:, _COLUMN[heading]]] for heading in ("Raw MFI", "Corrected MFI"))
    vendors, bright = grid.codes[:, _COLUMN["Vendor"]], (raw >= 1000) & ~np.isnan(corrected)
    ratios = [
        vendor
        for vendor in np.unique(vendors[bright])
        if (shares := (corrected / raw.clip(1))[bright & (vendors == vendor)]).min() > 0
        and np.median(shares) < 0.1
    ]
    if not ratios:
        return grid
    codes = grid.codes.copy()
    codes[np.isin(vendors, ratios) & ~np.isnan(corrected), _COLUMN["Corrected MFI"]] = 0
    return replace(grid, codes=codes).warned(
        'the "corrected" values are too small to be MFI beside the raw ones, and may be ratios. '
        "The raw values are taken."
    )

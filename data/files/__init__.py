"""The first step of a reading: from a file's bytes to grids of cells."""

import re

from ..errors import InputError
from ..limits import check_limit
from ..options import ReadOptions, Source
from .grid import Grid
from .workbook import workbook_grids

_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff\x00)?\s*<\x00?[?!a-zA-Z]")
_ROOT = re.compile(rb"<(?:[\w.-]+:)?([a-zA-Z][\w.-]*)")


def grids_of(source: Source, options: ReadOptions) -> list[Grid]:
    """One grid for each sheet. The content decides the format, since file names often mislead."""
    name, content = source.name, source.content
    check_limit("bytes", len(content), name)
    if content.startswith(b"%PDF"):
        raise InputError(f"{name} is a PDF. Export the table as CSV or xlsx.", name)
    if not (grids := [grid for grid in _grids(name, content, options) if grid.codes.any()]):
        raise InputError(f"{name} is empty.", name)
    if any("DataType:" in grid.values or {"Program", "xPONENT"} <= set(grid.row(0)) for grid in grids):
        raise InputError(
            f"{name} is a raw xPONENT file, which has bead numbers but no HLA specificities. "
            "Analyse the run in HLA Fusion or MATCH IT! and use that program's CSV export, or HAML.",
            name,
        )
    return grids


def _grids(name: str, content: bytes, options: ReadOptions) -> list[Grid]:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook_grids(name, content, options, "packed")
    # The other formats' libraries are imported only when a file needs them.
    from .text import decoded, text_grid

    if not _XML.match(content):
        return [text_grid(name, content, options)]
    markup = content.replace(b"\0", b"")  # enough to find a tag in UTF-16
    root = _ROOT.search(re.sub(rb"(?s)<!--.*?(-->|$)", b"", markup[:65_536]))
    tag = root[1].lower() if root else b""
    if tag == b"workbook":
        return workbook_grids(name, content, options, "xml")
    if not tag.endswith(b"haml") and re.search(rb"(?i)<t[dh][\s>]", markup):
        text = decoded(name, content, options)
        grids = workbook_grids(name, text.text.encode(errors="replace"), options, "html")
        return [text.told_in(grid) for grid in grids]
    from .haml import haml_grid

    return [haml_grid(name, content)]

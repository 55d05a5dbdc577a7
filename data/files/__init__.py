"""The first step of a reading: from a file's bytes to grids of cells."""

import re

from ..errors import InputError
from ..limits import check_limit
from ..options import ReadOptions, Source
from .grid import Grid

_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff\x00)?\s*<\x00?[?!a-zA-Z]")


def grids_of(source: Source, options: ReadOptions) -> list[Grid]:
    """One grid for each sheet. The content decides the format, since file names often mislead."""
    name, content = source.name, source.content
    check_limit("bytes", len(content), name)
    if content.startswith(b"%PDF"):
        raise InputError(f"{name} is a PDF. Export the table as CSV or xlsx.", name)
    # Each format's library is imported only when a file needs it.
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from .workbook import workbook_grids

        grids = workbook_grids(name, content)
    elif _XML.match(content):
        from .haml import haml_grid

        grids = [haml_grid(name, content)]
    else:
        from .text import text_grid

        grids = [text_grid(name, content)]
    if not (grids := [grid for grid in grids if grid.codes.any()]):
        raise InputError(f"{name} is empty.", name)
    if any("DataType:" in grid.values or {"Program", "xPONENT"} <= set(grid.row(0)) for grid in grids):
        raise InputError(
            f"{name} is a raw xPONENT file, which has bead numbers but no HLA specificities. "
            "Analyse the run in HLA Fusion or MATCH IT! and use that program's CSV export, or HAML.",
            name,
        )
    return grids

"""The most that one reading takes. Each is far above a large centre's needs."""

from .errors import InputError, table_name

LIMITS = {
    "bytes": 200_000_000,
    "unpacked bytes": 600_000_000,
    "rows": 2_000_000,
    "columns": 16_384,
    "cells": 30_000_000,
    "tables": 10_000,
    "values": 3_000_000,
    "series": 250_000,
    "samples in one series": 10_000,
}


def check_limit(
    what: str, count: int, file: str = "", sheet: str = "", *, subject: str = "The files"
) -> None:
    """The message names the file and sheet or, when no one file is too large, the `subject`."""
    if count > LIMITS[what]:
        where = table_name(file, sheet) or subject
        raise InputError(
            f"{where}: too large. The limit is {LIMITS[what]:,} {what}, and here are at least {count:,}. "
            "Read the data in smaller parts.",
            file,
        )
